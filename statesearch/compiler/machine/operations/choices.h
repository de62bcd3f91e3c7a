/* The ways to choose items from a pool, as itertools lists them, in batches that double in size. */
#pragma once
#include "operations/calls.h"
#include "operations/iteration.h"
#include "operations/sequences.h"
#include "values/frozen.h"
#include "values/value.h"

/* For a product, the pool has a list for each place of a choice. */
typedef enum { COMBINATIONS, WITH_REPLACEMENT, PERMUTATIONS, PRODUCT } Choosing;
enum { MOST_CHOSEN = 256, FIRST_BATCH = 64 }; /* the prelude knows that it divides a full batch */

typedef struct {
    Choosing kind;
    const Object *pool;
    Object *batch;
    size_t size, skipped, most, places[MOST_CHOSEN];
    Value chosen[MOST_CHOSEN];
} Chooser;

static inline const Object *pool_at(const Chooser *c, size_t place) {
    return c->kind == PRODUCT ? object_of(c->pool->items[place]) : c->pool;
}

static inline void add_choice(Machine *m, const Chooser *c) {
    Object *choice = new_sequence(m, TY_TUPLE, c->size), *batch = c->batch;
    copy_values(choice->items, c->chosen, c->size);
    if (c->pool->type == TY_BAG && c->size > 1 && c->kind < PERMUTATIONS) forget_order(m, choice);
    if (batch->size == batch->capacity) make_room(m, batch, batch->size);
    batch->items[batch->size++] = finished(choice);
}

/* Fill the places from `made` on in every way, until the batch is full. */
static void choose(Machine *m, Chooser *c, size_t made) {
    if (made == c->size) {
        spend_fuel(m, 1);
        if (c->skipped) c->skipped--;
        else add_choice(m, c);
        return;
    }
    const Object *pool = pool_at(c, made);
    size_t *places = c->places, is_rising = c->kind == COMBINATIONS;
    size_t first = !made || c->kind >= PERMUTATIONS ? 0 : places[made - 1] + is_rising;
    size_t end = pool->size - (is_rising ? c->size - made - 1 : 0);
    for (places[made] = first; places[made] < end && c->batch->size < c->most; places[made]++) {
        size_t earlier = c->kind == PERMUTATIONS ? 0 : made;
        while (earlier < made && places[earlier] != places[made]) earlier++;
        c->chosen[made] = pool->items[places[made]];
        if (earlier == made) choose(m, c, made + 1);
    }
}

/* Return the batch that follows `given` choices, or with None them all. It must not be changed. */
static Value choices(Machine *m, Choosing kind, const Object *pool, Value size, Value given) {
    Chooser c;
    c.kind = kind, c.pool = pool, c.size = size == NONE ? pool->size : (size_t)index_from(m, size);
    c.skipped = given == NONE ? 0 : (size_t)int_of(given);
    require(m, c.size <= MOST_CHOSEN);
    int is_of_places = pool->type != TY_BAG && pool->size - 2 < MOST_PLACES - 2 && c.size < 4;
    for (size_t i = 0; is_of_places && i < pool->size; i++)
        is_of_places = pool->items[i] == from_int((int64_t)i);
    Value *known = is_of_places ? &m->choices_of_places[kind][c.size][pool->size] : NULL;
    if (known && *known) return c.skipped ? empty_sequence(m, TY_LIST) : *known;
    c.batch = object_of(empty_sequence(m, TY_LIST));
    int has_any = c.size <= pool->size || kind == WITH_REPLACEMENT, is_bag = pool->type == TY_BAG;
    for (size_t i = 0; kind == PRODUCT && i < c.size; i++)
        has_any &= pool_at(&c, i)->size > 0, is_bag |= pool_at(&c, i)->type == TY_BAG;
    size_t least = FIRST_BATCH + is_bag * LARGEST_SEARCHED_WHOLE; /* see `must_go_on` */
    c.most = known || given == NONE ? SIZE_MAX : c.skipped + least;
    if (has_any) choose(m, &c, 0);
    if (is_bag) forget_order(m, c.batch);
    return known ? *known = kept(m, from_object(c.batch)) : from_object(c.batch);
}

PRIMITIVE(combinations) { return choices(m, COMBINATIONS, items_of(m, a), b, c); }
PRIMITIVE(permutations) { return choices(m, PERMUTATIONS, items_of(m, a), b, c); }
PRIMITIVE(product) { return choices(m, PRODUCT, ordered_items_of(m, a), b, c); }
PRIMITIVE(combinations_with_replacement) {
    return choices(m, WITH_REPLACEMENT, items_of(m, a), b, c);
}
