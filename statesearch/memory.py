"""Whether a search may take more memory: by its own limit, and by what the machine has."""

from __future__ import annotations

import os
import sys
from contextlib import suppress
from functools import cache
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    import psutil

_SPARE_BYTES = 256 << 20  # left for the rest of the system, if it has that much
_TRIFLE_BYTES = 16 << 20  # not worth asking the system about

# A container is killed at its control group's limit, which psutil does not see.
# Each row: the limit, the statistics, and the statistic that counts what cannot be dropped.
_CONTROL_GROUPS = (
    ("/sys/fs/cgroup/memory.max", "/sys/fs/cgroup/memory.stat", "anon"),
    (
        "/sys/fs/cgroup/memory/memory.limit_in_bytes",
        "/sys/fs/cgroup/memory/memory.stat",
        "total_rss",
    ),
)


class MemoryGuard:
    """Watches one search. A short, small one never pays for importing psutil."""

    def __init__(self, limit: int | None) -> None:
        self._limit = limit
        self._baseline = None if limit is None else resident_bytes()
        self._announced = 0

    def passes_limit(self, more: int) -> bool:
        """Say whether `more` bytes would take the search past its limit."""
        return self._limit is not None and self._growth() + more > self._limit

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


def available_bytes() -> int:
    """Return how much more memory this process can take before the system objects."""
    import psutil

    available = int(psutil.virtual_memory().available)
    for limit_file, stat_file, held in _CONTROL_GROUPS:
        try:
            with open(limit_file) as limit, open(stat_file) as stat:
                used = dict(line.split() for line in stat)[held]
                available = min(available, int(limit.read()) - int(used))
        except (OSError, ValueError, KeyError):  # no such group, or "max": no limit
            continue
    return available


def peak_bytes() -> int:
    """Return the most memory that this process has held, and none of its parent's."""
    if sys.platform == "win32":
        return int(_process(os.getpid()).memory_info().peak_wset)
    if sys.platform == "linux":  # here ru_maxrss starts at the parent's
        with suppress(OSError), open("/proc/self/status") as status:
            return 1024 * next(int(line.split()[1]) for line in status if line.startswith("VmHWM"))
    from resource import RUSAGE_SELF, getrusage

    return getrusage(RUSAGE_SELF).ru_maxrss * (1 if sys.platform == "darwin" else 1024)
