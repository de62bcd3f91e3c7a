"""One search in progress: its limits, statistics, lower bound and progress.

An engine, or a backend's primitive working for it, calls `tick` between batches of
work. `tick` raises `Stop` at a limit, and `solve` turns that into a stopped result.
"""

from __future__ import annotations

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from math import ceil, inf
from time import perf_counter
from typing import Any, Generic, NoReturn

import attrs

from statesearch.abilities import Abilities
from statesearch.costs import TOLERANCE, Cost
from statesearch.kernel import Kernel
from statesearch.limits import Limits
from statesearch.memory import MemoryGuard
from statesearch.notices import notice
from statesearch.problem import Problem, S
from statesearch.result import Reason, Stats

_BATCH_SECONDS = 0.004  # the work between two ticks: ticks cost nothing, and Ctrl-C is prompt
_REPORT_SECONDS = 0.1
_FIRST_MEMORY_CHECK_SECONDS = 0.3  # with no memory limit; a shorter search cannot fill a machine


@attrs.frozen(kw_only=True)
class Progress:
    """How far a search has come. `activity` is the engine's name, or what is being prepared."""

    activity: str
    expanded: int
    generated: int
    seconds: float
    lower_bound: Cost


class Stop(Exception):  # noqa: N818 - a stop is an outcome, not an error
    """Unwinds an engine that must not go on. A limit that the user set needs no explanation."""

    def __init__(self, reason: Reason, explanation: str = "") -> None:
        super().__init__(reason, explanation)
        self.reason = reason
        self.explanation = explanation


class Run(Generic[S]):
    """What an engine is given: the problem, and the one place to report its work.

    `backend` is `"native"` or `"python"`. `wants_path` is false if the cost will do.
    """

    def __init__(
        self,
        problem: Problem[S],
        abilities: Abilities[S],
        *,
        activity: str,
        limits: Limits | None = None,
        wants_path: bool = False,
        on_progress: Callable[[Progress], None] | None = None,
    ) -> None:
        self.problem = problem
        self.abilities = abilities
        self.backend = "python"
        self.wants_path = wants_path
        self._kernel: Kernel[S] | None = None
        self._activity = activity
        self._limits = limits = limits or Limits()
        self._on_progress = on_progress
        self._memory = MemoryGuard(limits.memory_bytes)
        self._lower_bound: Cost = 0
        self._expanded = self._generated = self._expanded_at_tick = 0
        self._allowance = 1
        self._prepare_seconds = 0.0
        self._preparing = False
        self._began = self._ticked = now = perf_counter()
        self._next_report = now + _REPORT_SECONDS
        unlimited = limits.memory_bytes is None
        self._next_memory_check = now + (_FIRST_MEMORY_CHECK_SECONDS if unlimited else 0)

    def count(self, expanded: int, generated: int) -> None:
        """Add finished work to the statistics."""
        self._expanded += expanded
        self._generated += generated

    def tick(self, batch: int = 1) -> int:
        """Stop the search if it is at a limit; else say how many states to expand next.

        That is a few milliseconds of work at the pace counted so far, and at least
        `batch` unless the expansion limit is nearer.
        """
        now = perf_counter()
        limits = self._limits
        if limits.seconds is not None and self._seconds(now) >= limits.seconds:
            raise Stop(Reason.TIME)
        if now >= self._next_memory_check:
            unlimited = limits.memory_bytes is None
            self._next_memory_check = now + (_REPORT_SECONDS if unlimited else _BATCH_SECONDS)
            self.reserve(0)
        if self._on_progress and now >= self._next_report:
            self._next_report = now + _REPORT_SECONDS
            self._on_progress(self._progress(now))
        if done := self._expanded - self._expanded_at_tick:
            fitting = int(done * _BATCH_SECONDS / max(now - self._ticked, 1e-9))
            self._allowance = min(fitting, max(self._allowance, 4 * done))
            self._expanded_at_tick = self._expanded
        self._ticked = now
        allowance = max(batch, self._allowance)
        if limits.expansions is not None:
            allowance = int(min(allowance, limits.expansions - self._expanded))
            if allowance <= 0:
                raise Stop(Reason.EXPANSIONS)
        return allowance

    def reserve(self, size: int) -> None:
        """Stop the search unless it may take `size` more bytes. Call before a large allocation."""
        if self._memory.passes_limit(size):
            raise Stop(Reason.MEMORY)
        if self._memory.endangers_machine(size):
            raise Stop(Reason.MEMORY, "the search stopped before the machine ran out of memory")
        self._memory.announce(size)

    def prove(self, lower_bound: Cost) -> None:
        """Record that no path costs less than `lower_bound`."""
        if self._lower_bound < lower_bound < inf:
            if self.abilities.cost is None and not isinstance(lower_bound, int):
                lower_bound = ceil(lower_bound * (1 - TOLERANCE))  # whole moves only
            self._lower_bound = max(self._lower_bound, lower_bound)

    def give_up(self, explanation: str) -> NoReturn:
        """Stop without an answer, and without claiming that there is none."""
        raise Stop(Reason.GAVE_UP, explanation)

    def notice(self, message: str) -> None:
        """Tell the user something, once."""
        notice(message)

    def _seconds(self, now: float) -> float:
        return now - self._began - self._prepare_seconds

    def _progress(self, now: float) -> Progress:
        return Progress(
            activity=self._activity,
            expanded=self._expanded,
            generated=self._generated,
            seconds=self._seconds(now),
            lower_bound=self._lower_bound,
        )

    def _stats(self) -> Stats:
        return Stats(
            engine=self._activity,
            backend=self.backend,
            expanded=self._expanded,
            generated=self._generated,
            seconds=self._seconds(perf_counter()),
            prepare_seconds=self._prepare_seconds,
        )

    @contextmanager
    def _current(self) -> Iterator[None]:
        """Be the run that `preparing` reports to, and make a failed allocation a stop."""
        token = current_run.set(self)
        try:
            yield
        except MemoryError:
            raise Stop(
                Reason.MEMORY, "the search stopped: the system refused more memory"
            ) from None
        finally:
            current_run.reset(token)


current_run: ContextVar[Run[Any] | None] = ContextVar("current_run", default=None)
# Hears None when a search's clock stops for preparing, and its reading when it starts again.
clock_watcher: ContextVar[Callable[[float | None], None]] = ContextVar(
    "clock_watcher", default=lambda _: None
)


@contextmanager
def preparing() -> Iterator[None]:
    """Count the block's time as `prepare_seconds` of the search in progress, if there is one."""
    run = current_run.get()
    if run is None or run._preparing:
        yield
        return
    began = perf_counter()
    run._preparing = True
    clock_watcher.get()(None)
    try:
        yield
    finally:
        run._preparing = False
        clock_watcher.get()(run._seconds(began))
        run._prepare_seconds += perf_counter() - began
