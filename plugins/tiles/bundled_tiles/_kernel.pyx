"""The moves and heuristics of problem.py, over batches of packed boards.

Misplaced tiles, Manhattan distance and the codes of the pattern databases are sums over the
cells, so they are tabulated for each byte of a board: two cells a look-up.
"""

from libc.math cimport INFINITY
from libc.stdint cimport int64_t, uint8_t, uint16_t, uint32_t, uint64_t, uintptr_t

from statesearch_kernel cimport *

cdef extern from "vectors.h" nogil:
    ctypedef struct Slides:
        uint64_t both[4]
        uint64_t shift[4]
        uint32_t count
    ctypedef struct Lines:
        uint8_t of_home[16]
        uint8_t of_cell[2][8]
    bint is_tuned()
    void slide_by_vectors(const Slides *slides, const uint64_t *boards, size_t count,
                          uint64_t *out, uint32_t *ends)
    size_t manhattan_in_fours(const Lines *rows_and_columns, const uint64_t *boards, size_t count,
                              double *out)

cdef enum:
    PATTERNS = 3
    DEAD_END = 255  # more than any sum of true distances
    SLICE = 256

cdef struct Pattern:
    int shift
    uint64_t mask
    const uint8_t *table

cdef struct Rules:
    int cells, columns
    bint counts_conflicts, estimates_in_fours
    uint64_t goal
    Slides slides[16]
    uint8_t sums[2][8][256]       # towards the goal, and towards the start
    Lines lines[2][2]             # for each of those, the rows and the columns
    uint16_t in_row[2][16][16]    # by cell and tile: if its home is in that row, the home's bit
    uint16_t in_column[2][16][16]
    uint64_t codes[8][256][2]     # of the board, and of its mirror image
    Pattern patterns[PATTERNS]
    uint8_t parity[16]            # of the tiles' order, for each cell that the blank may be on
    double per_place[16]          # 1 over the worth of each digit of a rank

include "kernel_owner.pxi"

cdef uint8_t NO_PATTERN = 0


cdef inline size_t blank_of(uint64_t board) noexcept nogil:
    """Taking 1 from every field borrows first at the blank; the product numbers that field."""
    cdef uint64_t borrowed = (board - 0x1111111111111111ULL) & ~board & 0x8888888888888888ULL
    return ((borrowed & -borrowed) >> 3) * 0x0123456789ABCDEFULL >> 60


cdef int successors(void *context, const uint64_t *states, size_t count,
                    uint64_t *out, uint32_t *ends, double *costs) noexcept nogil:
    cdef const Slides *slides
    cdef uint64_t board
    cdef size_t i, side, written = 0
    for i in range(count):
        board = states[i]
        slides = &(<Rules *>context).slides[blank_of(board)]
        for side in range(4):
            out[written + side] = board ^ (board >> slides.shift[side] & 15) * slides.both[side]
        written += slides.count
        ends[i] = written
    return SS_OK


cdef int tuned_successors(void *context, const uint64_t *states, size_t count,
                          uint64_t *out, uint32_t *ends, double *costs) noexcept nogil:
    slide_by_vectors((<Rules *>context).slides, states, count, out, ends)
    return SS_OK


cdef inline int is_out_of_order(uint32_t *ends, uint32_t home) noexcept nogil:
    """Take one step of heuristics._out_of_order, with a bit for each number. 0 is no number."""
    cdef uint32_t larger = ends[0] & -home
    ends[0] ^= larger & -larger | home
    return larger != 0


cdef int conflicts(const Rules *rules, bint to_start, uint64_t board) noexcept nogil:
    cdef uint32_t row_ends
    cdef uint32_t column_ends[16]
    cdef int cell = 0, column, leaving = 0
    for column in range(rules.columns):
        column_ends[column] = 0
    while cell < rules.cells:
        row_ends = 0
        for column in range(rules.columns):
            leaving += is_out_of_order(&row_ends, rules.in_row[to_start][cell][board & 15])
            leaving += is_out_of_order(
                &column_ends[column], rules.in_column[to_start][cell][board & 15])
            cell, board = cell + 1, board >> 4
    return leaving


cdef inline int estimate(const Rules *rules, bint to_start, const uint64_t *states, size_t count,
                         double *out) noexcept nogil:
    cdef size_t i, byte, done = 0
    cdef uint8_t total
    if rules.estimates_in_fours:
        done = manhattan_in_fours(rules.lines[to_start], states, count, out)
    for i in range(done, count):
        total = 0
        for byte in range(8):
            total += rules.sums[to_start][byte][states[i] >> 8 * byte & 255]
        out[i] = total
    if rules.counts_conflicts:
        for i in range(count):
            out[i] += 2 * conflicts(rules, to_start, states[i])
    return SS_OK


cdef int to_goal(void *context, const uint64_t *states, size_t count, double *out) noexcept nogil:
    return estimate(<Rules *>context, False, states, count, out)


cdef int to_start(void *context, const uint64_t *states, size_t count, double *out) noexcept nogil:
    return estimate(<Rules *>context, True, states, count, out)


cdef inline int total_of(const Rules *rules, uint64_t code) noexcept nogil:
    cdef int number, total = 0
    for number in range(PATTERNS):
        total += rules.patterns[number].table[
            code >> rules.patterns[number].shift & rules.patterns[number].mask]
    return total


cdef int by_patterns(void *context, const uint64_t *states, size_t count, double *out) noexcept nogil:
    """Work out a slice's codes first, so that its cache misses come together and overlap."""
    cdef const Rules *rules = <Rules *>context
    cdef uint64_t codes[2 * SLICE]
    cdef const uint64_t *part
    cdef uint64_t code, mirrored
    cdef size_t i, byte, size
    cdef int best
    while count:
        size = min(count, <size_t>SLICE)
        for i in range(size):
            code = mirrored = 0
            for byte in range(8):
                part = rules.codes[byte][states[i] >> 8 * byte & 255]
                code += part[0]
                mirrored += part[1]
            codes[2 * i], codes[2 * i + 1] = code, mirrored
        for i in range(size):
            best = max(total_of(rules, codes[2 * i]), total_of(rules, codes[2 * i + 1]))
            out[i] = INFINITY if best >= DEAD_END else best
        states, out, count = states + size, out + size, count - size
    return SS_OK


cdef int rank(void *context, const uint64_t *states, size_t count, uint64_t *out) noexcept nogil:
    """Number the order of the tiles by its Lehmer code, with the blank's cell as a last digit.

    The code leaves out the last two tiles, whose order follows from the parity.
    """
    cdef int place, cells = (<Rules *>context).cells
    cdef uint64_t tiles, below, smaller, number, shift
    cdef size_t i, blank
    for i in range(count):
        blank = blank_of(states[i])
        below = (1ULL << 4 * blank) - 1
        tiles = states[i] & below | states[i] >> 4 & ~below
        smaller = 0xEDCBA98765432100ULL  # for each tile, how many smaller ones are yet to come
        number = 0
        for place in range(cells - 3):
            shift = 4 * (tiles & 15)
            number = number * (cells - 1 - place) + (smaller >> shift & 15)
            smaller -= 0x1111111111111110ULL << shift
            tiles >>= 4
        out[i] = number * cells + blank
    return SS_OK


cdef inline uint64_t take(uint64_t *unused, uint64_t place) noexcept nogil:
    """Remove one field, close the gap, and return what it held."""
    cdef uint64_t below = (1ULL << 4 * place) - 1, tile = unused[0] >> 4 * place & 15
    unused[0] = unused[0] & below | unused[0] >> 4 & ~below
    return tile


cdef int unrank(void *context, const uint64_t *ranks, size_t count, uint64_t *out) noexcept nogil:
    """Divide by multiplying. Ranks are below 2**44, so adding a half outweighs all rounding."""
    cdef const Rules *rules = <Rules *>context
    cdef int place, cells = rules.cells
    cdef uint64_t unused, tiles, number, before, digit, inversions, blank, below
    cdef double value
    cdef size_t i
    for i in range(count):
        value, unused = <int64_t>ranks[i] + 0.5, 0x0FEDCBA987654321ULL
        tiles = number = inversions = 0
        for place in range(cells - 3):
            before, number = number, <int64_t>(value * rules.per_place[place])
            digit = number - before * (cells - 1 - place)
            inversions += digit
            tiles |= take(&unused, digit) << 4 * place
        blank = ranks[i] - number * cells
        if cells > 2:
            tiles |= take(&unused, (inversions ^ rules.parity[blank]) & 1) << 4 * (cells - 3)
        tiles |= (unused & 15) << 4 * (cells - 2)
        below = (1ULL << 4 * blank) - 1
        out[i] = tiles & below | (tiles & ~below) << 4
    return SS_OK


cdef class TilesKernel(KernelOwner):
    cdef object patterns  # kept alive for their tables

    def __init__(self, encoding, start, goal, str name):
        cdef int blank, side, cell
        if not 2 <= encoding.cells <= 16:
            raise ValueError("the board does not fit a kernel")
        self.rules.cells, self.rules.goal = encoding.cells, goal
        for blank, neighbours in enumerate(encoding.neighbours):
            self.rules.slides[blank].count = len(neighbours)
            for side, cell in enumerate(neighbours):
                self.rules.slides[blank].shift[side] = 4 * cell
                self.rules.slides[blank].both[side] = 1ULL << 4 * cell | 1ULL << 4 * blank
        for side in range(PATTERNS):
            self.rules.patterns[side] = Pattern(0, 0, &NO_PATTERN)
        self.kernel.max_neighbours = 4
        self.kernel.flags = SS_INTEGER_COSTS | SS_INTEGER_HEURISTICS
        self.kernel.successors = tuned_successors if is_tuned() else successors
        self.rank_around(encoding, start)
        if name == "patterns":
            self.kernel.heuristic = by_patterns
        else:
            self.rules.columns = encoding.columns
            self.rules.counts_conflicts = name == "linear-conflict"
            self.rules.estimates_in_fours = name != "misplaced" and is_tuned()
            self.tabulate(False, encoding.homes(goal), name == "misplaced")
            self.tabulate(True, encoding.homes(start), name == "misplaced")
            self.kernel.heuristic, self.kernel.heuristic_to_start = to_goal, to_start

    def use(self, patterns):
        """Read these tables in the heuristic."""
        cdef uint64_t parts[16][16]
        cdef int number, cell, tile, byte, pair, cells = self.rules.cells
        if len(patterns.tables) > PATTERNS:
            raise ValueError("the patterns do not fit a kernel")
        self.patterns = patterns
        for number, (shift, mask, database) in enumerate(patterns.tables):
            self.rules.patterns[number] = Pattern(
                shift, mask, <const uint8_t *><uintptr_t>database.address)
        for number in range(2):
            view = patterns.views[number % len(patterns.views)]
            for cell in range(16):
                for tile in range(16):
                    parts[cell][tile] = view[cell][tile] if cell < cells and tile < cells else 0
            for byte in range(8):
                for pair in range(256):
                    self.rules.codes[byte][pair][number] = (
                        parts[2 * byte][pair & 15] + parts[2 * byte + 1][pair >> 4])

    cdef tabulate(self, bint to_start, homes, bint misplaced):
        cdef int cell, tile, home, other, down, across, columns = self.rules.columns
        cdef Lines *lines = self.rules.lines[to_start]
        for cell in range(self.rules.cells):
            lines[0].of_cell[cell & 1][cell // 2] = cell // columns
            lines[1].of_cell[cell & 1][cell // 2] = cell % columns
        for tile in range(1, self.rules.cells):
            home = homes[tile]
            lines[0].of_home[tile], lines[1].of_home[tile] = home // columns, home % columns
            for cell in range(self.rules.cells):
                down = abs(cell // columns - home // columns)
                across = abs(cell % columns - home % columns)
                self.rules.in_row[to_start][cell][tile] = 0 if down else 1 << home
                self.rules.in_column[to_start][cell][tile] = 0 if across else 1 << home
                for other in range(16):
                    self.rules.sums[to_start][cell // 2][
                        tile << 4 | other if cell & 1 else other << 4 | tile] += (
                            cell != home if misplaced else down + across)

    cdef rank_around(self, encoding, start):
        """Rank the half of the boards that holds `start`.

        A move along a row keeps the order of the tiles. One between rows passes columns - 1.
        """
        cdef int cell, place, cells = self.rules.cells, columns = encoding.columns
        cdef uint64_t worth = cells
        tiles = [tile for tile in encoding.unpack(start) if tile]
        inversions = sum([first > then for at, first in enumerate(tiles) for then in tiles[at:]])
        for cell in range(cells):
            rows_away = cell // columns - encoding.blank(start) // columns
            self.rules.parity[cell] = (inversions + rows_away * (columns - 1)) & 1
        for place in reversed(range(cells - 3)):
            self.rules.per_place[place] = 1.0 / worth
            worth *= cells - 1 - place
        self.kernel.bound, self.kernel.rank, self.kernel.unrank = worth, rank, unrank
