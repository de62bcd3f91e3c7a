/* Choosing code by the processor, so that one wheel runs anywhere and is quick where it can be.
 *
 * Write a hot function once, as ALWAYS_INLINE. Call it from two wrappers, one of them TUNED, and
 * choose between those with `is_tuned`. Every module of this project can include this file.
 */
#pragma once
#include <stdlib.h>

#if defined(__GNUC__)
#define ALWAYS_INLINE inline __attribute__((always_inline))
#else
#define ALWAYS_INLINE inline
#endif

/* Not on Windows: MSVC has no `target`, and GCC there fails on vectors of 32 bytes. */
#if defined(__GNUC__) && defined(__x86_64__) && !defined(_WIN32)
#define HAS_TUNED_CODE 1 /* so the intrinsics of immintrin.h may be used */
#define TUNED __attribute__((target("avx2,bmi,bmi2,popcnt")))

/* Say whether TUNED code may run. The variable STATESEARCH_PLAIN_CODE forbids it. */
static inline int is_tuned(void) {
    const char *plain = getenv("STATESEARCH_PLAIN_CODE");
    return !(plain && *plain) && __builtin_cpu_supports("avx2") && __builtin_cpu_supports("bmi") &&
           __builtin_cpu_supports("bmi2") && __builtin_cpu_supports("popcnt");
}
#else
#define HAS_TUNED_CODE 0
#define TUNED
static inline int is_tuned(void) { return 0; }
#endif
