"""Calling a kernel through ctypes, as `statesearch_kernel.h` describes it."""

from __future__ import annotations

import ctypes as c
from collections.abc import Sequence
from itertools import pairwise
from math import nan
from typing import Any

from statesearch.claims.faults import FaultError
from statesearch.errors import UnsupportedProblemError
from statesearch.kernels.kernel import MOST_NEIGHBOURS
from statesearch.kernels.kernel_struct import OK, KernelStruct

_SPARE_ROOM = 4096  # so that a kernel which writes too much is reported, and corrupts nothing

_RESULTS: dict[str, Any] = {"is_goal": c.c_uint8, "rank": c.c_uint64, "unrank": c.c_uint64}


class KernelCaller(KernelStruct):
    """A kernel whose functions can be called on lists."""

    @classmethod
    def at(cls, address: int) -> KernelCaller:
        if not address:
            raise FaultError("the kernel's address is 0")
        try:
            struct = cls.copy_of(address)
        except UnsupportedProblemError as error:
            raise FaultError(str(error)) from None
        if struct.words != 1:
            raise FaultError("the kernel's words must be 1")
        if struct.max_neighbours > MOST_NEIGHBOURS:
            raise FaultError(f"the kernel's max_neighbours is above {MOST_NEIGHBOURS:,}")
        return struct

    def values(self, name: str, codes: Sequence[int]) -> list[Any]:
        """Return what a function that gives one number per state gives."""
        out = (_RESULTS.get(name, c.c_double) * (len(codes) + _SPARE_ROOM))()
        self._call(name, codes, out)
        return list(out[: len(codes)])

    def neighbours(self, name: str, weighted: bool, codes: Sequence[int]) -> list[dict[int, float]]:
        """Return each state's neighbours, with the least cost of a move to each."""
        room = len(codes) * self.max_neighbours
        out, ends = (c.c_uint64 * (2 * room + _SPARE_ROOM))(), (c.c_uint32 * len(codes))()
        costs = (c.c_double * len(out))() if weighted else None
        if costs is not None:
            costs[:room] = [nan] * room
        self._call(name, codes, out, ends, costs)
        found = []
        for begin, end in pairwise([0, *ends]):
            if end < begin:
                raise FaultError(f"the kernel's {name} wrote ends that are not running totals")
            if end - begin > self.max_neighbours:
                raise FaultError(f"the kernel's {name} gave more than its max_neighbours")
            moves: dict[int, float] = {}
            for place in range(begin, end):
                cost = 1 if costs is None else costs[place]
                moves[out[place]] = min(cost, moves.get(out[place], cost))
            found.append(moves)
        return found

    def _call(self, name: str, codes: Sequence[int], *outputs: object) -> None:
        if not (function := getattr(self, name)):
            raise FaultError(f"the kernel lacks the function {name}")
        if function(self.context, (c.c_uint64 * len(codes))(*codes), len(codes), *outputs) != OK:
            raise FaultError(f"the kernel's {name} did not return SS_OK")
