/* The methods of sets, whose arguments may be any iterables. */
#pragma once
#include "operations/calls.h"
#include "operations/iteration.h"
#include "values/dicts.h"
#include "values/frozen.h"
#include "values/sets.h"
#include "values/value.h"

/* Return any iterable as bits. The result may be the value itself, so it must not be changed. */
static OUT_OF_LINE const Object *converted_to_bits(Machine *m, Value v) {
    Dict *world = has_type(v, TY_WORLD_SET) ? dict_of(v) : NULL;
    if (world && world->extra != UNSET) return object_of(world->extra);
    const Object *items = items_of(m, v);
    Object *s = set_of_items(m, world ? (Type)world->o.cls : TY_SET, items->items, items->size);
    return world ? object_of(world->extra = kept(m, from_object(s))) : s;
}

static IN_LINE int is_in_bits(Value v) { return has_type(v, TY_SET) || has_type(v, TY_FROZENSET); }

static inline const Object *as_bits(Machine *m, Value v) {
    return is_in_bits(v) ? object_of(v) : converted_to_bits(m, v);
}

static IN_LINE Object *changeable_set(Machine *m, Value v) {
    if (has_type(v, TY_WORLD_SET)) fail(m, E_IMPURE);
    require(m, has_type(v, TY_SET));
    return changeable(m, v);
}

static void combine_in_place(Machine *m, Method op, Value target, Value other) {
    Object *s = changeable_set(m, target);
    *s = *combine_sets(m, op, s, as_bits(m, other));
}

static int is_subset(Machine *m, Value a, Value b) {
    if (!has_type(b, TY_WORLD_SET) || object_of(b)->size <= 256)
        return !combine_sets(m, M_sub, as_bits(m, a), as_bits(m, b))->size;
    const Object *items = items_of(m, a);
    for (size_t i = 0; i < items->size; i++)
        if (!set_has(m, object_of(b), items->items[i])) return 0;
    return 1;
}

static int sets_are_equal(Machine *m, Value a, Value b) {
    const Object *x = as_bits(m, a), *y = as_bits(m, b);
    if (x->cls != y->cls) return size_of_set(x) == size_of_set(y) && is_subset(m, a, b);
    if (x->size != y->size) return 0;
    for (size_t i = 0; i < x->size; i++)
        if (x->blocks[i].bits != y->blocks[i].bits || x->blocks[i].base != y->blocks[i].base)
            return 0;
    return 1;
}

static uint64_t hash_of_set(Machine *m, Value v) {
    Set *s = (Set *)as_bits(m, v);
    Entry entry;
    if (s->hash) return s->hash;
    uint64_t hash = 0;
    FOR_EACH_ENTRY(entry, m, &s->o) hash += entry.value;
    return s->hash = hash << 1 | 2;
}

static inline const Object *receiving_set(Machine *m, Value v) {
    require(m, is_set(type_of(v)));
    return as_bits(m, v);
}

static Value make_set(Machine *m, Type type, Value source) {
    if (source == UNSET) return from_object(new_set(m, type, MIXED, 2));
    if (is_set(type_of(source))) return from_object(copy_of_set(m, type, as_bits(m, source)));
    const Object *items = items_of(m, source);
    return from_object(set_of_items(m, type, items->items, items->size));
}

PRIMITIVE(frozenset) { return make_set(m, TY_FROZENSET, a); }
PRIMITIVE(discard) { return remove_from_set(m, changeable_set(m, a), b), NONE; }

#define SET_METHODS(name, in_place, op) \
    PRIMITIVE(name) { \
        return from_object(combine_sets(m, op, receiving_set(m, a), as_bits(m, b))); \
    } \
    PRIMITIVE(in_place) { return combine_in_place(m, op, a, b), NONE; }
SET_METHODS(union, union_update, M_or)
SET_METHODS(intersection, intersection_update, M_and)
SET_METHODS(difference, difference_update, M_sub)
SET_METHODS(symmetric_difference, symmetric_difference_update, M_xor)

PRIMITIVE(issubset) { return receiving_set(m, a), from_bool(is_subset(m, a, b)); }
PRIMITIVE(issuperset) { return require(m, is_set(type_of(a))), from_bool(is_subset(m, b, a)); }

PRIMITIVE(isdisjoint) {
    require(m, is_set(type_of(a)));
    const Object *others = items_of(m, b);
    for (size_t i = 0; i < others->size; i++)
        if (set_has(m, object_of(a), others->items[i])) return FALSE_VALUE;
    return TRUE_VALUE;
}
