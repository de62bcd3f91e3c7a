"""The time and memory of one search, which all its attempts share."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, contextmanager
from contextvars import ContextVar
from math import inf
from time import perf_counter
from typing import TYPE_CHECKING

from statesearch.budgets.memory import MemoryGuard
from statesearch.budgets.signals import Stop
from statesearch.limits import Limits, checked_limits
from statesearch.result import Reason

if TYPE_CHECKING:
    from statesearch.progress import Progress

BATCH_SECONDS = 0.004  # the work between two ticks: ticks cost nothing, and Ctrl-C is prompt
_REPORT_SECONDS = 0.1
_FIRST_MEMORY_CHECK_SECONDS = 0.3  # with no memory limit; a shorter search cannot fill a machine

# Hears None when a search's clock stops for preparing, and its reading when it starts again.
clock_watcher: ContextVar[Callable[[float | None], None]] = ContextVar(
    "clock_watcher", default=lambda _: None
)


class Budget:
    """A search's clock and limits.

    One with a `parent` serves that search, by building its table or expanding one of its shards,
    and so shares its memory limit.
    """

    def __init__(
        self,
        limits: Limits | None = None,
        on_progress: Callable[[Progress], None] | None = None,
        parent: Budget | None = None,
    ) -> None:
        self.limits = limits = checked_limits(limits)
        self.on_progress = on_progress
        self.prepare_seconds, self.is_enforced = 0.0, True
        self._memory: MemoryGuard = parent._memory if parent else MemoryGuard(limits.memory_bytes)
        self.at_memory_limit: Callable[[], None] | None = None  # it may restart the search
        self._paused_seconds = 0.0
        self._paused_since: float | None = None
        self._began = self._next_check = now = perf_counter()
        self._next_report = now + _REPORT_SECONDS
        unlimited = limits.memory_bytes is None
        self._next_memory_check = now + (_FIRST_MEMORY_CHECK_SECONDS if unlimited else 0)

    @property
    def seconds(self) -> float:
        """The time that the search has taken, without its preparation."""
        return self._seconds(perf_counter())

    def check(self, progress: Callable[[float], Progress]) -> float:
        """Stop at the limit on time or memory, and report progress. Return the time."""
        if (now := perf_counter()) < self._next_check:
            return now
        limits = self.limits
        left = inf if limits.seconds is None else limits.seconds - self._seconds(now)
        if left <= 0 and self._paused_since is None:
            raise Stop(Reason.TIME)
        if now >= self._next_memory_check:
            self.reserve(0)
            pause = _REPORT_SECONDS if limits.memory_bytes is None else BATCH_SECONDS
            self._next_memory_check = perf_counter() + pause  # the check itself may be slow
        if self.on_progress and now >= self._next_report:
            self._next_report = now + _REPORT_SECONDS
            self.on_progress(progress(self._seconds(now)))
        report = self._next_report if self.on_progress else inf
        self._next_check = min(now + left, self._next_memory_check, report)
        return now

    def reserve(self, size: int) -> None:
        """Stop the search unless it may take `size` more bytes."""
        if self._memory.passes_limit(size):
            if self.at_memory_limit:
                self.at_memory_limit()
            raise Stop(Reason.MEMORY)
        if self._memory.endangers_machine(size):
            raise Stop(Reason.MEMORY, "the search stopped before the machine ran out of memory")
        self._memory.announce(size)

    def include(self, table: object, inherited: int) -> None:
        """Count a table against the memory limit, once. Earlier searches made `inherited` bytes."""
        if self._memory.include(table, inherited):
            self.reserve(0)

    def overlooking_memory(self) -> AbstractContextManager[None]:
        """Count what a block keeps as Python's own memory, and not against the limit."""
        return self._memory.overlooking()

    def expect_reservations(self) -> None:
        """Look at the machine's memory less soon, as all large growth will now be announced."""
        if self.limits.memory_bytes is None:
            self._next_memory_check = perf_counter() + 3 * _FIRST_MEMORY_CHECK_SECONDS

    def count_as_preparation(self) -> None:
        """Count all the time so far as preparing."""
        with self.preparing():
            self._paused_seconds += self.seconds

    @contextmanager
    def preparing(self) -> Iterator[None]:
        """Stop the clock for the block, and count its time as `prepare_seconds`."""
        before = self._paused_seconds
        try:
            with self.pausing():
                yield
        finally:
            self.prepare_seconds += self._paused_seconds - before

    @contextmanager
    def pausing(self) -> Iterator[None]:
        """Stop the clock for the block."""
        if self._paused_since is not None:
            yield
            return
        began = self._paused_since = perf_counter()
        clock_watcher.get()(None)
        try:
            yield
        finally:
            self._paused_since = None
            clock_watcher.get()(self._seconds(began))
            self._paused_seconds += perf_counter() - began

    def enforce(self, is_enforced: bool) -> None:
        """Begin or cease to check the limits."""
        self.is_enforced, self._next_check = is_enforced, 0 if is_enforced else inf

    def _seconds(self, now: float) -> float:
        if self._paused_since is not None:  # the clock stands still meanwhile
            now = self._paused_since
        return now - self._began - self._paused_seconds
