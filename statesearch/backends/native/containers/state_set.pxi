# A set of states: an open-addressed hash table, until a bit for every rank pays better.

cdef enum:
    FIRST_TABLE_BITS = 8
    LOOK_AHEAD = 12            # states between asking for a cache line and using it
    REHASH_SLICE = 1 << 17     # slots between ticks, so that Ctrl-C need not wait for a rehash


cdef inline size_t home_slot(uint64_t state, int bits) noexcept nogil:
    return ((state ^ (state >> 29)) * 0x9E3779B97F4A7C15ULL) >> (64 - bits)


cdef inline bint is_crowded(size_t count, int bits) noexcept nogil:
    return count * 10 > (<size_t>7 << bits)


cdef inline bint dense_pays(uint64_t dense_bytes, uint64_t hashed_bytes) noexcept nogil:
    """A dense table is faster, so a small one is worth more bytes than the hash would take."""
    return dense_bytes <= hashed_bytes * (16 if dense_bytes <= 32 << 20 else 1)


cdef inline uint64_t bit_at(const uint64_t *bits, uint64_t rank) noexcept nogil:
    return (bits[rank >> 6] >> (rank & 63)) & 1


@cython.final
cdef class StateSet:
    """In the hash table 0 marks a free slot, so the state 0 is kept in a flag."""

    cdef CheckedKernel kernel
    cdef Buffer table
    cdef bint dense, has_zero
    cdef int bits
    cdef size_t count
    cdef uint64_t bound  # of the ranks that a dense table holds

    def __init__(self, CheckedKernel kernel):
        self.kernel = kernel
        self.bits = FIRST_TABLE_BITS
        self.dense, self.bound = kernel.numbered, kernel.rules.bound
        self.table = Buffer(kernel.run) if self.dense else zeroed(kernel.run, 8 << self.bits)

    cdef inline int expect(self, size_t count) except -1 nogil:
        """Make room for so many more states."""
        if not self.dense and is_crowded(self.count + count, self.bits):
            self.grow(self.count + count)
        return 0

    cdef Py_ssize_t add(self, const uint64_t *states, size_t count, uint64_t *new) except -1 nogil:
        """Add a batch of states. Copy those that were not here to `new`; return their number."""
        self.expect(count)
        if self.kernel.numbered:
            self.cover(states, count)
        if self.dense:
            return self.add_bits(states, count, new)
        return self.add_hashed(states, count, new)

    cdef int take_back(self, const uint64_t *states, size_t count) except -1 nogil:
        """Remove the last new states of the last `add`. No other has been put past their slots."""
        cdef const uint64_t *ranks = self.kernel.rank(states, count) if self.dense else states
        self.count -= count
        while count:
            count -= 1
            if self.dense and ranks[count] < self.bound:
                (<uint64_t *>self.table.data)[ranks[count] >> 6] ^= 1ULL << (ranks[count] & 63)
            elif not self.dense:
                self.slot_for(states[count])[0] = 0
                self.has_zero &= states[count] != 0
        return 0

    cdef Py_ssize_t find(self, const uint64_t *states, size_t count) except -1 nogil:
        """Return the position of the first state of a batch that is here, or `count`."""
        cdef const uint64_t *table = <uint64_t *>self.table.data
        cdef const uint64_t *ranks
        cdef uint64_t bound = self.bound
        cdef size_t i
        if self.dense:
            ranks = self.kernel.rank(states, count)
            for i in range(count):
                if ranks[i] < bound and bit_at(table, ranks[i]):
                    return i
            return count
        for i in range(count):
            if i + LOOK_AHEAD < count:
                prefetch(table + home_slot(states[i + LOOK_AHEAD], self.bits))
            if (self.slot_for(states[i])[0] != 0) if states[i] else self.has_zero:
                return i
        return count

    cdef int add_all(self, const uint64_t *states, size_t count, Buffer new, size_t *end) except -1:
        """Add any number of states. Unless `new` is None, append the new ones there, at `end`."""
        cdef size_t at = 0, stop, size
        self.expect(count)
        while at < count:
            stop = min(count, at + REHASH_SLICE)
            if new is not None:
                new.ensure(8 * (end[0] + stop - at))
            with nogil:
                while at < stop:
                    size = min(self.kernel.room, stop - at)
                    if new is None:
                        self.add(states + at, size, self.kernel.neighbours)
                    else:
                        end[0] += self.add(states + at, size, <uint64_t *>new.data + end[0])
                    at += size
            if at < count:
                self.kernel.run.tick()
        return 0

    cdef bytearray to_array(self):
        cdef bytearray array = room_for(self.kernel.run, self.count)
        cdef uint64_t *out = <uint64_t *><char *>array
        cdef const uint64_t *table = <uint64_t *>self.table.data
        cdef uint64_t at, bits
        cdef size_t written = self.has_zero
        for at in range(self.kernel.rules.bound // 64 + 1 if self.dense else 1ULL << self.bits):
            bits = table[at]
            if bits and not self.dense:
                out[written] = bits
                written += 1
            while bits and self.dense:
                out[written] = 64 * at + lowest_bit(bits)
                bits &= bits - 1
                written += 1
            if at % REHASH_SLICE == 0:
                PyErr_CheckSignals()
        if self.dense:
            self.unrank_in_place(out, written)
        return array

    cdef int unrank_in_place(self, uint64_t *ranks, size_t count) except -1:
        """Go by batches, since a vectorised kernel takes as long over one rank as over many."""
        cdef size_t at = 0, size
        while at < count:
            size = min(self.kernel.room, count - at)
            memmove(ranks + at, self.kernel.unrank(ranks + at, size), 8 * size)
            at += size
            PyErr_CheckSignals()
        return 0

    cdef inline int cover(self, const uint64_t *states, size_t count) except -1 nogil:
        cdef size_t i
        for i in range(count):
            if states[i] >= self.bound:
                self.table.ensure_zeroed(states[i] // 8 + 8)
                self.bound = self.table.size // 8 * 64
        return 0

    cdef Py_ssize_t add_bits(
        self, const uint64_t *states, size_t count, uint64_t *new
    ) except -1 nogil:
        cdef const uint64_t *ranks = self.kernel.rank(states, count)
        cdef Py_ssize_t added = keep_unseen(
            self.kernel.tuned, <uint64_t *>self.table.data, self.bound, ranks, states, count, new)
        cdef size_t i
        for i in range(count if added < 0 else 0):
            if ranks[i] >= self.bound:
                self.kernel.reject_rank(ranks[i])
        self.count += added
        return added

    cdef size_t add_hashed(
        self, const uint64_t *states, size_t count, uint64_t *new
    ) noexcept nogil:
        cdef uint64_t *slot
        cdef uint64_t state
        cdef size_t i, added = 0
        for i in range(count):
            if i + LOOK_AHEAD < count:
                prefetch(<uint64_t *>self.table.data + home_slot(states[i + LOOK_AHEAD], self.bits))
            state = new[added] = states[i]
            if state:
                slot = self.slot_for(state)
                added += slot[0] == 0
                slot[0] = state
            else:
                added += not self.has_zero
                self.has_zero = True
        self.count += added
        return added

    cdef inline uint64_t *slot_for(self, uint64_t state) noexcept nogil:
        """Return the slot that holds `state`, or else the free one where it belongs."""
        cdef uint64_t *table = <uint64_t *>self.table.data
        cdef size_t at = home_slot(state, self.bits), last = (<size_t>1 << self.bits) - 1
        while table[at] != state and table[at] != 0:
            at = (at + 1) & last
        return table + at

    cdef int grow(self, size_t count) except -1 with gil:
        """Move to a table with room for `count` states."""
        cdef Buffer old = self.table, batch = sized(self.kernel.run, 8 * (self.kernel.room + 1))
        cdef uint64_t *states = <uint64_t *>batch.data
        cdef uint64_t bound = self.kernel.rules.bound, bitmap_bytes = 8 * (bound // 64 + 1)
        cdef size_t slots = <size_t>1 << self.bits, slot = 0, stop, held = self.has_zero
        cdef int bits = self.bits
        while is_crowded(count, bits):
            bits += 1
        cdef bint dense = bound and dense_pays(bitmap_bytes, 8ULL << bits)
        self.table = zeroed(self.kernel.run, bitmap_bytes if dense else 8ULL << bits)
        self.dense, self.bits, self.count, self.has_zero = dense, bits, 0, False
        states[0] = 0
        while slot < slots:
            stop = min(slots, slot + REHASH_SLICE)
            with nogil:
                while slot < stop:
                    if held == self.kernel.room:
                        self.add(states, held, states)
                        held = 0
                    states[held] = (<uint64_t *>old.data)[slot]
                    held += states[held] != 0
                    slot += 1
            if slot < slots:
                self.kernel.run.tick()
        self.add(states, held, states)
        return 0
