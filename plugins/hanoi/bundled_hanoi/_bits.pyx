"""A ball of 4-peg positions. `pages.h` grows it, and this finds its memory and ticks the run."""

cimport cython
from cpython.bytearray cimport PyByteArray_FromStringAndSize
from libc.stdint cimport uint64_t, uintptr_t


cdef extern from "pages.h" nogil:
    enum:
        PAIRS, MOST_MADE, SHEET_POSITIONS
    ctypedef struct Sheet:
        uint64_t marks[2][16]
        uint64_t residue[2][16]
    ctypedef struct Page:
        Sheet *sheets[4]
        uint64_t large
    ctypedef struct Pages:
        long depth
        int keeps_depths, table_bits
        size_t sheet_bytes, spare_pages, spare_sheets
        Page **table
        Page *next_page
        Page *queue[2]
        uint64_t expanded, missing_moves, meeting
    bint is_tuned()
    void prefer_huge_pages(void *data, size_t size)
    void set_up(Pages *ball, int discs, int keeps_depths)
    Page **slot_for(const Pages *ball, uint64_t large)
    void add_spare_sheet(Pages *ball, void *sheet)
    bint is_table_crowded(const Pages *ball)
    void plant(Pages *ball, uint64_t centre)
    bint may_go_on(const Pages *ball, uint64_t allowance)
    bint grow(Pages *ball, uint64_t allowance, const Pages *other, bint tuned)
    bint find_meeting(Pages *ball, const Pages *other, bint expanded_only)

cdef enum:
    CHUNK_BYTES = 1 << 17
    MOST_SPARE_CHUNKS = 64
    HUGE_PAGE = 2 << 20
    FIRST_TABLE_BITS = 10
    CACHE_LINE = 64

cdef list spare_chunks = []  # fresh memory costs a small search more than the searching


@cython.final
@cython.no_gc_clear
cdef class Ball:
    """The positions within `depth` moves of a centre, when only the smallest `discs` move.

    `width` is the size of the layer that was expanded last.
    """

    cdef Pages pages
    cdef readonly uint64_t width
    cdef object run, moving, still
    cdef list chunks
    cdef bytearray table
    cdef size_t reused  # the bytes of the chunks that earlier searches left
    cdef bint tuned

    def __init__(self, run, int discs, centre):
        self.run, self.chunks, self.tuned = run, [], is_tuned()
        self.moving = (1 << 2 * <object>discs) - 1
        self.still = centre & ~self.moving
        set_up(&self.pages, discs, run.wants_path)
        self.make_room(None)
        plant(&self.pages, centre & self.moving)

    def __dealloc__(self):
        if spare_chunks is not None and self.chunks is not None:
            spare_chunks.extend(self.chunks[:MOST_SPARE_CHUNKS - len(spare_chunks)])

    @property
    def depth(self):
        return self.pages.depth

    def advance(self, Ball other not None):
        """Return a position of the newest layer that is in `other`, or else grow a layer."""
        cdef long depth = self.pages.depth
        if depth == 0 and find_meeting(&self.pages, &other.pages, False):  # and pair the pages up
            return self.still | self.pages.meeting
        self.width = 0
        while self.pages.depth == depth:
            try:
                if self.expand(self.run.tick(4 * SHEET_POSITIONS), other):
                    return self.still | self.pages.meeting
            finally:
                self.count()
        return None

    def advance_alone(self, uint64_t allowance):
        """Expand part of the newest layer. Another thread may grow another ball meanwhile."""
        self.expand(allowance, None)

    def count(self):
        """Give the run the work that has been done since the last call."""
        self.width += self.pages.expanded
        self.run.count(self.pages.expanded, PAIRS * self.pages.expanded - self.pages.missing_moves)
        self.pages.expanded = self.pages.missing_moves = 0

    def meeting_with(self, Ball other not None):
        """Return a position of the newest layer that is in `other`, and its depth there."""
        cdef bint is_older
        if not find_meeting(&self.pages, &other.pages, False):
            return None
        is_older = find_meeting(&self.pages, &other.pages, True)
        return self.still | self.pages.meeting, other.pages.depth - is_older

    def depth_modulo_3(self, position):
        """Return that of an expanded position, or None. Needs a run that wants a path."""
        cdef uint64_t low = position & self.moving, word = low >> 6 & 15, bit = low & 63
        cdef Page *page = slot_for(&self.pages, low >> 12)[0]
        if position & ~self.moving != self.still or page == NULL:
            return None
        cdef const Sheet *sheet = page.sheets[low >> 10 & 3]
        if not (sheet.marks[0][word] & sheet.marks[1][word]) >> bit & 1:
            return None
        assert self.pages.keeps_depths
        return (sheet.residue[0][word] >> bit & 1) + 2 * (sheet.residue[1][word] >> bit & 1)

    cdef int expand(self, uint64_t allowance, Ball other) except -1:
        """Expand as much of the layer as is allowed. Return 1 on meeting `other`."""
        cdef const Pages *theirs = NULL if other is None else &other.pages
        cdef bint met = False
        cdef int now = self.pages.depth & 1
        while not met and self.pages.queue[now] != NULL and may_go_on(&self.pages, allowance):
            self.make_room(other)
            with nogil:
                met = grow(&self.pages, allowance, theirs, self.tuned)
        self.pages.depth += self.pages.queue[now] == NULL
        return met

    cdef int make_room(self, Ball other) except -1:
        cdef char *chunk
        cdef size_t number
        cdef size_t size = CHUNK_BYTES if len(self.chunks) < MOST_SPARE_CHUNKS else HUGE_PAGE
        if self.pages.spare_pages < MOST_MADE:
            self.pages.next_page = <Page *>self.new_chunk(other)
            self.pages.spare_pages = CHUNK_BYTES // sizeof(Page)
        if self.pages.spare_sheets < MOST_MADE:
            chunk = self.new_chunk(other) if size == CHUNK_BYTES else self.new_huge_page()
            for number in reversed(range(size // self.pages.sheet_bytes)):
                add_spare_sheet(&self.pages, chunk + number * self.pages.sheet_bytes)
        if is_table_crowded(&self.pages):
            self.grow_table()
        return 0

    cdef char *new_chunk(self, Ball other) except NULL:
        # Spare chunks do not make the process grow, but they count as much as fresh ones.
        self.run.reserve(CHUNK_BYTES + self.reused + (0 if other is None else other.reused))
        self.reused += CHUNK_BYTES if spare_chunks else 0
        cdef bytearray chunk = spare_chunks.pop() if spare_chunks else (
            PyByteArray_FromStringAndSize(NULL, CHUNK_BYTES + CACHE_LINE))
        self.chunks.append(chunk)
        return <char *>chunk + -<uintptr_t><char *>chunk % CACHE_LINE

    cdef char *new_huge_page(self) except NULL:
        """The half of the block that lies outside the aligned page is never touched."""
        self.run.reserve(HUGE_PAGE + self.reused)
        self.chunks.append(PyByteArray_FromStringAndSize(NULL, 2 * HUGE_PAGE))
        cdef char *page = <bytearray>self.chunks[len(self.chunks) - 1]
        page += -<uintptr_t>page % HUGE_PAGE
        prefer_huge_pages(page, HUGE_PAGE)
        return page

    cdef int grow_table(self) except -1:
        cdef bytearray old = self.table or bytearray()
        cdef Page **pages = <Page **><char *>old
        cdef int bits = max(self.pages.table_bits + 1, FIRST_TABLE_BITS)
        cdef size_t at
        self.run.reserve(sizeof(Page *) << bits)
        self.table = bytearray(sizeof(Page *) << bits)
        self.pages.table, self.pages.table_bits = <Page **><char *>self.table, bits
        for at in range(len(old) // sizeof(Page *)):
            if pages[at] != NULL:
                slot_for(&self.pages, pages[at].large)[0] = pages[at]
        return 0
