# A sweep whose layers are bits too: two for each rank, however wide a layer is.
#
# A state is marked on the side of its depth's parity when it is reached, and on the other
# side too once it has been expanded. A layer is expanded in order of rank, which is kind to
# the cache, and threads take turns to claim stretches of it. Marks are only ever added, and
# atomically, so a thread that reads a stale word at worst tries to add one again.

cdef enum:
    STRETCHES_A_THREAD = 64  # long stretches keep threads out of each other's cache lines
    MOST_WORDS = 1 << 18     # between ticks, however empty they are

cdef struct Tally:
    uint64_t word, end       # what is left of the stretch that a thread has claimed
    uint64_t expanded, generated, reached


@cython.final
cdef class BitSweep:
    """Implements `primitives.Layers`, for a kernel with a bound."""

    cdef object run
    cdef list seams          # one for each thread
    cdef object memory
    cdef uint64_t *marks     # a word of each side in turn, so both share a cache line
    cdef uint64_t words, stretch, claimed
    cdef bint shared, stopping
    cdef int now
    cdef readonly object depth, width

    def __init__(self, run, parts, depth, width, threads):
        """Take over the writable memory that `save` gave, or read a `NativeSweep`'s two arrays."""
        self.run, self.depth, self.width, self.now = run, depth, width, depth & 1
        self.seams = [Seam(run, False) for _ in range(threads)]
        self.shared = threads > 1
        self.words = (<Seam>self.seams[0]).rules.bound // 64 + 1
        self.stretch = 1 + self.words // (threads * STRETCHES_A_THREAD)
        if len(parts) == 1:
            self.memory = Array(parts[0])
            self.marks = <uint64_t *>(<Array>self.memory).states
            if (<Array>self.memory).size != 2 * self.words:
                (<Seam>self.seams[0]).reject(b"has another bound than when the census was saved")
        else:
            self.memory = zeroed(run, 16 * self.words)
            self.marks = <uint64_t *>(<Buffer>self.memory).data
            for side in (0, 1):
                self.flip(Array(parts[0]), side)
            self.flip(Array(parts[1]), 1 - self.now)

    def save(self):
        """Return a view of the marks, to be used up before the next call."""
        return [PyMemoryView_FromMemory(<char *>self.marks, 16 * self.words, PyBUF_READ)]

    def sample(self, size_t count):
        cdef Seam seam = self.seams[0]
        cdef uint64_t word = 0, bits, rank
        cdef list states = []
        while word < self.words and len(states) < count:
            bits = self.waiting(word)
            while bits and len(states) < count:
                rank = 64 * word + lowest_bit(bits)
                bits &= bits - 1
                states.append(seam.unpack(seam.unrank(&rank, 1)[0]))
            word += 1
        return states

    def advance(self):
        from concurrent.futures import ThreadPoolExecutor

        self.claimed = 0
        with ThreadPoolExecutor(len(self.seams)) as pool:
            helpers = [pool.submit(self.work, seam, False) for seam in self.seams[1:]]
            try:
                width = self.work(self.seams[0], True)[2]
                for helper in helpers:
                    expanded, generated, reached = helper.result()
                    self.run.count(expanded, generated)
                    width += reached
            except BaseException:
                self.stopping = True
                raise
        self.depth, self.width, self.now = self.depth + 1, width, 1 - self.now

    def work(self, Seam seam, bint leading):
        """Expand stretches until none is left. Only the leading thread touches the run."""
        cdef Tally tally = Tally(0, 0, 0, 0, 0)
        cdef size_t allowance
        cdef bint more = True
        while more and not self.stopping:
            allowance = self.run.tick() if leading else tally.expanded + REHASH_SLICE
            with nogil:
                more = self.expand_stretches(seam, allowance, &tally)
            if leading:
                self.run.count(tally.expanded, tally.generated)
                tally.expanded = tally.generated = 0
        return tally.expanded, tally.generated, tally.reached

    cdef inline uint64_t waiting(self, uint64_t word) noexcept nogil:
        return self.marks[2 * word + self.now] & ~self.marks[2 * word + 1 - self.now]

    cdef int flip(self, Array array, int side) except -1:
        cdef Seam seam = self.seams[0]
        cdef const uint64_t *ranks
        cdef size_t at = 0, count, i
        while at < array.size:
            count = min(seam.room, array.size - at)
            ranks = seam.rank(array.states + at, count)
            for i in range(count):
                if ranks[i] >= seam.rules.bound:
                    seam.reject_rank(ranks[i])
                self.marks[2 * (ranks[i] >> 6) + side] ^= 1ULL << (ranks[i] & 63)
            at += count
            PyErr_CheckSignals()
        return 0

    cdef int expand_stretches(self, Seam seam, size_t allowance, Tally *tally) except -1 nogil:
        """Return 0 once the whole layer has been claimed."""
        cdef uint64_t batch[MOST_IN_BATCH]
        cdef uint64_t word = tally.word, end = tally.end, bits
        cdef size_t count = 0, scanned = 0, room = seam.batch
        while tally.expanded < allowance and scanned < MOST_WORDS:
            if word == end:
                word = min(atomic_add(&self.claimed, self.stretch), self.words)
                end = min(word + self.stretch, self.words)
                if word == end:
                    break
            bits = self.waiting(word)
            if bits:
                self.mark(self.marks + 2 * word + 1 - self.now, bits)
            while bits:
                batch[count] = 64 * word + lowest_bit(bits)
                bits &= bits - 1
                count += 1
                if count == room:
                    self.expand(seam, batch, count, tally)
                    count = 0
            word += 1
            scanned += 1
        if count:
            self.expand(seam, batch, count, tally)
        tally.word, tally.end = word, end
        return word < self.words

    cdef int expand(
        self, Seam seam, const uint64_t *batch, size_t count, Tally *tally
    ) except -1 nogil:
        cdef size_t total = seam.expand(seam.unrank(batch, count), count), first = 0, size, i
        cdef const uint64_t *ranks = seam.rank(seam.neighbours, total)
        cdef uint64_t *marks = self.marks
        cdef uint64_t *coming = marks + 1 - self.now
        cdef uint64_t bound = seam.rules.bound, rank, seen, bit, reached = 0
        while first < total:  # filter, then mark, as StateSet.add_bits does and for its reason
            size = min(<size_t>64, total - first)
            seen = ~0ULL
            for i in range(size, 0, -1):
                rank = ranks[first + i - 1]
                if rank >= bound:
                    seam.reject_rank(rank)
                bit = (marks[2 * (rank >> 6)] | marks[2 * (rank >> 6) + 1]) >> (rank & 63)
                seen = 2 * seen + (bit & 1)
            while ~seen:
                rank = ranks[first + lowest_bit(~seen)]
                seen |= seen + 1
                bit = 1ULL << (rank & 63)
                reached += not self.mark(coming + 2 * (rank >> 6), bit) & bit
            first += size
        tally.expanded += count
        tally.generated += total
        tally.reached += reached
        return 0

    cdef inline uint64_t mark(self, uint64_t *word, uint64_t bits) noexcept nogil:
        """Set bits, and return the word as it was."""
        if self.shared:
            return atomic_or(word, bits)
        cdef uint64_t before = word[0]
        word[0] = before | bits
        return before
