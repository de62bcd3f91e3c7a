"""Whether a search may take more memory: by its own limit, and by what the machine has."""

from __future__ import annotations

import os
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from functools import cache
from itertools import accumulate
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    import psutil

_SPARE_BYTES = 256 << 20  # left for the rest of the system, if it has that much
_TRIFLE_BYTES = 16 << 20  # not worth asking the system about
_SLACK_BYTES = 1 << 20  # not worth handing back to the system

# A container or a batch job is killed at a control group's limit, which psutil does not see.
# For versions 2 and 1 of Linux's control groups, by the controller that `_OWN_GROUPS` names:
# the folder, the limit's file, and the statistic that counts what cannot be dropped.
_HIERARCHIES = {
    "": ("", "memory.max", "anon"),
    "memory": ("/memory", "memory.limit_in_bytes", "total_rss"),
}
_GROUPS_FOLDER = "/sys/fs/cgroup"
_OWN_GROUPS = "/proc/self/cgroup"

# Whoever keeps freed memory for the next search adds a function that lets it go.
spare_releasers: list[Callable[[], None]] = []
_last_baseline = 0


class MemoryGuard:
    """Watches one search. A short, small one never pays for importing psutil.

    A limit is on growth over a baseline. What earlier searches freed is released before that is
    taken, or each search could reuse it for nothing and then add its whole limit again.
    """

    def __init__(self, limit: int | None) -> None:
        self._limit = limit
        self._baseline = None if limit is None else _take_baseline()
        self._announced = 0
        self._tables: set[int] = set()
        self._inherited = 0

    def passes_limit(self, more: int) -> bool:
        """Say whether `more` bytes would take the search past its limit."""
        if self._limit is None or self._baseline is None:
            return False
        room = self._limit - self._inherited - more
        ceiling = self._baseline + room
        return room < 0 or (resident_bytes() > ceiling and _bytes_in_use() > ceiling)

    def include(self, table: object, inherited: int) -> bool:
        """Count the bytes of a table that lie in the baseline. Say whether the table is new."""
        if id(table) in self._tables:
            return False
        self._tables.add(id(table))
        self._inherited += inherited
        return True

    @contextmanager
    def overlooking(self) -> Iterator[None]:
        """Add what a block keeps to the baseline of a limit."""
        before = 0 if self._limit is None else resident_bytes()
        yield
        if before and self._baseline is not None:
            self._baseline += max(0, resident_bytes() - before)

    def endangers_machine(self, more: int) -> bool:
        """Say whether `more` bytes, or with 0 just going on, would leave the machine too little."""
        if 0 < more < _TRIFLE_BYTES:
            return False
        growth, available = self._growth(), available_bytes()
        spare = min(_SPARE_BYTES, (available + growth) // 8)
        # Growth that nobody announces comes in leaps: a dict doubles without asking.
        return available < spare + (more or max(0, growth - self._announced) // 2)

    def announce(self, more: int) -> None:
        """Note that `more` bytes of growth were asked for in advance."""
        self._announced += more

    def _growth(self) -> int:
        resident = resident_bytes()
        if self._baseline is None:
            self._baseline = resident
        return max(0, resident - self._baseline)


@cache
def _process(pid: int) -> psutil.Process:
    import psutil

    return psutil.Process(pid)


def resident_bytes() -> int:
    """Return the memory that this process holds now."""
    return int(_process(os.getpid()).memory_info().rss)


def _take_baseline() -> int:
    """Return the bytes in use. Small searches, one after another, may keep their spares."""
    global _last_baseline
    if abs((resident := resident_bytes()) - _last_baseline) >= _SLACK_BYTES:
        _last_baseline = resident = _bytes_in_use()
    return resident


def _bytes_in_use() -> int:
    """Return the memory that this process holds once it has released what is only spare."""
    for release in spare_releasers:
        release()
    if trim := _malloc_trim():
        trim(0)
    return resident_bytes()


@cache
def _malloc_trim() -> Callable[[int], int] | None:
    """Return glibc's function for releasing freed pages, which it otherwise keeps."""
    if sys.platform != "linux":
        return None
    import ctypes

    trim = getattr(ctypes.CDLL(None), "malloc_trim", None)
    if trim is not None:
        trim.argtypes = [ctypes.c_size_t]
    return trim


def available_bytes() -> int:
    """Return how much more memory this process can take before the system objects."""
    import psutil

    available = int(psutil.virtual_memory().available)
    for folder, limit_file, held in _control_groups():
        try:
            with open(f"{folder}/{limit_file}") as limit, open(f"{folder}/memory.stat") as stat:
                most = int(limit.read())
                available = min(available, most - int(dict(map(str.split, stat))[held]))
        except (OSError, ValueError, KeyError):  # no such group, or "max": no limit
            continue
    return available


def _control_groups() -> Iterator[tuple[str, str, str]]:
    """Give this process's groups, and every group above them, since each limit binds it."""
    with suppress(OSError), open(_OWN_GROUPS, errors="surrogateescape") as lines:
        for line in lines:
            _, controllers, group = line.rstrip("/\n").split(":", 2)
            for controller in _HIERARCHIES.keys() & controllers.split(","):
                top, limit_file, held = _HIERARCHIES[controller]
                for path in accumulate(group.split("/"), "{}/{}".format):
                    yield f"{_GROUPS_FOLDER}{top}{path}", limit_file, held


def peak_bytes() -> int:
    """Return the most memory that this process has held, and none of its parent's."""
    if sys.platform == "win32":
        return int(_process(os.getpid()).memory_info().peak_wset)
    if sys.platform == "linux":  # here ru_maxrss starts at the parent's
        with suppress(OSError), open("/proc/self/status") as status:
            return 1024 * next(int(line.split()[1]) for line in status if line.startswith("VmHWM"))
    from resource import RUSAGE_SELF, getrusage

    return getrusage(RUSAGE_SELF).ru_maxrss * (1 if sys.platform == "darwin" else 1024)
