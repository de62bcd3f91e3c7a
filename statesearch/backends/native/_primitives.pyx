"""The native backend: one module, so that the compiler can inline across its parts.

A `Seam` calls the problem's kernel and checks what comes back. Each primitive owns one,
and keeps what it has seen in a `StateSet` or an `Index`. All of them hold their memory in
`Buffer`s, which ask the run before they grow.

A primitive ticks the run with the GIL, then does the allowed work without it. Functions
marked `with gil` are the rare steps inside that work: growing, and raising.
"""

cimport cython
from cpython.exc cimport PyErr_CheckSignals
from libc.math cimport INFINITY, NAN
from libc.stdint cimport int64_t, uint8_t, uint32_t, uint64_t, uintptr_t
from libc.stdlib cimport calloc, free, realloc
from libc.string cimport memcpy, memmove, memset

from statesearch_kernel cimport *

from statesearch.abilities import invalid_cost, invalid_estimate
from statesearch.backends.primitives import FARTHEST
from statesearch.costs import TOLERANCE
from statesearch.errors import InvalidProblemError, UnsupportedProblemError
from statesearch.run import preparing
from statesearch.text import brief


cdef extern from "portable.h" nogil:
    int lowest_bit(uint64_t word)
    void prefetch(const void *address)
    void prefer_huge_pages(void *data, size_t size)


include "buffer.pxi"
include "seam.pxi"
include "stateset.pxi"
include "heap.pxi"
include "sweep.pxi"
include "index.pxi"
include "queue.pxi"
include "agenda.pxi"
include "probe.pxi"


class NativeBackend:
    """Implements `primitives.Backend`."""

    def __init__(self, run):
        self._run = run

    def sweep(self, roots, *, backward=False, keep_paths=False):
        return NativeSweep(self._run, roots, backward, keep_paths)

    def probe(self, root):
        return NativeProbe(self._run, root)

    def agenda(self, roots, *, backward=False, weights):
        return NativeAgenda(self._run, roots, backward, weights)
