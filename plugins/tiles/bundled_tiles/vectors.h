/* Moves and Manhattan distance with vector instructions. _kernel.pyx has the plain forms. */
#pragma once
#include <stddef.h>
#include <stdint.h>

#include "processor.h"

typedef struct {       /* the slides into one blank cell */
    uint64_t both[4];  /* the lowest bit of the tile's field, and of the blank's */
    uint64_t shift[4]; /* where the tile's field is */
    uint32_t count;
} Slides;

typedef struct {       /* the rows, or the columns */
    uint8_t of_home[16]; /* by tile */
    uint8_t of_cell[2][8]; /* by the half, and then the byte, of a board that holds the cell */
} Lines;

#if HAS_TUNED_CODE
#include <immintrin.h>
#include <string.h>

typedef uint64_t Four __attribute__((vector_size(32), aligned(8), may_alias));

/* Taking 1 from every field borrows first at the blank. This is where its field is. */
TUNED static inline size_t blank_shift(uint64_t board) {
    return (_tzcnt_u64((board - 0x1111111111111111) & ~board & 0x8888888888888888) - 3) & 60;
}

/* The ends come first, so that the address of a store is known early. */
TUNED static void slide_by_vectors(const Slides *slides, const uint64_t *boards, size_t count,
                                   uint64_t *out, uint32_t *ends) {
    uint32_t written = 0;
    for (size_t i = 0; i < count; i++)
        ends[i] = written += slides[blank_shift(boards[i]) / 4].count;
    written = 0;
    for (size_t i = 0; i < count; i++) {
        uint64_t board = boards[i], blank = blank_shift(board);
        uint32_t end = ends[i];
        Four shifts = *(const Four *)slides[blank / 4].shift, tiles = board >> shifts & 15;
        *(Four *)(out + written) = board ^ tiles << shifts ^ tiles << blank;
        written = end;
    }
}

/* For four boards, add up how many lines the tiles in one half of each byte are from home. */
TUNED static inline Four lines_from_home(const Lines *lines, int half, Four boards) {
    long long cells;
    memcpy(&cells, lines->of_cell[half], sizeof cells);
    __m256i tiles = (__m256i)(boards >> 4 * half & 0x0F0F0F0F0F0F0F0F);
    __m256i table = _mm256_broadcastsi128_si256(_mm_loadu_si128((const __m128i *)lines->of_home));
    __m256i blanks = _mm256_cmpeq_epi8(tiles, _mm256_setzero_si256());
    __m256i here = _mm256_andnot_si256(blanks, _mm256_set1_epi64x(cells));
    return (Four)_mm256_sad_epu8(_mm256_shuffle_epi8(table, tiles), here);
}

/* Estimate boards in fours, and return how many were done. The blank's home must be in line 0. */
TUNED static size_t manhattan_in_fours(const Lines *rows_and_columns, const uint64_t *boards,
                                       size_t count, double *out) {
    const Lines rows = rows_and_columns[0], columns = rows_and_columns[1];
    const __m256d large = _mm256_set1_pd(0x1p52); /* whose last bit is worth 1 */
    size_t done = 0;
    for (; done + 4 <= count; done += 4) {
        Four four = *(const Four *)(boards + done);
        Four sums = lines_from_home(&rows, 0, four) + lines_from_home(&columns, 0, four) +
                    lines_from_home(&rows, 1, four) + lines_from_home(&columns, 1, four);
        _mm256_storeu_pd(out + done, _mm256_sub_pd((__m256d)(sums | (Four)large), large));
    }
    return done;
}
#else
#define slide_by_vectors(slides, boards, count, out, ends) ((void)0)
#define manhattan_in_fours(rows_and_columns, boards, count, out) 0
#endif
