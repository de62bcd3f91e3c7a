/* What a container asks of its elements: whether two are equal, and a hash.
 *
 * Words are dealt with here. Objects go through the machine's pointers to operations/comparisons.h.
 */
#pragma once
#include "values/value.h"

static IN_LINE int are_equal(Machine *m, Value a, Value b) {
    if (a == b) return 1;
    if ((a & b & 1) || (is_short(a) && is_short(b))) return 0;
    if (is_packed(a) && is_packed(b)) return !((a ^ b) & ~(Value)CLASS_BITS);
    return m->are_equal_slowly(m, a, b);
}

/* Say whether nothing could tell two values apart, not even their types. It may miss some. Unless
 * `is_strict`, a copy of a record or list of the world passes for it, and the class is marked. */
static int are_alike(Machine *m, Value a, Value b, int is_strict) {
    if (a == b) return 1;
    if (!is_object(a) || !is_object(b)) return 0;
    const Object *x = object_of(a), *y = object_of(b);
    if (is_set((Type)x->type) && is_set((Type)y->type)) return m->are_identical_sets(m, a, b);
    if (x->type != y->type || x->size != y->size || x->cls != y->cls) return 0;
    spend_fuel(m, x->size);
    switch (x->type) {
    case TY_STR: return have_same_bytes(x->chars, y->chars, x->size);
    case TY_BIG: return !memcmp(x->limbs, y->limbs, x->size * sizeof(uint64_t));
    case TY_FLOAT: return !memcmp(&x->real, &y->real, sizeof(double));
    case TY_COMPLEX: return !memcmp(&x->real, &y->real, 2 * sizeof(double));
    case TY_RECORD: if (m->classes[x->cls].equality == BY_IDENTITY) return 0; /* fall through */
    case TY_TUPLE: case TY_BYTES: case TY_LIST: break;
    default: return 0;
    }
    int confuses = (x->flags | y->flags) & ORIGINAL && (x->type == TY_RECORD || x->type == TY_LIST);
    if (confuses && is_strict) return 0;
    size_t i = 0;
    descend(m);
    while (i < x->size &&
           (x->items[i] == y->items[i] || are_alike(m, x->items[i], y->items[i], is_strict)))
        i++;
    m->depth--;
    if (confuses && i == x->size) m->classes[x->cls].is_confused = 1;
    return i == x->size;
}

static inline int are_identical(Machine *m, Value a, Value b) { return are_alike(m, a, b, 0); }

/* Hashes. The hash of a simple value is its plainest word, so a table must `spread` it. */

#define FIRST_FACTOR 0x9E3779B97F4A7C15
#define SECOND_FACTOR 0xD6E8FEB86659FD93

static inline uint64_t spread(uint64_t hash) {
    hash *= FIRST_FACTOR;
    return (hash ^ hash >> 32) * SECOND_FACTOR;
}

/* A word's place in a cache, where a collision costs only time. */
static inline size_t line_for(Value word, int bits) {
    return (size_t)((word ^ word >> 29) * FIRST_FACTOR >> (64 - bits));
}

/* The multiplication does not wait for `hash`, so the items of a tuple are mixed at once. */
static inline uint64_t fold(uint64_t hash, uint64_t more) {
    more = (more ^ more >> 32) * FIRST_FACTOR;
    return 5 * hash + (more ^ more >> 29);
}

static IN_LINE uint64_t hash_of(Machine *m, Value v) {
    if (is_int(v) || is_short(v)) return v;
    return is_packed(v) ? v & ~(Value)CLASS_BITS : m->hash_slowly(m, v);
}
