"""Limits within a call of Python code, which never looks at them itself."""

import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Any

from statesearch.budgets.budget import Budget


@contextmanager
def limits_within(budget: Budget, check: Callable[[], None]) -> Iterator[None]:
    """Call `check` at each line that the block's calls run, if time or memory is limited."""

    def trace(*_: object) -> Any:
        check()
        return trace

    before = sys.gettrace()
    if budget.limits.seconds is not None or budget.limits.memory_bytes is not None:
        sys.settrace(trace)
    try:
        yield
    finally:
        sys.settrace(before)
