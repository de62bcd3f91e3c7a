"""The flips and gaps of problem.py, and ranks, over batches of packed stacks.

A rank has a digit for each place: the number of smaller pancakes above it, worth place!
with the top at place 0. A flip keeps the digits below it, so short flips lead to near ranks.
"""

from libc.stdint cimport int8_t, uint8_t, uint16_t, uint32_t, uint64_t
from libc.string cimport memcpy, memset

from statesearch_kernel cimport *

cdef extern from *:
    """
    #define SORTED 0xFEDCBA9876543210ULL
    """
    const uint64_t SORTED

cdef enum:
    MOST_PANCAKES = 16
    LANES = 64  # stacks handled side by side, in loops that compilers turn into vector code
    # The digits of places 0-7, 8-11 and 12-15 make three parts of a rank, of 16 bits each.
    MIDDLE_WORTH = 40320
    BOTTOM_WORTH = 479001600

cdef struct Gaps:
    uint8_t among[4096]    # three neighbours
    uint8_t at_plate[256]  # the last two of sixteen, and the plate

cdef struct Rules:
    int pancakes
    uint64_t goal
    uint64_t padding  # larger pancakes in order, which make the stack sixteen and add no gap
    Gaps to_goal, to_start

include "kernel_owner.pxi"

cdef uint8_t[MOST_PANCAKES] PART = [0, 0, 0, 0, 0, 0, 0, 0, 1, 1, 1, 1, 2, 2, 2, 2]
cdef uint16_t[MOST_PANCAKES] WORTH_IN_PART = [
    1, 1, 2, 6, 24, 120, 720, 5040, 1, 9, 90, 990, 1, 13, 182, 2730]

ctypedef void (*LaneMapping)(int pancakes, const uint64_t *values, uint64_t *out) noexcept nogil


cdef int successors(
    void *context, const uint64_t *states, size_t count,
    uint64_t *out, uint32_t *ends, double *costs
) noexcept nogil:
    cdef int flips = (<Rules *>context).pancakes - 1, flip
    cdef uint64_t stack, lifted, turned, left
    cdef size_t index
    for index in range(count):
        stack = states[index]
        lifted, turned, left = stack, stack & 15, ~15ULL
        for flip in range(flips):
            lifted >>= 4
            left <<= 4
            turned = turned << 4 | lifted & 15
            out[flip] = stack & left | turned
        out += flips
        ends[index] = (index + 1) * flips
    return SS_OK


cdef inline int count_gaps(
    const Gaps *gaps, uint64_t padding, const uint64_t *states, size_t count, double *out
) noexcept nogil:
    cdef uint64_t stack
    cdef size_t index
    cdef int total, pair
    for index in range(count):
        stack = states[index] | padding
        total = gaps.at_plate[stack >> 56]
        for pair in range(7):
            total += gaps.among[stack >> 8 * pair & 4095]
        out[index] = total
    return SS_OK


cdef int heuristic(void *context, const uint64_t *states, size_t count, double *out) noexcept nogil:
    cdef const Rules *rules = <Rules *>context
    return count_gaps(&rules.to_goal, rules.padding, states, count, out)


cdef int heuristic_to_start(
    void *context, const uint64_t *states, size_t count, double *out
) noexcept nogil:
    cdef const Rules *rules = <Rules *>context
    return count_gaps(&rules.to_start, rules.padding, states, count, out)


cdef void fill_gaps(Gaps *gaps, uint64_t target, int ignored) noexcept:
    """Tabulate the gaps: neighbours that are not neighbours in `target`, a stack of sixteen."""
    cdef int place_of[MOST_PANCAKES]
    cdef uint8_t between[256]
    cdef int place, pair, third
    for place in range(MOST_PANCAKES):
        place_of[target >> 4 * place & 15] = place
    for pair in range(256):
        between[pair] = abs(place_of[pair & 15] - place_of[pair >> 4]) != 1
        if min(place_of[pair & 15], place_of[pair >> 4]) < ignored:
            between[pair] = 0
        gaps.at_plate[pair] = between[pair] + (ignored <= place_of[pair >> 4] < MOST_PANCAKES - 1)
    for pair in range(256):
        for third in range(16):
            gaps.among[pair << 4 | third] = between[pair] + between[(pair & 15) << 4 | third]


cdef void rank_lanes(int pancakes, const uint64_t *states, uint64_t *out) noexcept nogil:
    cdef uint32_t halves[2][LANES]
    cdef uint16_t quarters[4][LANES]
    cdef int8_t sizes[MOST_PANCAKES][LANES]
    cdef uint8_t digits[LANES]
    cdef uint16_t parts[3][LANES]
    cdef uint16_t worth
    cdef size_t lane, half, quarter, place, above, part
    for lane in range(LANES):
        halves[0][lane], halves[1][lane] = <uint32_t>states[lane], states[lane] >> 32
    for half in range(2):
        for lane in range(LANES):
            quarters[2 * half][lane] = <uint16_t>halves[half][lane]
            quarters[2 * half + 1][lane] = halves[half][lane] >> 16
    for quarter in range(<size_t>(pancakes + 3) // 4):
        for lane in range(LANES):
            for place in range(4):
                sizes[4 * quarter + place][lane] = quarters[quarter][lane] >> 4 * place & 15
    memset(parts, 0, sizeof(parts))
    for place in range(1, <size_t>pancakes):
        for lane in range(LANES):
            digits[lane] = 0
        for above in range(place):
            for lane in range(LANES):
                digits[lane] += sizes[above][lane] < sizes[place][lane]
        part, worth = PART[place], WORTH_IN_PART[place]
        for lane in range(LANES):
            parts[part][lane] += digits[lane] * worth
    for lane in range(LANES):
        out[lane] = parts[0][lane] + <uint32_t>parts[1][lane] * <uint32_t>MIDDLE_WORTH
    if pancakes > 12:
        for lane in range(LANES):
            out[lane] += <uint64_t>parts[2][lane] * <uint64_t>BOTTOM_WORTH


cdef void unrank_lanes(int pancakes, const uint64_t *ranks, uint64_t *out) noexcept nogil:
    cdef uint16_t parts[3][LANES]
    cdef int8_t sizes[MOST_PANCAKES][LANES]
    cdef uint16_t worth, digit
    cdef float reciprocal
    cdef size_t lane, place, above, part, pair
    for lane in range(LANES):  # the divisors are constants, so compilers multiply
        parts[0][lane] = ranks[lane] % <uint64_t>MIDDLE_WORTH
        parts[1][lane] = ranks[lane] % <uint64_t>BOTTOM_WORTH // <uint64_t>MIDDLE_WORTH
        parts[2][lane] = ranks[lane] // <uint64_t>BOTTOM_WORTH
    memset(sizes, 0, sizeof(sizes))
    for place in range(<size_t>pancakes - 1, 0, -1):
        part, worth = PART[place], WORTH_IN_PART[place]
        reciprocal = 1.0 / worth
        for lane in range(LANES):  # the half is far more than any rounding error
            digit = <int>((parts[part][lane] + <float>0.5) * reciprocal)
            parts[part][lane] -= digit * worth
            sizes[place][lane] = digit
    for place in range(1, <size_t>pancakes):  # a digit is the size among the pancakes so far
        for above in range(place):
            for lane in range(LANES):
                sizes[above][lane] += sizes[above][lane] >= sizes[place][lane]
    memset(out, 0, LANES * sizeof(uint64_t))
    for pair in range(<size_t>(pancakes + 1) // 2):
        for lane in range(LANES):
            out[lane] |= <uint64_t><uint8_t>(
                sizes[2 * pair][lane] | sizes[2 * pair + 1][lane] << 4) << 8 * pair


cdef inline int map_in_lanes(
    LaneMapping mapping, int pancakes, const uint64_t *values, size_t count, uint64_t *out
) noexcept nogil:
    cdef uint64_t rest[LANES]
    while count >= LANES:
        mapping(pancakes, values, out)
        values, out, count = values + LANES, out + LANES, count - LANES
    if count:
        memset(rest, 0, sizeof(rest))
        memcpy(rest, values, count * sizeof(uint64_t))
        mapping(pancakes, rest, rest)
        memcpy(out, rest, count * sizeof(uint64_t))
    return SS_OK


cdef int rank(void *context, const uint64_t *states, size_t count, uint64_t *out) noexcept nogil:
    return map_in_lanes(rank_lanes, (<Rules *>context).pancakes, states, count, out)


cdef int unrank(void *context, const uint64_t *ranks, size_t count, uint64_t *out) noexcept nogil:
    return map_in_lanes(unrank_lanes, (<Rules *>context).pancakes, ranks, count, out)


cdef class PancakeKernel(KernelOwner):
    def __init__(self, bytes start not None, int ignored):
        cdef int pancakes = len(start), place
        if not 1 <= pancakes <= MOST_PANCAKES or sorted(start) != list(range(pancakes)):
            raise ValueError("the stack does not fit a kernel")
        self.rules.pancakes = pancakes
        self.rules.goal = SORTED & ~0ULL >> 64 - 4 * pancakes
        self.rules.padding = SORTED ^ self.rules.goal
        cdef uint64_t padded_start = self.rules.padding
        self.kernel.bound = 1
        for place in range(pancakes):
            padded_start |= <uint64_t>start[place] << 4 * place
            self.kernel.bound *= place + 1
        fill_gaps(&self.rules.to_goal, SORTED, ignored)
        fill_gaps(&self.rules.to_start, padded_start, ignored)
        self.kernel.flags = SS_INTEGER_COSTS | SS_INTEGER_HEURISTICS
        self.kernel.max_neighbours = max(1, pancakes - 1)
        self.kernel.successors = successors
        self.kernel.heuristic = heuristic
        self.kernel.heuristic_to_start = heuristic_to_start
        self.kernel.rank, self.kernel.unrank = rank, unrank
