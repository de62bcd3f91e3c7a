/* Values that no rule may change. */
#pragma once
#include "values/dicts.h"
#include "values/value.h"

/* Forbid any change to a value that is about to be used many times. */
static Value frozen(Machine *m, Value v) {
    if (!is_object(v) || object_of(v)->flags & FROZEN) return v;
    Object *o = object_of(v);
    o->flags |= FROZEN;
    descend(m);
    const Entry *entry;
    for (size_t i = 0; o->type <= TY_RECORD && i < o->size; i++) frozen(m, o->items[i]);
    if (o->type == TY_DICT) FOR_EACH_ENTRY(entry, m, dict_of(v)) frozen(m, entry->value);
    m->depth--;
    return v;
}

static inline int is_permanent(Value v) { return !is_object(v) || object_of(v)->flags & PERMANENT; }

static Value kept_in(Machine *m, Arena *arena, Value v);

/* Return a frozen copy. */
static Value kept_anew(Machine *m, Arena *arena, Value v) {
    const Object *o = object_of(v);
    Type type = type_of(v);
    require(m, type != TY_VIEW && type != TY_LABEL);
    require(m, type != TY_RECORD || m->classes[o->cls].equality != BY_IDENTITY);
    descend(m), spend_fuel(m, o->size);
    Object *copy;
    if (type == TY_DICT || type == TY_TABLE_SET) {
        Dict *d = new_dict(m, arena, o->size);
        const Entry *entry;
        FOR_EACH_ENTRY(entry, m, dict_of(v))
            store_entry(m, d, kept_in(m, arena, entry->key), kept_in(m, arena, entry->value));
        d->o.type = o->type, d->o.cls = o->cls, d->o.flags |= o->flags & UNORDERED;
        d->extra = kept_in(m, arena, dict_of(v)->extra);
        copy = &d->o;
    } else {
        size_t head = is_set(type) ? sizeof(Set) : sizeof(Object);
        size_t bytes = o->size * (is_set(type)     ? sizeof(Block)
                                  : type == TY_STR ? 1
                                                   : sizeof(Value));
        copy = (Object *)memcpy(allocate_in(m, arena, head + bytes), o, head);
        if (type != TY_FLOAT && type != TY_COMPLEX) {
            copy->items = (Value *)memcpy((char *)copy + head, o->items, bytes);
            copy->capacity = o->size;
        }
        for (size_t i = 0; type <= TY_RECORD && i < o->size; i++)
            copy->items[i] = kept_in(m, arena, o->items[i]);
    }
    m->depth--;
    if (type == TY_RECORD && arena != &m->permanent)
        m->classes[o->cls].is_confused = 1; /* Python's cache may forget it sooner than a memo */
    copy->flags |= arena == &m->permanent ? FROZEN | PERMANENT : FROZEN;
    return from_object(copy);
}

enum { LARGE_COPY = 256 };

static inline Value key_of_copy(Machine *m, const Arena *arena, Value v) {
    return make_pair(m, from_object(arena) | 1, v | 1);
}

/* A large value is copied once for each state, however many arguments and results hold it. */
static Value kept_in(Machine *m, Arena *arena, Value v) {
    if (is_permanent(v)) return v;
    const Dict *copies = m->arena.cached;
    const Entry *known = copies ? find_entry(m, copies, key_of_copy(m, arena, v)) : NULL;
    if (known) return known->value;
    size_t before = bytes_used(arena);
    Value copy = kept_anew(m, arena, v);
    if (bytes_used(arena) - before < LARGE_COPY) return copy;
    if (!m->arena.cached) m->arena.cached = new_dict(m, &m->arena, 8);
    store_entry(m, m->arena.cached, key_of_copy(m, arena, frozen(m, v)), copy);
    store_entry(m, m->arena.cached, key_of_copy(m, arena, copy), copy);
    return copy;
}

/* Return a frozen value that outlives the state. */
static Value kept(Machine *m, Value v) { return kept_in(m, &m->permanent, v); }

/* What is kept only for speed has a budget, so that no search can fill the memory with it. */
static inline int may_remember(const Machine *m) { return m->bytes_remembered < 1 << 23; }

static Value remembered(Machine *m, Value v) {
    size_t before = bytes_used(&m->permanent);
    v = kept(m, v);
    m->bytes_remembered += bytes_used(&m->permanent) - before;
    return v;
}
