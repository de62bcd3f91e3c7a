"""Calling a kernel through ctypes, as `statesearch_kernel.h` describes it."""

from __future__ import annotations

import ctypes as c
from collections.abc import Sequence
from itertools import pairwise
from math import nan
from typing import Any

from statesearch.testing.faults import FaultError

INTEGER_COSTS, INTEGER_HEURISTICS = 1, 2
_VERSION = _OK = 1
_MOST_NEIGHBOURS = 1 << 20
_SPARE_ROOM = 4096  # so that a kernel which writes too much is reported, and corrupts nothing

_NEIGHBOURS = c.CFUNCTYPE(c.c_int, c.c_void_p, c.c_void_p, c.c_size_t, *[c.c_void_p] * 3)
_VALUES = c.CFUNCTYPE(c.c_int, c.c_void_p, c.c_void_p, c.c_size_t, c.c_void_p)
_RESULTS: dict[str, Any] = {"is_goal": c.c_uint8, "rank": c.c_uint64, "unrank": c.c_uint64}


class KernelStruct(c.Structure):
    """An `ss_kernel`."""

    _fields_ = (
        *((name, c.c_uint32) for name in ("version", "words", "max_neighbours", "flags")),
        ("bound", c.c_uint64),
        ("context", c.c_void_p),
        ("successors", _NEIGHBOURS),
        ("is_goal", _VALUES),
        ("predecessors", _NEIGHBOURS),
        *((name, _VALUES) for name in ("heuristic", "heuristic_to_start", "rank", "unrank")),
    )

    @classmethod
    def at(cls, address: int) -> KernelStruct:
        if not address:
            raise FaultError("the kernel's address is 0")
        struct = cls.from_address(address)
        if (struct.version, struct.words) != (_VERSION, 1):
            raise FaultError(f"the kernel's version must be {_VERSION}, and its words 1")
        if struct.max_neighbours > _MOST_NEIGHBOURS:
            raise FaultError(f"the kernel's max_neighbours is above {_MOST_NEIGHBOURS:,}")
        return struct

    def values(self, name: str, codes: Sequence[int]) -> list[Any]:
        """Return what a function that gives one number a state gives."""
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
        if function(self.context, (c.c_uint64 * len(codes))(*codes), len(codes), *outputs) != _OK:
            raise FaultError(f"the kernel's {name} did not return SS_OK")
