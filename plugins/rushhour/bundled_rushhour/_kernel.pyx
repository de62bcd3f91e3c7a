"""The slides and the heuristic of problem.py, over batches of states."""

from libc.math cimport INFINITY
from libc.stdint cimport uint8_t, uint32_t, uint64_t

from statesearch_kernel cimport *

cdef enum:
    MOST_VEHICLES = 18
    MOST_PLACES = 5
    OFFSET_BITS = 3
    OFFSET_MASK = 7

cdef struct Rules:
    int vehicles
    bint shut_in
    uint64_t walls, goal  # the latter is the red car's offset at the exit
    uint64_t ahead[OFFSET_MASK + 1]
    # By offset + 1. A place off the board covers every bit, so that it ends any slide.
    uint64_t places[MOST_VEHICLES][OFFSET_MASK + 2]

include "kernel_owner.pxi"


cdef inline uint64_t occupied_cells(const Rules *rules, uint64_t state) noexcept nogil:
    cdef uint64_t cells = rules.walls
    cdef int vehicle
    for vehicle in range(rules.vehicles):
        cells |= rules.places[vehicle][(state & OFFSET_MASK) + 1]
        state >>= OFFSET_BITS
    return cells


cdef int successors(
    void *context, const uint64_t *states, size_t count,
    uint64_t *out, uint32_t *ends, double *costs
) noexcept nogil:
    cdef const Rules *rules = <Rules *>context
    cdef const uint64_t *place
    cdef uint64_t state, occupied, others, step
    cdef uint32_t written = 0
    cdef size_t index
    cdef int vehicle, distance
    for index in range(count):
        state = states[index]
        occupied = occupied_cells(rules, state)
        for vehicle in range(rules.vehicles):
            step = 1ULL << vehicle * OFFSET_BITS
            place = &rules.places[vehicle][(state >> vehicle * OFFSET_BITS & OFFSET_MASK) + 1]
            others = occupied ^ place[0]
            distance = 1
            while not place[-distance] & others:
                out[written] = state - distance * step
                written += 1
                distance += 1
            distance = 1
            while not place[distance] & others:
                out[written] = state + distance * step
                written += 1
                distance += 1
        ends[index] = written
    return SS_OK


cdef int is_out(void *context, const uint64_t *states, size_t count, uint8_t *out) noexcept nogil:
    cdef uint64_t exit = (<Rules *>context).goal
    cdef size_t index
    for index in range(count):
        out[index] = states[index] & OFFSET_MASK == exit
    return SS_OK


cdef int heuristic(void *context, const uint64_t *states, size_t count, double *out) noexcept nogil:
    cdef const Rules *rules = <Rules *>context
    cdef uint64_t ahead, blocked
    cdef size_t index
    cdef int moves
    for index in range(count):
        ahead = rules.ahead[states[index] & OFFSET_MASK]
        blocked = ahead & occupied_cells(rules, states[index])
        moves = ahead != 0
        while blocked:
            blocked &= blocked - 1
            moves += 1
        out[index] = INFINITY if rules.shut_in else <double>moves
    return SS_OK


cdef class RushHourKernel(KernelOwner):
    def __init__(self, list places not None, uint64_t walls, list ahead not None, bint shut_in):
        cdef int vehicle, offset
        if not 1 <= len(places) <= MOST_VEHICLES or max(map(len, [ahead, *places])) > MOST_PLACES:
            raise ValueError("the board does not fit a kernel")
        self.rules.vehicles = len(places)
        self.rules.walls = walls | 1ULL << 63  # so that even a lone car meets something
        self.rules.shut_in = shut_in
        self.rules.goal = len(ahead) - 1
        for offset in range(len(ahead)):
            self.rules.ahead[offset] = ahead[offset]
        for vehicle in range(len(places)):
            for offset in range(OFFSET_MASK + 2):
                self.rules.places[vehicle][offset] = ~0ULL
            for offset in range(len(places[vehicle])):
                self.rules.places[vehicle][offset + 1] = places[vehicle][offset]
        self.kernel.flags = SS_INTEGER_COSTS | SS_INTEGER_HEURISTICS
        self.kernel.max_neighbours = len(places) * (MOST_PLACES - 1)
        self.kernel.successors = successors
        self.kernel.is_goal = is_out
        self.kernel.heuristic = heuristic
