# Breadth-first layers held as a bitmap: two bits per rank, however wide a layer is.
#
# A state is marked on the side of its depth's parity when it is reached, and on the other
# side too once it has been expanded. A layer is expanded in order of rank, which is kind to
# the cache, and threads take turns to claim stretches of it. Marks are only ever added, and
# atomically, so a thread that reads a stale word at worst tries to add one again.
#
# Scanning for a thin layer would cost more than expanding it. So its ranks are also listed, and
# one thread expands the list, and makes the next one as it goes.

cdef enum:
    STRETCHES_PER_THREAD = 64  # long stretches keep threads out of each other's cache lines
    MOST_WORDS = 1 << 18     # between ticks, however empty they are
    WORDS_PER_THIN_STATE = 32  # a layer is thin if it has at most one state in this many words

cdef struct Tally:
    uint64_t word, end       # what is left of the stretch that a thread has claimed
    uint64_t expanded, generated, reached


cdef size_t select_least(const uint64_t *ranks, size_t size, uint64_t *least, size_t most) noexcept:
    """Write the least few ranks in order, and return how many. `least` has one spare place."""
    cdef size_t count = 0, i, place
    for i in range(size):
        place = count
        while place and least[place - 1] > ranks[i]:
            least[place] = least[place - 1]
            place -= 1
        least[place] = ranks[i]
        count = min(count + 1, most)
    return count


@cython.final
cdef class BitmapLayers:
    """Implements `layers.Layers`, for a kernel with a bound."""

    cdef object run
    cdef list kernels        # one for each thread
    cdef object memory
    cdef uint64_t *marks     # a word of each side in turn, so both share a cache line
    cdef uint64_t words, stretch, claimed
    cdef bint shared, stopping
    cdef int now
    cdef Buffer lists        # room for a thin layer of each parity
    cdef size_t most_thin
    cdef bint listed         # whether the newest layer is in its list
    cdef readonly object depth, width

    def __init__(self, run, parts, depth, width, threads):
        """Take over the writable memory that `save` gave, or read two arrays of packed states."""
        self.run, self.depth, self.width, self.now = run, depth, width, depth & 1
        self.kernels = [CheckedKernel(run, False) for _ in range(threads)]
        self.shared = threads > 1
        self.words = (<CheckedKernel>self.kernels[0]).rules.bound // 64 + 1
        self.stretch = 1 + self.words // (threads * STRETCHES_PER_THREAD)
        self.most_thin = 1 + self.words // WORDS_PER_THIN_STATE
        self.lists = sized(run, 16 * self.most_thin)
        if len(parts) == 1:
            self.memory = Array(parts[0])
            self.marks = <uint64_t *>(<Array>self.memory).states
            if (<Array>self.memory).size != 2 * self.words:
                (<CheckedKernel>self.kernels[0]).reject(
                    b"has another bound than when the census was saved")
            self.check_marks()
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
        """Return the states of least rank."""
        cdef CheckedKernel kernel = self.kernels[0]
        cdef Buffer least = sized(self.run, 8 * count + 8)
        cdef uint64_t *ranks = <uint64_t *>least.data
        cdef size_t i
        if self.listed:
            count = select_least(self.list_of(self.now), self.width, ranks, count)
        else:
            count = self.scan(ranks, count)
        return [kernel.unpack(kernel.unrank(ranks + i, 1)[0]) for i in range(count)]

    def advance(self):
        is_thin = self.width <= self.most_thin
        width = self.expand_thin_layer() if is_thin else self.expand_wide_layer()
        self.listed = is_thin and width <= self.most_thin
        self.depth, self.width, self.now = self.depth + 1, width, 1 - self.now

    cdef object expand_thin_layer(self):
        """Return the next layer's width. As much of that layer as fits is listed."""
        cdef CheckedKernel kernel = self.kernels[0]
        cdef uint64_t *layer = self.list_of(self.now)
        cdef size_t size = self.width, at = 0, stop, count
        cdef Tally tally = Tally(0, 0, 0, 0, 0)
        if not self.listed:
            size = self.scan(layer, size)
        while at < size:
            stop = min(size, at + <size_t>self.run.tick())
            with nogil:
                while at < stop:
                    count = min(kernel.batch, stop - at)
                    self.expand_listing(kernel, layer + at, count, &tally)
                    at += count
            self.run.count(tally.expanded, tally.generated)
            tally.expanded = tally.generated = 0
        return tally.reached

    cdef object expand_wide_layer(self):
        """Return the next layer's width."""
        from concurrent.futures import ThreadPoolExecutor

        self.claimed = 0
        with ThreadPoolExecutor(len(self.kernels)) as pool:
            helpers = [pool.submit(self.work, kernel, False) for kernel in self.kernels[1:]]
            try:
                width = self.work(self.kernels[0], True)[2]
                for helper in helpers:
                    expanded, generated, reached = helper.result()
                    self.run.count(expanded, generated)
                    width += reached
            except BaseException:
                self.stopping = True
                raise
        return width

    def work(self, CheckedKernel kernel, bint leading):
        """Expand stretches until none is left. Only the leading thread touches the run."""
        cdef Tally tally = Tally(0, 0, 0, 0, 0)
        cdef size_t allowance
        cdef bint more = True
        while more and not self.stopping:
            allowance = self.run.tick() if leading else tally.expanded + REHASH_SLICE
            with nogil:
                more = self.expand_stretches(kernel, allowance, &tally)
            if leading:
                self.run.count(tally.expanded, tally.generated)
                tally.expanded = tally.generated = 0
        return tally.expanded, tally.generated, tally.reached

    cdef inline uint64_t waiting(self, uint64_t word) noexcept nogil:
        return self.marks[2 * word + self.now] & ~self.marks[2 * word + 1 - self.now]

    cdef inline uint64_t *list_of(self, int side) noexcept nogil:
        return <uint64_t *>self.lists.data + side * self.most_thin

    cdef size_t scan(self, uint64_t *ranks, size_t most) noexcept:
        """Write the newest layer's first ranks, and return how many there were."""
        cdef uint64_t word = 0, bits
        cdef size_t count = 0
        while word < self.words and count < most:
            bits = self.waiting(word)
            while bits and count < most:
                ranks[count] = 64 * word + lowest_bit(bits)
                bits &= bits - 1
                count += 1
            word += 1
        return count

    cdef int check_marks(self) except -1:
        """Refuse saved marks unless they hold a layer of the saved width, within the bound."""
        cdef uint64_t bound = (<CheckedKernel>self.kernels[0]).rules.bound, word, bits, count = 0
        for word in range(self.words):
            bits = self.waiting(word)
            while bits:
                bits &= bits - 1
                count += 1
            if word % MOST_WORDS == 0:
                self.run.check_limits()
        if count != self.width or self.waiting(self.words - 1) >> (bound & 63):
            from statesearch.support.storage import UnusableFileError

            raise UnusableFileError("is damaged")
        return 0

    cdef int flip(self, Array array, int side) except -1:
        cdef CheckedKernel kernel = self.kernels[0]
        cdef const uint64_t *ranks
        cdef size_t at = 0, count, i
        while at < array.size:
            count = min(kernel.room, array.size - at)
            ranks = kernel.rank(array.states + at, count)
            for i in range(count):
                if ranks[i] >= kernel.rules.bound:
                    kernel.reject_rank(ranks[i])
                self.marks[2 * (ranks[i] >> 6) + side] ^= 1ULL << (ranks[i] & 63)
            at += count
            PyErr_CheckSignals()
        return 0

    cdef int expand_stretches(
        self, CheckedKernel kernel, size_t allowance, Tally *tally
    ) except -1 nogil:
        """Return 0 once the whole layer has been claimed."""
        cdef uint64_t batch[MOST_IN_BATCH]
        cdef uint64_t word = tally.word, end = tally.end, bits
        cdef size_t count = 0, scanned = 0, room = kernel.batch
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
                    self.expand(kernel, batch, count, tally)
                    count = 0
            word += 1
            scanned += 1
        if count:
            self.expand(kernel, batch, count, tally)
        tally.word, tally.end = word, end
        return word < self.words

    cdef int expand(
        self, CheckedKernel kernel, const uint64_t *batch, size_t count, Tally *tally
    ) except -1 nogil:
        cdef size_t total = kernel.expand(kernel.unrank(batch, count), count), first = 0, size, i
        cdef const uint64_t *ranks = kernel.rank(kernel.neighbours, total)
        cdef uint64_t *marks = self.marks
        cdef uint64_t *coming = marks + 1 - self.now
        cdef uint64_t bound = kernel.rules.bound, rank, seen, bit, reached = 0
        while first < total:  # filter, then mark, as StateSet.add_bits does and for its reason
            size = min(<size_t>64, total - first)
            seen = ~0ULL
            for i in range(size, 0, -1):
                rank = ranks[first + i - 1]
                if rank >= bound:
                    kernel.reject_rank(rank)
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

    cdef int expand_listing(
        self, CheckedKernel kernel, const uint64_t *batch, size_t count, Tally *tally
    ) except -1 nogil:
        """Expand part of a thin layer, and list what it reaches."""
        cdef size_t total = kernel.expand(kernel.unrank(batch, count), count), i
        cdef const uint64_t *ranks = kernel.rank(kernel.neighbours, total)
        cdef int coming = 1 - self.now
        cdef uint64_t *listed = self.list_of(coming)
        cdef uint64_t *pair
        cdef uint64_t rank, bit
        for i in range(count):
            self.marks[2 * (batch[i] >> 6) + coming] |= 1ULL << (batch[i] & 63)
        for i in range(total):
            rank = ranks[i]
            if rank >= kernel.rules.bound:
                kernel.reject_rank(rank)
            pair, bit = self.marks + 2 * (rank >> 6), 1ULL << (rank & 63)
            if not (pair[0] | pair[1]) & bit:
                pair[coming] |= bit
                if tally.reached < self.most_thin:
                    listed[tally.reached] = rank
                tally.reached += 1
        tally.expanded += count
        tally.generated += total
        return 0

    cdef inline uint64_t mark(self, uint64_t *word, uint64_t bits) noexcept nogil:
        """Set bits, and return the word as it was."""
        if self.shared:
            return atomic_or(word, bits)
        cdef uint64_t before = word[0]
        word[0] = before | bits
        return before
