/* Sets, as bits or as hash tables.
 *
 * The first few thousand values of a type to be put in sets get numbers in that type's universe,
 * which is a dict from each to its hash. A set of such values is a sorted array of blocks of 64
 * bits, none of which is 0. So sets over few values take one word, and none takes more than 64.
 *
 * A set becomes a table, which is a dict without values, when it gets any other element: one with
 * no number, of a second type, or that only equals a numbered one, as (1, True) does (1, 1).
 * The world's sets are tables too. They alone have Python's order.
 */
#pragma once
#include "portable.h"
#include "values/dicts.h"
#include "values/elements.h"
#include "values/frozen.h"
#include "values/value.h"

enum { NO_UNIVERSE = 0, MOST_NUMBERED = 1 << 12 };

static inline int is_table(const Object *s) { return s->type == TY_TABLE_SET; }
static inline Type kind_of_set(const Object *s) { return (Type)(is_table(s) ? s->cls : s->type); }

static inline unsigned universe_for(Machine *m, Value element) {
    if (is_packed(element)) return 32 + ((element & CLASS_BITS) >> 5);
    Type type = type_of(element);
    if (type == TY_TUPLE || type == TY_RECORD) return 32 + class_of(m, element);
    return 1 + (type == TY_BIG ? TY_INT : type == TY_TABLE_SET ? TY_FROZENSET : type);
}

/* A cache of the words that are among the first 64 of their own universes. */
static IN_LINE Member *member_for(Machine *m, Value word) {
    return m->members + line_for(word, MEMBER_BITS);
}

/* A frozenset's hash is the sum of these. */
static inline uint64_t share_of_hash(uint64_t hash) { return spread(hash) >> 1; }

/* Return the element's number, giving it one if there is room. Otherwise return -1. */
static inline int64_t numbered(Machine *m, unsigned universe, Value element) {
    if (is_object(element) && object_of(element)->size >= LONG_STR) return -1;
    if (!m->universes[universe]) m->universes[universe] = new_dict(m, &m->permanent, 64);
    Dict *d = m->universes[universe];
    uint64_t hash = hash_of(m, element);
    const Entry *entry = find_hashed(m, d, element, hash);
    if (!entry && d->o.size < MOST_NUMBERED && may_remember(m))
        entry = add_entry(m, d, remembered(m, element), hash, share_of_hash(hash));
    if (!entry || (entry->key != element && !are_identical(m, entry->key, element))) return -1;
    return entry - d->o.entries;
}

static IN_LINE Object *new_set(Machine *m, Type type, unsigned universe, size_t capacity) {
    Set *s = (Set *)allocate(m, sizeof(Set) + capacity * sizeof(Block));
    s->o = (Object){.type = (uint8_t)type, .cls = (uint16_t)universe, .blocks = (Block *)(s + 1)};
    s->o.capacity = (uint32_t)capacity, s->hash = 0;
    return &s->o;
}

static inline Object *as_table(Dict *d, Type kind) {
    d->o.type = TY_TABLE_SET, d->o.cls = (uint16_t)kind, d->o.flags = UNORDERED, d->extra = UNSET;
    return &d->o;
}

static inline size_t size_of_set(const Object *s) {
    if (is_table(s)) return s->size;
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

/* Return the entry, in the set's table or its universe, of its element that equals this one. */
static IN_LINE Entry *find_element(Machine *m, const Object *s, Value element) {
    const Dict *d = is_table(s) ? (const Dict *)s : m->universes[s->cls];
    uint64_t hash = hash_of(m, element);
    Entry *entry = d ? find_hashed(m, d, element, hash) : NULL;
    if (!entry || is_table(s)) return entry;
    size_t number = (size_t)(entry - d->o.entries);
    size_t place = s->size == 1 ? 0 : place_of_block(s, number / 64);
    int is_there = place < s->size && s->blocks[place].base == number / 64 &&
                   s->blocks[place].bits >> number % 64 & 1;
    return is_there ? entry : NULL;
}

static IN_LINE int set_has(Machine *m, const Object *s, Value element) {
    const Member *known = member_for(m, element);
    if (!is_table(s) && known->word == element && known->universe == s->cls)
        return s->size && !s->blocks->base && s->blocks->bits >> known->number & 1;
    return find_element(m, s, element) != NULL;
}

/* Return the entry of the first element from `*place` on, and step past it; at the end, NULL. */
static IN_LINE const Entry *next_element(Machine *m, const Object *s, size_t *place) {
    if (is_table(s)) return spend_fuel(m, 1), next_entry(m, (const Dict *)s, place);
    for (; *place / 64 < s->size; *place = (*place | 63) + 1) {
        const Block *block = s->blocks + *place / 64;
        if (!(block->bits >> *place % 64)) continue;
        *place += (size_t)lowest_bit(block->bits >> *place % 64);
        return m->universes[s->cls]->o.entries + 64 * block->base + (*place)++ % 64;
    }
    return NULL;
}

#define FOR_EACH_ELEMENT(entry, m, s) \
    for (size_t place_ = 0; ((entry) = next_element(m, s, &place_));)

/* The same for a set of bits, and quicker. */
#define FOR_EACH_BIT(entry, m, s) \
    for (const Block *block_ = (s)->blocks; block_ < (s)->blocks + (s)->size; block_++) \
        for (uint64_t bits_ = block_->bits; \
             bits_ && ((entry) = (m)->universes[(s)->cls]->o.entries + 64 * block_->base + \
                                 lowest_bit(bits_), 1); \
             bits_ &= bits_ - 1)

static inline int has_order(const Object *s) { return is_table(s) && !(s->flags & UNORDERED); }

static Object *elements_of(Machine *m, const Object *s) {
    Object *o = new_sequence(m, TY_LIST, size_of_set(s));
    const Entry *entry;
    Value *item = o->items;
    if (is_table(s)) FOR_EACH_ENTRY(entry, m, (const Dict *)s) *item++ = entry->key;
    else FOR_EACH_BIT(entry, m, s) *item++ = entry->key;
    if (o->size > 1 && !has_order(s)) o->type = TY_BAG, o->cls = TY_LIST;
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

static void replace_set(Object *s, const Object *contents) {
    uint32_t changes = s->code;
    *(Set *)s = *(const Set *)contents;
    s->code = changes;
}

static OUT_OF_LINE void add_to_table(Machine *m, Object *s, Value element) {
    const Entry *entry = find_element(m, s, element);
    if (entry && m->has_walked_set && !are_identical(m, entry->key, element))
        fail(m, E_SET_ORDER); /* the one that came first stays */
    if (entry) return;
    if (!is_table(s)) {
        Dict *table = new_dict(m, &m->arena, size_of_set(s) + 4);
        FOR_EACH_BIT(entry, m, s) add_entry(m, table, entry->key, hash_of(m, entry->key), NONE);
        replace_set(s, as_table(table, (Type)s->type));
    }
    spend_fuel(m, 1), add_entry(m, (Dict *)s, element, hash_of(m, element), NONE);
}

static OUT_OF_LINE void add_slowly(Machine *m, Object *s, Value element) {
    unsigned universe = universe_for(m, element);
    int suits = !is_table(s) && (!s->size || s->cls == universe);
    int64_t number = suits ? numbered(m, universe, element) : -1;
    if (is_object(element)) frozen(m, element); /* no copy or hash would follow a change */
    else if ((uint64_t)number < 64)
        *member_for(m, element) = (Member){element, (uint16_t)universe, (uint8_t)number};
    if (number < 0) add_to_table(m, s, element);
    else s->cls = (uint16_t)universe, set_bit(m, s, (size_t)number);
}

static IN_LINE void add_to_set(Machine *m, Object *s, Value element) {
    const Member *known = member_for(m, element);
    int is_known = known->word == element && !is_table(s);
    if (is_known && !s->size && s->capacity) {
        s->cls = known->universe, s->blocks[s->size++] = (Block){0, (uint64_t)1 << known->number};
    } else if (is_known && s->size && s->cls == known->universe && !s->blocks->base) {
        s->blocks->bits |= (uint64_t)1 << known->number;
    } else {
        add_slowly(m, s, element);
    }
}

static int remove_from_set(Machine *m, Object *s, Value element) {
    Entry *entry = find_element(m, s, element);
    if (!entry) return 0;
    if (is_table(s)) return remove_entry(m, (Dict *)s, entry), 1;
    size_t number = (size_t)(entry - m->universes[s->cls]->o.entries);
    size_t place = place_of_block(s, number / 64);
    if (!(s->blocks[place].bits ^= (uint64_t)1 << number % 64))
        memmove(s->blocks + place, s->blocks + place + 1, (--s->size - place) * sizeof(Block));
    return 1;
}

static Object *set_of_items(Machine *m, Type type, const Value *items, size_t size) {
    Object *s = new_set(m, type, NO_UNIVERSE, 2);
    spend_fuel(m, size);
    for (size_t i = 0; i < size; i++) add_to_set(m, s, items[i]);
    return s;
}

static inline Object *copy_of_set(Machine *m, Type type, const Object *s) {
    if (is_table(s)) return as_table(copy_of_dict(m, (const Dict *)s), type);
    Object *copy = new_set(m, type, s->cls, s->size + 1);
    for (size_t i = 0; i < s->size; i++) copy->blocks[i] = s->blocks[i];
    copy->size = s->size;
    return copy;
}

/* Set algebra. `op` is M_or, M_and, M_sub or M_xor. */

/* Change a set by each element of another. `op` is not M_and. */
static Object *update_set(Machine *m, Method op, Object *s, const Object *other) {
    const Entry *entry;
    FOR_EACH_ELEMENT(entry, m, other)
        if (op == M_or || (!remove_from_set(m, s, entry->key) && op == M_xor))
            add_to_set(m, s, entry->key);
    return s;
}

/* As in CPython, an intersection looks only at the elements of the smaller set. */
static OUT_OF_LINE Object *combine_elements(Machine *m, Method op, const Object *a,
                                            const Object *b) {
    int is_smaller = size_of_set(a) <= size_of_set(b);
    if (op != M_and && !(op == M_sub && is_smaller))
        return update_set(m, op, copy_of_set(m, kind_of_set(a), a), b);
    Object *result = new_set(m, kind_of_set(a), NO_UNIVERSE, 2);
    const Entry *entry;
    FOR_EACH_ELEMENT(entry, m, is_smaller ? a : b) {
        const Entry *twin = find_element(m, is_smaller ? b : a, entry->key);
        if (twin && op == M_and) /* which of the two it keeps is an accident of CPython */
            require(m, are_identical(m, twin->key, entry->key));
        if (op == M_and ? twin != NULL : twin == NULL) add_to_set(m, result, entry->key);
    }
    return result;
}

static inline int share_universe(const Object *a, const Object *b) {
    return !is_table(a) && !is_table(b) && (a->cls == b->cls || !a->size || !b->size);
}

static inline uint64_t combine_bits(Method op, uint64_t x, uint64_t y) {
    return op == M_or ? x | y : op == M_and ? x & y : op == M_sub ? x & ~y : x ^ y;
}

static OUT_OF_LINE Object *combine_blocks(Machine *m, Method op, const Object *a, const Object *b) {
    if (!share_universe(a, b)) return combine_elements(m, op, a, b);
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

static IN_LINE Object *combine_bit_sets(Machine *m, Method op, const Object *a, const Object *b) {
    if (a->size != 1 || b->size != 1 || a->cls != b->cls || a->blocks->base != b->blocks->base)
        return combine_blocks(m, op, a, b);
    Object *result = new_set(m, (Type)a->type, a->cls, 1);
    *result->blocks = (Block){a->blocks->base, combine_bits(op, a->blocks->bits, b->blocks->bits)};
    result->size = result->blocks->bits != 0;
    return result;
}

/* The result is of the kind of `a`. */
static IN_LINE Object *combine_sets(Machine *m, Method op, const Object *a, const Object *b) {
    return is_table(a) || is_table(b) ? combine_elements(m, op, a, b)
                                      : combine_bit_sets(m, op, a, b);
}
