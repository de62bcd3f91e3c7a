from typing import Any

from statesearch.backends.layers import PackedBackend
from statesearch.primitives import Backend
from statesearch.runs.run import Run

BACKEND: Backend

def NativeBackend(run: Run[Any]) -> PackedBackend[Any]: ...  # noqa: N802
def fail_allocation(number: int) -> None: ...
def runs_tuned_code() -> bool: ...
