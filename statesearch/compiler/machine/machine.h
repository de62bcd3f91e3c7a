/* The machine that runs compiled rules, and the calls by which Cython reaches it.
 *
 * Those calls never jump: each returns an Error. All that they include may call `fail`.
 *
 * Each of these builds only on those before it: values/, operations/, states/, the instructions,
 * and x86/. What must call back up does so through the four pointers that end the Machine.
 */
#pragma once
#include "interpreter.h"
#include "operations/calls.h"
#include "operations/comparisons.h"
#include "operations/coverage.h"
#include "operations/iteration.h"
#include "operations/set_methods.h"
#include "operations/truth.h"
#include "portable.h"
#include "states/registry.h"
#include "states/tables.h"
#include "values/dicts.h"
#include "values/frozen.h"
#include "values/memos.h"
#include "values/value.h"
#include "x86/machine_code.h"

enum { STACK_VALUES = 1 << 17, FUEL_PER_STATE = 16 };

/* Do `work`, and return the error at which it fails, if it does. */
#define ATTEMPT(work) \
    jmp_buf here, *const outer = m->on_failure; \
    Value *const stack = m->stack; \
    const int depth = m->depth, out_of_order = m->out_of_order; \
    m->on_failure = &here; \
    if (save_place(here)) { \
        m->on_failure = outer, m->stack = stack, m->depth = depth, m->out_of_order = out_of_order; \
        return m->spare_fuel = 0, m->error; \
    } \
    work; \
    m->on_failure = outer; \
    return E_NONE

static int start_machine(Machine *m) {
    m->stack = m->stack_start = (Value *)malloc(STACK_VALUES * sizeof(Value));
    m->classes = (Class *)calloc(MOST_CLASSES, sizeof(Class));
    m->answers = (Answer *)calloc(1 << ANSWER_BITS, sizeof(Answer));
    m->shared = (Shared *)calloc(1, sizeof(Shared));
    m->registry = (Registry *)calloc(1, sizeof(Registry));
    if (!m->stack || !m->classes || !m->answers || !m->shared || !m->registry) return E_MEMORY;
    m->are_equal_slowly = are_equal_slowly, m->hash_slowly = hash_slowly;
    m->are_identical_sets = are_identical_sets, m->interpret = interpret;
    m->stack_end = m->stack + STACK_VALUES, m->fuel = FULL_TANK;
    for (uint32_t c = 0; c < 128; c++) m->alphabet[c] = c;
    ATTEMPT(grow_table(m, m->registry, 12));
}

static void stop_machine(Machine *m) {
    Registry *r = m->registry;
    if (r) free(r->pool.data), free(r->records.data), free(r->queue.data), free(r->slots);
    free_machine_code(m), free_memos(m);
    free(m->written.data), free(m->form.data);
    free(r), free(m->stack_start), free(m->classes), free(m->answers), free(m->shared),
        free(m->foreign);
    free_chunks(m->arena.chunk), free_chunks(m->permanent.chunk);
}

static inline int try_allocate(Machine *m, int is_permanent, size_t bytes, void **out) {
    Arena *arena = is_permanent ? &m->permanent : &m->arena;
    if (bytes + 8 <= (size_t)(arena->end - arena->next))
        return *out = allocate_in(m, arena, bytes), E_NONE;
    ATTEMPT(*out = allocate_in(m, arena, bytes));
}

static int try_keep(Machine *m, Value v, Value *out) { ATTEMPT(*out = kept(m, v)); }
static int try_complex(Machine *m, double real, double imag, Value *out) {
    ATTEMPT(*out = make_complex(m, real, imag));
}
static int try_set(Machine *m, int type, Value items, Value *out) {
    ATTEMPT(*out = make_set(m, (Type)type, items));
}
static int try_items(Machine *m, Value v, Object **out) { ATTEMPT(*out = items_of(m, v)); }
static int try_index(Machine *m, Dict *d) { ATTEMPT(index_entries(m, d)); }
static int try_read(Machine *m, uint64_t number, Value *out) {
    ATTEMPT(*out = state_numbered(m, number));
}
static int try_read_key(Machine *m, uint64_t number, Value *out) {
    ATTEMPT(*out = key_in(m, entry_of(m->registry, number)));
}
static int try_emit(Machine *m, Value state, Value key, Value cost) {
    ATTEMPT(emit(m, state, key, cost));
}

static int try_number(Machine *m, uint64_t *numbers, double *costs, int may_add) {
    ATTEMPT(number_queue(m, numbers, costs, may_add));
}

static int try_forget(Machine *m, uint32_t pinned, uint64_t *live, size_t count) {
    ATTEMPT(forget_states(m, pinned, live, count));
}

static int try_table(Machine *m, const double *costs, uint32_t count) {
    ATTEMPT(make_table(m, costs, count));
}

/* What a rule is called for, and so what is written for each state. */
typedef enum { FOR_SUCCESSORS, FOR_PREDECESSORS, FOR_VERDICTS, FOR_ESTIMATES } Purpose;

static OUT_OF_LINE void apply_rule(Machine *m, const Function *f, Purpose purpose, const uint64_t *states,
                       size_t count, size_t *done, void *out) {
    for (size_t i = *done; i < count && !m->has_unaudited_way; *done = ++i) {
        if (i + 2 < count) prefetch(entry_of(m->registry, states[i + 2]));
        empty(&m->arena), spend_fuel(m, FUEL_PER_STATE);
        m->has_walked_set = 0, m->extra_steps = 0;
        if (m->has_full_memo) age_memos(m);
        m->registry->origin = 2 * (uint32_t)states[i] + (purpose == FOR_PREDECESSORS);
        Value state = state_numbered(m, states[i]), result = enter(m, f, 1, &state);
        if (purpose <= FOR_PREDECESSORS) {
            ((uint32_t *)out)[i] = (uint32_t)queue_length(m);
        } else if (purpose == FOR_VERDICTS) {
            ((uint8_t *)out)[i] = (uint8_t)is_true(m, result);
        } else {
            if (is_foreign(result) && foreign_of(m, result)->is_cost)
                result = foreign_of(m, result)->plain;
            require(m, read_real(result, (double *)out + i));
        }
    }
}

/* Apply a rule to the states from number `*done` on, and count in `*done` those that it answers.
 * Stop at one that fails, or after one that takes an unaudited way. */
static int try_rule(Machine *m, const Function *f, Purpose purpose, const uint64_t *states,
                    size_t count, size_t *done, void *out) {
    if (m->has_unaudited_way) settle_coverage(m, 0); /* the registry has run a compiled method */
    drop_idle_probes(m);
    ATTEMPT(apply_rule(m, f, purpose, states, count, done, out));
}
