"""The native backend: one module, so that the compiler can inline across its parts.

A `CheckedKernel` calls the problem's kernel and checks what comes back. Each primitive, in
`searches/`, owns one, and keeps what it has seen in the `containers/`. All of those hold their
memory in `Buffer`s, which ask the run before they grow.

A primitive ticks the run with the GIL, then does the allowed work without it. Functions
marked `with gil` are the rare steps inside that work: growing, and raising.
"""

cimport cython
from cpython.buffer cimport PyBUF_READ, PyBUF_SIMPLE, PyBuffer_Release, PyObject_GetBuffer
from cpython.exc cimport PyErr_CheckSignals
from cpython.memoryview cimport PyMemoryView_FromMemory
from libc.float cimport DBL_MAX
from libc.math cimport INFINITY, NAN, fabs
from libc.stdint cimport int64_t, uint8_t, uint32_t, uint64_t, uintptr_t
from libc.stdlib cimport calloc, free, realloc
from libc.string cimport memcpy, memmove, memset

from statesearch_kernel cimport *

from math import floor
from typing import get_args

from statesearch.model.model import invalid_estimate
from statesearch.model.moves import invalid_cost
from statesearch.primitives import Backend, TieBreak, careful_expansions, not_reached
from statesearch.costs import arithmetic
from statesearch.errors import InvalidProblemError, UnsupportedProblemError
from statesearch.kernels.kernel import ExplainedKernel, NumberingKernel, require_version
from statesearch.runs.frontier import Frontier
from statesearch.runs.run import current_run, preparing
from statesearch.budgets.signals import Restart
from statesearch.support.text import brief
from statesearch.budgets.memory import spare_releasers


cdef extern from "portable.h" nogil:
    uint64_t atomic_add(uint64_t *word, uint64_t amount)
    uint64_t atomic_or(uint64_t *word, uint64_t bits)
    int lowest_bit(uint64_t word)
    void prefetch(const void *address)
    void prefer_huge_pages(void *data, size_t size)

cdef extern from "processor.h" nogil:
    bint is_tuned()

cdef extern from "batch_filters.h" nogil:
    enum: FILTER_SLACK
    ctypedef struct Stack:
        uint64_t *states
        uint64_t *parents
    ctypedef struct Brood:
        size_t first, count, total
        const uint64_t *states
        const uint32_t *ends
    Py_ssize_t keep_unseen(bint tuned, uint64_t *bits, uint64_t bound, const uint64_t *ranks,
                           const uint64_t *states, size_t count, uint64_t *out)
    size_t push_onward(bint tuned, Stack stack, size_t top, Brood brood, void *scratch)
    size_t keep_within(bint tuned, Stack stack, size_t top, size_t count, double *estimates,
                       double g, double limit, double *least_past)
    bint are_at_least_zero(bint tuned, const double *values, size_t count)


include "arithmetic.pxi"
include "containers/buffer.pxi"
include "checked_kernel.pxi"
include "containers/arrays.pxi"
include "containers/state_set.pxi"
include "containers/heap.pxi"
include "searches/breadth_first.pxi"
include "searches/bitmap_layers.pxi"
include "containers/index.pxi"
include "containers/open_list.pxi"
include "containers/ties.pxi"
include "searches/best_first.pxi"
include "searches/two_queues.pxi"
include "searches/depth_first.pxi"
include "searches/reversed_graph.pxi"


def runs_tuned_code():
    """Say whether searches use the special instructions of this processor."""
    return is_tuned()


def shortest_paths(run, roots, backward):
    return NativeBestFirst(run, roots, backward, (1, 0, 0))


BACKEND = Backend(
    NativeBreadthFirst, NativeBestFirst, NativeTwoQueues, shortest_paths, NativeDepthFirst)


class NativeBackend:
    """Implements `layers.PackedBackend`."""

    def __init__(self, run):
        self._run = run

    def resume(self, parts, depth):
        seen, layer = parts
        cdef NativeBreadthFirst search = self.from_arrays([layer], without=[])
        search.take([seen], False)
        search.depth = depth
        return search

    def from_arrays(self, arrays, *, without):
        cdef NativeBreadthFirst search = NativeBreadthFirst(self._run, (), False, False)
        search.seen.expect(sum([len(array) for array in without]) // 5)  # and a like layer
        search.take(without, False)
        search.take(arrays, True)
        return search

    def bitmap_layers(self, parts, depth, width, threads):
        return BitmapLayers(self._run, parts, depth, width, threads)

    @property
    def bound(self):
        return CheckedKernel(self._run, False).rules.bound

    def costs_to_goals(self, goals, known, most):
        return ReversedGraph(self._run, goals, known, most)
