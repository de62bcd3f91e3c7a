/* The state registry, which gives each distinct state a number.
 *
 * States lie encoded in one pool. If the problem has a key function, an entry there is the length
 * of the key, the key and then the state. A hash table holds each state's number, beneath as many
 * bits of its hash as there is room for.
 *
 * New states wait in a queue until their batch is done, so that the cache misses overlap.
 */
#pragma once
#include "portable.h"
#include "states/encoding.h"
#include "values/elements.h"
#include "values/value.h"
#if defined(__SSE2__)
#include <emmintrin.h>
#endif

enum { KEY_LENGTH_BYTES = 2, LONGEST_KEY = 0xFFFF, POOL_UNIT = 2, MOST_WAITING = 1 << 21 };

/* A state's origin is twice the number of the state that first led to it, plus 1 if that was by a
 * move backward. So it is always an earlier state. A root, which Python gave, is its own origin. */
#define FROM_PYTHON UINT32_MAX

typedef struct { uint32_t hash, place, origin; } Record; /* its place in the pool is in units */
typedef struct { uint32_t hash, key_size, size, origin; size_t place; double cost; } Waiting;

struct Registry {
    Bytes pool, records, queue; /* the bytes of the waiting states are the machine's `written` */
    uint32_t *slots, count;
    uint32_t origin; /* of the states that now join the queue */
    int bits, has_float_cost;
};

static inline Record *record_of(const Registry *r, uint64_t number) {
    return (Record *)r->records.data + number;
}

static inline uint8_t *entry_of(const Registry *r, uint64_t number) {
    return r->pool.data + POOL_UNIT * (size_t)record_of(r, number)->place;
}

static inline Value key_in(Machine *m, const uint8_t *entry) {
    entry += m->has_key ? KEY_LENGTH_BYTES : 0;
    return read_value(m, &entry);
}

static inline Value state_numbered(Machine *m, uint64_t number) {
    const uint8_t *entry = entry_of(m->registry, number);
    if (m->has_key) entry += entry[0] | entry[1] << 8;
    return read_value(m, &entry);
}

static inline size_t home_of(const Registry *r, uint32_t hash) { return hash >> (32 - r->bits); }
static inline uint32_t last_slot(const Registry *r) { return ((uint32_t)1 << r->bits) - 1; }

static inline void enqueue(Machine *m, Value state, Value key, double cost) {
    Registry *r = m->registry;
    size_t place = m->written.size;
    if (m->has_key) room_in(m, &m->written, KEY_LENGTH_BYTES), m->written.size += KEY_LENGTH_BYTES;
    uint32_t hash = (uint32_t)(spread(write_hashed(m, m->has_key ? key : state)) >> 32);
    prefetch(r->slots + home_of(r, hash));
    prefetch(r->slots + ((home_of(r, hash) + 7) & last_slot(r)));
    size_t key_size = m->written.size - place;
    require(m, key_size <= LONGEST_KEY && r->queue.size < MOST_WAITING * sizeof(Waiting));
    if (m->has_key) {
        m->written.data[place] = (uint8_t)key_size;
        m->written.data[place + 1] = (uint8_t)(key_size >> 8);
        write_beside_key(m, state);
    }
    *(Waiting *)room_in(m, &r->queue, sizeof(Waiting)) = (Waiting){
        hash, (uint32_t)key_size, (uint32_t)(m->written.size - place), r->origin, place, cost};
    r->queue.size += sizeof(Waiting);
}

static void fill_table(Registry *r) {
    const Record *records = record_of(r, 0);
    uint32_t *slots = (uint32_t *)memset(r->slots, 0, sizeof(uint32_t) << r->bits);
    size_t last = ((size_t)1 << r->bits) - 1;
    for (uint32_t number = 0, count = r->count, bits = (uint32_t)r->bits; number < count;
         number++) {
        if (number + 16 < count) prefetch(slots + (records[number + 16].hash >> (32 - bits)));
        size_t at = records[number].hash >> (32 - bits);
        while (slots[at]) at = (at + 1) & last;
        slots[at] = records[number].hash << bits | (number + 1);
    }
}

static OUT_OF_LINE void grow_table(Machine *m, Registry *r, int bits) {
    size_t size = sizeof(uint32_t) << bits;
    if (bits > 31) fail(m, E_MEMORY);
    if (size > 1 << 20) consult_host(m, size / 2);
    uint32_t *slots = (uint32_t *)realloc(r->slots, size);
    if (!slots) fail(m, E_MEMORY);
    prefer_huge_pages(slots, size);
    r->slots = slots, r->bits = bits;
    fill_table(r);
}

/* Equal keys may be written differently, as 1 and 1.0 are. Python's dict keeps the first too. */
static inline int is_state(Machine *m, uint32_t number, const Waiting *waiting) {
    const uint8_t *entry = entry_of(m->registry, number), *bytes = m->written.data + waiting->place;
    if (record_of(m->registry, number)->hash != waiting->hash) return 0;
    return have_same_bytes(entry, bytes, waiting->key_size) ||
           are_equal(m, key_in(m, entry), key_in(m, bytes));
}

/* Return the first slot from `at` on that is free, or whose state may have this hash. */
static inline size_t probe(const Registry *r, size_t at, uint32_t hash) {
    uint32_t last = last_slot(r), tag = hash << r->bits, slot;
#if defined(__SSE2__) /* eight at a time, since no branch could predict where the search ends */
    for (; at + 8 <= last; at += 8) {
        __m128i ends[2], zero = _mm_setzero_si128();
        for (int half = 0; half < 2; half++) {
            __m128i slots = _mm_loadu_si128((const __m128i *)(r->slots + at) + half);
            __m128i tags = _mm_andnot_si128(_mm_set1_epi32((int)last), slots);
            ends[half] = _mm_or_si128(_mm_cmpeq_epi32(slots, zero),
                                      _mm_cmpeq_epi32(tags, _mm_set1_epi32((int)tag)));
        }
        int found = _mm_movemask_epi8(_mm_packs_epi32(ends[0], ends[1]));
        if (LIKELY(found)) return at + (size_t)lowest_bit(found) / 2;
    }
#endif
    while ((slot = r->slots[at &= last]) && (slot ^ tag) > last) at++;
    return at;
}

/* Return the number of the state in a slot. For a free one, it is 0, as if it held the first. */
static inline uint32_t number_at(const Registry *r, size_t at) {
    return (r->slots[at] & last_slot(r)) - (r->slots[at] != 0);
}

/* Return a waiting state's number, which is in no slot before `at`. If the state is new, give it
 * one, or without `may_add` return -1. */
static inline int64_t number_of(Machine *m, const Waiting *waiting, size_t at, int may_add) {
    Registry *r = m->registry;
    for (; r->slots[at]; at = probe(r, at + 1, waiting->hash))
        if (is_state(m, number_at(r, at), waiting)) return number_at(r, at);
    if (!may_add) return -1;
    if (r->pool.size / POOL_UNIT >= UINT32_MAX) fail(m, E_MEMORY);
    uint8_t *entry = room_in(m, &r->pool, waiting->size + POOL_UNIT);
    uint32_t origin = waiting->origin == FROM_PYTHON ? 2 * r->count : waiting->origin;
    *(Record *)room_in(m, &r->records, sizeof(Record)) =
        (Record){waiting->hash, (uint32_t)(r->pool.size / POOL_UNIT), origin};
    copy_bytes(entry, m->written.data + waiting->place, waiting->size);
    r->pool.size += (waiting->size + POOL_UNIT - 1) / POOL_UNIT * POOL_UNIT;
    r->records.size += sizeof(Record);
    r->slots[at] = waiting->hash << r->bits | ++r->count;
    return r->count - 1;
}

static inline size_t queue_length(const Machine *m) {
    return m->registry->queue.size / sizeof(Waiting);
}

static inline void shorten_queue(Machine *m, size_t length) {
    const Waiting *last = length ? (const Waiting *)m->registry->queue.data + length - 1 : NULL;
    m->registry->queue.size = length * sizeof(Waiting);
    m->written.size = last ? last->place + last->size : 0;
}

/* Write the number, and if wanted the cost, of each waiting state. */
static void number_queue(Machine *m, uint64_t *numbers, double *costs, int may_add) {
    Registry *r = m->registry;
    const Waiting *queue = (const Waiting *)r->queue.data;
    size_t length = queue_length(m);
    int bits = r->bits;
    while (may_add && (r->count + length) * 10 > (uint64_t)7 << bits) bits++;
    if (bits != r->bits) grow_table(m, r, bits);
    for (size_t i = 0; i < length; i++) { /* each loop fetches what the next one reads */
        numbers[i] = probe(r, home_of(r, queue[i].hash), queue[i].hash);
        if (r->count) prefetch(record_of(r, number_at(r, numbers[i])));
    }
    for (size_t i = 0; i < length && r->count; i++) prefetch(entry_of(r, number_at(r, numbers[i])));
    for (size_t i = 0; i < length; i++) {
        numbers[i] = (uint64_t)number_of(m, queue + i, numbers[i], may_add);
        if (costs) costs[i] = queue[i].cost;
    }
    shorten_queue(m, 0);
}

/* Keep only the first `pinned` states, those in `live` and their ancestors, and renumber them. */
static void forget_states(Machine *m, uint32_t pinned, uint64_t *live, size_t count) {
    Registry *r = m->registry;
    uint32_t old_count = r->count, *numbers = (uint32_t *)allocate(m, 4 * (size_t)old_count);
    const uint8_t *pool_end = r->pool.data + r->pool.size;
    for (uint32_t old = 0; old < old_count; old++) numbers[old] = old < pinned;
    for (size_t i = 0; i < count; i++) numbers[live[i]] = 1;
    for (uint32_t old = old_count; old--;) numbers[record_of(r, old)->origin / 2] |= numbers[old];
    r->count = 0, r->pool.size = 0;
    for (uint32_t old = 0; old < old_count; old++) {
        if (!numbers[old]) continue;
        const uint8_t *entry = entry_of(r, old);
        size_t size = (size_t)((old + 1 < old_count ? entry_of(r, old + 1) : pool_end) - entry);
        memmove(r->pool.data + r->pool.size, entry, size);
        Record record = *record_of(r, old);
        numbers[old] = r->count++;
        record.place = (uint32_t)(r->pool.size / POOL_UNIT);
        record.origin = 2 * numbers[record.origin / 2] + record.origin % 2;
        *record_of(r, numbers[old]) = record;
        r->pool.size += size;
    }
    r->records.size = r->count * sizeof(Record);
    fill_table(r);
    for (size_t i = 0; i < count; i++) live[i] = numbers[live[i]];
}

/* Give the search a successor. A cost that it could not add exactly is left to Python. */
static inline void emit(Machine *m, Value state, Value key, Value cost) {
    double real = 1;
    if (cost != UNSET) {
        if (is_foreign(cost))
            cost = foreign_of(m, cost)->is_cost ? foreign_of(m, cost)->plain : UNSET;
        require(m, read_real(cost, &real) && 0 <= real &&
                       real <= m->dearest_whole_cost + (is_object(cost) ? 1e300 : 0));
        require(m, !m->has_unit_costs || real == 1);
        m->registry->has_float_cost |= is_object(cost);
    }
    enqueue(m, state, key, real);
}
