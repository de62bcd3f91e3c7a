/* Dicts: entries in the order of their insertion, and a hash table of their numbers.
 *
 * A slot holds 8 bits of the hash above the entry's number plus 1, so most misses read no entry.
 */
#pragma once
#include "values/elements.h"
#include "values/value.h"

enum { PLAIN_DICT, DEFAULT_DICT, COUNTER };
enum { KEYS, VALUES, ITEMS, MEMBERS }; /* the last is a loop's view of a deque or a set */
enum { MOST_ENTRIES = (1 << 24) - 1 };

static inline Dict *dict_of(Value v) { return (Dict *)object_of(v); }

static void clear_slots(Machine *m, Dict *d, size_t capacity) {
    size_t slots = 8;
    require(m, capacity < MOST_ENTRIES);
    size_t sparseness = d->o.flags & PERMANENT && capacity <= 4096 ? 8 : 2;
    while (slots < sparseness * capacity) slots *= 2;
    if (slots != (size_t)d->mask + 1) d->slots = (uint32_t *)allocate_for(m, &d->o, slots * 4);
    d->mask = (uint32_t)slots - 1;
    memset(d->slots, 0, slots * 4);
}

static Dict *new_dict(Machine *m, Arena *arena, size_t capacity) {
    require(m, capacity < MOST_ENTRIES);
    Dict *d = (Dict *)allocate_in(m, arena, sizeof(Dict) + capacity * sizeof(Entry));
    *d = (Dict){.o = {.type = TY_DICT, .entries = (Entry *)(d + 1)}, .extra = UNSET};
    d->o.flags = arena == &m->permanent ? PERMANENT : 0;
    d->o.capacity = (uint32_t)capacity;
    clear_slots(m, d, capacity);
    return d;
}

static IN_LINE Entry *find_hashed(Machine *m, const Dict *d, Value key, uint64_t hash) {
    hash = spread(hash);
    for (uint32_t at = (uint32_t)(hash >> 32), slot; (slot = d->slots[at & d->mask]); at++) {
        Entry *entry = d->o.entries + (slot & MOST_ENTRIES) - 1;
        if (slot >> 24 == hash >> 56 && are_equal(m, entry->key, key)) return entry;
    }
    return NULL;
}

static inline Entry *find_entry(Machine *m, const Dict *d, Value key) {
    return find_hashed(m, d, key, hash_of(m, key));
}

static inline void fill_slot(Dict *d, size_t number, uint64_t hash) {
    hash = spread(hash);
    uint32_t at = (uint32_t)(hash >> 32);
    while (d->slots[at & d->mask]) at++;
    d->slots[at & d->mask] = (uint32_t)(hash >> 56) << 24 | (uint32_t)(number + 1);
}

static void index_entries(Machine *m, Dict *d) {
    spend_fuel(m, d->o.capacity), clear_slots(m, d, d->o.capacity);
    for (size_t i = 0; i < d->o.size; i++) fill_slot(d, i, hash_of(m, d->o.entries[i].key));
}

/* The key must be new. */
static Entry *add_entry(Machine *m, Dict *d, Value key, uint64_t hash, Value value) {
    if (d->o.size == d->o.capacity) {
        size_t capacity = 2 * (size_t)d->o.size + 4;
        require(m, capacity < MOST_ENTRIES);
        Entry *entries = (Entry *)allocate_for(m, &d->o, capacity * sizeof(Entry));
        d->o.entries = (Entry *)memcpy(entries, d->o.entries, d->o.size * sizeof(Entry));
        d->o.capacity = (uint32_t)capacity;
        index_entries(m, d);
    }
    fill_slot(d, d->o.size, hash);
    d->o.entries[d->o.size] = (Entry){key, value};
    return d->o.entries + d->o.size++;
}

static void store_entry(Machine *m, Dict *d, Value key, Value value) {
    uint64_t hash = hash_of(m, key);
    Entry *entry = find_hashed(m, d, key, hash);
    if (!entry) add_entry(m, d, key, hash, value);
    else if (d->o.flags & UNORDERED &&
             !(are_identical(m, entry->key, key) && are_identical(m, entry->value, value)))
        fail(m, E_SET_ORDER);
    else entry->value = value;
}

static Value remove_entry(Machine *m, Dict *d, Entry *entry) {
    Value value = entry->value;
    d->o.flags &= ~WALKED;
    memmove(entry, entry + 1, (size_t)(d->o.entries + --d->o.size - entry) * sizeof(Entry));
    index_entries(m, d);
    return value;
}

/* Reading a missing key of the world's defaultdict would add it. We add nothing, which is right
 * as long as the rules never also look at which keys it has. */
static inline Dict *noting(Machine *m, Dict *d, int use) {
    if (d->o.cls == DEFAULT_DICT && d->o.flags & FROZEN) {
        d->o.flags |= use;
        if (d->o.flags & OBSERVED && d->o.flags & DEFAULTED) fail(m, E_IMPURE);
    }
    return d;
}

static inline Dict *observed(Machine *m, Value v) {
    require(m, has_type(v, TY_DICT));
    return noting(m, dict_of(v), OBSERVED);
}

static inline Dict *changeable_dict(Machine *m, Value v) {
    require(m, has_type(v, TY_DICT));
    return (Dict *)changeable(m, v);
}

static Dict *copy_of_dict(Machine *m, const Dict *d) {
    Dict *copy = new_dict(m, &m->arena, d->o.capacity);
    copy->o.cls = d->o.cls, copy->o.flags = d->o.flags & UNORDERED, copy->o.size = d->o.size;
    copy->extra = d->extra;
    memcpy(copy->o.entries, d->o.entries, d->o.size * sizeof(Entry));
    if (copy->mask != d->mask) index_entries(m, copy);
    else memcpy(copy->slots, d->slots, ((size_t)d->mask + 1) * sizeof(uint32_t));
    return copy;
}

/* A view notes the size of its dict, so that a loop can tell if that changes. */
static Object *new_view(Machine *m, Dict *d, int part) {
    Object *view = new_object(m, TY_VIEW, d->o.size, 0);
    view->viewed = d, view->cls = (uint16_t)part;
    return view;
}
