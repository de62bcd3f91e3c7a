"""A ball of 4-peg positions, kept and grown as bit sets.

A position has three parts. Its three smallest discs choose a bit of a word, the next
three a word of a page, and the rest a page, which is made when it is first reached.

- A move of a small disc stays within the word: a few shifts move all 64 positions.
- Any other move, between two pegs, needs the small discs to be on the other two. That
  holds for 8 bits of a word, which go to the same bits of another word.
- A move of a large disc needs the middle discs out of the way too: 8 words of a page,
  which go to the same words of another page.
"""

cimport cython
from libc.stdint cimport uint8_t, uint64_t, uintptr_t
from libc.string cimport memset

cdef extern from *:
    """
    #if defined(__GNUC__)
    #define prefetch(address) __builtin_prefetch(address)
    #else
    #define prefetch(address) ((void)(address))
    #endif
    """
    void prefetch(const void *address)

cdef enum:
    PAIRS = 6
    CHUNK_BYTES = 1 << 18
    MOST_SPARE_CHUNKS = 32

cdef struct Page:
    # A position waits for a layer of even depth if it is in marks[0] alone, and for an odd
    # one if in marks[1] alone. Once it has been expanded, it is in both.
    uint64_t marks[2][64]
    uint64_t waiting[2]    # the words in which something waits
    Page *queued[2]        # the next page with something waiting
    Page *across[PAIRS]    # where a large disc's move leads, once it has been needed
    Page *twin             # the same page of the other ball
    uint64_t large         # the placing of the large discs
    uint64_t residue[2][64]  # two bits of each depth modulo 3; allocated only for a path

cdef uint64_t[PAIRS] CHANGE = [1, 1, 2, 2, 3, 3]  # pegs 01 23 02 13 03 12: the xor of each pair
cdef uint64_t CLEAR_OF[PAIRS]  # the placings of three discs that leave a pair of pegs empty
cdef uint64_t TOP_IS[3]        # those in which each of the discs has none on it
cdef uint8_t BIT_NUMBER[64]
cdef list spare_chunks = []    # fresh memory costs a small search more than the searching


cdef inline uint64_t smallest_on(int pair, uint64_t placing, uint64_t ones) noexcept:
    """Return the low bit of the field of the smallest disc on a pair of pegs, or 0."""
    cdef uint64_t parity = placing >> 1 if pair < 2 else placing
    if pair >= 4:
        parity ^= placing >> 1
    cdef uint64_t discs = (parity if pair & 1 else ~parity) & ones
    return discs & -discs


cdef inline uint64_t ones_for(int discs) noexcept:
    return 0x5555555555555555ULL >> (64 - 2 * discs) if discs > 0 else 0


cdef inline size_t hash_of_lowest_bit(uint64_t word) noexcept:
    return ((word & -word) * 0x03F79D71B4CB0A89ULL) >> 58  # a de Bruijn sequence


cdef inline size_t lowest_bit(uint64_t word) noexcept:
    return BIT_NUMBER[hash_of_lowest_bit(word)]


cdef inline uint64_t count_bits(uint64_t word) noexcept:
    word -= (word >> 1) & 0x5555555555555555ULL
    word = (word & 0x3333333333333333ULL) + ((word >> 2) & 0x3333333333333333ULL)
    return (((word + (word >> 4)) & 0x0F0F0F0F0F0F0F0FULL) * 0x0101010101010101ULL) >> 56


cdef inline uint64_t any_peg(uint64_t word, int stride, uint64_t on_peg_0) noexcept:
    """Put one disc on every peg. `stride` is the distance between the bits of its pegs."""
    word |= word >> stride
    word = (word | word >> 2 * stride) & on_peg_0
    word |= word << stride
    return word | word << 2 * stride


cdef inline uint64_t small_moves(uint64_t word, uint64_t second, uint64_t third) noexcept:
    """A top disc may go to any peg where it is on top again."""
    return (any_peg(word, 1, 0x1111111111111111ULL)
            | any_peg(word & second, 4, 0x000F000F000F000FULL) & second
            | any_peg(word & third, 16, 0xFFFFULL) & third)


cdef inline uint64_t reached_in(const Page *page, size_t word) noexcept:
    return page.marks[0][word] | page.marks[1][word]


cdef inline void fetch_ahead(const Page *page) noexcept:
    """Start loading the next page while this one is expanded: pages outgrow the fast caches."""
    cdef size_t line
    if page != NULL:
        for line in range(18):
            prefetch(<const char *>page + 64 * line)


cdef void fill_tables():
    cdef uint64_t placing, first, second, third
    cdef int pair
    for placing in range(64):
        first, second, third = placing & 3, placing >> 2 & 3, placing >> 4
        TOP_IS[1] |= <uint64_t>(second != first) << placing
        TOP_IS[2] |= <uint64_t>(third != first and third != second) << placing
        BIT_NUMBER[hash_of_lowest_bit(1ULL << placing)] = placing
        for pair in range(PAIRS):
            CLEAR_OF[pair] |= <uint64_t>(smallest_on(pair, placing, ones_for(3)) == 0) << placing


fill_tables()


@cython.final
@cython.no_gc_clear
cdef class Ball:
    """The positions within `depth` moves of a centre, when only the smallest `discs` move.

    `width` is the size of the layer that was expanded last.
    """

    cdef readonly long depth
    cdef readonly uint64_t width
    cdef object run, moving, still
    cdef dict pages
    cdef list chunks
    cdef size_t page_bytes, chunk_used
    cdef bint keeps_depths
    cdef int discs
    cdef uint64_t second, third            # TOP_IS, for the small discs that may move
    cdef uint8_t beside[64][PAIRS]         # where a middle disc's move leads; nowhere: the word
    cdef uint64_t no_middle_move[PAIRS]    # the words with no middle disc to move on a pair
    cdef uint64_t no_small_move[PAIRS]     # the bits likewise
    cdef Page *queue[2]
    cdef uint64_t expanded, missing_moves, meeting

    def __init__(self, run, int discs, centre):
        self.run, self.discs, self.depth = run, discs, 0
        self.pages, self.chunks, self.chunk_used = {}, [], CHUNK_BYTES
        self.keeps_depths = run.wants_path
        self.page_bytes = sizeof(Page) - (0 if self.keeps_depths else 2 * 64 * sizeof(uint64_t))
        self.moving = (1 << 2 * <object>discs) - 1
        self.still = centre & ~self.moving
        self.second, self.third = TOP_IS[1] * (discs > 1), TOP_IS[2] * (discs > 2)
        cdef uint64_t placing, disc, position = centre & self.moving
        cdef int pair
        for placing in range(64):
            for pair in range(PAIRS):
                disc = smallest_on(pair, placing, ones_for(min(3, discs - 3)))
                self.beside[placing][pair] = placing ^ disc * CHANGE[pair]
                self.no_middle_move[pair] |= <uint64_t>(disc == 0) << placing
                disc = smallest_on(pair, placing, ones_for(min(3, discs)))
                self.no_small_move[pair] |= <uint64_t>(disc == 0) << placing
        self.offer(self.page(position >> 12, None), 0, position >> 6 & 63, 1ULL << (position & 63))

    def __dealloc__(self):
        if spare_chunks is not None and self.chunks is not None:
            spare_chunks.extend(self.chunks[:MOST_SPARE_CHUNKS - len(spare_chunks)])

    def advance(self, Ball other not None):
        """Return a position of the newest layer that is in `other`, or else grow a layer."""
        self.width = 0
        cdef int now = self.depth & 1
        cdef uint64_t allowance
        cdef bint met = False
        cdef Page *page
        if self.depth == 0:  # the centre's page was made before there was another ball
            self.pair_up(self.queue[0], other)
        while self.queue[now] != NULL and not met:
            allowance = self.run.tick(64)
            self.expanded = self.missing_moves = 0
            try:
                while self.queue[now] != NULL and self.expanded < allowance and not met:
                    page = self.queue[now]
                    fetch_ahead(page.queued[now])
                    met = self.expand(page, now, allowance, other)
                    if not page.waiting[now]:
                        self.queue[now] = page.queued[now]
            finally:
                self.width += self.expanded
                self.run.count(self.expanded, PAIRS * self.expanded - self.missing_moves)
        if met:
            return self.still | self.meeting
        self.depth += 1
        return None

    def depth_modulo_3(self, position):
        """Return that of an expanded position, or None. Needs a run that wants a path."""
        cdef uint64_t low = position & self.moving, word = low >> 6 & 63, bit = low & 63
        cdef Page *page = <Page *><uintptr_t>self.pages.get(low >> 12, 0)
        if position & ~self.moving != self.still or page == NULL:
            return None
        if not (page.marks[0][word] & page.marks[1][word]) >> bit & 1:
            return None
        assert self.keeps_depths
        return (page.residue[0][word] >> bit & 1) + 2 * (page.residue[1][word] >> bit & 1)

    cdef int expand(self, Page *page, int now, uint64_t allowance, Ball other) except -1:
        """Expand what waits in one page, as far as allowed. Return 1 on meeting `other`."""
        cdef uint64_t expanding[64]
        cdef uint64_t *current = page.marks[now]
        cdef uint64_t *coming = page.marks[1 - now]
        cdef uint64_t words = page.waiting[now], done = 0, reached = 0, bits, new, count
        cdef uint64_t left = allowance - self.expanded
        cdef size_t word, target
        cdef int pair, residue = self.depth % 3 if self.keeps_depths else 0
        while words and left:
            word = lowest_bit(words)
            bits = current[word] & ~coming[word]
            count = count_bits(bits)
            if count <= left:
                words &= words - 1
            while count > left:  # the rest of the word waits for the next tick
                bits &= bits - 1
                count -= 1
            left -= count
            if residue:
                page.residue[residue - 1][word] |= bits
            if page.twin != NULL and bits & reached_in(page.twin, word):
                bits &= reached_in(page.twin, word)
                self.meeting = page.large << 12 | word << 6 | lowest_bit(bits)
                return 1
            expanding[word] = bits
            done |= 1ULL << word
            new = small_moves(bits, self.second, self.third) & ~(current[word] | coming[word])
            coming[word] |= bits | new
            reached |= <uint64_t>(new != 0) << word
            for pair in range(PAIRS):
                target = self.beside[word][pair]
                new = bits & CLEAR_OF[pair] & ~(current[target] | coming[target])
                coming[target] |= new
                reached |= <uint64_t>(new != 0) << target
        page.waiting[now] = words
        self.expanded = allowance - left
        self.wake(page, 1 - now, reached)
        for pair in range(PAIRS):
            self.move_large_disc(page, pair, 1 - now, expanding, done, other)
        return 0

    cdef inline int move_large_disc(
        self, Page *page, int pair, int then, const uint64_t *expanding, uint64_t words, Ball other
    ) except -1:
        cdef uint64_t disc = smallest_on(pair, page.large, ones_for(self.discs - 6)), bits
        cdef size_t word
        words &= self.no_middle_move[pair]
        while words:
            word = lowest_bit(words)
            words &= words - 1
            bits = expanding[word] & self.no_small_move[pair]
            if not disc:
                self.missing_moves += count_bits(bits)
                continue
            if page.across[pair] == NULL:
                if not bits:
                    continue
                page.across[pair] = self.page(page.large ^ disc * CHANGE[pair], other)
                page.across[pair].across[pair] = page
            self.offer(page.across[pair], then, word, bits)
        return 0

    cdef inline void offer(self, Page *page, int then, size_t word, uint64_t bits) noexcept:
        bits &= ~reached_in(page, word)
        page.marks[then][word] |= bits
        self.wake(page, then, <uint64_t>(bits != 0) << word)

    cdef inline void wake(self, Page *page, int then, uint64_t words) noexcept:
        if (page.waiting[then] == 0) & (words != 0):
            page.queued[then], self.queue[then] = self.queue[then], page
        page.waiting[then] |= words

    cdef Page *page(self, uint64_t large, Ball other) except NULL:
        cdef Page *page = <Page *><uintptr_t>self.pages.get(large, 0)
        if page != NULL:
            return page
        if self.chunk_used + self.page_bytes > CHUNK_BYTES:
            if not spare_chunks:
                self.run.reserve(CHUNK_BYTES)
            self.chunks.append(spare_chunks.pop() if spare_chunks else bytearray(CHUNK_BYTES))
            self.chunk_used = 0
        page = <Page *>(<char *><bytearray>self.chunks[len(self.chunks) - 1] + self.chunk_used)
        self.chunk_used += self.page_bytes
        memset(page, 0, self.page_bytes)
        page.large = large
        self.pages[large] = <uintptr_t>page
        if other is not None:
            self.pair_up(page, other)
        return page

    cdef int pair_up(self, Page *page, Ball other) except -1:
        page.twin = <Page *><uintptr_t>other.pages.get(page.large, 0)
        if page.twin != NULL:
            page.twin.twin = page
        return 0
