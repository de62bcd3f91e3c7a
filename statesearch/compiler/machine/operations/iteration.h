/* The items of anything iterable. */
#pragma once
#include "operations/calls.h"
#include "values/dicts.h"
#include "values/frozen.h"
#include "values/ranges.h"
#include "values/sets.h"
#include "values/value.h"

static inline Value part_of(Machine *m, const Object *view, const Entry *entry) {
    if (view->cls == ITEMS) return make_pair(m, entry->key, entry->value);
    return view->cls == KEYS ? entry->key : entry->value;
}

/* Return the items of anything iterable, as a bag if their order is a set's. Do not change it. */
static Object *items_of(Machine *m, Value v) {
    Type type = type_of(v);
    if (type <= TY_BAG) return unpacked(m, v);
    if (is_set(type)) return elements_of(m, object_of(v));
    if (type == TY_STR) {
        Text text = text_of(&v);
        Object *o = new_sequence(m, TY_LIST, text.size);
        Value *items = o->items;
        for (size_t i = 0; i < text.size; i++) items[i] = from_char(text.at[i]);
        return o;
    }
    if (type == TY_RANGE) {
        Stride s = numbers_of(m, v);
        if (s.count >= MOST_PER_STATE) fail(m, E_TOO_LARGE);
        Object *o = new_sequence(m, TY_LIST, s.count);
        for (size_t i = 0; i < s.count; i++) o->items[i] = from_int(number_along(s, i));
        return o;
    }
    if (type == TY_DICT || type == TY_VIEW) {
        const Object *view = type == TY_VIEW ? object_of(v) : new_view(m, observed(m, v), KEYS);
        Object *o = new_sequence(m, TY_LIST, view->viewed->o.size);
        const Entry *entry;
        Value *item = o->items;
        require(m, view->cls != MEMBERS);
        FOR_EACH_ENTRY(entry, m, view->viewed) *item++ = part_of(m, view, entry);
        if (view->viewed->o.flags & UNORDERED && o->size > 1) o->type = TY_BAG, o->cls = TY_LIST;
        return o;
    }
    if (method_of(m, v, M_iter)) {
        descend(m);
        Object *o = items_of(m, call_method(m, method_of(m, v, M_iter), v, UNSET, UNSET));
        return m->depth--, o;
    }
    require(m, type == TY_FOREIGN && foreign_of(m, v)->plain != UNSET);
    return items_of(m, foreign_of(m, v)->plain);
}

static inline Object *ordered_items_of(Machine *m, Value v) {
    Object *o = items_of(m, v);
    if (o->type == TY_BAG && o->size > 1) fail(m, E_SET_ORDER);
    return o;
}

/* Loops. One walks an array of values, or a view of its own, which is marked as WALKED. */

enum { MOST_COPIED_FOR_LOOP = 64 };

/* The view notes the count of changes, so that the loop can tell if Python's would be upset. */
static Value loop_view(Machine *m, Value v) {
    int is_view = has_type(v, TY_VIEW), part = has_type(v, TY_DICT) ? KEYS : MEMBERS;
    Dict *viewed = is_view ? object_of(v)->viewed : part == KEYS ? observed(m, v) : dict_of(v);
    Object *view = new_view(m, viewed, is_view ? object_of(v)->cls : part), *o = &viewed->o;
    if (o->type == TY_DEQUE || is_set((Type)o->type)) o->flags |= WALKED;
    view->size = is_set((Type)o->type) ? (uint32_t)size_of_set(o) : o->size;
    view->code = o->code, view->flags = WALKED | (o->flags & UNORDERED);
    if (is_set((Type)o->type) && !has_order(o)) view->flags |= UNORDERED;
    if (o->type == TY_DICT ? o->flags & FROZEN && !viewed->holes
                           : o->flags & FROZEN || !(o->flags & WALKED))
        view->flags |= FROZEN;
    return from_object(view);
}

static inline void require_unchanged(Machine *m, const Object *view) {
    require(m, view->flags & FROZEN || view->code == view->viewed->o.code);
}

/* Return the first item from `*place` on, and step past it. Return 0 at the end. */
static IN_LINE Value next_viewed(Machine *m, const Object *view, size_t *place) {
    const Object *o = &view->viewed->o;
    const Entry *entry;
    require_unchanged(m, view);
    switch (o->type) {
    case TY_DICT: return (entry = next_entry(m, view->viewed, place)) ? part_of(m, view, entry) : 0;
    case TY_DEQUE: return *place < o->size ? o->items[(*place)++] : 0;
    case TY_STR: return *place < o->size ? from_char(o->chars[(*place)++]) : 0;
    case TY_RANGE: {
        Stride s = numbers_of(m, from_object(o));
        return *place < s.count ? from_int(number_along(s, (*place)++)) : 0;
    }
    default: return (entry = next_element(m, o, place)) ? entry->key : 0;
    }
}

/* Return the item at a place in a loop's view of a dict or deque. */
static Value viewed_at(Machine *m, Object *view, size_t place) {
    Dict *d = view->viewed;
    require_unchanged(m, view);
    if (view->cls != MEMBERS && d->holes && place + 1 == view->size) place += d->holes;
    else if (view->cls != MEMBERS && d->holes) rebuild(m, d), view->code = d->o.code;
    return next_viewed(m, view, &place);
}

/* Say whether what a loop walks is in the order of a set. */
static inline int is_unordered(Value walked) {
    const Object *o = object_of(walked);
    return o->size > 1 && (o->type == TY_BAG || (o->type == TY_VIEW && o->flags & UNORDERED));
}

/* A loop copies the items of what is small, if it cannot change meanwhile. In a set's order, only a
 * loop that changes no set is allowed. */
static inline int needs_view(Machine *m, Value v) {
    Type type = type_of(v);
    if (type == TY_STR) return text_of(&v).size > MOST_COPIED_FOR_LOOP;
    if (type == TY_RANGE) return numbers_of(m, v).count > MOST_COPIED_FOR_LOOP;
    if (type == TY_FROZENSET) return object_of(v)->size > 4;
    if (type == TY_SET) return object_of(v)->size > 4 || size_of_set(object_of(v)) <= 1;
    if (type != TY_TABLE_SET && type != TY_DICT && type != TY_VIEW) return type == TY_DEQUE;
    const Object *table = type == TY_VIEW ? &object_of(v)->viewed->o : object_of(v);
    return !(table->flags & FROZEN) || table->size > MOST_COPIED_FOR_LOOP;
}

static OUT_OF_LINE Value iterated(Machine *m, Value v, int may_be_unordered) {
    Value source = v;
    v = needs_view(m, v) ? loop_view(m, v) : from_object(items_of(m, v));
    if (has_type(source, TY_RECORD) && object_of(v)->flags & FROZEN)
        frozen(m, source); /* its items may have been collected early, and would miss a change */
    if (!is_unordered(v)) return v;
    if (!may_be_unordered) fail(m, E_SET_ORDER);
    if (m->depth > m->has_walked_set) m->has_walked_set = m->depth;
    return v;
}

enum { LARGEST_SEARCHED_WHOLE = 1 << 10 }; /* of bags, since a larger one may be only a batch */

/* A loop over `a` has found what it was searching for. Say whether it must go on nonetheless, since
 * in Python's order it might have met an error first. */
PRIMITIVE(must_go_on) {
    if (!is_unordered(a)) return FALSE_VALUE;
    if (has_type(a, TY_BAG) && object_of(a)->size > LARGEST_SEARCHED_WHOLE) fail(m, E_SET_ORDER);
    if (object_of(a)->size > MOST_NUMBERED && !affords(m, object_of(a)->size)) fail(m, E_SET_ORDER);
    return TRUE_VALUE;
}
