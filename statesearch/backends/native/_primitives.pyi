from typing import Any

from statesearch.backends.primitives import PackedBackend
from statesearch.run import Run

def NativeBackend(run: Run[Any]) -> PackedBackend[Any]: ...  # noqa: N802
def fail_allocation(number: int) -> None: ...
