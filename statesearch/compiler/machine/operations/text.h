/* The commonest methods of str, and those that it shares with other sequences.
 *
 * Python is asked for any other method, and for these with unusual arguments.
 */
#pragma once
#include "operations/calls.h"
#include "operations/dict_methods.h"
#include "operations/iteration.h"
#include "operations/sequences.h"
#include "operations/truth.h"
#include "values/dicts.h"
#include "values/elements.h"
#include "values/ranges.h"
#include "values/value.h"

/* A long str gets spare room at its end. The first str that extends it takes that over, and shares
 * its characters, so `text += more` takes no time for what is there already. */
static OUT_OF_LINE Value extended_str(Machine *m, Object *old, Text more) {
    size_t size = old->size + more.size;
    Object *o = new_object(m, TY_STR, size, size <= old->capacity ? 0 : 2 * size);
    if (size <= old->capacity)
        o->chars = old->chars, o->capacity = old->capacity, old->capacity = old->size;
    else memcpy(o->chars, old->chars, old->size), o->capacity = (uint32_t)(2 * size);
    memcpy(o->chars + old->size, more.at, more.size);
    return from_object(o);
}

static inline Value concatenate_strs(Machine *m, Value a, Value b) {
    Text x = text_of(&a), y = text_of(&b);
    if (x.size + y.size <= LONGEST_SHORT) return joined_shorts(a, b);
    if (x.size >= LONG_STR) return extended_str(m, object_of(a), y);
    Object *o = new_object(m, TY_STR, x.size + y.size, x.size + y.size);
    if (is_short(a)) a >>= 8, memcpy(o->chars, &a, 8);
    else copy_bytes(o->chars, x.at, x.size);
    if (is_short(b)) b >>= 8, memcpy(o->chars + x.size, &b, 8);
    else copy_bytes(o->chars + x.size, y.at, y.size);
    return from_object(o);
}

/* Say whether `part` lies at `place`. A search may compare only so many characters in vain, since
 * Python's takes linear time. */
static inline int lies_at(Machine *m, Text text, Text part, size_t place, int64_t *patience) {
    size_t same = 0;
    while (same < part.size && text.at[place + same] == part.at[same]) same++;
    if (same > 16 && same < part.size) require(m, (*patience -= (int64_t)same) > 0);
    return same == part.size;
}

/* Return the first place from `first` on at which `part` lies, or -1. */
static inline int64_t find_text(Machine *m, Text text, Text part, size_t first) {
    int64_t patience = 16 * (int64_t)text.size;
    size_t place = first;
    while (place + part.size <= text.size && !lies_at(m, text, part, place, &patience)) place++;
    spend_fuel(m, place - first + part.size);
    return place + part.size <= text.size ? (int64_t)place : -1;
}

/* `if_in` looks in sets for itself. */
static OUT_OF_LINE int contains(Machine *m, Value container, Value item) {
    Type type = type_of(container);
    if (type == TY_DICT) return find_entry(m, observed(m, container), item) != NULL;
    if (type == TY_STR && is_str(item))
        return find_text(m, text_of(&container), text_of(&item), 0) >= 0;
    if (type == TY_STR && is_foreign(item) && is_str(foreign_of(m, item)->plain))
        return find_text(m, text_of(&container), text_of(&foreign_of(m, item)->plain), 0) >= 0;
    if (type == TY_VIEW && object_of(container)->cls == KEYS)
        return find_entry(m, object_of(container)->viewed, item) != NULL;
    if (method_of(m, container, M_contains))
        return is_true(m,
                       call_method(m, method_of(m, container, M_contains), container, item, UNSET));
    if (type == TY_FOREIGN) return is_true(m, ask_instead(m, container, item, UNSET));
    require(m, type != TY_STR && type != TY_ARRAY);
    if (type == TY_VIEW && object_of(container)->cls == ITEMS) {
        require(m, type_of(item) == TY_TUPLE && unpacked(m, item)->size == 2);
        const Value *pair = unpacked(m, item)->items;
        const Entry *entry = find_entry(m, object_of(container)->viewed, pair[0]);
        return entry && are_equal(m, entry->value, pair[1]);
    }
    if (type == TY_VIEW) {
        const Entry *entry;
        FOR_EACH_ENTRY(entry, m, object_of(container)->viewed)
            if (spend_fuel(m, 1), are_equal(m, entry->value, item)) return 1;
        return 0;
    }
    if (type == TY_RANGE && is_int(as_int_if_bool(item))) {
        Stride s = numbers_of(m, container);
        return place_along(s, int_of(as_int_if_bool(item))) < s.count;
    }
    const Object *items = items_of(m, container);
    return find_item(m, items, item, 0) < items->size;
}

static inline int are_strs(Value a, Value b) { return is_str(a) && is_str(b); }

PRIMITIVE(find) {
    if (!are_strs(a, b) || !(c == UNSET || (is_int(c) && int_of(c) >= 0)))
        return ask_instead(m, a, b, c);
    return from_int(find_text(m, text_of(&a), text_of(&b), c == UNSET ? 0 : (size_t)int_of(c)));
}

PRIMITIVE(rfind) {
    if (!are_strs(a, b) || c != UNSET) return ask_instead(m, a, b, c);
    Text text = text_of(&a), part = text_of(&b);
    int64_t place = (int64_t)text.size - (int64_t)part.size;
    int64_t patience = 16 * (int64_t)text.size;
    while (place >= 0 && !lies_at(m, text, part, (size_t)place, &patience)) place--;
    spend_fuel(m, (size_t)((int64_t)text.size - place));
    return from_int(place < 0 ? -1 : place);
}

static inline Value found(Machine *m, Value place) {
    if (place == from_int(-1)) fail(m, E_VALUE);
    return place;
}

PRIMITIVE(rindex) { return found(m, p_rfind(m, a, b, c)); }

PRIMITIVE(index) {
    if (is_str(a)) return found(m, p_find(m, a, b, c));
    Type type = settled_type(m, a);
    if (type == TY_RANGE && is_int(b) && c == UNSET) {
        if (!contains(m, a, b)) fail(m, E_VALUE);
        return from_int((int64_t)place_along(numbers_of(m, a), int_of(b)));
    }
    if (type > TY_BYTEARRAY || c == NONE || (type >= TY_BYTES && !is_int(b)))
        return ask_instead(m, a, b, c);
    const Object *o = unpacked(m, a);
    size_t place = find_item(m, o, b, c == UNSET ? 0 : (size_t)slice_end(m, c, o->size, 0, 0));
    if (place >= o->size) fail(m, E_VALUE);
    return from_int((int64_t)place);
}

PRIMITIVE(count) {
    int64_t count = 0;
    Type type = type_of(a);
    if (are_strs(a, b) && b != EMPTY_STR && c == UNSET) {
        Text text = text_of(&a), part = text_of(&b);
        spend_fuel(m, text.size);
        if (part.size == 1)
            for (size_t i = 0; i < text.size; i++) count += text.at[i] == part.at[0];
        else
            for (int64_t at = 0; (at = find_text(m, text, part, (size_t)at)) >= 0; at += part.size)
                count++;
    } else if (c == UNSET && type == TY_RANGE && is_int(b)) {
        count = contains(m, a, b);
    } else if (c == UNSET &&
               (type <= TY_DEQUE || type == TY_BAG || (type <= TY_BYTEARRAY && is_int(b)))) {
        const Object *o = unpacked(m, a);
        for (size_t i = 0; (i = find_item(m, o, b, i)) < o->size; i++) count++;
    } else {
        return ask_instead(m, a, b, c);
    }
    return from_int(count);
}

PRIMITIVE(join) {
    if (!is_str(a)) return ask_instead(m, a, b, c);
    const Object *parts = ordered_items_of(m, b);
    Text between = text_of(&a);
    size_t size = 0;
    Value odd_bits = 0;
    spend_fuel(m, parts->size);
    for (size_t i = 0; i < parts->size; i++) odd_bits |= parts->items[i] ^ from_char(0);
    if (!between.size && !(odd_bits & 0xFF)) { /* single characters */
        Object *o = new_object(m, TY_STR, parts->size, parts->size);
        const Value *restrict items = parts->items;
        uint8_t *restrict chars = o->chars;
        for (size_t i = 0, count = parts->size; i < count; i++) chars[i] = (uint8_t)(items[i] >> 8);
        return finished_str(m, o);
    }
    for (size_t i = 0; i < parts->size; i++) {
        if (!is_str(parts->items[i])) return ask_instead(m, a, from_object(parts), c);
        size += text_of(parts->items + i).size + (i ? between.size : 0);
    }
    Object *o = new_object(m, TY_STR, size, size);
    uint8_t *end = o->chars;
    for (size_t i = 0; i < parts->size; i++) {
        Text part = text_of(parts->items + i);
        if (i) memcpy(end, between.at, between.size), end += between.size;
        memcpy(end, part.at, part.size), end += part.size;
    }
    return finished_str(m, o);
}

static Value split_text(Machine *m, Text text, Text separator) {
    Value parts = converted(m, TY_LIST, UNSET);
    for (size_t first = 0;;) {
        int64_t place = find_text(m, text, separator, first);
        size_t end = place < 0 ? text.size : (size_t)place;
        p_append(m, parts, make_str(m, text.at + first, end - first), UNSET);
        if (place < 0) return parts;
        first = end + separator.size;
    }
}

PRIMITIVE(split) {
    if (!are_strs(a, b) || b == EMPTY_STR || c != UNSET) return ask_instead(m, a, b, c);
    return split_text(m, text_of(&a), text_of(&b));
}

PRIMITIVE(replace) {
    if (!are_strs(a, b) || !is_str(c) || b == EMPTY_STR) return ask_instead(m, a, b, c);
    return p_join(m, c, split_text(m, text_of(&a), text_of(&b)), UNSET);
}

static Value has_affix(Machine *m, Value a, Value b, Value c, int at_end) {
    if (!are_strs(a, b) || !(c == UNSET || (!at_end && is_int(c) && int_of(c) >= 0)))
        return ask_instead(m, a, b, c);
    Text text = text_of(&a), part = text_of(&b);
    size_t first = c == UNSET ? 0 : (size_t)int_of(c);
    spend_fuel(m, part.size);
    return from_bool(
        first + part.size <= text.size &&
        !memcmp(text.at + (at_end ? text.size - part.size : first), part.at, part.size));
}

PRIMITIVE(startswith) { return has_affix(m, a, b, c, 0); }
PRIMITIVE(endswith) { return has_affix(m, a, b, c, 1); }

static Value stripped(Machine *m, Value a, Value b, Value c, int left, int right) {
    if (!are_strs(a, b) || c != UNSET) return ask_instead(m, a, b, c);
    Text text = text_of(&a), unwanted = text_of(&b);
    while (left && text.size && memchr(unwanted.at, text.at[0], unwanted.size))
        text.at++, text.size--, spend_fuel(m, unwanted.size);
    while (right && text.size && memchr(unwanted.at, text.at[text.size - 1], unwanted.size))
        text.size--, spend_fuel(m, unwanted.size);
    return text.size == text_of(&a).size ? a : make_str(m, text.at, text.size);
}

PRIMITIVE(strip) { return stripped(m, a, b, c, 1, 1); }
PRIMITIVE(lstrip) { return stripped(m, a, b, c, 1, 0); }
PRIMITIVE(rstrip) { return stripped(m, a, b, c, 0, 1); }

PRIMITIVE(str) {
    if (is_str(a) && b == UNSET) return a;
    if (!is_int(a) || b != UNSET) return ask_instead(m, a, b, c);
    uint8_t digits[24], *first = digits + sizeof digits;
    uint64_t size = (uint64_t)llabs(int_of(a));
    do *--first = (uint8_t)('0' + size % 10);
    while (size /= 10);
    if (int_of(a) < 0) *--first = '-';
    return make_str(m, first, (size_t)(digits + sizeof digits - first));
}

/* format(a, ""), as in an f-string */
PRIMITIVE(format) { return is_str(a) || is_int(a) ? p_str(m, a, b, c) : ask_instead(m, a, b, c); }

PRIMITIVE(ord) {
    return (a & 0xFF) == from_char(0) ? from_int(m->alphabet[a >> 8]) : ask_instead(m, a, b, c);
}

PRIMITIVE(chr) {
    return is_int(a) && a < 256 ? from_char((uint8_t)int_of(a)) : ask_instead(m, a, b, c);
}

enum { MOST_PRINTED_LIMBS = 33 }; /* fewer than 640 digits, the least that Python can be limited to */

/* Python may meet a set's records in another order, so no handler may catch an error here. */
static void try_method(Machine *m, unsigned method, Value record) {
    require(m, method);
    m->out_of_order++;
    call_method(m, method, record, UNSET, UNSET);
    m->out_of_order--;
}

/* Fail if `str(a)` might raise, or `repr(a)` if `b` is false. */
PRIMITIVE(try_text) {
    Type type = type_of(a);
    if (type == TY_FOREIGN)
        return require(m, foreign_of(m, a)->kind == F_ENUM || foreign_of(m, a)->kind == F_SCALAR), NONE;
    require(m, type != TY_SPECIAL && (type != TY_BIG || object_of(a)->size <= MOST_PRINTED_LIMBS));
    if (class_of(m, a))
        return try_method(m, method_of(m, a, b == TRUE_VALUE ? M_try_str : M_try_repr), a), NONE;
    if (is_packed(a) || is_number(type) || type == TY_STR || type == TY_NONE || type == TY_RANGE)
        return NONE;
    const Object *parts = items_of(m, type == TY_DICT ? p_items(m, a, UNSET, c) : a);
    descend(m), spend_fuel(m, parts->size);
    for (size_t i = 0; i < parts->size; i++) p_try_text(m, parts->items[i], FALSE_VALUE, c);
    return m->depth--, NONE;
}

/* Fail as `format(a, b)` would. A sample stands for its type, so Python is asked once. `c` is 0.0. */
PRIMITIVE(try_format) {
    Value sample = is_int(a) ? from_int(0) : is_str(a) ? EMPTY_STR : type_of(a) == TY_FLOAT ? c : a;
    return ask_instead(m, sample, b, UNSET), NONE;
}

/* It stands for a move's name, which no search reads. Any use of it fails. */
PRIMITIVE(unread_text) { return from_object(new_object(m, TY_LABEL, 0, 0)); }
