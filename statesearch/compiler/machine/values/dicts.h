/* Dicts: entries in the order of their insertion, and a hash table of their numbers.
 *
 * A slot holds 8 bits of the hash above the entry's number plus 1, so most misses read no entry.
 * A removed entry leaves a hole, whose key is UNSET, until the dict grows. The last is no hole.
 */
#pragma once
#include "values/elements.h"
#include "values/value.h"

enum { PLAIN_DICT, DEFAULT_DICT, COUNTER };
enum { KEYS, VALUES, ITEMS, MEMBERS }; /* the last is a loop's view of anything but a dict */
enum { MOST_ENTRIES = (1 << 24) - 1 };

static inline Dict *dict_of(Value v) { return (Dict *)object_of(v); }

/* Return the first entry from `*place` on, and step past it. Return NULL at the end. */
static inline Entry *next_entry(Machine *m, const Dict *d, size_t *place) {
    size_t at = *place, end = (size_t)d->o.size + d->holes;
    while (at < end && d->o.entries[at].key == UNSET) at++;
    if (at > *place) spend_fuel(m, at - *place);
    return at < end ? (*place = at + 1, d->o.entries + at) : NULL;
}

#define FOR_EACH_ENTRY(entry, m, d) for (size_t place_ = 0; ((entry) = next_entry(m, d, &place_));)

static void clear_slots(Machine *m, Arena *arena, Dict *d) {
    size_t slots = 8, capacity = d->o.capacity;
    require(m, capacity < MOST_ENTRIES);
    size_t sparseness = d->o.flags & PERMANENT && capacity <= 4096 ? 8 : 2;
    while (slots < sparseness * capacity) slots *= 2;
    if (slots != (size_t)d->mask + 1) d->slots = (uint32_t *)allocate_in(m, arena, slots * 4);
    d->mask = (uint32_t)slots - 1;
    memset(d->slots, 0, slots * 4);
}

static Dict *new_dict(Machine *m, Arena *arena, size_t capacity) {
    require(m, capacity < MOST_ENTRIES);
    Dict *d = (Dict *)allocate_in(m, arena, sizeof(Dict) + capacity * sizeof(Entry));
    *d = (Dict){.o = {.type = TY_DICT, .entries = (Entry *)(d + 1)}, .extra = UNSET};
    d->o.flags = arena == &m->permanent ? PERMANENT : 0;
    d->o.capacity = (uint32_t)capacity;
    clear_slots(m, arena, d);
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

static inline uint32_t first_slot(uint64_t hash) { return (uint32_t)(spread(hash) >> 32); }

static inline void fill_slot(Dict *d, size_t number, uint64_t hash) {
    uint32_t at = first_slot(hash);
    while (d->slots[at & d->mask]) at++;
    d->slots[at & d->mask] = (uint32_t)(spread(hash) >> 56) << 24 | (uint32_t)(number + 1);
}

/* There must be no holes. */
static void index_entries(Machine *m, Dict *d) {
    clear_slots(m, arena_for(m, &d->o), d);
    for (size_t i = 0; i < d->o.size; i++)
        spend_fuel(m, 1), fill_slot(d, i, hash_of(m, d->o.entries[i].key));
}

/* Move the entries to a new array, with room for as many more. If that fails, nothing changes. */
static OUT_OF_LINE void rebuild(Machine *m, Dict *d) {
    Dict rebuilt = *d;
    const Entry *entry;
    rebuilt.o.capacity = 2 * d->o.size + 4, rebuilt.o.code++;
    rebuilt.o.size = rebuilt.holes = rebuilt.mask = 0;
    rebuilt.o.entries =
        (Entry *)allocate_in(m, arena_for(m, &d->o), rebuilt.o.capacity * sizeof(Entry));
    FOR_EACH_ENTRY(entry, m, d) rebuilt.o.entries[rebuilt.o.size++] = *entry;
    index_entries(m, &rebuilt);
    *d = rebuilt;
}

/* The key must be new. */
static Entry *add_entry(Machine *m, Dict *d, Value key, uint64_t hash, Value value) {
    if (d->o.size + d->holes == d->o.capacity) rebuild(m, d);
    size_t number = d->o.size++ + d->holes;
    fill_slot(d, number, hash), d->o.code++;
    d->o.entries[number] = (Entry){key, value};
    return d->o.entries + number;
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

/* Free an entry's slot, and move back each later one that a search would no longer reach. */
static void free_slot(Machine *m, Dict *d, const Entry *entry) {
    uint32_t gap = first_slot(hash_of(m, entry->key)), slot;
    for (; d->o.entries + (d->slots[gap & d->mask] & MOST_ENTRIES) != entry + 1; gap++)
        require(m, d->slots[gap & d->mask] != 0); /* the key has been changed */
    for (uint32_t at = gap + 1; (slot = d->slots[at & d->mask]); at++) {
        uint32_t home = first_slot(hash_of(m, d->o.entries[(slot & MOST_ENTRIES) - 1].key));
        if (((at - home) & d->mask) >= at - gap) d->slots[gap & d->mask] = slot, gap = at;
    }
    d->slots[gap & d->mask] = 0;
}

static inline Entry *last_entry(const Dict *d) { return d->o.entries + d->o.size + d->holes - 1; }

static Value remove_entry(Machine *m, Dict *d, Entry *entry) {
    free_slot(m, d, entry);
    entry->key = UNSET, d->o.size--, d->holes++, d->o.code++;
    while (d->holes && last_entry(d)->key == UNSET) d->holes--;
    return entry->value;
}

static void clear_entries(Machine *m, Dict *d) {
    d->o.size = d->holes = 0;
    rebuild(m, d);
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
    int is_dense = !d->holes && d->o.capacity <= 2 * d->o.size + 8;
    Dict *copy = new_dict(m, &m->arena, is_dense ? d->o.capacity : d->o.size + 4);
    const Entry *entry;
    copy->o.cls = d->o.cls, copy->o.flags = d->o.flags & UNORDERED, copy->extra = d->extra;
    if (d->holes) FOR_EACH_ENTRY(entry, m, d) copy->o.entries[copy->o.size++] = *entry;
    else memcpy(copy->o.entries, d->o.entries, (copy->o.size = d->o.size) * sizeof(Entry));
    if (d->holes || copy->mask != d->mask) index_entries(m, copy);
    else memcpy(copy->slots, d->slots, ((size_t)d->mask + 1) * sizeof(uint32_t));
    return copy;
}

static Object *new_view(Machine *m, Dict *d, int part) {
    Object *view = new_object(m, TY_VIEW, 0, 0);
    view->viewed = d, view->cls = (uint16_t)part;
    return view;
}
