/* Tables from states to costs, in the format that compiler/state_table.py describes. */
#pragma once
#include "operations/calls.h"
#include "operations/sequences.h"
#include "states/encoding.h"
#include "states/registry.h"
#include "values/sets.h"
#include "values/value.h"

enum {
    LEAST_SMALL = -16, K_INT = 240, K_BIG, K_FLOAT, K_COMPLEX, K_NONE, K_STR, K_TUPLE, K_BYTES,
    K_SET, K_RECORD, K_ENUM, K_END = 255,
};

static IN_LINE void put_byte(Machine *m, unsigned byte) {
    *room_in(m, &m->form, 1) = (uint8_t)byte, m->form.size++;
}

static inline void put_bytes(Machine *m, const void *data, size_t size) {
    memcpy(room_in(m, &m->form, size), data, size), m->form.size += size;
}

static IN_LINE void put_int(Machine *m, int64_t number) {
    if (LIKELY((uint64_t)(number - LEAST_SMALL) < K_INT))
        put_byte(m, (uint8_t)(number - LEAST_SMALL));
    else put_byte(m, K_INT), put_bytes(m, &number, 8);
}

static void put_real(Machine *m, double real) {
    require(m, fabs(real) < 0x1p62 || isinf(real));
    if (!isinf(real) && real == (double)(int64_t)real) put_int(m, (int64_t)real);
    else put_byte(m, K_FLOAT), put_bytes(m, &real, 8);
}

static void put_text(Machine *m, Value v) {
    Text text = text_of(&v);
    uint8_t *out = room_in(m, &m->form, 4 * text.size + 2);
    *out++ = K_STR;
    for (size_t i = 0; i < text.size; i++) { /* as UTF-8 */
        uint32_t point = m->alphabet[text.at[i]];
        int more = (point >= 0x80) + (point >= 0x800) + (point >= 0x10000);
        *out++ = (uint8_t)(more ? 0xFF80 >> more | point >> 6 * more : point);
        while (more--) *out++ = 0x80 | (point >> 6 * more & 0x3F);
    }
    *out++ = K_END;
    m->form.size = (size_t)(out - m->form.data);
}

static void put_value(Machine *m, Value v);

static inline void put_items(Machine *m, const Object *o, uint64_t counted) {
    for (size_t i = 0; i < o->size; i++) {
        if (i < 64 && !(counted >> i & 1)) continue;
        if (is_int(o->items[i])) put_int(m, int_of(o->items[i]));
        else put_value(m, o->items[i]);
    }
    put_byte(m, K_END);
}

static int compare_forms(const void *a, const void *b) {
    const Text *one = (const Text *)a, *other = (const Text *)b;
    return memcmp(one->at, other->at, one->size < other->size ? one->size : other->size);
}

/* The elements of a set are in the order of their canonical forms. */
static void put_elements(Machine *m, const Object *elements) {
    Text *forms = (Text *)allocate(m, elements->size * sizeof(Text));
    size_t first = m->form.size;
    for (size_t i = 0; i < elements->size; i++, m->form.size = first) {
        put_value(m, elements->items[i]);
        forms[i].size = m->form.size - first;
        forms[i].at =
            (uint8_t *)memcpy(allocate(m, forms[i].size), m->form.data + first, forms[i].size);
    }
    qsort(forms, elements->size, sizeof(Text), compare_forms);
    for (size_t i = 0; i < elements->size; i++) put_bytes(m, forms[i].at, forms[i].size);
    put_byte(m, K_END);
}

static void put_value(Machine *m, Value v) {
    const Object *o = object_of(v);
    descend(m);
    switch (settled_type(m, v)) {
    case TY_INT: case TY_BOOL: put_int(m, int_of(as_int_if_bool(v))); break;
    case TY_FLOAT: put_real(m, o->real); break;
    case TY_NONE: put_byte(m, K_NONE); break;
    case TY_STR: put_text(m, v); break;
    case TY_TUPLE: put_byte(m, K_TUPLE), put_items(m, unpacked(m, v), ~(uint64_t)0); break;
    case TY_BYTES: put_byte(m, K_BYTES), put_items(m, o, ~(uint64_t)0); break;
    case TY_BIG:
        put_byte(m, K_BIG), put_bytes(m, &o->size, 4), put_bytes(m, o->limbs, 8 * (size_t)o->size);
        break;
    case TY_COMPLEX:
        if (imag_part(v) == 0) put_real(m, real_part(v));
        else put_byte(m, K_COMPLEX), put_real(m, real_part(v)), put_real(m, imag_part(v));
        break;
    case TY_TABLE_SET: require(m, o->cls == TY_FROZENSET); /* fall through */
    case TY_FROZENSET: put_byte(m, K_SET), put_elements(m, elements_of(m, o)); break;
    case TY_RECORD:
        require(m, m->classes[o->cls].equality == BY_FIELDS);
        put_byte(m, K_RECORD), put_byte(m, K_TUPLE), put_text(m, m->classes[o->cls].name);
        put_items(m, o, m->classes[o->cls].compared);
        break;
    case TY_FOREIGN:
        if (foreign_of(m, v)->kind == F_ENUM)
            put_byte(m, K_ENUM), put_text(m, foreign_of(m, v)->name);
        else put_value(m, foreign_of(m, v)->plain);
        break;
    default: fail(m, E_UNSURE);
    }
    m->depth--;
}

static inline uint32_t home_of_form(const uint8_t *form, size_t size, uint32_t slots) {
    uint64_t remainder = 0;
    uint32_t digit;
    for (size_t i = size; i % 4; i--) remainder = remainder << 8 | form[i - 1];
    for (size_t i = size / 4; i--;)
        memcpy(&digit, form + 4 * i, 4), remainder = (remainder << 32 | digit) % 3141592661u;
    return (uint32_t)((uint64_t)((uint32_t)remainder * 0x9E3779B1u) * slots >> 32);
}

/* Return the slot that leads to a form in a table of `size` bytes, or else a free one for it. */
static inline uint32_t *slot_for_form(uint8_t *table, size_t size, const uint8_t *form,
                                     size_t length) {
    uint32_t *slots = (uint32_t *)table + 1, count = slots[-1];
    uint32_t at = home_of_form(form, length, count);
    while (slots[at] && (slots[at] + length > size || memcmp(table + slots[at], form, length)))
        at = at + 1 == count ? 0 : at + 1;
    return slots + at;
}

/* The cost of the state `c` in the table of `b` bytes whose address is `a`, or None. */
PRIMITIVE(look_up) {
    uint8_t *table = (uint8_t *)(uintptr_t)int_of(a);
    m->form.size = 0, put_value(m, c);
    uint32_t entry = *slot_for_form(table, (size_t)int_of(b), m->form.data, m->form.size);
    if (!entry) return NONE;
    const uint8_t *cost = table + entry + m->form.size;
    if (*cost < K_INT) return from_int(LEAST_SMALL + *cost);
    union { int64_t whole; double real; } number;
    memcpy(&number, cost + 1, 8);
    return *cost == K_INT ? from_int(number.whole) : make_float(m, number.real);
}

/* The byte at index `c` of the same. */
PRIMITIVE(byte_at) {
    return from_int(((uint8_t *)(uintptr_t)int_of(a))[place_in(m, c, (size_t)int_of(b))]);
}

/* Leave in `m->form` a table of the first `count` states, but for those whose cost is negative. */
static void make_table(Machine *m, const double *costs, uint32_t count) {
    size_t entries = 0;
    for (uint32_t number = 0; number < count; number++) entries += costs[number] >= 0;
    require(m, entries < 1 << 28);
    uint32_t slots = (uint32_t)(2 * entries + 1);
    m->form.size = 0, put_bytes(m, &slots, 4);
    memset(room_in(m, &m->form, 4 * (size_t)slots), 0, 4 * (size_t)slots);
    m->form.size += 4 * (size_t)slots;
    for (uint32_t number = 0; number < count; number++) {
        if (costs[number] < 0) continue;
        if (number % 65536 == 0) consult_host(m, 0);
        size_t entry = m->form.size;
        empty(&m->arena), put_value(m, key_in(m, entry_of(m->registry, number)));
        uint8_t *table = m->form.data;
        uint32_t *slot = slot_for_form(table, entry, table + entry, m->form.size - entry);
        require(m, !*slot && entry <= UINT32_MAX);
        *slot = (uint32_t)entry;
        put_real(m, costs[number]);
    }
}
