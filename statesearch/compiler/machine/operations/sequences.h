/* Indexing and slicing, and the methods that several kinds of container share. */
#pragma once
#include "operations/calls.h"
#include "operations/dict_methods.h"
#include "operations/iteration.h"
#include "operations/set_methods.h"
#include "values/dicts.h"
#include "values/elements.h"
#include "values/ranges.h"
#include "values/sets.h"
#include "values/value.h"

static inline int64_t index_from(Machine *m, Value v) {
    if (is_foreign(v)) v = ask(m, Q_INDEX, 1, &v);
    v = as_int_if_bool(v);
    require(m, is_int(v));
    return int_of(v);
}

static inline size_t place_in(Machine *m, Value index, size_t size) {
    int64_t place = index_from(m, index);
    if (place < 0) place += size;
    if ((uint64_t)place >= size) fail(m, E_INDEX);
    return (size_t)place;
}

static inline Value checked_item(Machine *m, const Object *o, Value item) {
    require(m, (o->type != TY_BYTEARRAY && o->type != TY_BYTES) || (is_int(item) && item < 512));
    return item;
}

static OUT_OF_LINE void make_room(Machine *m, Object *o, size_t size) {
    require(m, size < MOST_PER_STATE);
    Value *items = (Value *)allocate(m, (2 * size + 4) * sizeof(Value));
    copy_values(items, o->items, o->size);
    o->items = items, o->capacity = (uint32_t)(2 * size + 4), o->flags &= ~HAS_FRONT_ROOM;
}

/* Move the first `count` items forward by `more` places, which may be negative. */
static void move_front(Machine *m, Object *o, size_t count, int64_t more) {
    int64_t spare = o->flags & HAS_FRONT_ROOM ? (int64_t)o->items[-1] : 0;
    if (more > spare) {
        spare = more + o->size + 4, o->capacity = 2 * o->size + 4;
        Value *items = (Value *)allocate(m, ((size_t)spare + o->capacity) * sizeof(Value)) + spare;
        o->items = (Value *)memcpy(items, o->items, o->size * sizeof(Value));
    }
    if (count) spend_fuel(m, count), memmove(o->items - more, o->items, count * sizeof(Value));
    o->items -= more, o->capacity += (uint32_t)more, o->flags &= ~HAS_FRONT_ROOM;
    if (spare > more) o->items[-1] = (Value)(spare - more), o->flags |= HAS_FRONT_ROOM;
}

/* Replace the items from `first` up to `end` by others. All but lists move the shorter side. */
static void splice(Machine *m, Object *o, size_t first, size_t end, const Value *items,
                   size_t count) {
    size_t size = o->size - (end - first) + count;
    if (items == o->items) items = object_of(make_sequence(m, TY_LIST, items, count))->items;
    size_t after = size == o->size ? 0 : o->size - end;
    if (o->type != TY_LIST && o->type != TY_BAG && first < after)
        move_front(m, o, first, (int64_t)size - o->size), after = 0;
    else if (size > o->capacity) make_room(m, o, size);
    if (after) memmove(o->items + first + count, o->items + end, after * sizeof(Value));
    spend_fuel(m, (count + after) / 4);
    for (size_t i = 0; i < count; i++) o->items[first + i] = checked_item(m, o, items[i]);
    o->size = (uint32_t)size;
}

static inline Object *changeable_list(Machine *m, Value v) {
    require(m, is_list(settled_type(m, v)));
    return changeable(m, v);
}

/* A bag can grow, if it was a list. */
static inline Object *growable_list(Machine *m, Value v) {
    return has_type(v, TY_BAG) && object_of(v)->cls == TY_LIST ? changeable(m, v)
                                                               : changeable_list(m, v);
}

static inline void forget_order(Machine *m, Object *o) {
    if (o->type == TY_BAG) return;
    if (o->type > TY_LIST) fail(m, E_SET_ORDER);
    o->cls = o->type, o->type = TY_BAG;
}

enum { FIRST_CAPACITY = 16 };

static IN_LINE Value empty_sequence(Machine *m, Type type) {
    Object *o = new_sequence(m, type, FIRST_CAPACITY);
    return o->size = 0, from_object(o);
}

static Value converted(Machine *m, Type type, Value source) {
    if (source == UNSET) return empty_sequence(m, type);
    const Object *items = items_of(m, source);
    int is_bag = items->type == TY_BAG && items->size > 1;
    Value v = make_sequence(m, is_bag ? TY_LIST : type, items->items, items->size);
    if (is_bag) object_of(v)->type = (uint8_t)type, forget_order(m, object_of(v));
    if (type == TY_BYTES || type == TY_BYTEARRAY)
        for (size_t i = 0; i < items->size; i++) checked_item(m, object_of(v), items->items[i]);
    return v;
}

PRIMITIVE(deque) { return converted(m, TY_DEQUE, a); }

static inline int is_plain_sequence(Type type) { return type <= TY_BYTEARRAY || type == TY_RANGE; }

PRIMITIVE(bytes) {
    if (has_type(a, TY_BYTES) && b == UNSET) return a;
    return is_plain_sequence(type_of(a)) && b == UNSET ? converted(m, TY_BYTES, a)
                                                       : ask_instead(m, a, b, c);
}

PRIMITIVE(bytearray) {
    if (a == UNSET || (is_plain_sequence(type_of(a)) && b == UNSET))
        return converted(m, TY_BYTEARRAY, a);
    return ask_instead(m, a, b, c);
}

/* The bounds have been checked. */
PRIMITIVE(range) { return make_sequence(m, TY_RANGE, (const Value[]){a, b, c}, 3); }

PRIMITIVE(as_index) { return from_int(index_from(m, a)); }

/* Return what `reversed` walks by index: a sequence itself, or a loop's view. */
PRIMITIVE(as_sequence) {
    Type type = settled_type(m, a);
    if (type == TY_DICT || type == TY_VIEW || type == TY_DEQUE) return iterated(m, a, 0);
    return require(m, type <= TY_RANGE || type == TY_STR), a;
}

PRIMITIVE(getitem) {
    Type type = settled_type(m, a);
    if (type == TY_DICT) {
        const Entry *entry = find_entry(m, dict_of(a), b);
        return entry ? entry->value : missing_value(m, dict_of(a), b);
    }
    if (type == TY_STR) {
        Text text = text_of(&a);
        return from_char(text.at[place_in(m, b, text.size)]);
    }
    if (is_packed(a)) return packed_item(a, place_in(m, b, packed_size(a)));
    if (type == TY_ARRAY && type_of(b) == TY_TUPLE) {
        const Object *indices = unpacked(m, b);
        for (size_t i = 0; i < indices->size; i++) {
            require(m, has_type(a, TY_ARRAY) && type_of(indices->items[i]) != TY_TUPLE);
            a = p_getitem(m, a, indices->items[i], UNSET);
        }
        return a;
    }
    require(m, type != TY_ARRAY || !is_bool(b)); /* to NumPy, that is a mask */
    if (type < TY_BAG) return object_of(a)->items[place_in(m, b, object_of(a)->size)];
    if (type == TY_RANGE) {
        Stride s = numbers_of(m, a);
        return from_int(number_along(s, place_in(m, b, s.count)));
    }
    if (type == TY_VIEW && object_of(a)->flags & WALKED)
        return viewed_at(m, object_of(a), place_in(m, b, object_of(a)->size));
    if (method_of(m, a, M_getitem)) return call_method(m, method_of(m, a, M_getitem), a, b, UNSET);
    return ask_instead(m, a, b, UNSET);
}

PRIMITIVE(setitem) {
    if (has_type(a, TY_DICT)) return store_entry(m, changeable_dict(m, a), b, c), NONE;
    if (has_type(a, TY_ARRAY)) fail(m, E_IMPURE);
    if (method_of(m, a, M_setitem)) return call_method(m, method_of(m, a, M_setitem), a, b, c);
    Object *o = changeable_list(m, a);
    o->items[place_in(m, b, o->size)] = checked_item(m, o, c);
    return NONE;
}

static inline int64_t slice_end(Machine *m, Value given, int64_t size, int64_t absent,
                                int backward) {
    if (given == NONE) return absent;
    int64_t place = LIKELY(is_int(given)) ? int_of(given) : index_from(m, given);
    if (place < 0) return place + size < 0 ? -backward : place + size;
    return place >= size ? size - backward : place;
}

static Stride stride_of(Machine *m, Value slice, int64_t size) {
    const Value *parts = unpacked(m, slice)->items;
    int64_t step = parts[2] == NONE ? 1 : index_from(m, parts[2]);
    int backward = step < 0;
    require(m, step != 0);
    int64_t first = slice_end(m, parts[0], size, backward ? size - 1 : 0, backward);
    int64_t end = slice_end(m, parts[1], size, backward ? -1 : size, backward);
    return stride_between(first, end, step);
}

/* a[slice(*b)] */
PRIMITIVE(stride) {
    Type type = settled_type(m, a);
    if (type == TY_RANGE)
        return slice_of_range(m, a, stride_of(m, b, (int64_t)numbers_of(m, a).count));
    if (type == TY_STR) {
        Text text = text_of(&a);
        Stride s = stride_of(m, b, (int64_t)text.size);
        Object *o = new_object(m, TY_STR, s.count, s.count);
        for (size_t i = 0; i < s.count; i++) o->chars[i] = text.at[number_along(s, i)];
        return finished_str(m, o);
    }
    require(m, type < TY_BAG && type != TY_DEQUE);
    const Object *source = unpacked(m, a);
    Stride s = stride_of(m, b, source->size);
    Object *o = new_sequence(m, type, s.count);
    for (size_t i = 0; i < s.count; i++) o->items[i] = source->items[number_along(s, i)];
    return finished(o);
}

/* a[b:c] */
static IN_LINE Value p_slice(Machine *m, Value a, Value b, Value c) {
    Type type = is_short(a) ? TY_STR : settled_type(m, a);
    if (type == TY_RANGE)
        return p_stride(m, a, make_sequence(m, TY_TUPLE, (const Value[]){b, c, NONE}, 3), UNSET);
    require(m, type == TY_STR || (type < TY_BAG && type != TY_DEQUE));
    const Object *o = is_short(a) ? NULL : unpacked(m, a);
    int64_t size = o ? o->size : (int64_t)short_size(a);
    int64_t first = slice_end(m, b, size, 0, 0), end = slice_end(m, c, size, size, 0);
    size_t count = end > first ? (size_t)(end - first) : 0;
    if (count > LONG_STR && count == (size_t)size && !o->cls && !is_list(type)) return a;
    if (type != TY_STR) return make_sequence(m, type, o->items + first, count);
    uint64_t word = a >> 8 >> 8 * (first & 7);
    if (o && count > LONGEST_SHORT) return make_str(m, o->chars + first, count);
    if (o) memcpy(&word, o->chars + first, 8);
    return (word & (((uint64_t)1 << 8 * count) - 1)) << 8 | count << 3 | 2;
}

static void delete_stride(Machine *m, Object *o, Stride s) {
    if (!s.count) return;
    size_t size = (size_t)(s.step > 0 ? s.first : number_along(s, s.count - 1));
    spend_fuel(m, o->size - size);
    for (size_t place = size; place < o->size; place++)
        if (place_along(s, (int64_t)place) == s.count) o->items[size++] = o->items[place];
    o->size = (uint32_t)size;
}

/* a[slice(*b)] = c, or with no `c`, del a[slice(*b)] */
PRIMITIVE(set_slice) {
    Object *o = changeable_list(m, a);
    const Object *given = object_of(converted(m, TY_LIST, c));
    Stride s = stride_of(m, b, o->size);
    if (given->type == TY_BAG) fail(m, E_SET_ORDER);
    require(m, o->type != TY_BYTEARRAY || type_of(c) != TY_STR);
    if (c == UNSET && s.step != 1 && o->type != TY_DEQUE) return delete_stride(m, o, s), NONE;
    require(m, o->type != TY_DEQUE && (s.step == 1 || given->size == s.count));
    if (s.step == 1)
        splice(m, o, (size_t)s.first, (size_t)s.first + s.count, given->items, given->size);
    for (size_t i = 0; s.step != 1 && i < s.count; i++)
        o->items[number_along(s, i)] = checked_item(m, o, given->items[i]);
    return NONE;
}

static inline int is_place(Value v, size_t size) { return is_int(v) && v >> 1 < size; }

/* Extend the list `a` by b[i] for each i in c, which is how permutations are applied. */
PRIMITIVE(gather) {
    const Object *places = items_of(m, c), *source = is_object(b) ? object_of(b) : NULL;
    Object *o = object_of(a);
    if (o->size + (size_t)places->size > o->capacity)
        make_room(m, o, o->size + (size_t)places->size);
    size_t size = source && (source->type <= TY_LIST || source->type == TY_STR) ? source->size : 0;
    const Value *at = places->items, *end = at + places->size;
    Value *out = o->items + o->size;
    if (size && source->type == TY_STR)
        for (const uint8_t *chars = source->chars; at < end && is_place(*at, size); at++)
            *out++ = from_char(chars[*at >> 1]);
    else if (size)
        for (const Value *items = source->items; at < end && is_place(*at, size); at++)
            *out++ = items[*at >> 1];
    while (at < end) *out++ = p_getitem(m, b, *at++, UNSET);
    o->size += places->size;
    if (places->type == TY_BAG) forget_order(m, o);
    return NONE;
}

/* Return the place of the first item that equals `wanted`, or the size. */
static inline size_t find_item(Machine *m, const Object *o, Value wanted, size_t first) {
    if (o->type == TY_BYTES || o->type == TY_BYTEARRAY) checked_item(m, o, wanted);
    size_t place = first;
    while (place < o->size && !are_equal(m, o->items[place], wanted)) place++;
    return spend_fuel(m, place - first), place;
}

PRIMITIVE(append) {
    Object *o = growable_list(m, a);
    return splice(m, o, o->size, o->size, &b, 1), NONE;
}

PRIMITIVE(extend) {
    Object *o = growable_list(m, a);
    const Object *more = items_of(m, b);
    splice(m, o, o->size, o->size, more->items, more->size);
    if (more->type == TY_BAG) forget_order(m, o);
    return NONE;
}

PRIMITIVE(insert) {
    Object *o = changeable_list(m, a);
    require(m, b != NONE);
    size_t place = (size_t)slice_end(m, b, o->size, 0, 0);
    return splice(m, o, place, place, &c, 1), NONE;
}

PRIMITIVE(appendleft) { return require(m, has_type(a, TY_DEQUE)), p_insert(m, a, from_int(0), b); }

PRIMITIVE(popleft) {
    require(m, has_type(a, TY_DEQUE));
    Object *o = changeable(m, a);
    if (!o->size) fail(m, E_INDEX);
    Value item = o->items[0];
    return move_front(m, o, 0, -1), o->size--, item;
}

static void reverse_values(Value *first, Value *end) {
    for (Value held; first + 1 < end; first++) held = *first, *first = *--end, *end = held;
}

PRIMITIVE(reverse) {
    Object *o = changeable_list(m, a);
    return spend_fuel(m, o->size), reverse_values(o->items, o->items + o->size), NONE;
}

PRIMITIVE(rotate) {
    require(m, has_type(a, TY_DEQUE));
    Object *o = changeable(m, a);
    int64_t size = o->size, steps = b == UNSET ? 1 : index_from(m, b);
    if (!size) return NONE;
    size_t right = (size_t)((steps % size + size) % size), left = o->size - right;
    if (right <= left) {
        o->size = (uint32_t)left;
        splice(m, o, 0, 0, o->items + left, right);
    } else {
        splice(m, o, o->size, o->size, o->items, left);
        splice(m, o, 0, left, NULL, 0);
    }
    return NONE;
}

static inline Value removed_item(Machine *m, Object *o, Value index) {
    size_t place = place_in(m, index, o->size);
    Value item = o->items[place];
    return splice(m, o, place, place + 1, NULL, 0), item;
}

PRIMITIVE(pop) {
    if (has_type(a, TY_DICT)) {
        require(m, b != UNSET);
        Entry *entry = find_entry(m, changeable_dict(m, a), b);
        if (!entry && c == UNSET) fail(m, E_KEY);
        return entry ? remove_entry(m, dict_of(a), entry) : c;
    }
    if (is_set(type_of(a))) {
        const Object *elements = ordered_items_of(m, from_object(changeable_set(m, a)));
        require(m, b == UNSET);
        if (!elements->size) fail(m, E_KEY);
        return remove_from_set(m, object_of(a), elements->items[0]), elements->items[0];
    }
    Object *o = changeable_list(m, a);
    require(m, c == UNSET && (b == UNSET || o->type != TY_DEQUE));
    return removed_item(m, o, b == UNSET ? from_int(-1) : b);
}

PRIMITIVE(delitem) {
    if (!has_type(a, TY_DICT)) return removed_item(m, changeable_list(m, a), b), NONE;
    return p_pop(m, a, b, object_of(a)->cls == COUNTER ? NONE : UNSET), NONE;
}

PRIMITIVE(remove) {
    if (is_set(type_of(a))) {
        if (!remove_from_set(m, changeable_set(m, a), b)) fail(m, E_KEY);
        return NONE;
    }
    Object *o = growable_list(m, a);
    size_t place = find_item(m, o, b, 0);
    if (place == o->size) fail(m, E_VALUE);
    return splice(m, o, place, place + 1, NULL, 0), NONE;
}

PRIMITIVE(clear) {
    if (has_type(a, TY_DICT)) clear_entries(m, changeable_dict(m, a));
    else if (is_set(type_of(a)))
        replace_set(changeable_set(m, a), new_set(m, TY_SET, NO_UNIVERSE, 1));
    else growable_list(m, a)->size = 0;
    return NONE;
}

PRIMITIVE(update) {
    if (!has_type(a, TY_DICT)) return p_union_update(m, a, b, c);
    require(m, object_of(a)->cls != COUNTER);
    return update_dict(m, changeable_dict(m, a), b), NONE;
}
