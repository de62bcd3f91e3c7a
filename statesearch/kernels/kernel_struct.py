"""The `ss_kernel` of statesearch_kernel.h, for Python code that fills one or calls one."""

import ctypes as c
from typing import Self

from statesearch.kernels.kernel import require_version

OK = 1
INTEGER_COSTS, INTEGER_HEURISTICS = 1, 2

_WORDS, _ENDS = c.POINTER(c.c_uint64), c.POINTER(c.c_uint32)
_REALS, _BYTES = c.POINTER(c.c_double), c.POINTER(c.c_uint8)
_BATCH = (c.c_int, c.c_void_p, _WORDS, c.c_size_t)
FUNCTIONS = {
    "successors": c.CFUNCTYPE(*_BATCH, _WORDS, _ENDS, _REALS),
    "is_goal": c.CFUNCTYPE(*_BATCH, _BYTES),
    "predecessors": c.CFUNCTYPE(*_BATCH, _WORDS, _ENDS, _REALS),
    "heuristic": c.CFUNCTYPE(*_BATCH, _REALS),
    "heuristic_to_start": c.CFUNCTYPE(*_BATCH, _REALS),
    "rank": c.CFUNCTYPE(*_BATCH, _WORDS),
    "unrank": c.CFUNCTYPE(*_BATCH, _WORDS),
}


class KernelStruct(c.Structure):
    """An `ss_kernel`."""

    _fields_ = (
        *((name, c.c_uint32) for name in ("version", "words", "max_neighbours", "flags")),
        ("bound", c.c_uint64),
        ("context", c.c_void_p),
        *FUNCTIONS.items(),
    )

    @classmethod
    def copy_of(cls, address: int) -> Self:
        """Copy a struct. If its version is not ours, read nothing else, and raise."""
        require_version(c.c_uint32.from_address(address).value)
        return cls.from_buffer_copy(c.string_at(address, c.sizeof(cls)))
