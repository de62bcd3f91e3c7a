"""What every heuristic with a table does: make it when it is read, from the world as it then is."""

import sys
from collections.abc import Callable, Collection
from threading import RLock
from time import perf_counter
from typing import TYPE_CHECKING, Any, Generic, TypeVar, cast
from weakref import WeakKeyDictionary, ref

from statesearch.backends.run_search import run_search
from statesearch.budgets.budget import Budget
from statesearch.limits import Limits
from statesearch.model.model import Model
from statesearch.runs.run import Run, current_run, preparing
from statesearch.support.notices import notice

if TYPE_CHECKING:
    from statesearch.provenance.survey import Survey

T = TypeVar("T")

_RULES = ("successors", "moves", "cost", "key", "predecessors", "undirected", "is_goal", "goals")
_SCRATCH = ("_table", "_lock", "_latest", "_record")

# Calls from outside a search spend a twentieth of their time on checks, after a short burst.
_PAUSE_PER_CHECK, _BURST_SECONDS = 20, 0.1


class _Record:
    """What a table was made from, and who reads it."""

    def __init__(self) -> None:
        self.fingerprints: set[str | None] = set()
        self.counts: set[str] = set()  # which the rules were seen to keep as it was made
        self.is_made_by_search = False
        self.next_check = 0.0
        # Each search keeps the table that it began with, since its kernel may point to it.
        self.searches: WeakKeyDictionary[Budget, Any] = WeakKeyDictionary()


class LazyTable(Generic[T]):
    """Each search checks once that the table's sources are unchanged, unless it `_is_proved`.

    Threads share the table. A copy that is sent to another process makes its own.
    """

    _cache_name: str | None
    _is_proved = False

    def __getstate__(self) -> dict[str, Any]:
        return {name: value for name, value in vars(self).items() if name not in _SCRATCH}

    def __setstate__(self, state: dict[str, Any]) -> None:
        vars(self).update(state)
        self._begin_empty()

    def _begin_empty(self) -> None:
        self._table: T | None = None
        self._lock, self._record = RLock(), _Record()
        self._latest: tuple[Callable[[], object], T] | None = None  # a run, and its table

    @property
    def _name(self) -> str:
        return self._cache_name or "a pattern's table"

    def _sources(self) -> list[object]:
        """Return the functions and values that the table depends on."""
        raise NotImplementedError

    def _make(self, fingerprint: str | None) -> T:
        """Build the table. With a fingerprint, it may be loaded and stored."""
        raise NotImplementedError

    def _replace(self, old: T, new: T) -> T:
        """Return the table to use, now that the world has changed."""
        return new

    def _read(self) -> T:
        """Return the table for the search in progress, if there is one."""
        if (run := current_run.get()) is None:
            return self._read_outside_search()
        if (latest := self._latest) is None or latest[0]() is not run:
            self._latest = latest = ref(run), self._read_for(run)
        return latest[1]

    def _read_for(self, run: Run[Any]) -> T:
        """If a search made the table, its memory counts in every search that reads it."""
        record, budget = self._record, run.budget
        run.rests_on_projection |= not self._is_proved
        if budget not in record.searches:
            older = self._table
            table = self._up_to_date()
            if budget.limits.memory_bytes is not None and record.is_made_by_search:
                budget.include(self, inherited=0 if older is None else _size_of(older))
            record.searches[budget] = table
        return cast("T", record.searches[budget])

    def _read_outside_search(self) -> T:
        """A check takes far longer than a look-up, so in a loop of those only some have one."""
        record = self._record
        if self._table is None:
            return self._up_to_date()
        is_due = record.fingerprints and (began := perf_counter()) >= record.next_check
        if is_due and not self._refresh():
            pause = _PAUSE_PER_CHECK * (perf_counter() - began)
            record.next_check = max(record.next_check, began - _BURST_SECONDS) + pause
        return self._table

    def _up_to_date(self) -> T:
        if self._table is None or not self._is_proved:
            self._refresh()
        return cast("T", self._table)

    def _refresh(self) -> bool:
        """Make the table, unless it is shown to be that of its sources. Say whether it changed."""
        with preparing(), self._lock:
            old, record = self._table, self._record
            survey = None if self._is_proved else self._survey(record.counts)
            before = survey.fingerprint if survey else None
            if old is not None and (self._is_proved or before in record.fingerprints):
                return False
            if before is None and not self._is_proved:
                notice(
                    f"{self._name} is built anew for each search, as its rules use something whose"
                    " changes cannot be seen, such as an open file (give them plain data instead)"
                )
            new = self._make(before if old is None else None)  # or each change would leave a file
            if has_changed := new != old:
                record.is_made_by_search = current_run.get() is not None
                self._table = new if old is None else self._replace(old, new)
            if survey:
                self._record_sources(survey)
            return has_changed

    def _record_sources(self, before: "Survey") -> None:
        """A count that changed as the table was made is the rules' own, and may go on changing."""
        record, after = self._record, self._survey(())
        record.counts = {
            name
            for name, values in after.counts.items()
            if len(values) == len(earlier := before.counts.get(name, ())) == 1 and values != earlier
        }
        if record.counts:
            after = self._survey(record.counts)
        record.fingerprints = {after.fingerprint} - {None}

    def _survey(self, ignored_counts: Collection[str]) -> "Survey":
        from statesearch.provenance.survey import Survey

        return Survey(*self._sources(), ignored_counts=ignored_counts)


def rules_of(model: Model[Any], *, with_starts: bool) -> list[object]:
    """Return the members of a problem that a table of it depends on."""
    return [*map(model.given.get, _RULES), model.starts if with_starts else None]


def _size_of(table: object) -> int:
    return len(table) if isinstance(table, bytearray) else sys.getsizeof(table)


def in_own_run(
    work: Callable[[Run[Any]], T],
    model: Model[Any],
    activity: str,
    backend: str,
    uses: Collection[str] = (),
) -> T:
    """Do work for the search in progress, under its limit on memory and no other."""
    budget = Budget()
    if run := current_run.get():
        limits = Limits(memory_bytes=run.budget.limits.memory_bytes)
        budget = Budget(limits, run.budget.on_progress, parent=run.budget)
    ending = run_search(work, model, budget, activity=activity, backend=backend, uses=uses)
    return ending.value_or_stop()
