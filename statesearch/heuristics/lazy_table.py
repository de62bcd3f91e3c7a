"""What every heuristic with a table does: make it once, when it is first read."""

import sys
from collections.abc import Callable, Collection
from threading import RLock
from typing import Any, Generic, TypeVar

from statesearch.backends.run_search import run_search
from statesearch.budgets.budget import Budget
from statesearch.limits import Limits
from statesearch.model.model import Model
from statesearch.runs.run import Run, current_run, preparing

T = TypeVar("T")


class LazyTable(Generic[T]):
    """Threads share the table. A copy that is sent to another process makes its own."""

    def __getstate__(self) -> dict[str, Any]:
        return {k: v for k, v in vars(self).items() if k not in ("_table", "_lock")}

    def __setstate__(self, state: dict[str, Any]) -> None:
        vars(self).update(state)
        self._begin_empty()

    def _begin_empty(self) -> None:
        self._table: T | None = None  # set once, since kernels point to it
        self._lock = RLock()
        self._made_by_search = False

    def _make(self) -> T:
        """Load or build the table."""
        raise NotImplementedError

    def _read(self) -> T:
        """Return the table. If a search made it, it counts in every search that reads it."""
        table, run = self._table or self._obtain(), current_run.get()
        if run and run.budget.limits.memory_bytes is not None and self._made_by_search:
            run.budget.include(
                self, len(table) if isinstance(table, bytearray) else sys.getsizeof(table)
            )
        return table

    def _obtain(self) -> T:
        """Make the table, or wait for the thread that is doing so."""
        run = current_run.get()
        with preparing(), self._lock:
            if self._table is None:
                self._made_by_search = run is not None
                self._table = self._make()
            if run and run.budget.limits.memory_bytes is not None:
                run.budget.include(self, inherited=0)
            return self._table


def in_own_run(
    work: Callable[[Run[Any]], T],
    model: Model[Any],
    name: str,
    backend: str,
    uses: Collection[str] = (),
) -> T:
    """Do work for the search in progress, under its limit on memory and no other."""
    budget = Budget()
    if run := current_run.get():
        limits = Limits(memory_bytes=run.budget.limits.memory_bytes)
        budget = Budget(limits, run.budget.on_progress, parent=run.budget)
    ending = run_search(
        work, model, budget, activity=f"building {name}", backend=backend, uses=uses
    )
    return ending.value_or_stop()
