/* Ints of more than 63 bits, in two's complement. Bit masks need only what is here. */
#pragma once
#include "values/value.h"

enum { MOST_LIMBS = 1 << 12 };

static inline int is_whole(Value v) { return is_int(v) || has_type(v, TY_BIG); }
static inline size_t limb_count(Value v) { return is_int(v) ? 1 : object_of(v)->size; }

static inline uint64_t limb_of(Value v, size_t place) {
    if (is_int(v)) return (uint64_t)(place ? int_of(v) >> 63 : int_of(v));
    const Object *o = object_of(v);
    return place < o->size ? o->limbs[place] : (uint64_t)((int64_t)o->limbs[o->size - 1] >> 63);
}

static inline int is_negative(Value v) { return limb_of(v, limb_count(v)) != 0; }

static Object *new_big(Machine *m, size_t size) {
    require(m, size <= MOST_LIMBS);
    return new_sequence(m, TY_BIG, size);
}

/* Drop the limbs that only repeat the sign. */
static Value finished_big(Object *o) {
    while (o->size > 1 && o->limbs[o->size - 1] == (uint64_t)((int64_t)o->limbs[o->size - 2] >> 63))
        o->size--;
    int64_t low = (int64_t)o->limbs[0];
    return o->size == 1 && fits_int(low) ? from_int(low) : from_object(o);
}

/* Add, subtract, or combine bit by bit. */
static Value combine_limbs(Machine *m, Method op, Value a, Value b) {
    size_t size = 1 + (limb_count(a) > limb_count(b) ? limb_count(a) : limb_count(b));
    if (op == M_and && !is_negative(a)) size = limb_count(a) + 1;
    if (op == M_and && !is_negative(b) && limb_count(b) < size) size = limb_count(b) + 1;
    Object *o = new_big(m, size);
    uint64_t carry = op == M_sub;
    for (size_t i = 0; i < size; i++) {
        uint64_t x = limb_of(a, i), y = op == M_sub ? ~limb_of(b, i) : limb_of(b, i);
        uint64_t sum = x + y + carry;
        carry = sum < x || (carry && sum == x);
        o->limbs[i] = op == M_and ? x & y : op == M_or ? x | y : op == M_xor ? x ^ y : sum;
    }
    return finished_big(o);
}

static Value shift_limbs_left(Machine *m, Value a, uint64_t count) {
    size_t whole = (size_t)(count / 64), part = count % 64;
    require(m, count < 64 * MOST_LIMBS);
    Object *o = new_big(m, limb_count(a) + whole + 1);
    for (size_t i = 0; i < o->size; i++) {
        uint64_t below = part && i > whole ? limb_of(a, i - whole - 1) >> (64 - part) : 0;
        o->limbs[i] = i < whole ? 0 : limb_of(a, i - whole) << part | below;
    }
    return finished_big(o);
}

static Value shift_limbs_right(Machine *m, Value a, uint64_t count) {
    if (count / 64 >= limb_count(a)) return from_int(-is_negative(a));
    size_t whole = (size_t)(count / 64), part = count % 64;
    Object *o = new_big(m, limb_count(a) - whole);
    for (size_t i = 0; i < o->size; i++) {
        uint64_t above = part ? limb_of(a, i + whole + 1) << (64 - part) : 0;
        o->limbs[i] = limb_of(a, i + whole) >> part | above;
    }
    return finished_big(o);
}

static int compare_wholes(Value a, Value b) {
    if (is_negative(a) != is_negative(b)) return is_negative(a) ? -1 : 1;
    for (size_t i = limb_count(a) > limb_count(b) ? limb_count(a) : limb_count(b); i--;)
        if (limb_of(a, i) != limb_of(b, i)) return limb_of(a, i) < limb_of(b, i) ? -1 : 1;
    return 0;
}
