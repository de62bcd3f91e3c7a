/* States as a few bytes each.
 *
 * No encoding is the beginning of another. The first few thousand nested values are kept once, as
 * shared values, and written as their numbers. Any other object of the world is written as its
 * address.
 */
#pragma once
#include "operations/comparisons.h"
#include "operations/set_methods.h"
#include "portable.h"
#include "values/dicts.h"
#include "values/elements.h"
#include "values/frozen.h"
#include "values/identity.h"
#include "values/sets.h"
#include "values/value.h"

enum {
    FIRST_CHARACTER = 120, /* lower codes are the ints themselves; then come 94 characters */
    C_WORD = 214, C_INT, C_SHORT_STR, C_STR, C_PAIR, C_SHARED, C_SMALL_SET, C_OBJECT, C_TUPLE,
    MOST_TWINS = 8, /* shared values with one hash */
    LONGEST_CODED_TUPLE = 32, MOST_WRITTEN = 1 << 18, LARGEST_COPIED_SET = 64,
    SHORTEST_CHAIN = 24, MOST_WRITTEN_OF_CHAIN = 1 << 10,
    DEEPEST_WRITTEN = 90, DEEPEST_SHARED = 8, /* together, no deeper than Python can be given */
};

static OUT_OF_LINE void grow_bytes(Machine *m, Bytes *bytes, size_t more) {
    size_t spare = 4096 + bytes->capacity / (bytes->capacity < 1 << 24 ? 1 : 4);
    size_t capacity = bytes->size + more + spare;
    if (capacity > 1 << 20) consult_host(m, capacity - bytes->capacity);
    uint8_t *data = (uint8_t *)realloc(bytes->data, capacity + 16); /* see copy_bytes */
    if (!data) fail(m, E_MEMORY);
    bytes->data = data, bytes->capacity = capacity;
}

static IN_LINE uint8_t *room_in(Machine *m, Bytes *bytes, size_t more) {
    if (!LIKELY(bytes->size + more <= bytes->capacity)) grow_bytes(m, bytes, more);
    return bytes->data + bytes->size;
}

/* Writing. */

static inline uint8_t *write_word(uint8_t *out, Value v) {
    if (LIKELY(is_int(v) && v < 2 * FIRST_CHARACTER)) return *out = (uint8_t)(v >> 1), out + 1;
    if ((v & ~(Value)0xFF00) == from_char(0) && (v >> 8) - 32 < 94)
        return *out = (uint8_t)(FIRST_CHARACTER + (v >> 8) - 32), out + 1;
    if (is_int(v) && int_of(v) == (int16_t)int_of(v)) {
        int16_t n = (int16_t)int_of(v);
        return *out = C_INT, memcpy(out + 1, &n, 2), out + 3;
    }
    if ((v & 0xFFF) == PAIR_TAG) {
        uint64_t first = (uint64_t)int_of(first_of(v)) + 16,
                 second = (uint64_t)int_of(second_of(v)) + 16;
        out[0] = C_PAIR, out[1] = (uint8_t)first, out[2] = (uint8_t)second;
        if ((first | second) < 256) return out + 3;
    }
    *out = is_short(v) ? C_SHORT_STR : C_WORD;
    memcpy(out + 1, &v, 8);
    return out + 1 + (is_short(v) ? 1 + short_size(v) : 8);
}

static int is_deeper(Value v, int levels) {
    if (!is_object(v) || is_original(v) || object_of(v)->type > TY_RECORD) return 0;
    for (size_t i = 0; levels && i < object_of(v)->size; i++)
        if (is_deeper(object_of(v)->items[i], levels - 1)) return 1;
    return !levels;
}

static inline int has_same_words(const Object *x, const Object *y) {
    return x->type == TY_TUPLE && y->type == TY_TUPLE && x->cls == y->cls && x->size == y->size &&
           x->size && have_same_bytes(x->chars, y->chars, x->size * sizeof(Value));
}

/* Return the number of the shared value that is identical to `v`, or 0 if there is no room. */
static inline unsigned shared_number(Machine *m, Value v, uint64_t hash) {
    Shared *s = m->shared;
    size_t at = spread(hash) >> 32;
    for (unsigned number, twins = 0; (number = s->slots[at %= 2 * MOST_SHARED]); at++) {
        if (s->hashes[number] != hash) continue;
        if (has_same_words(object_of(s->values[number]), object_of(v))) return number;
        if (are_alike(m, s->values[number], v, 1)) return number;
        if (++twins == MOST_TWINS) return 0;
    }
    if (s->count + 1 == MOST_SHARED || !may_remember(m)) return 0;
    if (is_deeper(v, DEEPEST_SHARED) || (m->sees_identity && may_hold_individual(m, v, 0)))
        return 0;
    Value copy = remembered(m, v);
    if (!are_identical(m, copy, v)) return 0;
    s->values[++s->count] = copy, s->hashes[s->count] = hash;
    return object_of(copy)->code = s->slots[at] = (uint16_t)s->count;
}

static inline int can_be_shared(Machine *m, const Object *o) {
    return o->type == TY_TUPLE || (o->type == TY_STR && o->size < LONG_STR) ||
           (o->type == TY_RECORD && m->classes[o->cls].equality == BY_FIELDS);
}

/* A set of one block takes its universe, and only as many bytes as it needs. */
static inline int is_small_set(const Object *o) {
    return o->type == TY_FROZENSET && o->size == 1 && !o->blocks->base;
}

static inline uint8_t *write_small_set(uint8_t *out, const Object *s) {
    size_t size = (size_t)highest_bit(s->blocks->bits) / 8 + 1;
    out[0] = C_SMALL_SET, out[1] = (uint8_t)s->cls, out[2] = (uint8_t)size;
    memcpy(out + 3, &s->blocks->bits, 8);
    return out + 3 + size;
}

static uint64_t write_value(Machine *m, Value v, int is_hashed);

enum { MOST_BYTES_IN_LINE = 11 };

/* Write the items of a tuple or the like, and return their hash if that is wanted. */
static IN_LINE uint64_t write_items(Machine *m, const Object *o, int is_hashed) {
    const Value *items = o->items;
    size_t size = o->size;
    uint8_t *out = room_in(m, &m->written, MOST_BYTES_IN_LINE * size);
    uint64_t hash = size, all_odd = 1;
    for (size_t i = 0; i < size; i++) {
        Value item = items[i];
        uint64_t own = item;
        if (!((item - 1) & ~(Value)0x7E)) { /* the commonest: an int below 64 */
            *out++ = (uint8_t)(item >> 1);
        } else if (!is_object(item)) {
            out = write_word(out, item);
            if (is_hashed) own = hash_of(m, item);
        } else if (is_small_set(object_of(item))) {
            out = write_small_set(out, object_of(item));
            if (is_hashed) own = hash_of_set(m, item);
        } else {
            int is_shared = is_hashed && can_be_shared(m, object_of(item));
            unsigned number = is_shared ? object_of(item)->code : 0;
            if (is_hashed) own = number ? m->shared->hashes[number] : hash_slowly(m, item);
            if (is_shared && !number) number = shared_number(m, item, own);
            if (number) {
                *out++ = C_SHARED, *out++ = (uint8_t)number, *out++ = (uint8_t)(number >> 8);
            } else {
                m->written.size = (size_t)(out - m->written.data);
                write_value(m, item, 0);
                out = room_in(m, &m->written, MOST_BYTES_IN_LINE * (size - i));
            }
        }
        hash = fold(hash, own), all_odd &= own;
    }
    m->written.size = (size_t)(out - m->written.data);
    return is_hashed && all_odd && size <= 4 ? hash_of_items(m, o, ~(uint64_t)0) : hash;
}

static void write_bytes(Machine *m, const void *data, size_t size) {
    copy_bytes(room_in(m, &m->written, size), data, size);
    m->written.size += size;
}

static IN_LINE void write_head(Machine *m, const Object *o) {
    uint8_t *out = room_in(m, &m->written, 5);
    if (o->type == TY_TUPLE && !o->cls && o->size <= LONGEST_CODED_TUPLE) {
        *out = (uint8_t)(C_TUPLE + o->size), m->written.size++;
        return;
    }
    uint16_t size = (uint16_t)o->size;
    out[0] = C_OBJECT, out[1] = o->type;
    out[2] = (uint8_t)(is_in_bits(from_object(o)) && !size ? 0 : o->cls);
    memcpy(out + 3, &size, 2), m->written.size += 5;
}

/* A small frozenset of the world is quicker to work with as bits. */
static inline int is_written_as_address(Machine *m, Value v) {
    return is_original(v) && (!has_type(v, TY_TABLE_SET) || is_individual(m, v) ||
                              object_of(v)->size > LARGEST_COPIED_SET);
}

/* A mutable object is about to be copied into a state. Make sure that no rule could tell. */
static void note_individual(Machine *m, Value v) {
    Object *o = object_of(v);
    o->flags |= FROZEN;
    if (o->type == TY_RECORD && m->classes[o->cls].equality == BY_IDENTITY) {
        Value state = m->writing.state; /* a new one equals no key, and may hold all its parents */
        require(m, state && (state == v || class_of(m, state) != o->cls));
    } else if (!m->sees_identity) {
        return;
    }
    uint32_t *stamp = o->type == TY_RECORD ? &o->capacity : &o->code; /* whichever is spare */
    if (*stamp == m->writing.stamp || o->flags & PERMANENT) fail(m, E_IDENTITY);
    *stamp = m->writing.stamp;
}

/* Python shares what is written out here: a part that is held many times, or a chain of parents. */
static inline void require_modest_size(Machine *m) {
    size_t most = m->depth < SHORTEST_CHAIN ? MOST_WRITTEN : MOST_WRITTEN_OF_CHAIN;
    require(m, m->written.size - m->writing.start < most && m->depth <= DEEPEST_WRITTEN);
}

static uint64_t write_value(Machine *m, Value v, int is_hashed) {
    Bytes *bytes = &m->written;
    uint8_t *out = room_in(m, bytes, 16);
    if (is_object(v) && is_small_set(object_of(v))) {
        bytes->size = (size_t)(write_small_set(out, object_of(v)) - bytes->data);
        return is_hashed ? hash_of_set(m, v) : 0;
    }
    if (has_type(v, TY_STR) && object_of(v)->size < 256) {
        out[0] = C_STR, out[1] = (uint8_t)object_of(v)->size, bytes->size += 2;
        write_bytes(m, object_of(v)->chars, object_of(v)->size);
        return is_hashed ? hash_of_text(text_of(&v)) : 0;
    }
    Type type = settled_type(m, v);
    if (!is_object(v) || is_written_as_address(m, v)) {
        bytes->size = (size_t)(write_word(out, v) - bytes->data);
        return is_hashed ? hash_of(m, v) : 0;
    }
    if (type == TY_TABLE_SET && as_set(m, v) != object_of(v))
        return write_value(m, from_object(as_set(m, v)), is_hashed);
    const Object *o = object_of(v);
    require(m, type != TY_VIEW && type != TY_LABEL && o->size <= 0xFFFF);
    if (is_individual(m, v)) note_individual(m, v);
    if (type == TY_DICT && o->flags & UNORDERED) fail(m, E_SET_ORDER);
    write_head(m, o);
    descend(m);
    uint64_t hash = 0;
    int is_by_items = type == TY_TUPLE || type == TY_BYTES ||
                      (type == TY_RECORD && m->classes[o->cls].equality == BY_FIELDS &&
                       m->classes[o->cls].is_hashable && !~m->classes[o->cls].compared);
    if (type <= TY_RECORD) hash = write_items(m, o, is_hashed && is_by_items);
    else if (type == TY_STR) write_bytes(m, o->chars, o->size);
    else if (type == TY_BIG) write_bytes(m, o->limbs, o->size * sizeof(uint64_t));
    else if (type == TY_FLOAT) write_bytes(m, &o->real, 8);
    else if (type == TY_COMPLEX) write_bytes(m, &o->real, 16);
    for (size_t i = 0; is_in_bits(v) && i < o->size; i++) {
        out = write_word(room_in(m, bytes, 17), from_int((int64_t)o->blocks[i].base));
        memcpy(out, &o->blocks[i].bits, 8), bytes->size = (size_t)(out + 8 - bytes->data);
    }
    const Entry *entry;
    if (type == TY_TABLE_SET) FOR_EACH_ENTRY(entry, m, dict_of(v)) write_value(m, entry->key, 0);
    if (type == TY_DICT)
        FOR_EACH_ENTRY(entry, m, dict_of(v))
            write_value(m, entry->key, 0), write_value(m, entry->value, 0);
    require(m, type != TY_DICT || o->cls != DEFAULT_DICT);
    require_modest_size(m);
    m->depth--;
    return is_hashed && !is_by_items ? hash_of(m, v) : hash;
}

static IN_LINE void begin_writing(Machine *m, Value state) {
    m->writing.state = state, m->writing.start = m->written.size;
    m->writing.stamp = (m->writing.stamp + 1) | 1u << 31; /* which no size is */
}

/* Write a state that goes with a key, and so is never hashed or compared. */
static inline void write_beside_key(Machine *m, Value state) {
    begin_writing(m, state);
    write_value(m, state, 0);
}

/* Write a key, or a state that is its own, and return its hash. Most are tuples. */
static IN_LINE uint64_t write_hashed(Machine *m, Value v) {
    begin_writing(m, 0);
    if (!has_type(v, TY_TUPLE) || object_of(v)->size > 0xFF) return write_value(m, v, 1);
    return write_head(m, object_of(v)), write_items(m, object_of(v), 1);
}

/* Reading. What is read is frozen, since a rule must not change its state. */

static Value read_tuple(Machine *m, const uint8_t **cursor);
static Value read_slowly(Machine *m, const uint8_t **cursor);

static IN_LINE Value read_small_set(Machine *m, const uint8_t *in) {
    Object *s = new_set(m, TY_FROZENSET, in[1], 1);
    uint64_t bits;
    memcpy(&bits, in + 3, 8);
    *s->blocks = (Block){0, bits & ~(uint64_t)0 >> (64 - 8 * in[2])};
    return s->size = 1, s->flags = FROZEN, from_object(s);
}

static IN_LINE Value read_value(Machine *m, const uint8_t **cursor) {
    const uint8_t *in = *cursor;
    if (*in < FIRST_CHARACTER) return ++*cursor, from_int(*in);
    if (*in < C_WORD) return ++*cursor, from_char((uint8_t)(*in - FIRST_CHARACTER + 32));
    if (*in == C_SHARED) return *cursor += 3, m->shared->values[in[1] | in[2] << 8];
    if (*in == C_PAIR)
        return *cursor += 3, pack_pair(from_int(in[1] - 16), from_int(in[2] - 16), 0);
    if (*in == C_SMALL_SET) return *cursor += 3 + in[2], read_small_set(m, in);
    const uint8_t *own = in; /* so that the caller's cursor can stay in a register */
    Value v = *in >= C_TUPLE ? read_tuple(m, &own) : read_slowly(m, &own);
    return *cursor = own, v;
}

static IN_LINE Value read_items(Machine *m, Object *o, const uint8_t *in, const uint8_t **cursor) {
    for (Value *item = o->items, *end = item + o->size; item < end; item++)
        *item = read_value(m, &in);
    return o->flags = FROZEN, *cursor = in, from_object(o);
}

static Value read_tuple(Machine *m, const uint8_t **cursor) {
    return read_items(m, new_sequence(m, TY_TUPLE, **cursor - C_TUPLE), *cursor + 1, cursor);
}

static Value read_slowly(Machine *m, const uint8_t **cursor) {
    const uint8_t *in = *cursor;
    uint8_t code = *in++;
    Value word = 0;
    if (code == C_INT) return *cursor += 3, from_int((int16_t)(in[0] | in[1] << 8));
    if (code == C_WORD) return *cursor += 9, memcpy(&word, in, 8), word;
    if (code == C_SHORT_STR) {
        for (size_t i = 1 + short_size(*in); i--;) word = word << 8 | in[i];
        return *cursor += 2 + short_size(word), word;
    }
    if (code == C_STR) return *cursor += 2 + in[0], make_str(m, in + 1, in[0]);
    Type type = (Type)in[0];
    unsigned cls = in[1];
    size_t size = (size_t)(in[2] | in[3] << 8);
    Object *o;
    in += 4;
    if (type <= TY_RECORD) {
        read_items(m, o = new_sequence(m, type, size), in, &in);
    } else if (type == TY_DICT) {
        o = &new_dict(m, &m->arena, size)->o;
        for (size_t i = 0; i < size; i++)
            word = read_value(m, &in), store_entry(m, (Dict *)o, word, read_value(m, &in));
    } else if (type == TY_TABLE_SET) {
        o = as_table(new_dict(m, &m->arena, size), (Type)cls);
        for (size_t i = 0; i < size; i++)
            word = read_value(m, &in), add_entry(m, (Dict *)o, word, hash_of(m, word), NONE);
    } else if (is_set(type)) {
        for (o = new_set(m, type, cls, size); o->size < size; in += 8) {
            o->blocks[o->size].base = (uint64_t)int_of(read_value(m, &in));
            memcpy(&o->blocks[o->size++].bits, in, 8);
        }
    } else {
        size_t bytes = type == TY_STR     ? size
                       : type == TY_BIG   ? 8 * size
                       : type == TY_FLOAT ? 8
                                          : 16;
        o = new_object(m, type, size, bytes);
        memcpy(type == TY_STR || type == TY_BIG ? (void *)o->chars : (void *)&o->real, in, bytes),
            in += bytes;
    }
    o->cls = (uint16_t)cls, o->flags |= FROZEN, *cursor = in;
    return from_object(o);
}
