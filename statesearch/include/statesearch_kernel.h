/* The kernel interface of statesearch: a problem's rules over batches of packed states.
 *
 * Every function is re-entrant, runs without the GIL, and returns SS_OK on success.
 * Any other value fails the search, so a callback that dies and returns 0 is never
 * mistaken for a state with no successors. Every 64-bit value may be a state.
 */
#ifndef STATESEARCH_KERNEL_H
#define STATESEARCH_KERNEL_H

#include <stddef.h>
#include <stdint.h>

#define SS_KERNEL_VERSION 1
#define SS_OK 1

/* Flags. */
#define SS_INTEGER_COSTS 1u      /* every cost is a whole number */
#define SS_INTEGER_HEURISTICS 2u /* every estimate is a whole number, or infinite */

/* Write the neighbours of states[0], then those of states[1], and so on, to `out`, and
 * to ends[i] how many have been written once states[i] is done. `out` and `costs` have
 * room for count * max_neighbours items, all of which may be scribbled on.
 * `costs` is NULL unless the problem has a cost() and the engine wants it. */
typedef int (*ss_neighbours)(void *context, const uint64_t *states, size_t count,
                             uint64_t *out, uint32_t *ends, double *costs);

/* Write an estimate for each state; INFINITY marks a dead end. */
typedef int (*ss_estimates)(void *context, const uint64_t *states, size_t count, double *out);

/* Write 1 for each state that passes the test, and 0 for each other. */
typedef int (*ss_tests)(void *context, const uint64_t *states, size_t count, uint8_t *out);

/* Write a number for each number. */
typedef int (*ss_mapping)(void *context, const uint64_t *values, size_t count, uint64_t *out);

/* Zero the struct, then fill it. A function that is NULL is absent. A struct of another
 * version is refused: rebuild its kernel with this header. */
typedef struct ss_kernel {
    uint32_t version;        /* SS_KERNEL_VERSION */
    uint32_t words;          /* 64-bit words a state: 1 */
    uint32_t max_neighbours; /* the most successors, or predecessors, of any state */
    uint32_t flags;
    uint64_t bound;          /* every rank is below this; 0 if no bound is known */
    void *context;           /* the first argument of every function */
    ss_neighbours successors;        /* required */
    ss_tests is_goal;                /* required */
    ss_neighbours predecessors;      /* not used if the problem is undirected */
    ss_estimates heuristic;
    ss_estimates heuristic_to_start;
    ss_mapping rank;         /* one to one on the states that a search can reach; */
    ss_mapping unrank;       /* give both or neither: without them a state is its own rank */
} ss_kernel;

#endif
