/* Sorting and heaps. */
#pragma once
#include "operations/calls.h"
#include "operations/comparisons.h"
#include "operations/iteration.h"
#include "operations/sequences.h"
#include "operations/truth.h"
#include "values/elements.h"
#include "values/frozen.h"
#include "values/value.h"

/* Sort entries by their keys, stably. `spare` has room for half of them. */
static void sort_entries(Machine *m, Entry *entries, size_t size, Entry *spare) {
    if (size <= 16) {
        for (size_t i = 1, j; i < size; i++) {
            Entry entry = entries[i];
            for (j = i; j && is_less(m, entry.key, entries[j - 1].key); j--)
                entries[j] = entries[j - 1];
            entries[j] = entry;
        }
        return;
    }
    size_t half = size / 2, i = 0, j = half;
    spend_fuel(m, size);
    sort_entries(m, entries, half, spare), sort_entries(m, entries + half, size - half, spare);
    if (!is_less(m, entries[half].key, entries[half - 1].key)) return;
    memcpy(spare, entries, half * sizeof(Entry));
    for (Entry *out = entries; i < half; out++)
        *out = j < size && is_less(m, entries[j].key, spare[i].key) ? entries[j++] : spare[i++];
}

enum { MOST_CHECKED = 64 };

/* Every stable sort gives the same result only if the keys fall into ranks, within which they tie.
 * Otherwise the result is that of Python's own algorithm. So compare every pair of sorted keys. */
static void require_ranks(Machine *m, const Entry *entries, size_t size) {
    require(m, size <= MOST_CHECKED);
    for (size_t j = 1, first_of_rank = 0; j < size; j++) {
        if (is_less(m, entries[j - 1].key, entries[j].key)) first_of_rank = j;
        for (size_t i = 0; i < j; i++)
            require(m, is_less(m, entries[i].key, entries[j].key) == (i < first_of_rank) &&
                           !is_less(m, entries[j].key, entries[i].key));
    }
}

/* Say whether the items are all ints, or all packed tuples of one size and a plain class. */
static inline int are_sorted_as_words(Machine *m, const Object *o) {
    Value first = o->size ? o->items[0] : 1, differences = 0;
    for (size_t i = 1; i < o->size; i++) differences |= o->items[i] ^ first;
    if (is_int(first)) return !(differences & 1);
    return is_packed(first) && !(differences & 0xFFF) &&
           !m->classes[class_of(m, first)].has_methods;
}

static inline void sort_words(Value *words, size_t size) {
    uint64_t sign = size && is_packed(words[0]) ? (uint64_t)1 << 63 : 0; /* they are biased */
    for (size_t i = 1, j; i < size; i++) {
        Value word = words[i];
        for (j = i; j && (int64_t)(word ^ sign) < (int64_t)(words[j - 1] ^ sign); j--)
            words[j] = words[j - 1];
        words[j] = word;
    }
}

/* Sort the list `a` in place, backward if `c`. If `b` is given, it holds pairs of a key and an
 * item. A bag becomes a list, unless items that can be told apart tie. */
PRIMITIVE(sort) {
    Object *o = growable_list(m, a);
    const Object *pairs = b == UNSET ? NULL : object_of(b);
    size_t size = o->size;
    int backward = c != UNSET && is_true(m, c);
    m->doubts_order = 0;
    require(m, (o->type == TY_LIST || o->type == TY_BAG) && (!pairs || pairs->size == size));
    if (!pairs && size <= 32 && are_sorted_as_words(m, o)) {
        sort_words(o->items, size);
        if (backward) reverse_values(o->items, o->items + size);
        return o->type = TY_LIST, o->cls = 0, NONE;
    }
    Entry *entries = (Entry *)allocate(m, (size + size / 2) * sizeof(Entry));
    for (size_t i = 0; i < size; i++) {
        const Value *pair = pairs ? unpacked(m, pairs->items[i])->items : NULL;
        entries[backward ? size - 1 - i : i] =
            pair ? (Entry){pair[0], pair[1]} : (Entry){o->items[i], o->items[i]};
    }
    m->out_of_order++;
    sort_entries(m, entries, size, entries + size);
    if (m->doubts_order) require_ranks(m, entries, size);
    for (size_t i = 1; o->type == TY_BAG && i < size; i++)
        if (!is_less(m, entries[i - 1].key, entries[i].key) &&
            !are_identical(m, entries[i - 1].value, entries[i].value))
            fail(m, E_SET_ORDER);
    m->out_of_order--;
    for (size_t i = 0; i < size; i++) o->items[backward ? size - 1 - i : i] = entries[i].value;
    o->type = TY_LIST, o->cls = 0;
    return NONE;
}

/* Fail if the last sort made a comparison that may not be of a total order. */
PRIMITIVE(require_total_order) { return require(m, !m->doubts_order), NONE; }

/* With a key, min and max keep these in a list, which is empty at first. */
enum { BEST_KEY, BEST_ITEM, IS_TIED, IS_DOUBTED, RANKING_SIZE };

static void rank(Machine *m, Method op, Object *ranking, Value key, Value item) {
    Value *best = ranking->items;
    m->doubts_order = 0;
    if (!ranking->size) {
        splice(m, ranking, 0, 0, (const Value[]){key, item, FALSE_VALUE, FALSE_VALUE}, RANKING_SIZE);
    } else if (is_true(m, ordered(m, op, key, best[BEST_KEY]))) {
        best[BEST_KEY] = key, best[BEST_ITEM] = item, best[IS_TIED] = FALSE_VALUE;
    } else if (m->has_walked_set && !m->doubts_order &&
               !is_true(m, ordered(m, op, best[BEST_KEY], key)) &&
               !are_identical(m, item, best[BEST_ITEM])) {
        best[IS_TIED] = TRUE_VALUE;
    }
    if (m->doubts_order) best[IS_DOUBTED] = TRUE_VALUE;
}

PRIMITIVE(rank_least) { return rank(m, M_lt, object_of(a), b, c), NONE; }
PRIMITIVE(rank_greatest) { return rank(m, M_gt, object_of(a), b, c), NONE; }

/* The list is a bag if the items came in a set's order. */
PRIMITIVE(best_ranked) {
    const Value *best = object_of(a)->items;
    if (has_type(a, TY_BAG) && (best[IS_TIED] == TRUE_VALUE || best[IS_DOUBTED] == TRUE_VALUE))
        fail(m, E_SET_ORDER);
    return best[BEST_ITEM];
}

/* These leave a heap laid out as heapq does, even if a comparison raises. A rule may look at it. */

static inline void swap(Value *one, Value *other) {
    Value held = *one;
    *one = *other, *other = held;
}

static void rise(Machine *m, Value *heap, size_t top, size_t place) {
    for (; place > top && is_less(m, heap[place], heap[(place - 1) / 2]); place = (place - 1) / 2)
        swap(heap + place, heap + (place - 1) / 2);
}

static void sink(Machine *m, Value *heap, size_t size, size_t top) {
    size_t place = top;
    for (size_t child; (child = 2 * place + 1) < size; place = child) {
        child += child + 1 < size && !is_less(m, heap[child], heap[child + 1]);
        swap(heap + place, heap + child);
    }
    rise(m, heap, top, place);
}

static inline Object *changeable_heap(Machine *m, Value v) {
    require(m, settled_type(m, v) == TY_LIST);
    return changeable(m, v);
}

PRIMITIVE(heappush) {
    Object *o = changeable_heap(m, a);
    p_append(m, a, b, UNSET);
    return rise(m, o->items, 0, o->size - 1), NONE;
}

PRIMITIVE(heappop) {
    Object *o = changeable_heap(m, a);
    if (!o->size) fail(m, E_INDEX);
    Value least = o->items[0];
    o->items[0] = o->items[--o->size];
    if (o->size) sink(m, o->items, o->size, 0);
    return least;
}

PRIMITIVE(heapify) {
    Object *o = changeable_heap(m, a);
    for (size_t top = o->size / 2; top--;) spend_fuel(m, 1), sink(m, o->items, o->size, top);
    return NONE;
}
