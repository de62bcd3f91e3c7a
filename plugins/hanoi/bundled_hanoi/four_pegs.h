/* The moves on four pegs, for four positions at once. _kernel.pyx has the plain form. */
#pragma once
#include <stddef.h>
#include <stdint.h>

#include "processor.h"

#if HAS_TUNED_CODE
#include <immintrin.h>

typedef uint64_t Four __attribute__((vector_size(32), aligned(8), may_alias));

/* Write two moves of each of four positions, whose moves lie six apart. */
TUNED static inline void write_pairs(uint64_t *out, Four first, Four second) {
    __m256i even = _mm256_unpacklo_epi64((__m256i)first, (__m256i)second);
    __m256i odd = _mm256_unpackhi_epi64((__m256i)first, (__m256i)second);
    _mm_storeu_si128((__m128i *)out, _mm256_castsi256_si128(even));
    _mm_storeu_si128((__m128i *)(out + 6), _mm256_castsi256_si128(odd));
    _mm_storeu_si128((__m128i *)(out + 12), _mm256_extracti128_si256(even, 1));
    _mm_storeu_si128((__m128i *)(out + 18), _mm256_extracti128_si256(odd, 1));
}

/* Expand positions in fours, for as long as each has all six moves. Return how many were done. */
TUNED static size_t expand_in_fours(uint64_t ones, const uint64_t *positions, size_t count,
                                    uint64_t *out, uint32_t *ends, size_t written) {
    size_t done = 0;
    for (; done + 4 <= count; done += 4, written += 24) {
        Four four = *(const Four *)(positions + done), low = four & ones, high = four >> 1 & ones;
        Four discs[6] = {high ^ ones, high, low ^ ones, low, low ^ high ^ ones, low ^ high};
        Four lacking = {0};
        for (int pair = 0; pair < 6; pair++) {
            lacking |= (Four)(discs[pair] == 0);
            discs[pair] &= -discs[pair];
        }
        if (_mm256_movemask_epi8((__m256i)lacking)) break;
        write_pairs(out + written, four ^ discs[0], four ^ discs[1]);
        write_pairs(out + written + 2, four ^ discs[2] * 2, four ^ discs[3] * 2);
        write_pairs(out + written + 4, four ^ discs[4] * 3, four ^ discs[5] * 3);
        for (size_t i = 0; i < 4; i++) ends[done + i] = (uint32_t)(written + 6 * (i + 1));
    }
    return done;
}
#else
#define expand_in_fours(ones, positions, count, out, ends, written) 0
#endif
