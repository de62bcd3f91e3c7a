/* Memos: the results so far of a function under @cache or @lru_cache.
 *
 * A memo with a `most` has two generations. Once the young one is full, the old one is dropped and
 * the young one takes its place. What is found in the old one is copied to the young one. So the
 * `most` results that were used last are always there, in about twice their own memory.
 */
#pragma once
#include "values/elements.h"
#include "values/frozen.h"
#include "values/identity.h"
#include "values/value.h"

/* `coldness` is how deep Python would recurse for it. It is 0 once Python's cache has it too. */
typedef struct { Value key, value; uint32_t hash, coldness; } Result;
typedef struct { Result *slots; size_t count, capacity; Arena arena; } Generation;

typedef struct Memo {
    Generation young, old;
    size_t most;       /* or 0 */
    unsigned question; /* which calls Python's own cached function */
} Memo;

static inline Result *find_result(Machine *m, const Generation *g, Value key, uint32_t hash) {
    for (size_t at = hash; g->count; at++) {
        Result *slot = g->slots + (at & (g->capacity - 1));
        if (!slot->key) break;
        if (slot->hash == hash && are_equal(m, slot->key, key)) return slot;
    }
    return NULL;
}

static Result *place_result(Generation *g, Result result) {
    size_t at = result.hash, last = g->capacity - 1;
    while (g->slots[at & last].key) at++;
    return g->slots[at & last] = result, g->slots + (at & last);
}

static Result *add_result(Machine *m, Arena *arena, Generation *g, Result result) {
    result.key = kept_in(m, arena, result.key), result.value = kept_in(m, arena, result.value);
    if (4 * g->count >= 3 * g->capacity) {
        size_t before = g->capacity, capacity = before ? 2 * before : 8;
        const Result *full = g->slots;
        void *slots = allocate_in(m, arena, capacity * sizeof(Result));
        g->slots = (Result *)memset(slots, 0, capacity * sizeof(Result)), g->capacity = capacity;
        for (size_t i = 0; i < before; i++)
            if (full[i].key) place_result(g, full[i]);
    }
    return g->count++, place_result(g, result);
}

static inline int is_full(const Memo *memo) {
    return memo->young.count >= memo->most || memo->young.arena.total >= MOST_PER_STATE / 2;
}

static OUT_OF_LINE Result *remember(Machine *m, Memo *memo, Result result) {
    Generation *young = &memo->young;
    if (!memo->most) return add_result(m, &m->permanent, young, result);
    if (m->sees_identity && !is_permanent(result.value) &&
        may_hold_individual(m, frozen(m, result.value), 0))
        fail(m, E_IDENTITY); /* nothing would show that it is a copy */
    m->has_full_memo |= is_full(memo);
    if (young->count > 2 * memo->most && young->arena.total > MOST_GARBAGE) fail(m, E_TOO_LARGE);
    return add_result(m, &young->arena, young, result);
}

static inline Result *recall(Machine *m, Memo *memo, Value key, uint32_t hash) {
    Result *found = find_result(m, &memo->young, key, hash);
    if (found || !(found = find_result(m, &memo->old, key, hash))) return found;
    return remember(m, memo, *found);
}

/* Do this only between states, when no register holds a result. */
static OUT_OF_LINE void age_memos(Machine *m) {
    for (size_t i = 0; i < m->function_count; i++) {
        Memo *memo = m->functions[i].memo;
        if (!memo || !memo->most || !is_full(memo)) continue;
        Generation emptied = {.arena = memo->old.arena};
        empty(&emptied.arena);
        memo->old = memo->young, memo->young = emptied;
    }
    m->has_full_memo = 0;
}

static void free_memos(Machine *m) {
    for (size_t i = 0; i < m->function_count; i++) {
        const Memo *memo = m->functions[i].memo;
        if (memo) free_chunks(memo->young.arena.chunk), free_chunks(memo->old.arena.chunk);
    }
}
