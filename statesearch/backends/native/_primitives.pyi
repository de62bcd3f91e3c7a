from typing import Any

from statesearch.backends.layers import PackedBackend
from statesearch.runs.run import Run

def NativeBackend(run: Run[Any]) -> PackedBackend[Any]: ...  # noqa: N802
def fail_allocation(number: int) -> None: ...
def runs_tuned_code() -> bool: ...
