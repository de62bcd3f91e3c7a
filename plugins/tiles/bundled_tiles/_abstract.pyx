"""The moves of abstract.py, over batches of states."""

from itertools import combinations

from libc.stdint cimport uint8_t, uint32_t, uint64_t

from statesearch_kernel cimport *

cdef struct Rules:
    int tiles
    uint64_t goal
    uint8_t beside[16][4]  # a cell's neighbours, filled up with the cell itself
    # For each set of occupied cells, a field a cell: the first cell of its region.
    # An occupied cell is a region of its own, so the blank is never in it.
    uint64_t regions[1 << 16]

include "kernel_owner.pxi"


cdef int successors(void *context, const uint64_t *states, size_t count,
                    uint64_t *out, uint32_t *ends, double *costs) noexcept nogil:
    cdef const Rules *rules = <Rules *>context
    cdef uint64_t state, occupied, regions, cell, target, after
    cdef size_t i, written = 0
    cdef int tile, side, tiles = rules.tiles
    for i in range(count):
        state, occupied = states[i], 0
        for tile in range(1, tiles + 1):
            occupied |= 1ULL << (state >> 4 * tile & 15)
        regions = rules.regions[occupied]
        for tile in range(1, tiles + 1):
            cell = state >> 4 * tile & 15
            for side in range(4):
                target = rules.beside[cell][side]
                after = rules.regions[occupied ^ 1ULL << cell ^ 1ULL << target] >> 4 * cell & 15
                out[written] = (state & ~15ULL) ^ (cell ^ target) << 4 * tile | after
                written += (regions >> 4 * target & 15) == (state & 15)
        ends[i] = written
    return SS_OK


cdef uint64_t regions_among(const Rules *rules, int cells, uint64_t occupied) noexcept:
    """Let each free cell take the least label of its free neighbours, until none changes."""
    cdef uint64_t labels = 0xFEDCBA9876543210ULL, before = 0, own, other
    cdef int cell, side, target
    while labels != before:
        before = labels
        for cell in range(cells):
            for side in range(4):
                target = rules.beside[cell][side]
                own, other = labels >> 4 * cell & 15, labels >> 4 * target & 15
                if other < own and not (occupied >> cell | occupied >> target) & 1:
                    labels ^= (own ^ other) << 4 * cell
    return labels


cdef class PatternKernel(KernelOwner):
    def __init__(self, encoding, int tiles, uint64_t goal):
        cdef int cell, side, cells = encoding.cells
        cdef uint64_t occupied
        if not 0 < tiles < min(cells, 15) or cells > 16:
            raise ValueError("the pattern does not fit a kernel")
        self.rules.tiles, self.rules.goal = tiles, goal
        for cell in range(cells):
            for side in range(4):
                self.rules.beside[cell][side] = (encoding.neighbours[cell] + [cell] * 4)[side]
        for bits in combinations([1 << cell for cell in range(cells)], tiles):
            occupied = sum(bits)
            self.rules.regions[occupied] = regions_among(&self.rules, cells, occupied)
        self.kernel.max_neighbours = 4 * tiles
        self.kernel.flags = SS_INTEGER_COSTS
        self.kernel.bound = 16ULL << 4 * tiles
        self.kernel.successors = successors
