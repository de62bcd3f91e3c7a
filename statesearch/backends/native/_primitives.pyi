from typing import Any

from statesearch.backends.primitives import Backend
from statesearch.run import Run

def NativeBackend(run: Run[Any]) -> Backend[Any]: ...  # noqa: N802
def fail_allocation(number: int) -> None: ...
