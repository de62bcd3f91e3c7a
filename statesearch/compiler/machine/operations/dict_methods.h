/* The methods of dicts. */
#pragma once
#include "operations/calls.h"
#include "operations/copies.h"
#include "operations/iteration.h"
#include "values/dicts.h"
#include "values/elements.h"
#include "values/value.h"

static OUT_OF_LINE Value missing_value(Machine *m, Dict *d, Value key) {
    if (d->o.cls == COUNTER) return from_int(0);
    if (d->o.cls == PLAIN_DICT) fail(m, E_KEY);
    if (d->extra == UNSET) fail(m, E_IMPURE);
    if (d->o.flags & FROZEN) return noting(m, d, DEFAULTED)->extra;
    return add_entry(m, d, key, hash_of(m, key), copy_of(m, d->extra))->value;
}

static int dicts_are_equal(Machine *m, Dict *a, Dict *b) {
    require(m, a->o.cls != COUNTER || b->o.cls != COUNTER); /* they overlook counts of 0 */
    int are_alike = noting(m, a, OBSERVED)->o.size == noting(m, b, OBSERVED)->o.size;
    const Entry *entry;
    descend(m);
    for (size_t place = 0; are_alike && (entry = next_entry(m, a, &place));) {
        const Entry *other = find_entry(m, b, entry->key);
        spend_fuel(m, 1);
        are_alike = other && are_equal(m, entry->value, other->value);
    }
    m->depth--;
    return are_alike;
}

static void update_dict(Machine *m, Dict *d, Value source) {
    if (has_type(source, TY_DICT)) {
        const Dict *other = observed(m, source);
        const Entry *entry;
        FOR_EACH_ENTRY(entry, m, other)
            spend_fuel(m, 1), store_entry(m, d, entry->key, entry->value);
        d->o.flags |= other->o.flags & UNORDERED;
        return;
    }
    require(m, !has_type(source, TY_RECORD)); /* it may be a mapping */
    const Object *pairs = items_of(m, source);
    if (pairs->type == TY_BAG) d->o.flags |= UNORDERED;
    for (size_t i = 0; i < pairs->size; i++) {
        const Object *pair = items_of(m, pairs->items[i]);
        require(m, pair->size == 2 && pair->type != TY_BAG);
        spend_fuel(m, 1), store_entry(m, d, pair->items[0], pair->items[1]);
    }
}

PRIMITIVE(keys) { return from_object(new_view(m, observed(m, a), KEYS)); }
PRIMITIVE(values) { return from_object(new_view(m, observed(m, a), VALUES)); }
PRIMITIVE(items) { return from_object(new_view(m, observed(m, a), ITEMS)); }

/* `a` is a dict or pairs, `b` the kind of dict, and `c` a default that is copied for each use. */
PRIMITIVE(dict) {
    if (b == UNSET && has_type(a, TY_DICT) && dict_of(a)->o.cls == PLAIN_DICT) return copy_of(m, a);
    Dict *d = new_dict(m, &m->arena, 4);
    d->o.cls = b == UNSET ? PLAIN_DICT : (uint16_t)int_of(b), d->extra = c;
    if (a != UNSET) update_dict(m, d, a);
    return from_object(d);
}

PRIMITIVE(counter) {
    if (a == UNSET || has_type(a, TY_DICT)) return p_dict(m, a, from_int(COUNTER), UNSET);
    const Object *items = items_of(m, a);
    Dict *d = dict_of(p_dict(m, UNSET, from_int(COUNTER), UNSET));
    for (size_t i = 0; i < items->size; i++) {
        spend_fuel(m, 1);
        uint64_t hash = hash_of(m, items->items[i]);
        Entry *entry = find_hashed(m, d, items->items[i], hash);
        if (entry && items->type == TY_BAG && !are_identical(m, entry->key, items->items[i]))
            fail(m, E_SET_ORDER);
        if (entry) entry->value = from_int(int_of(entry->value) + 1);
        else add_entry(m, d, items->items[i], hash, from_int(1));
    }
    if (items->type == TY_BAG) d->o.flags |= UNORDERED;
    return from_object(d);
}

PRIMITIVE(get) {
    const Entry *entry = find_entry(m, observed(m, a), b);
    return entry ? entry->value : c == UNSET ? NONE : c;
}

PRIMITIVE(popitem) {
    Dict *d = changeable_dict(m, a);
    if (!d->o.size) fail(m, E_KEY);
    if (d->o.flags & UNORDERED && d->o.size > 1) fail(m, E_SET_ORDER);
    Value key = last_entry(d)->key;
    return make_pair(m, key, remove_entry(m, d, last_entry(d)));
}

PRIMITIVE(setdefault) {
    Dict *d = changeable_dict(m, a);
    uint64_t hash = hash_of(m, b);
    const Entry *entry = find_hashed(m, d, b, hash);
    return (entry ? entry : add_entry(m, d, b, hash, c == UNSET ? NONE : c))->value;
}
