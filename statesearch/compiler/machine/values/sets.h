/* Sets, as bits.
 *
 * Each value that has been in a set has a number in a universe, which is a dict from it to its
 * hash. There is one universe for each type of element, so that sets over few values take one
 * word, and a set of ints never gives back 1 + 0j. A set of mixed types uses a universe of its
 * own. A set is a sorted array of blocks of 64 bits, none of which is 0.
 *
 * The world's sets are hash tables instead, in Python's order. They get bits when needed.
 */
#pragma once
#include "portable.h"
#include "values/dicts.h"
#include "values/elements.h"
#include "values/frozen.h"
#include "values/value.h"

enum { MIXED = 0 };

static inline unsigned universe_for(Machine *m, Value element) {
    if (is_packed(element)) return 32 + ((element & CLASS_BITS) >> 5);
    Type type = type_of(element);
    if (type == TY_TUPLE || type == TY_RECORD) return 32 + class_of(m, element);
    return 1 + (type == TY_BIG ? TY_INT : type == TY_WORLD_SET ? TY_FROZENSET : type);
}

/* A cache of the words that are among the first 64 of their own universes. */
static IN_LINE Member *member_for(Machine *m, Value word) {
    return m->members + line_for(word, MEMBER_BITS);
}

/* Return the element's number in a universe, or -1. */
static IN_LINE int64_t number_in(Machine *m, unsigned universe, Value element) {
    const Dict *d = m->universes[universe];
    uint64_t hash = hash_of(m, element);
    const Entry *entry = d ? find_hashed(m, d, element, hash) : NULL;
    return entry ? entry - d->o.entries : -1;
}

static OUT_OF_LINE size_t numbered_slowly(Machine *m, unsigned universe, Value element) {
    if (!m->universes[universe]) m->universes[universe] = new_dict(m, &m->permanent, 64);
    Dict *d = m->universes[universe];
    uint64_t hash = hash_of(m, element);
    const Entry *entry = find_hashed(m, d, element, hash);
    if (!entry) entry = add_entry(m, d, kept(m, element), hash, spread(hash) >> 1);
    else if (!are_identical(m, entry->key, element)) /* but for the sign of a zero */
        require(m, is_small_complex(element) && is_small_complex(entry->key));
    return (size_t)(entry - d->o.entries);
}

/* Return the element's number, giving it one if need be. */
static inline size_t numbered(Machine *m, unsigned universe, Value element) {
    int64_t number = is_object(element) ? -1 : number_in(m, universe, element);
    if (number >= 0 && m->universes[universe]->o.entries[number].key == element)
        return (size_t)number;
    return numbered_slowly(m, universe, element);
}

static IN_LINE Object *new_set(Machine *m, Type type, unsigned universe, size_t capacity) {
    Set *s = (Set *)allocate(m, sizeof(Set) + capacity * sizeof(Block));
    *s = (Set){.o = {.type = (uint8_t)type, .cls = (uint16_t)universe, .blocks = (Block *)(s + 1)}};
    s->o.capacity = (uint32_t)capacity;
    return &s->o;
}

static inline size_t size_of_set(const Object *s) {
    if (s->type == TY_WORLD_SET) return s->size;
    size_t size = 0;
    for (size_t i = 0; i < s->size; i++) size += count_bits(s->blocks[i].bits);
    return size;
}

/* Return the place of the first block whose base is at least `base`. */
static inline size_t place_of_block(const Object *s, uint64_t base) {
    size_t low = 0, high = s->size;
    while (low < high) {
        size_t middle = (low + high) / 2;
        if (s->blocks[middle].base < base) low = middle + 1;
        else high = middle;
    }
    return low;
}

static IN_LINE int set_has(Machine *m, const Object *s, Value element) {
    const Member *known = member_for(m, element);
    if (s->type != TY_WORLD_SET && known->word == element && known->universe == s->cls)
        return s->size && !s->blocks->base && s->blocks->bits >> known->number & 1;
    const Dict *d = s->type == TY_WORLD_SET ? (const Dict *)s : m->universes[s->cls];
    uint64_t hash = hash_of(m, element);
    const Entry *entry = d ? find_hashed(m, d, element, hash) : NULL;
    if (!entry || s->type == TY_WORLD_SET) return entry != NULL;
    int64_t number = entry - d->o.entries;
    size_t place = s->size == 1 ? 0 : place_of_block(s, (uint64_t)number / 64);
    return place < s->size && s->blocks[place].base == (uint64_t)number / 64 &&
           s->blocks[place].bits >> number % 64 & 1;
}

#define FOR_EACH_ENTRY(entry, m, s) \
    for (size_t place_ = 0; place_ < (s)->size; place_++) \
        for (uint64_t bits_ = (s)->blocks[place_].bits; \
             bits_ && \
             ((entry) = (m)->universes[(s)->cls] \
                            ->o.entries[64 * (s)->blocks[place_].base + lowest_bit(bits_)], \
             1); \
             bits_ &= bits_ - 1)

static Object *elements_of(Machine *m, const Object *s) {
    Object *o = new_sequence(m, TY_LIST, size_of_set(s));
    Entry entry;
    size_t i = 0;
    if (s->type == TY_WORLD_SET) {
        for (; i < s->size; i++) o->items[i] = s->entries[i].key;
        return o;
    }
    FOR_EACH_ENTRY(entry, m, s) o->items[i++] = entry.key;
    if (o->size > 1) o->type = TY_BAG, o->cls = TY_LIST;
    return o;
}

static inline void set_bit(Machine *m, Object *s, size_t number) {
    size_t place = place_of_block(s, number / 64);
    if (place == s->size || s->blocks[place].base != number / 64) {
        if (s->size == s->capacity) {
            s->capacity = 2 * s->capacity + 2;
            Block *blocks = (Block *)allocate(m, s->capacity * sizeof(Block));
            s->blocks = (Block *)memcpy(blocks, s->blocks, s->size * sizeof(Block));
        }
        for (size_t i = s->size++; i > place; i--) s->blocks[i] = s->blocks[i - 1];
        s->blocks[place] = (Block){number / 64, 0};
    }
    s->blocks[place].bits |= (uint64_t)1 << number % 64;
}

static OUT_OF_LINE void add_of_another_type(Machine *m, Object *s, Value element) {
    if (set_has(m, s, element)) {
        if (m->has_walked_set) numbered_slowly(m, s->cls, element); /* which came first may show */
        return;
    }
    if (s->cls != MIXED) {
        const Object *old = elements_of(m, s);
        s->cls = MIXED, s->size = 0;
        for (size_t i = 0; i < old->size; i++) set_bit(m, s, numbered(m, MIXED, old->items[i]));
    }
    set_bit(m, s, numbered(m, MIXED, element));
}

static OUT_OF_LINE void add_slowly(Machine *m, Object *s, Value element) {
    unsigned universe = universe_for(m, element);
    size_t number = numbered(m, universe, element);
    if (!is_object(element) && number < 64)
        *member_for(m, element) = (Member){element, (uint16_t)universe, (uint8_t)number};
    if (!s->size) s->cls = (uint16_t)universe;
    if (LIKELY(s->cls == universe)) set_bit(m, s, number);
    else add_of_another_type(m, s, element);
}

static IN_LINE void add_to_set(Machine *m, Object *s, Value element) {
    const Member *known = member_for(m, element);
    if (known->word == element && !s->size && s->capacity) {
        s->cls = known->universe, s->blocks[s->size++] = (Block){0, (uint64_t)1 << known->number};
    } else if (known->word == element && s->size && s->cls == known->universe && !s->blocks->base) {
        s->blocks->bits |= (uint64_t)1 << known->number;
    } else {
        add_slowly(m, s, element);
    }
}

static int remove_from_set(Machine *m, Object *s, Value element) {
    if (!set_has(m, s, element)) return 0;
    size_t number = (size_t)number_in(m, s->cls, element), place = place_of_block(s, number / 64);
    if (!(s->blocks[place].bits ^= (uint64_t)1 << number % 64))
        memmove(s->blocks + place, s->blocks + place + 1, (--s->size - place) * sizeof(Block));
    return 1;
}

static Object *set_of_items(Machine *m, Type type, const Value *items, size_t size) {
    Object *s = new_set(m, type, MIXED, 2);
    for (size_t i = 0; i < size; i++) add_to_set(m, s, items[i]);
    return s;
}

static inline Object *copy_of_set(Machine *m, Type type, const Object *s) {
    Object *copy = new_set(m, type, s->cls, s->size + 1);
    for (size_t i = 0; i < s->size; i++) copy->blocks[i] = s->blocks[i];
    copy->size = s->size;
    return copy;
}

static OUT_OF_LINE Object *combine_elements(Machine *m, Method op, const Object *a,
                                            const Object *b) {
    Object *result = copy_of_set(m, (Type)a->type, a);
    const Object *others = elements_of(m, b);
    if (op == M_and) result->size = 0;
    for (size_t i = 0; i < others->size; i++) {
        Value element = others->items[i];
        if (op == M_and) { /* which of two equal elements it keeps is an accident of CPython */
            if (!set_has(m, a, element)) continue;
            const Entry *own = m->universes[a->cls]->o.entries + number_in(m, a->cls, element);
            require(m, are_identical(m, own->key, element));
            add_to_set(m, result, element);
        } else if (op == M_or || !(remove_from_set(m, result, element) || op == M_sub)) {
            add_to_set(m, result, element);
        }
    }
    return result;
}

static inline uint64_t combine_bits(Method op, uint64_t x, uint64_t y) {
    return op == M_or ? x | y : op == M_and ? x & y : op == M_sub ? x & ~y : x ^ y;
}

static OUT_OF_LINE Object *combine_blocks(Machine *m, Method op, const Object *a, const Object *b) {
    if (a->cls != b->cls && a->size && b->size) return combine_elements(m, op, a, b);
    Object *result = new_set(m, (Type)a->type, a->size ? a->cls : b->cls, a->size + b->size);
    for (size_t i = 0, j = 0; i < a->size || j < b->size;) {
        uint64_t p = i < a->size ? a->blocks[i].base : UINT64_MAX;
        uint64_t q = j < b->size ? b->blocks[j].base : UINT64_MAX;
        uint64_t x = p <= q ? a->blocks[i++].bits : 0, y = q <= p ? b->blocks[j++].bits : 0;
        uint64_t bits = combine_bits(op, x, y);
        result->blocks[result->size] = (Block){p < q ? p : q, bits};
        result->size += bits != 0;
    }
    return result;
}

/* `op` is M_or, M_and, M_sub or M_xor. The result has the type of `a`. */
static IN_LINE Object *combine_sets(Machine *m, Method op, const Object *a, const Object *b) {
    if (a->size != 1 || b->size != 1 || a->cls != b->cls || a->blocks->base != b->blocks->base)
        return combine_blocks(m, op, a, b);
    Object *result = new_set(m, (Type)a->type, a->cls, 1);
    *result->blocks = (Block){a->blocks->base, combine_bits(op, a->blocks->bits, b->blocks->bits)};
    result->size = result->blocks->bits != 0;
    return result;
}
