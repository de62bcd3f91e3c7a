"""The native backend: one module, so that the compiler can inline across its parts.

A `Seam` calls the problem's kernel and checks what comes back. Each primitive owns one,
and keeps what it has seen in a `StateSet` or an `Index`. All of them hold their memory in
`Buffer`s, which ask the run before they grow.

A primitive ticks the run with the GIL, then does the allowed work without it. Functions
marked `with gil` are the rare steps inside that work: growing, and raising.
"""

cimport cython
from cpython.buffer cimport PyBUF_READ, PyBUF_SIMPLE, PyBuffer_Release, PyObject_GetBuffer
from cpython.exc cimport PyErr_CheckSignals
from cpython.memoryview cimport PyMemoryView_FromMemory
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
    uint64_t atomic_add(uint64_t *word, uint64_t amount)
    uint64_t atomic_or(uint64_t *word, uint64_t bits)
    int lowest_bit(uint64_t word)
    void prefetch(const void *address)
    void prefer_huge_pages(void *data, size_t size)


include "buffer.pxi"
include "seam.pxi"
include "arrays.pxi"
include "stateset.pxi"
include "heap.pxi"
include "sweep.pxi"
include "bitsweep.pxi"
include "index.pxi"
include "queue.pxi"
include "agenda.pxi"
include "probe.pxi"


class NativeBackend:
    """Implements `primitives.PackedBackend`."""

    def __init__(self, run):
        self._run = run

    def sweep(self, roots, *, backward=False, keep_paths=False):
        return NativeSweep(self._run, roots, backward, keep_paths)

    def resume(self, parts, depth):
        seen, layer = parts
        cdef NativeSweep sweep = self.sweep_of_arrays([layer], without=[])
        sweep.take([seen], False)
        sweep.depth = depth
        return sweep

    def sweep_of_arrays(self, arrays, *, without):
        cdef NativeSweep sweep = NativeSweep(self._run, (), False, False)
        sweep.seen.expect(sum([len(array) for array in without]) // 5)  # and a like layer
        sweep.take(without, False)
        sweep.take(arrays, True)
        return sweep

    def bit_sweep(self, parts, depth, width, threads):
        return BitSweep(self._run, parts, depth, width, threads)

    @property
    def bound(self):
        return Seam(self._run, False).rules.bound

    def probe(self, root):
        return NativeProbe(self._run, root)

    def agenda(self, roots, *, backward=False, weights):
        return NativeAgenda(self._run, roots, backward, weights)
