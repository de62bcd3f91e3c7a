/* Instances of the rules' own classes, and what loops over sets leave behind. */
#pragma once
#include "operations/calls.h"
#include "operations/iteration.h"
#include "operations/sequences.h"
#include "values/big_ints.h"
#include "values/dicts.h"
#include "values/elements.h"
#include "values/frozen.h"
#include "values/identity.h"
#include "values/value.h"

static inline Value *field_of(Machine *m, const Object *o, unsigned name) {
    unsigned place =
        o->type == TY_TUPLE || o->type == TY_RECORD ? m->classes[o->cls].fields[name] : 0;
    return place ? o->items + place - 1 : NULL;
}

enum { NAME_REAL, NAME_IMAG };

static OUT_OF_LINE Value attribute_of(Machine *m, Value v, unsigned name) {
    if (type_of(v) == TY_COMPLEX && name <= NAME_IMAG)
        return make_float(m, name == NAME_REAL ? real_part(v) : imag_part(v));
    require(m, is_foreign(v) || is_number(type_of(v)));
    Value copy = frozen(m, ask_instead(m, v, UNSET, UNSET));
    if (m->sees_identity && !is_original(copy) && may_hold_individual(m, copy, 0))
        fail(m, E_IDENTITY);
    return copy;
}

static void set_attribute(Machine *m, Value v, unsigned name, Value value, int is_initialising) {
    if (is_foreign(v)) fail(m, E_IMPURE);
    require(m, has_type(v, TY_RECORD));
    Value *field = field_of(m, changeable(m, v), name);
    require(m, field && (is_initialising || !m->classes[object_of(v)->cls].is_frozen));
    *field = value;
}

/* A cached property is the field number `b` of the record `a`. If the record must not change, its
 * value is noted under the field's address, for as long as that address stands for it. */

static inline Arena *arena_of(Machine *m, Value record) {
    return is_original(record) ? &m->permanent : &m->arena;
}

/* Return its value, or UNSET if that has yet to be worked out. */
PRIMITIVE(cached) {
    const Value *field = object_of(a)->items + int_of(b);
    const Dict *noted = arena_of(m, a)->cached;
    const Entry *entry = noted ? find_entry(m, noted, from_object(field) | 1) : NULL;
    return entry ? entry->value : *field;
}

/* Give it the value `c`, and return that. */
PRIMITIVE(cache) {
    Value *field = object_of(a)->items + int_of(b);
    if (!(object_of(a)->flags & FROZEN) && !m->classes[object_of(a)->cls].is_frozen)
        return *field = c;
    frozen(m, a); /* or the value might go stale, which a state that lacks it would not show */
    Arena *arena = arena_of(m, a);
    Value value = is_original(a) ? kept(m, frozen(m, c)) : frozen(m, c);
    if (!arena->cached) arena->cached = new_dict(m, arena, 8);
    store_entry(m, arena->cached, from_object(field) | 1, value);
    return value;
}

/* Return a number for the value's exact type, or a foreign object itself. */
PRIMITIVE(kind) {
    Type type =
        has_type(a, TY_BAG) || has_type(a, TY_TABLE_SET) ? (Type)object_of(a)->cls : type_of(a);
    if (type == TY_FOREIGN) return a;
    if (class_of(m, a)) return from_int(64 + class_of(m, a));
    return from_int(type == TY_DICT ? 32 + object_of(a)->cls : (int)type);
}

PRIMITIVE(hash) { return from_int((int64_t)(spread(hash_of(m, a)) >> 8)); }

/* A loop over `b` has built up `a`. If its order was a set's, make sure that this cannot show.
 * With `c`, a float is only an estimate, and may round by that order. */
PRIMITIVE(accumulated) {
    if (!is_unordered(b)) return NONE;
    Type type = type_of(a);
    if (type == TY_LIST && !(object_of(a)->flags & FROZEN)) forget_order(m, object_of(a));
    else if (!(is_whole(a) || type == TY_BOOL || is_set(type) || type == TY_BAG || a == UNSET ||
               is_small_complex(a) || (type == TY_FLOAT && c != UNSET)))
        fail(m, E_SET_ORDER);
    return NONE;
}

/* A loop over `b` is about to store into `a`. In a set's order, that suits a dict or a set. */
PRIMITIVE(storing) {
    if (!is_unordered(b) || is_set(type_of(a))) return NONE;
    if (!has_type(a, TY_DICT)) fail(m, E_SET_ORDER);
    return changeable(m, a)->flags |= UNORDERED, NONE;
}
