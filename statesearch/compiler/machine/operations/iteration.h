/* The items of anything iterable. */
#pragma once
#include "operations/calls.h"
#include "values/dicts.h"
#include "values/sets.h"
#include "values/value.h"

static Object *items_of(Machine *m, Value v);

static inline Value view_item(Machine *m, const Object *view, size_t place) {
    if (view->cls == MEMBERS) return items_of(m, from_object(view->viewed))->items[place];
    const Entry *entry = view->viewed->o.entries + place;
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
        for (size_t i = 0; i < text.size; i++) o->items[i] = from_char(text.at[i]);
        return o;
    }
    if (type == TY_DICT || type == TY_VIEW) {
        const Object *view = type == TY_VIEW ? object_of(v) : new_view(m, observed(m, v), KEYS);
        Object *o = new_sequence(m, TY_LIST, view->viewed->o.size);
        for (size_t i = 0; i < o->size; i++) o->items[i] = view_item(m, view, i);
        if (view->viewed->o.flags & UNORDERED && o->size > 1) o->type = TY_BAG, o->cls = TY_LIST;
        return o;
    }
    if (method_of(m, v, M_iter))
        return object_of(call_method(m, method_of(m, v, M_iter), v, UNSET, UNSET));
    require(m, type == TY_FOREIGN && foreign_of(m, v)->plain != UNSET);
    return items_of(m, foreign_of(m, v)->plain);
}

/* Say whether what a loop walks is in the order of a set. */
static inline int is_unordered(Value walked) {
    const Object *o = object_of(walked);
    return o->size > 1 &&
           (o->type == TY_BAG || (o->type == TY_VIEW && o->viewed->o.flags & UNORDERED));
}

static inline Object *ordered_items_of(Machine *m, Value v) {
    Object *o = items_of(m, v);
    if (o->type == TY_BAG && o->size > 1) fail(m, E_SET_ORDER);
    return o;
}
