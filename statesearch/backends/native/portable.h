/* What C has no standard spelling for, with a plain alternative for every compiler. */
#pragma once
#include <stddef.h>
#include <stdint.h>

#if defined(__GNUC__)
#define prefetch(address) __builtin_prefetch(address)
#define lowest_bit(word) __builtin_ctzll(word)
#define highest_bit(word) (63 - __builtin_clzll(word))
#else
#define prefetch(address) ((void)(address))
/* The position of the lowest set bit of a word that has one. */
static inline int lowest_bit(uint64_t word) {
    int position = 0;
    for (int half = 32; half; half /= 2)
        if (!(word << (64 - half))) word >>= half, position += half;
    return position;
}
static inline int highest_bit(uint64_t word) {
    int position = 0;
    for (int half = 32; half; half /= 2)
        if (word >> half) word >>= half, position += half;
    return position;
}
#endif

/* Each returns the word as it was. */
#if defined(__GNUC__)
#define atomic_add(word, amount) __atomic_fetch_add(word, amount, __ATOMIC_RELAXED)
#define atomic_or(word, bits) __atomic_fetch_or(word, bits, __ATOMIC_RELAXED)
#elif defined(_MSC_VER)
#include <intrin.h>
#define atomic_add(word, amount) (uint64_t)_InterlockedExchangeAdd64((__int64 *)(word), amount)
#define atomic_or(word, bits) (uint64_t)_InterlockedOr64((__int64 *)(word), bits)
#else
#include <stdatomic.h>
#define atomic_add(word, amount) atomic_fetch_add((_Atomic uint64_t *)(word), amount)
#define atomic_or(word, bits) atomic_fetch_or((_Atomic uint64_t *)(word), bits)
#endif

#if defined(__linux__)
#include <sys/mman.h>
#include <unistd.h>
#endif

/* Random reads of a large table mostly wait for the page tables, unless its pages are huge.
 * The advice covers every page that the block touches, or else `realloc` would have to copy it. */
static inline void prefer_huge_pages(void *data, size_t size) {
#if defined(MADV_HUGEPAGE)
    if (size < 2 << 20) return;
    size_t before = (uintptr_t)data % (size_t)sysconf(_SC_PAGESIZE);
    madvise((void *)((uintptr_t)data - before), before + size, MADV_HUGEPAGE);
#else
    (void)data, (void)size;
#endif
}
