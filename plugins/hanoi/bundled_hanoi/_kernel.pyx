"""The moves of problem.py, over batches of packed positions."""

from libc.math cimport INFINITY
from libc.stdint cimport uint8_t, uint32_t, uint64_t, uintptr_t
from libc.string cimport memcpy

from statesearch_kernel cimport *

cdef extern from "four_pegs.h" nogil:
    bint is_tuned()
    size_t expand_in_fours(uint64_t ones, const uint64_t *positions, size_t count,
                           uint64_t *out, uint32_t *ends, size_t written)

cdef enum:
    MOST_PEGS = 64
    MOST_PATTERNS = 8
    DEAD_END = 255

cdef struct Pattern:
    int shift, discs
    const uint8_t *table

cdef struct Rules:
    int discs, pegs, width
    bint tuned
    uint64_t ones  # the lowest bit of each disc's field
    uint64_t goal
    int pattern_counts[2]  # towards the goal, and towards the start
    Pattern patterns[2][MOST_PATTERNS]

include "kernel_owner.pxi"


cdef inline uint64_t discs_on(const Rules *rules, uint64_t position, uint64_t peg) noexcept nogil:
    """Return the lowest bit of the field of each disc on `peg`."""
    cdef uint64_t difference = position ^ (rules.ones * peg), elsewhere = difference
    cdef int bit
    for bit in range(1, rules.width):
        elsewhere |= difference >> bit
    return rules.ones & ~elsewhere


cdef inline size_t move_between(
    uint64_t position, uint64_t discs, uint64_t change, uint64_t *out, size_t written
) noexcept nogil:
    """Two pegs allow one move, unless both are empty: that of the smallest of their `discs`."""
    out[written] = position ^ (discs & -discs) * change
    return written + (discs != 0)


cdef int successors(void *context, const uint64_t *states, size_t count,
                    uint64_t *out, uint32_t *ends, double *costs) noexcept nogil:
    cdef const Rules *rules = <Rules *>context
    cdef uint64_t on[MOST_PEGS]
    cdef size_t i, written = 0
    cdef int a, b
    for i in range(count):
        for a in range(rules.pegs):
            on[a] = discs_on(rules, states[i], a)
            for b in reversed(range(a)):
                written = move_between(states[i], on[a] | on[b], a ^ b, out, written)
        ends[i] = written
    return SS_OK


cdef int successors_on_four_pegs(void *context, const uint64_t *states, size_t count,
                                 uint64_t *out, uint32_t *ends, double *costs) noexcept nogil:
    """With two bits a disc, the discs on a pair of pegs are a bit, its complement, or their xor."""
    cdef uint64_t ones = (<Rules *>context).ones, position, low, high
    cdef bint tuned = (<Rules *>context).tuned
    cdef size_t i = 0, written = 0, done
    while i < count:
        if tuned and i % 4 == 0:
            done = expand_in_fours(ones, states + i, count - i, out, ends + i, written)
            i, written = i + done, written + 6 * done
            if i == count:
                break
        position = states[i]
        low, high = position & ones, (position >> 1) & ones
        written = move_between(position, high ^ ones, 1, out, written)        # pegs 0 and 1
        written = move_between(position, high, 1, out, written)               # 2 and 3
        written = move_between(position, low ^ ones, 2, out, written)         # 0 and 2
        written = move_between(position, low, 2, out, written)                # 1 and 3
        written = move_between(position, low ^ high ^ ones, 3, out, written)  # 0 and 3
        written = move_between(position, low ^ high, 3, out, written)         # 1 and 2
        ends[i] = written
        i += 1
    return SS_OK


cdef int successors_in_a_row(void *context, const uint64_t *states, size_t count,
                             uint64_t *out, uint32_t *ends, double *costs) noexcept nogil:
    cdef const Rules *rules = <Rules *>context
    cdef uint64_t discs
    cdef size_t i, written = 0
    cdef int a
    for i in range(count):
        for a in range(1, rules.pegs):
            discs = discs_on(rules, states[i], a - 1) | discs_on(rules, states[i], a)
            written = move_between(states[i], discs, a ^ (a - 1), out, written)
        ends[i] = written
    return SS_OK


cdef inline int moves_in_a_circle(const Rules *rules, bint backward, const uint64_t *states,
                                  size_t count, uint64_t *out, uint32_t *ends) noexcept nogil:
    """The one move of two neighbouring pegs counts only if it goes the right way round."""
    cdef uint64_t behind, ahead, smallest
    cdef size_t i, written = 0
    cdef int a, b
    for i in range(count):
        a = rules.pegs - 1
        for b in range(rules.pegs):
            behind, ahead = discs_on(rules, states[i], a), discs_on(rules, states[i], b)
            smallest = (behind | ahead) & -(behind | ahead) & (ahead if backward else behind)
            written = move_between(states[i], smallest, a ^ b, out, written)
            a = b
        ends[i] = written
    return SS_OK


cdef int successors_in_a_circle(void *context, const uint64_t *states, size_t count,
                                uint64_t *out, uint32_t *ends, double *costs) noexcept nogil:
    return moves_in_a_circle(<Rules *>context, False, states, count, out, ends)


cdef int predecessors_in_a_circle(void *context, const uint64_t *states, size_t count,
                                  uint64_t *out, uint32_t *ends, double *costs) noexcept nogil:
    return moves_in_a_circle(<Rules *>context, True, states, count, out, ends)


cdef int rank(void *context, const uint64_t *states, size_t count, uint64_t *out) noexcept nogil:
    """Read the fields as digits in base `pegs`, joining neighbours until one is left."""
    cdef const Rules *rules = <Rules *>context
    cdef uint64_t base = rules.pegs, even
    cdef int width = rules.width, shift
    cdef size_t i
    memcpy(out, states, count * sizeof(uint64_t))
    while width < rules.discs * rules.width:
        even = shift = 0
        while shift < 64:
            even |= ((1ULL << width) - 1) << shift
            shift += 2 * width
        for i in range(count):
            out[i] = (out[i] & even) + ((out[i] >> width) & even) * base
        width, base = 2 * width, base * base
    return SS_OK


cdef int unrank(void *context, const uint64_t *ranks, size_t count, uint64_t *out) noexcept nogil:
    cdef const Rules *rules = <Rules *>context
    cdef uint64_t digits, position
    cdef size_t i
    cdef int disc
    for i in range(count):
        digits, position = ranks[i], 0
        for disc in range(rules.discs):
            position |= (digits % rules.pegs) << disc * rules.width
            digits //= rules.pegs
        out[i] = position
    return SS_OK


cdef inline int estimate(const Rules *rules, bint to_start, const uint64_t *states, size_t count,
                         double *out) noexcept nogil:
    """Add up the pattern databases of patterns.py."""
    cdef const Pattern *pattern
    cdef uint64_t field = (1ULL << rules.width) - 1, fields, entry
    cdef size_t i
    cdef int number, disc
    for i in range(count):
        out[i] = 0
        for number in range(rules.pattern_counts[to_start]):
            pattern = &rules.patterns[to_start][number]
            entry = fields = (states[i] >> pattern.shift) & ~(~0ULL << pattern.discs * rules.width)
            if <uint64_t>rules.pegs != field + 1:
                entry = 0
                for disc in range(pattern.discs - 1, -1, -1):
                    entry = entry * rules.pegs + ((fields >> disc * rules.width) & field)
            out[i] += INFINITY if pattern.table[entry] == DEAD_END else pattern.table[entry]
    return SS_OK


cdef int heuristic(void *context, const uint64_t *states, size_t count, double *out) noexcept nogil:
    return estimate(<Rules *>context, False, states, count, out)


cdef int heuristic_to_start(
    void *context, const uint64_t *states, size_t count, double *out
) noexcept nogil:
    return estimate(<Rules *>context, True, states, count, out)


cdef class HanoiKernel(KernelOwner):
    cdef list databases  # kept alive for their tables

    def __init__(self, int discs, int pegs, str variant, uint64_t goal):
        width = (<object>pegs - 1).bit_length()
        if not (2 <= pegs <= MOST_PEGS and discs * width <= 64):
            raise ValueError("the positions do not fit a kernel")
        ones = sum([1 << disc * width for disc in range(<object>discs)])
        self.rules.discs, self.rules.pegs, self.rules.width = discs, pegs, width
        self.rules.ones, self.rules.goal = ones, goal
        self.rules.tuned = is_tuned()
        self.databases = []
        self.kernel.flags = SS_INTEGER_COSTS | SS_INTEGER_HEURISTICS
        self.kernel.bound = pow(<object>pegs, <object>discs, 2**64)  # 0 if all are used
        self.kernel.max_neighbours = pegs * (pegs - 1) // 2 if variant == "classic" else pegs
        if variant == "cyclic":
            self.kernel.successors = successors_in_a_circle
            self.kernel.predecessors = predecessors_in_a_circle
        elif variant == "adjacent":
            self.kernel.successors = successors_in_a_row
        else:
            self.kernel.successors = successors_on_four_pegs if pegs == 4 else successors
        if pegs != 1 << width:
            self.kernel.rank, self.kernel.unrank = rank, unrank
        self.kernel.heuristic = heuristic
        self.kernel.heuristic_to_start = heuristic_to_start

    def use(self, bint to_start, patterns):
        """Read these patterns in one of the heuristics."""
        cdef int number
        for number, (shift, discs, database) in enumerate(patterns[:MOST_PATTERNS]):
            self.databases.append(database)
            self.rules.patterns[to_start][number] = Pattern(
                shift, discs, <const uint8_t *><uintptr_t>database.address)
        self.rules.pattern_counts[to_start] = len(patterns[:MOST_PATTERNS])
