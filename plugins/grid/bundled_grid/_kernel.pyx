"""The moves and distances of problem.py, over batches of cells."""

from libc.math cimport sqrt
from libc.stdint cimport int64_t, uint8_t, uint32_t, uint64_t
from libc.stdlib cimport abs

from statesearch_kernel cimport *

cdef struct Rules:
    const uint8_t *exits
    const uint8_t *entrances
    const uint8_t *letters  # NULL if every price is 1
    double prices[128]
    int64_t offsets[8]
    uint32_t width, start, goal
    double diagonal  # with four neighbours it takes two moves, which gives the Manhattan distance

include "kernel_owner.pxi"


cdef void apply_prices(
    const Rules *rules, const uint64_t *cells, size_t count,
    const uint64_t *neighbours, const uint32_t *ends, double *costs
) noexcept nogil:
    cdef size_t index, move = 0
    cdef double here
    for index in range(count):
        here = rules.prices[rules.letters[cells[index]]]
        while move < ends[index]:
            costs[move] *= (here + rules.prices[rules.letters[neighbours[move]]]) / 2
            move += 1


cdef inline int step(
    const Rules *rules, const uint8_t *masks, const uint64_t *cells, size_t count,
    uint64_t *out, uint32_t *ends, double *costs
) noexcept nogil:
    cdef size_t index, direction, written = 0
    cdef uint64_t cell
    cdef unsigned mask
    for index in range(count):
        cell = cells[index]
        mask = masks[cell]
        for direction in range(8):
            if mask >> direction & 1:
                out[written] = cell + rules.offsets[direction]
                if costs != NULL:
                    costs[written] = 1.0 if direction < 4 else rules.diagonal
                written += 1
        ends[index] = written
    if rules.letters != NULL and costs != NULL:
        apply_prices(rules, cells, count, out, ends, costs)
    return SS_OK


cdef int successors(
    void *context, const uint64_t *cells, size_t count,
    uint64_t *out, uint32_t *ends, double *costs
) noexcept nogil:
    return step(<Rules *>context, (<Rules *>context).exits, cells, count, out, ends, costs)


cdef int predecessors(
    void *context, const uint64_t *cells, size_t count,
    uint64_t *out, uint32_t *ends, double *costs
) noexcept nogil:
    return step(<Rules *>context, (<Rules *>context).entrances, cells, count, out, ends, costs)


cdef inline int distances(
    const Rules *rules, uint32_t target, const uint64_t *cells, size_t count, double *out
) noexcept nogil:
    cdef int x = target % rules.width, y = target // rules.width, across, along
    cdef size_t index
    for index in range(count):
        across = abs(<int>(<uint32_t>cells[index] % rules.width) - x)
        along = abs(<int>(<uint32_t>cells[index] // rules.width) - y)
        out[index] = abs(across - along) + rules.diagonal * min(across, along)
    return SS_OK


cdef int heuristic(void *context, const uint64_t *cells, size_t count, double *out) noexcept nogil:
    return distances(<Rules *>context, (<Rules *>context).goal, cells, count, out)


cdef int heuristic_to_start(
    void *context, const uint64_t *cells, size_t count, double *out
) noexcept nogil:
    return distances(<Rules *>context, (<Rules *>context).start, cells, count, out)


cdef class GridKernel(KernelOwner):
    cdef bytes exits, entrances, letters  # the terrain's own, which the rules point into

    def __init__(self, terrain, uint32_t start, uint32_t goal, prices):
        self.exits, self.entrances = terrain.exits, terrain.entrances
        self.kernel.bound = len(self.exits)
        if max(start, goal) >= self.kernel.bound:
            raise ValueError("the start or the goal is off the map")
        self.rules.exits, self.rules.entrances = self.exits, self.entrances
        self.rules.offsets = terrain.offsets
        self.rules.width, self.rules.start, self.rules.goal = terrain.width, start, goal
        if terrain.neighbours == 8:
            self.rules.diagonal = sqrt(2)
        else:
            self.rules.diagonal = 2
            self.kernel.flags = 0 if prices else SS_INTEGER_COSTS | SS_INTEGER_HEURISTICS
        if prices:
            self.letters = terrain.letter_bytes
            self.rules.letters = self.letters
            self.rules.prices = [prices.get(chr(code), 1) for code in range(128)]
        self.kernel.max_neighbours = terrain.neighbours
        self.kernel.successors, self.kernel.predecessors = successors, predecessors
        self.kernel.heuristic = heuristic
        self.kernel.heuristic_to_start = heuristic_to_start
