"""One search in progress: its limits, statistics, lower bound and progress.

An engine, or a backend's primitive working for it, calls `tick` between batches of
work. `tick` raises `Stop` at a limit, and `solve` turns that into a stopped result.
"""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from math import ceil, inf
from time import perf_counter
from typing import TYPE_CHECKING, Any, Generic, NoReturn, TypeVar
from weakref import ref

from statesearch.costs.arithmetic import TOLERANCE, as_cost, for_users, is_less, overflow, surely
from statesearch.errors import InputError
from statesearch.kernels.kernel import Kernel
from statesearch.limits import Limits, checked_limits
from statesearch.model.model import Model
from statesearch.problem import Cost, S
from statesearch.result import Reason, Stats
from statesearch.runs.memory import MemoryGuard
from statesearch.runs.solution import Solution
from statesearch.support.notices import notice
from statesearch.support.text import brief

if TYPE_CHECKING:
    from statesearch.progress import Improvement, Progress
    from statesearch.runs.recording import Recording

T = TypeVar("T")

ITEMS_PER_CHECK = 256  # in a loop that is not counted in expansions
_BATCH_SECONDS = 0.004  # the work between two ticks: ticks cost nothing, and Ctrl-C is prompt
_REPORT_SECONDS = 0.1
_MOST_DICTS_KEPT = 200
_FIRST_MEMORY_CHECK_SECONDS = 0.3  # with no memory limit; a shorter search cannot fill a machine


class Stop(Exception):  # noqa: N818 - a stop is an outcome, not an error
    """Unwinds an engine that must not go on. A limit that the user set needs no explanation."""

    def __init__(self, reason: Reason, explanation: str = "") -> None:
        super().__init__(reason, explanation)
        self.reason = reason
        self.explanation = explanation


class Restart(Exception):  # noqa: N818 - nor is this an error
    """Unwinds a search so that it begins again with `kernel`, or for `cause` in Python."""

    def __init__(self, run: object, kernel: Kernel[Any] | None, cause: str = "") -> None:
        super().__init__(cause)
        self.run, self.kernel, self.cause = run, kernel, cause


class Run(Generic[S]):
    """A run with its clock and counters. `kernel` is None on the Python backend.

    A run with a `parent` serves that one, by building its table or expanding one of its
    shards, and so shares its memory limit.
    """

    def __init__(
        self,
        model: Model[S],
        *,
        activity: str,
        limits: Limits | None = None,
        max_cost: Cost | None = None,
        wants_path: bool = False,
        on_progress: Callable[[Progress], None] | None = None,
        parent: Run[Any] | None = None,
    ) -> None:
        self.model = self.abilities = model
        self.problem = model.problem
        self.max_cost = _checked_max_cost(max_cost)
        self.least_cut: Cost = inf  # the least g of a state that was left out for `max_cost`
        self.is_believed = True  # false if the engine's proofs rest on an inadmissible heuristic
        self.successor_dicts: list[dict[Any, Any]] = []  # their values may be meant as costs
        self.backend = "python"
        self.wants_path = wants_path
        self.kernel: Kernel[S] | None = None
        self.before_batch: Callable[[], float] | None = None  # it may limit the batch, or restart
        self.recording: Recording | None = None  # if the search is traced
        self.activity = activity
        self.limits = limits = checked_limits(limits)
        self.on_progress = on_progress
        self.lower_bound: Cost = 0
        self.expanded = self.generated = self._expanded_at_tick = 0
        self.reopened = 0
        self.largest_frontier: int | None = None
        self.frontiers: list[ref[Frontier]] = []
        self.on_offer: Callable[[Run[S], Solution[S]], None] | None = None
        self.best: Any = None  # the cheapest solution offered, as `on_offer` keeps it, with `cost`
        self.improvements: list[Improvement] = []
        self._memory: MemoryGuard = parent._memory if parent else MemoryGuard(limits.memory_bytes)
        self._allowance = 1
        self._prepare_seconds = 0.0
        self._preparing_since: float | None = None
        self._began = self._ticked = self._next_check = now = perf_counter()
        self._next_report = now + _REPORT_SECONDS
        unlimited = limits.memory_bytes is None
        self._next_memory_check = now + (_FIRST_MEMORY_CHECK_SECONDS if unlimited else 0)

    def count(self, expanded: int, generated: int) -> None:
        self.expanded += expanded
        self.generated += generated

    def offer(self, solution: Solution[S]) -> None:
        """Record a solution, and go on. If the search is stopped, the cheapest is its result."""
        assert self.on_offer is not None
        self.on_offer(self, solution)

    def give_up(self, explanation: str) -> NoReturn:
        """Stop without an answer, and without claiming that there is none."""
        raise Stop(Reason.GAVE_UP, explanation)

    def notice(self, message: str) -> None:
        """Tell the user something, once."""
        notice(message)

    def check_limits(self) -> float:
        """Stop at the limit on time or memory, and report progress. Return the time.

        It is for a loop that is within a batch, or that expands nothing.
        """
        now = perf_counter()
        if now >= self._next_check:
            self._check_limits(now)
        return now

    def _check_limits(self, now: float) -> None:
        limits = self.limits
        left = inf if limits.seconds is None else limits.seconds - self._seconds(now)
        if left <= 0 and self._preparing_since is None:
            raise Stop(Reason.TIME)
        if now >= self._next_memory_check:
            self.reserve(0)
            pause = _REPORT_SECONDS if limits.memory_bytes is None else _BATCH_SECONDS
            self._next_memory_check = perf_counter() + pause  # the check itself may be slow
        if self.on_progress and now >= self._next_report:
            self._next_report = now + _REPORT_SECONDS
            self.on_progress(self._progress(now))
        report = self._next_report if self.on_progress else inf
        self._next_check = min(now + left, self._next_memory_check, report)

    def watching(self, items: Iterable[T]) -> Iterator[T]:
        """Give the items, however many they are, and check the limits on the way."""
        for number, item in enumerate(items, 1):
            if number % ITEMS_PER_CHECK == 0:
                self.check_limits()
            yield item

    def tick(self, batch: int = 1) -> int:
        now = self.check_limits()
        if self.lower_bound > self.max_cost and is_less(self.max_cost, self.lower_bound):
            raise Stop(Reason.COST)
        allowance = self._allowance
        if done := self.expanded - self._expanded_at_tick:
            if allowance < 4 * done:
                allowance = 4 * done
            if allowance * (seconds := now - self._ticked) > done * _BATCH_SECONDS:
                allowance = int(done * _BATCH_SECONDS / seconds)
            self._allowance, self._expanded_at_tick = allowance, self.expanded
        self._ticked = now
        if allowance < batch:
            allowance = batch
        if (most := self.limits.expansions) is not None:
            allowance = int(min(allowance, most - self.expanded))
            if allowance <= 0:
                raise Stop(Reason.EXPANSIONS)
        if self.before_batch is not None:
            allowance = int(min(allowance, self.before_batch()))
        return allowance

    def begin_again(self, *, resets_clock: bool) -> None:
        """Forget the work so far, and perhaps count it as preparing.

        What is proved stays so, and the best solution is kept.
        """
        if resets_clock:
            with preparing():
                self._prepare_seconds += self.seconds
        self.expanded = self.generated = self._expanded_at_tick = 0
        self._allowance, self.least_cut = 1, inf
        self.reopened, self.largest_frontier, self.improvements = 0, None, []
        self.frontiers = []

    @contextmanager
    def uninterrupted(self) -> Iterator[None]:
        """Put off the checks of time and memory until the block has ended."""
        next_check, self._next_check = self._next_check, inf
        try:
            yield
        finally:
            self._next_check = next_check

    def expect_reservations(self) -> None:
        """Look at the machine's memory less soon, as all large growth will now be announced."""
        if self.limits.memory_bytes is None:
            self._next_memory_check = perf_counter() + 3 * _FIRST_MEMORY_CHECK_SECONDS

    @property
    def seconds(self) -> float:
        """The time that the search has taken, without its preparation."""
        return self._seconds(perf_counter())

    def reserve(self, size: int) -> None:
        if self._memory.passes_limit(size):
            raise Stop(Reason.MEMORY)
        if self._memory.endangers_machine(size):
            raise Stop(Reason.MEMORY, "the search stopped before the machine ran out of memory")
        self._memory.announce(size)

    def cut(self, g: Cost) -> bool:
        """Say whether a state that costs `g` to reach is past `max_cost`, and so is left out."""
        if not is_less(self.max_cost, g):
            return False
        self.least_cut = min(self.least_cut, g)
        return True

    def noting(self, successors: Iterable[T]) -> Iterable[T]:
        """Return what `successors` returned, and keep the first few that are dicts."""
        if isinstance(successors, dict) and len(self.successor_dicts) < _MOST_DICTS_KEPT:
            self.successor_dicts.append(successors)
        return successors

    def include(self, table: object, inherited: int) -> None:
        """Count a table against the memory limit, once. Earlier searches made `inherited` bytes."""
        if self._memory.include(table, inherited):
            self.reserve(0)

    def prove(self, lower_bound: Cost) -> None:
        if type(lower_bound) is not int:
            lower_bound = surely(as_cost(lower_bound) or 0)
        lower_bound -= self.model.added_cost
        if lower_bound > self.least_cut:
            lower_bound = self.least_cut
        if self.is_believed and self.lower_bound < lower_bound < inf:
            if self.abilities.cost is None and not isinstance(lower_bound, int):
                lower_bound = ceil(float(lower_bound) * (1 - TOLERANCE))  # whole moves only
            self.lower_bound = max(self.lower_bound, lower_bound)

    def _seconds(self, now: float) -> float:
        if self._preparing_since is not None:  # the clock stands still meanwhile
            now = self._preparing_since
        return now - self._began - self._prepare_seconds

    def _progress(self, now: float) -> Progress:
        from statesearch.progress import Progress

        return Progress(
            activity=self.activity,
            expanded=self.expanded,
            generated=self.generated,
            seconds=self._seconds(now),
            lower_bound=for_users(self.lower_bound),
            best_cost=None if self.best is None else for_users(self.best.cost),
        )

    def stats(self) -> Stats:
        """Return the work so far."""
        return Stats(
            engine=self.activity,
            backend=self.backend,
            expanded=self.expanded,
            generated=self.generated,
            seconds=self.seconds,
            prepare_seconds=self._prepare_seconds,
            reopened=None if self.largest_frontier is None else self.reopened,
            largest_frontier=self.largest_frontier,
        )

    @contextmanager
    def as_current(self) -> Iterator[None]:
        """Be the run that `preparing` reports to, and make a failed allocation a stop."""
        token = current_run.set(self)
        try:
            yield
        except OverflowError as error:
            from statesearch.support.tracebacks import users_frames

            if not users_frames(error) and "float" in str(error):  # a huge int met a float
                raise overflow() from error
            raise
        except MemoryError:
            raise Stop(
                Reason.MEMORY, "the search stopped: the system refused more memory"
            ) from None
        finally:
            current_run.reset(token)
            self._next_check = inf  # what a search left behind can be read at leisure


class Frontier:
    """One primitive's share of its run's frontier, for as long as the primitive lives.

    The run's references to it have no callbacks, in which Ctrl-C would be lost.
    """

    def __init__(self, run: Run[Any]) -> None:
        self._run, self._size = run, 0
        run.frontiers = [*(other for other in run.frontiers if other()), ref(self)]

    def note(self, size: int, largest: int, reopened: int = 0) -> None:
        """Give the present size and, since the last note, the largest size and the reopenings."""
        run, self._size = self._run, size
        for reference in run.frontiers:
            if (other := reference()) is not self and other is not None:
                largest += other._size
        run.largest_frontier = max(run.largest_frontier or 0, largest)
        run.reopened += reopened


def _checked_max_cost(given: Cost | None) -> Cost:
    max_cost = inf if given is None else as_cost(given)
    if max_cost is None or max_cost < 0:
        raise InputError(f"max_cost must be a number of at least 0, not {brief(given)}")
    return max_cost


current_run: ContextVar[Run[Any] | None] = ContextVar("current_run", default=None)
# Hears None when a search's clock stops for preparing, and its reading when it starts again.
clock_watcher: ContextVar[Callable[[float | None], None]] = ContextVar(
    "clock_watcher", default=lambda _: None
)


@contextmanager
def preparing() -> Iterator[None]:
    """Count the block's time as `prepare_seconds` of the search in progress, if there is one."""
    run = current_run.get()
    if run is None or run._preparing_since is not None:
        yield
        return
    began = run._preparing_since = perf_counter()
    clock_watcher.get()(None)
    try:
        yield
    finally:
        run._preparing_since = None
        clock_watcher.get()(run._seconds(began))
        run._prepare_seconds += perf_counter() - began
