/* Shallow and deep copies. */
#pragma once
#include "operations/calls.h"
#include "operations/set_methods.h"
#include "values/dicts.h"
#include "values/elements.h"
#include "values/frozen.h"
#include "values/identity.h"
#include "values/sets.h"
#include "values/value.h"

/* Return a shallow copy that may be changed. An immutable value is its own copy. */
static Value copy_of(Machine *m, Value v) {
    if (!is_object(v)) return require(m, !is_foreign(v) || foreign_of(m, v)->kind >= F_ENUM), v;
    const Object *o = object_of(v);
    if (o->type == TY_DICT) return from_object(copy_of_dict(m, observed(m, v)));
    if (is_set(type_of(v)))
        return from_object(copy_of_set(m, kind_of_set(o), as_set(m, v)));
    require(m, o->type != TY_ARRAY && o->type != TY_VIEW);
    if (!is_list(type_of(v)) && o->type != TY_RECORD && o->type != TY_BAG) return v;
    Object *copy = object_of(make_sequence(m, (Type)o->type, o->items, o->size));
    copy->cls = o->cls;
    return from_object(copy);
}

PRIMITIVE(shallow_copy) { return copy_of(m, a); }

PRIMITIVE(copy) {
    Type type = type_of(a);
    require(m, is_list(type) || is_set(type) || type == TY_DICT ||
                   (type == TY_BAG && object_of(a)->cls));
    return copy_of(m, a);
}

static Value deep_copy_of(Machine *m, Value v, Dict *copies);

/* A copy of a set or dict has the same keys, so each must be as good as a copy of itself. */
static void require_own_copy(Machine *m, Value key, Dict *copies) {
    if (may_hold_individual(m, key, 0) || !are_identical(m, key, deep_copy_of(m, key, copies)))
        fail(m, E_IDENTITY);
}

/* `copies` maps the address of each object to its copy, so that what was shared stays shared. */
static Value deep_copy_of(Machine *m, Value v, Dict *copies) {
    Type type = type_of(v);
    if (!is_object(v) || (type > TY_RECORD && type != TY_DICT && !is_set(type)))
        return copy_of(m, v);
    const Entry *known = find_entry(m, copies, v | 1);
    if (known && object_of(v)->flags & PERMANENT && !is_original(v) && is_individual(m, v))
        fail(m, E_IDENTITY); /* it may stand for two objects */
    if (known) return known->value;
    Object *o = object_of(type == TY_TUPLE
                              ? make_sequence(m, TY_LIST, object_of(v)->items, object_of(v)->size)
                              : copy_of(m, v));
    if (type == TY_TUPLE) o->type = TY_TUPLE, o->cls = object_of(v)->cls;
    add_entry(m, copies, v | 1, v | 1, from_object(o));
    descend(m);
    const Object *elements = is_set(type) ? elements_of(m, o) : NULL;
    for (size_t i = 0; elements && i < elements->size; i++)
        require_own_copy(m, elements->items[i], copies);
    for (size_t i = 0; i < o->size && !is_set(type) && o != object_of(v); i++) {
        if (type == TY_DICT) require_own_copy(m, o->entries[i].key, copies);
        Value *item = type == TY_DICT ? &o->entries[i].value : o->items + i;
        if (*item != UNSET) *item = deep_copy_of(m, *item, copies);
    }
    m->depth--;
    return from_object(o);
}

PRIMITIVE(deepcopy) { return deep_copy_of(m, a, new_dict(m, &m->arena, 8)); }

PRIMITIVE(freeze) { return frozen(m, a); }
