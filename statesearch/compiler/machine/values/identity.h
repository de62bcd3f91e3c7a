/* What a word says about which of Python's objects it stands for.
 *
 * An original is an object of the world, and a state holds it by its address. An object that a
 * rule makes is itself until it is kept or written into a state, which makes a copy. Where the
 * rules could tell, a state is refused if it holds one mutable object twice, so the mutable parts
 * of a state are distinct objects too.
 */
#pragma once
#include "values/value.h"

static inline int is_original(Value v) { return is_object(v) && object_of(v)->flags & ORIGINAL; }

/* Say whether it matters which of two like objects this is, even to rules that never use `is`. */
static inline int is_individual(Machine *m, Value v) {
    Type type = has_type(v, TY_TABLE_SET) ? (Type)object_of(v)->cls : type_of(v);
    if (type != TY_RECORD) return is_list(type) || type == TY_SET || type == TY_DICT;
    const Class *cls = m->classes + object_of(v)->cls;
    return !cls->is_frozen || cls->equality == BY_IDENTITY;
}

enum { DEEPEST_LOOK = 6 };

static int may_hold_individual(Machine *m, Value v, int depth) {
    if (!is_object(v) || object_of(v)->type > TY_RECORD) return is_individual(m, v);
    if (is_individual(m, v) || depth == DEEPEST_LOOK) return 1;
    spend_fuel(m, object_of(v)->size);
    for (size_t i = 0; i < object_of(v)->size; i++)
        if (may_hold_individual(m, object_of(v)->items[i], depth + 1)) return 1;
    return 0;
}

/* Say whether two values of one type are one object in Python just if they are one word here.
 * Whether two equal numbers, texts or tuples are one object is an accident of CPython. */
static int is_identity_known(Machine *m, Value a, Value b) {
    if (is_foreign(a)) return foreign_of(m, a)->kind != F_SCALAR || class_of(m, a);
    if (!has_type(a, TY_RECORD) && !is_individual(m, a)) return is_bool(a) || a == NONE;
    if (m->classes[class_of(m, a)].is_confused) return 0;
    if (is_original(a) || is_original(b)) return 1;
    unsigned one = object_of(a)->flags, other = object_of(b)->flags;
    if ((one | other) & PERMANENT) return 0;
    return a == b || !(one & other & FROZEN) || (m->sees_identity && is_individual(m, a));
}
