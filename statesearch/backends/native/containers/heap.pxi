# A priority queue: least priority first, then greatest precedence, then greatest serial number.

cdef struct Entry:
    int64_t priority  # both are `ordered` doubles, as integers compare in fewer steps
    int64_t precedence
    uint32_t serial
    uint32_t node

cdef union Bits:
    double real
    int64_t whole


cdef inline Bits ordered(Bits bits) noexcept nogil:
    """Turn a double into an integer of the same order, or back."""
    bits.whole ^= <uint64_t>(bits.whole >> 63) >> 1
    return bits


cdef inline Entry entry_of(
    double priority, double precedence, uint32_t serial, uint32_t node
) noexcept nogil:
    cdef Bits first, second
    first.real, second.real = priority + 0.0, precedence + 0.0  # so that -0.0 is 0.0
    return Entry(ordered(first).whole, ordered(second).whole, serial, node)


cdef inline bint comes_before(const Entry *a, const Entry *b) noexcept nogil:
    """Each comparison is carried into the next, as in a long subtraction, so none is a branch."""
    return a.priority < b.priority + (a.precedence + (a.serial > b.serial) > b.precedence)


@cython.final
cdef class Heap:
    """A binary heap, for any priorities."""

    cdef Buffer entries
    cdef size_t size

    def __init__(self, run):
        self.entries = sized(run, 64 * sizeof(Entry))

    cdef inline Entry front(self) noexcept nogil:
        return (<Entry *>self.entries.data)[0]

    cdef inline double least(self) noexcept nogil:
        cdef Bits bits
        if self.size == 0:
            return INFINITY
        bits.whole = self.front().priority
        return ordered(bits).real

    cdef inline int push(self, Entry entry) except -1 nogil:
        self.entries.ensure((self.size + 1) * sizeof(Entry))
        self.rise(self.size, entry)
        self.size += 1
        return 0

    cdef inline void pop(self) noexcept nogil:
        # Sink the hole to a leaf, then let the last entry rise from there: it seldom rises far.
        cdef Entry *entries = <Entry *>self.entries.data
        cdef size_t hole = 0, child = 1
        self.size -= 1
        while child < self.size:
            child += comes_before(entries + child + 1, entries + child)
            entries[hole] = entries[child]
            hole, child = child, 2 * child + 1
        if hole < self.size:
            self.rise(hole, entries[self.size])

    cdef inline void rise(self, size_t hole, Entry entry) noexcept nogil:
        cdef Entry *entries = <Entry *>self.entries.data
        while hole and comes_before(&entry, entries + (hole - 1) // 2):
            entries[hole] = entries[(hole - 1) // 2]
            hole = (hole - 1) // 2
        entries[hole] = entry
