/* The methods of sets, whose arguments may be any iterables. */
#pragma once
#include "operations/calls.h"
#include "operations/iteration.h"
#include "values/dicts.h"
#include "values/elements.h"
#include "values/frozen.h"
#include "values/sets.h"
#include "values/value.h"

enum { LARGEST_TURNED_TO_BITS = MOST_NUMBERED / 2 };

static OUT_OF_LINE const Object *converted_to_set(Machine *m, Value v) {
    if (has_type(v, TY_DICT)) v = from_object(new_view(m, observed(m, v), KEYS));
    if (has_type(v, TY_VIEW) && object_of(v)->cls == KEYS && object_of(v)->viewed->o.size > 64) {
        Dict *keys = (Dict *)memcpy(allocate(m, sizeof(Dict)), object_of(v)->viewed, sizeof(Dict));
        return as_table(keys, TY_SET);
    }
    if (has_type(v, TY_VIEW) && object_of(v)->cls == ITEMS) /* Python would look in the dict */
        require(m, object_of(v)->viewed->o.size <= LONGEST_COPIED_FREELY);
    Dict *table = has_type(v, TY_TABLE_SET) ? dict_of(v) : NULL;
    if (table && (!has_order(&table->o) || table->o.size > LARGEST_TURNED_TO_BITS))
        return &table->o;
    const Object *items = items_of(m, v);
    Object *s = set_of_items(m, table ? (Type)table->o.cls : TY_SET, items->items, items->size);
    return table ? object_of(table->extra = is_table(s) ? v : kept(m, from_object(s))) : s;
}

static IN_LINE int is_in_bits(Value v) { return has_type(v, TY_SET) || has_type(v, TY_FROZENSET); }

/* Return any iterable as a set, in bits if it can be. It may be the value: do not change it. */
static inline const Object *as_set(Machine *m, Value v) {
    if (is_in_bits(v)) return object_of(v);
    int has_copy = has_type(v, TY_TABLE_SET) && dict_of(v)->extra != UNSET;
    return has_copy ? object_of(dict_of(v)->extra) : converted_to_set(m, v);
}

static IN_LINE Object *changeable_set(Machine *m, Value v) {
    require(m, has_type(v, TY_SET) || (has_type(v, TY_TABLE_SET) && object_of(v)->cls == TY_SET));
    return changeable(m, v);
}

static void combine_in_place(Machine *m, Method op, Value target, Value other) {
    Object *s = changeable_set(m, target);
    const Object *more = as_set(m, other);
    if (op != M_and && s->size > 1 && size_of_set(more) < s->size) update_set(m, op, s, more);
    else replace_set(s, combine_sets(m, op, s, more));
}

static int is_subset(Machine *m, Value a, Value b) {
    const Object *x = as_set(m, a), *y = as_set(m, b);
    const Entry *entry;
    if (share_universe(x, y) && y->size <= 4 * x->size) return !combine_sets(m, M_sub, x, y)->size;
    FOR_EACH_ELEMENT(entry, m, x)
        if (!set_has(m, y, entry->key)) return 0;
    return 1;
}

static int sets_are_equal(Machine *m, Value a, Value b) {
    const Object *x = as_set(m, a), *y = as_set(m, b);
    if (!share_universe(x, y)) return size_of_set(x) == size_of_set(y) && is_subset(m, a, b);
    if (x->size != y->size) return 0;
    for (size_t i = 0; i < x->size; i++)
        if (x->blocks[i].bits != y->blocks[i].bits || x->blocks[i].base != y->blocks[i].base)
            return 0;
    return 1;
}

static int are_identical_sets(Machine *m, Value a, Value b) {
    const Object *x = as_set(m, a), *y = as_set(m, b);
    const Entry *entry, *twin;
    if (kind_of_set(x) != TY_FROZENSET || kind_of_set(y) != TY_FROZENSET) return 0;
    if (share_universe(x, y)) return sets_are_equal(m, a, b);
    int are_alike = size_of_set(x) == size_of_set(y);
    descend(m);
    for (size_t place = 0; are_alike && (entry = next_element(m, x, &place));)
        are_alike = (twin = find_element(m, y, entry->key)) &&
                    are_identical(m, entry->key, twin->key);
    m->depth--;
    return are_alike;
}

static OUT_OF_LINE uint64_t sum_of_shares(Machine *m, const Object *table) {
    const Entry *entry;
    uint64_t sum = 0;
    FOR_EACH_ELEMENT(entry, m, table) sum += share_of_hash(hash_of(m, entry->key));
    return sum;
}

static inline uint64_t hash_of_set(Machine *m, Value v) {
    Set *s = (Set *)as_set(m, v);
    const Entry *entry;
    if (s->hash) return s->hash;
    uint64_t sum = 0;
    if (is_table(&s->o)) sum = sum_of_shares(m, &s->o);
    else FOR_EACH_BIT(entry, m, &s->o) sum += entry->value;
    return s->hash = sum << 1 | 2;
}

static inline const Object *receiving_set(Machine *m, Value v) {
    require(m, is_set(type_of(v)));
    return as_set(m, v);
}

static Value make_set(Machine *m, Type type, Value source) {
    if (source == UNSET) return from_object(new_set(m, type, NO_UNIVERSE, 2));
    if (is_set(type_of(source))) {
        const Object *s = as_set(m, source);
        int is_itself = type == TY_FROZENSET && kind_of_set(s) == TY_FROZENSET;
        return is_itself ? source : from_object(copy_of_set(m, type, s));
    }
    const Object *items = items_of(m, source);
    return from_object(set_of_items(m, type, items->items, items->size));
}

PRIMITIVE(frozenset) { return make_set(m, TY_FROZENSET, a); }
PRIMITIVE(discard) { return remove_from_set(m, changeable_set(m, a), b), NONE; }

#define SET_METHODS(name, in_place, op) \
    PRIMITIVE(name) { \
        return from_object(combine_sets(m, op, receiving_set(m, a), as_set(m, b))); \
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
    const Object *own = object_of(a), *others = object_of(b);
    if (!is_set(type_of(b))) {
        others = items_of(m, b);
        for (size_t i = 0; i < others->size; i++)
            if (spend_fuel(m, 1), set_has(m, own, others->items[i])) return FALSE_VALUE;
        return TRUE_VALUE;
    }
    if (share_universe(own, others)) return from_bool(!combine_sets(m, M_and, own, others)->size);
    const Entry *entry;
    int is_smaller = size_of_set(own) <= size_of_set(others);
    FOR_EACH_ELEMENT(entry, m, is_smaller ? own : others)
        if (set_has(m, is_smaller ? others : own, entry->key)) return FALSE_VALUE;
    return TRUE_VALUE;
}
