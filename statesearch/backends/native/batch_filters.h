/* The inner loops of the searches, each of which keeps some states of a batch and drops the rest.
 *
 * The tuned forms first mark up to 64 states in a word, and then move the marked ones. No read
 * then waits for a store whose address hangs on another read. They give what the plain forms give,
 * but may read and write up to FILTER_SLACK items past the end of an array.
 */
#pragma once
#include <math.h>
#include <string.h>

#include "portable.h"
#include "processor.h"

#if HAS_TUNED_CODE
#include <immintrin.h>

#define LOAD(address) _mm256_loadu_si256((const __m256i *)(address))
#define STORE(address, vector) _mm256_storeu_si256((__m256i *)(address), vector)
#endif

enum { FILTER_SLACK = 4 };

static inline size_t lesser(size_t one, size_t other) { return one < other ? one : other; }

/* Say whether every rank is below the bound. The first test usually settles it, and vectorises. */
static ALWAYS_INLINE int are_below(const uint64_t *ranks, size_t count, uint64_t bound) {
    uint64_t all = 0;
    for (size_t i = 0; i < count; i++) all |= ranks[i];
    if (all < bound) return 1;
    uint64_t past = 0;
    for (size_t i = 0; i < count; i++) past |= ranks[i] >= bound;
    return !past;
}

/* Mark those of up to 64 ranks whose bits are clear. */
static ALWAYS_INLINE uint64_t mark_clear(const uint64_t *bits, const uint64_t *ranks, size_t size) {
    uint64_t set = ~(uint64_t)0;
    for (size_t i = size; i--;) set = 2 * set + (bits[ranks[i] >> 6] >> (ranks[i] & 63) & 1);
    return ~set;
}

/* Likewise for exactly 64. Four plain loads are quicker than the instruction that gathers. */
TUNED static inline uint64_t mark_clear_tuned(const uint64_t *bits, const uint64_t *ranks) {
#if HAS_TUNED_CODE
    uint64_t set = 0;
    for (int i = 0; i < 64; i += 4) {
        __m256i words = _mm256_set_epi64x(bits[ranks[i + 3] >> 6], bits[ranks[i + 2] >> 6],
                                          bits[ranks[i + 1] >> 6], bits[ranks[i] >> 6]);
        __m256i to_sign = _mm256_andnot_si256(LOAD(ranks + i), _mm256_set1_epi64x(63));
        __m256d signs = _mm256_castsi256_pd(_mm256_sllv_epi64(words, to_sign));
        set |= (uint64_t)_mm256_movemask_pd(signs) << i;
    }
    return ~set;
#else
    return mark_clear(bits, ranks, 64);
#endif
}

/* Set the bits of the marked ranks, and unmark those that come for a second time. */
static ALWAYS_INLINE uint64_t set_marked(uint64_t *bits, const uint64_t *ranks, uint64_t marks) {
    for (uint64_t left = marks; left; left &= left - 1) {
        uint64_t rank = ranks[lowest_bit(left)], word = bits[rank >> 6];
        marks ^= (word >> (rank & 63) & 1) << lowest_bit(left);
        bits[rank >> 6] = word | (uint64_t)1 << (rank & 63);
    }
    return marks;
}

static ALWAYS_INLINE ptrdiff_t copy_unseen(int tuned, uint64_t *bits, uint64_t bound,
                                           const uint64_t *ranks, const uint64_t *states,
                                           size_t count, uint64_t *out) {
    enum { WORDS = 32 };
    uint64_t marks[WORDS];
    size_t kept = 0;
    if (!are_below(ranks, count, bound)) return -1;
    for (size_t first = 0; first < count; first += 64 * WORDS) {
        size_t size = lesser(64 * WORDS, count - first), whole = size / 64;
        for (size_t word = 0; word < whole; word++) {
            const uint64_t *some = ranks + first + 64 * word;
            marks[word] = tuned ? mark_clear_tuned(bits, some) : mark_clear(bits, some, 64);
        }
        if (size % 64) marks[whole] = mark_clear(bits, ranks + first + 64 * whole, size % 64);
        for (size_t at = 0; at < size; at += 64) {
            uint64_t left = set_marked(bits, ranks + first + at, marks[at / 64]);
            for (; left; left &= left - 1) out[kept++] = states[first + at + lowest_bit(left)];
        }
    }
    return (ptrdiff_t)kept;
}

TUNED static ptrdiff_t keep_unseen_tuned(uint64_t *bits, uint64_t bound, const uint64_t *ranks,
                                         const uint64_t *states, size_t count, uint64_t *out) {
    return copy_unseen(1, bits, bound, ranks, states, count, out);
}

/* Set the bit of each rank, and copy out the states whose bits were clear. Return their number,
 * or -1 if a rank is not below the bound. It needs no slack. */
static inline ptrdiff_t keep_unseen(int tuned, uint64_t *bits, uint64_t bound,
                                    const uint64_t *ranks, const uint64_t *states, size_t count,
                                    uint64_t *out) {
    return tuned ? keep_unseen_tuned(bits, bound, ranks, states, count, out)
                 : copy_unseen(0, bits, bound, ranks, states, count, out);
}

/* The stack of a depth-first search. A parent is a place on it, and the root is its own. */
typedef struct {
    uint64_t *states, *parents;
} Stack;

/* The successors of `count` states of a stack, from `first` on, as a kernel gave them. */
typedef struct {
    size_t first, count, total;
    const uint64_t *states;
    const uint32_t *ends;
} Brood;

#if HAS_TUNED_CODE
#define HALVES(item) (2 * (item) | (uint64_t)(2 * (item) + 1) << 32)
#define ORDER(a, b, c) {HALVES(a), HALVES(b), HALVES(c), HALVES(3)}

/* For each set of four items, the permutation that brings them to the front. */
static const uint64_t TO_FRONT[16][4] = {
    ORDER(0, 0, 0), ORDER(0, 0, 0), ORDER(1, 0, 0), ORDER(0, 1, 0),
    ORDER(2, 0, 0), ORDER(0, 2, 0), ORDER(1, 2, 0), ORDER(0, 1, 2),
    ORDER(3, 0, 0), ORDER(0, 3, 0), ORDER(1, 3, 0), ORDER(0, 1, 3),
    ORDER(2, 3, 0), ORDER(0, 2, 3), ORDER(1, 2, 3), ORDER(0, 1, 2),
};

/* Copy the marked ones of up to 64 states, with their parents, to `end`. Return the new end. */
TUNED static inline size_t push_marked(Stack stack, size_t end, const uint64_t *states,
                                       const uint64_t *parents, size_t size, uint64_t marks) {
    marks = _bzhi_u64(marks, (unsigned)size);
    for (size_t i = 0; i < size; i += 4, marks >>= 4) {
        __m256i order = LOAD(TO_FRONT[marks & 15]), four = LOAD(states + i);
        __m256i their_parents = LOAD(parents + i);
        STORE(stack.states + end, _mm256_permutevar8x32_epi32(four, order));
        STORE(stack.parents + end, _mm256_permutevar8x32_epi32(their_parents, order));
        end += (size_t)__builtin_popcountll(marks & 15);
    }
    return end;
}

TUNED static size_t push_onward_tuned(Stack stack, size_t top, Brood brood, uint64_t *behind) {
    size_t begin = 0, end = top;
    for (size_t i = 0; i < brood.count; i++) {
        size_t stop = lesser(brood.ends[i], brood.total), parent = brood.first + i;
        __m256i before = _mm256_set1_epi64x((long long)stack.states[stack.parents[parent]]);
        do {
            STORE(behind + begin, before);
            STORE(stack.parents + top + begin, _mm256_set1_epi64x((long long)parent));
        } while ((begin += 4) < stop);
        begin = stop;
    }
    for (size_t at = 0; at < brood.total; at += 64) {
        size_t size = lesser(64, brood.total - at);
        uint64_t back = 0;
        for (size_t i = 0; i < size; i += 4) {
            __m256i same = _mm256_cmpeq_epi64(LOAD(brood.states + at + i), LOAD(behind + at + i));
            back |= (uint64_t)_mm256_movemask_pd(_mm256_castsi256_pd(same)) << i;
        }
        end = push_marked(stack, end, brood.states + at, stack.parents + top + at, size, ~back);
    }
    return end - top;
}

TUNED static size_t keep_within_tuned(Stack stack, size_t top, size_t count, double *estimates,
                                      double g, double limit, double *least_past) {
    const __m256d costs = _mm256_set1_pd(g), limits = _mm256_set1_pd(limit);
    const __m256d endless = _mm256_set1_pd(INFINITY);
    __m256d least = _mm256_set1_pd(*least_past);
    size_t end = top;
    _mm256_storeu_pd(estimates + count, endless);
    for (size_t at = 0; at < count; at += 64) {
        size_t size = lesser(64, count - at);
        uint64_t marks = 0;
        for (size_t i = 0; i < size; i += 4) {
            __m256d f = _mm256_add_pd(costs, _mm256_loadu_pd(estimates + at + i));
            __m256d within = _mm256_cmp_pd(f, limits, _CMP_LE_OQ);
            least = _mm256_min_pd(least, _mm256_blendv_pd(f, endless, within));
            marks |= (uint64_t)_mm256_movemask_pd(within) << i;
        }
        size_t from = top + at;
        end = push_marked(stack, end, stack.states + from, stack.parents + from, size, marks);
    }
    __m128d pair = _mm_min_pd(_mm256_castpd256_pd128(least), _mm256_extractf128_pd(least, 1));
    *least_past = _mm_cvtsd_f64(_mm_min_sd(pair, _mm_unpackhi_pd(pair, pair)));
    return end - top;
}

TUNED static int are_at_least_zero_tuned(const double *values, size_t count) {
    __m256d faults = _mm256_setzero_pd();
    size_t i = 0;
    for (; i + 4 <= count; i += 4) {
        __m256d four = _mm256_loadu_pd(values + i);
        faults = _mm256_or_pd(faults, _mm256_cmp_pd(four, _mm256_setzero_pd(), _CMP_NGE_UQ));
    }
    int are_all = !_mm256_movemask_pd(faults);
    for (; i < count; i++) are_all &= values[i] >= 0;
    return are_all;
}
#endif

/* Write at `top` the successors that do not undo the last move, and return their number.
 * `scratch` has room for as many words as there are successors, and the slack. */
static inline size_t push_onward(int tuned, Stack stack, size_t top, Brood brood, void *scratch) {
#if HAS_TUNED_CODE
    if (tuned) return push_onward_tuned(stack, top, brood, (uint64_t *)scratch);
#endif
    /* Marking where each parent's successors end saves a branch that nothing could predict. */
    uint32_t *boundaries = (uint32_t *)memset(scratch, 0, (brood.total + 1) * sizeof(uint32_t));
    size_t parent = brood.first, end = top;
    for (size_t i = 0; i < brood.count; i++) boundaries[lesser(brood.ends[i], brood.total)]++;
    for (size_t i = 0; i < brood.total; i++) {
        parent += boundaries[i];
        uint64_t state = brood.states[i], before = stack.states[stack.parents[parent]];
        stack.states[end] = state, stack.parents[end] = parent;
        end += state != before;
    }
    return end - top;
}

/* Of the states at `top`, which all cost `g`, keep those whose f is within the limit, and return
 * their number. Lower `least_past` to the least f of the others. */
static inline size_t keep_within(int tuned, Stack stack, size_t top, size_t count,
                                 double *estimates, double g, double limit, double *least_past) {
#if HAS_TUNED_CODE
    if (tuned) return keep_within_tuned(stack, top, count, estimates, g, limit, least_past);
#endif
    const double ignored[2] = {0, INFINITY};
    double least = *least_past;
    size_t end = top;
    for (size_t i = 0; i < count; i++) {
        double f = g + estimates[i], past = f + ignored[f <= limit];
        stack.states[end] = stack.states[top + i], stack.parents[end] = stack.parents[top + i];
        end += f <= limit;
        least = past < least ? past : least;
    }
    *least_past = least;
    return end - top;
}

/* Say whether no value is negative or NaN. It needs no slack. */
static inline int are_at_least_zero(int tuned, const double *values, size_t count) {
#if HAS_TUNED_CODE
    if (tuned) return are_at_least_zero_tuned(values, count);
#endif
    for (size_t i = 0; i < count; i++)
        if (!(values[i] >= 0)) return 0;
    return 1;
}
