/* Calls: of Python, and of compiled functions, with their frames, handlers and caches. */
#pragma once
#include "operations/coverage.h"
#include "values/dicts.h"
#include "values/elements.h"
#include "values/frozen.h"
#include "values/identity.h"
#include "values/memos.h"
#include "values/value.h"

enum { ANSWER_BITS = 13, MOST_ARGUMENTS = 32, COLDEST = 100 };
enum { TURNS_AHEAD = 1 << 12, LONGEST_COPIED_FREELY = 1 << 10 };

/* The first questions for Python are fixed. */
enum { NO_QUESTION, Q_LT, Q_LE, Q_GT, Q_GE, Q_EQ, Q_BOOL, Q_INDEX, Q_OPERATORS };

#define PRIMITIVE(name) static Value p_##name(Machine *m, Value a, Value b, Value c)

/* Begin work that Python might never do. If there is much of it, the state is left to Python.
 * A second call, with what the first returned, ends that work. */
PRIMITIVE(read_ahead) {
    if (a == UNSET && !m->spare_fuel) {
        spend_fuel(m, 1);
        return m->spare_fuel = m->fuel, m->fuel = TURNS_AHEAD, TRUE_VALUE;
    }
    if (a == TRUE_VALUE) m->fuel += m->spare_fuel - TURNS_AHEAD, m->spare_fuel = 0;
    return FALSE_VALUE;
}

static IN_LINE Answer *answer_for(Machine *m, unsigned question, Value a, Value b, Value c) {
    size_t line = line_for(a + b * FIRST_FACTOR + c * SECOND_FACTOR, ANSWER_BITS);
    return m->answers + (line ^ line_for(question, ANSWER_BITS));
}

/* Say whether a state may take steps that Python might be spared. All of those together may cost
 * little more than making its values did. */
static int affords(Machine *m, size_t steps) {
    return (m->extra_steps += steps) <= bytes_used(&m->arena);
}

/* Python is given a copy of a long argument, though it may read only the start. */
static void pay_for_copy(Machine *m, Value v) {
    if (is_object(v) && !is_original(v) && object_of(v)->size > LONGEST_COPIED_FREELY)
        require(m, affords(m, object_of(v)->size / (is_str(v) ? 32 : 1)));
}

/* Ask Python. The answer is remembered if its arguments outlive the state. */
static Value ask(Machine *m, unsigned question, int count, const Value *arguments) {
    Value asked[3] = {0, 0, 0}, result = 0;
    int is_lasting = count <= 3;
    require(m, question != NO_QUESTION);
    for (int i = 0; i < count && is_lasting; i++)
        is_lasting = is_permanent(asked[i] = arguments[i]);
    Answer *known = answer_for(m, question, asked[0], asked[1], asked[2]);
    if (is_lasting && known->question == question &&
        !memcmp(known->arguments, asked, sizeof asked)) {
        if (known->error) fail(m, (Error)known->error);
        return known->result;
    }
    for (int i = 0; i < count; i++) pay_for_copy(m, arguments[i]);
    const Instruction *at = m->at;
    watch_clock(m);
    int error = m->ask_host(m->host, (int)question, count, arguments, &result);
    m->at = at;
    if (!error && is_object(result) && is_lasting) {
        Type type = type_of(result);
        is_lasting = (type == TY_STR || type == TY_TUPLE || is_number(type)) && may_remember(m);
        if (is_lasting) result = remembered(m, result);
    }
    if (is_lasting && error <= E_UNSURE)
        *known = (Answer){{asked[0], asked[1], asked[2]}, result, question, (uint32_t)error};
    if (error) fail(m, (Error)error);
    return result;
}

/* Ask Python for the result of the current instruction, which names its question in `extra`. */
static Value ask_instead(Machine *m, Value a, Value b, Value c) {
    Value arguments[3] = {a, b, c};
    return ask(m, m->at->extra, c != UNSET ? 3 : b != UNSET ? 2 : 1, arguments);
}

static IN_LINE Value run(Machine *m, const Function *f, Value *r) {
    return f->machine_code ? f->machine_code(m, r) : m->interpret(m, f, r, f->code);
}

static inline int is_catchable(Error error) { return error < E_UNSURE || error >= E_FIRST_OWN; }

static OUT_OF_LINE Value run_with_handlers(Machine *m, const Function *f, Value *r) {
    jmp_buf here, *const outer = m->on_failure;
    Value *const stack = m->stack;
    const int depth = m->depth, out_of_order = m->out_of_order;
    const Instruction *volatile ip = f->code;
    if (save_place(here)) {
        const Instruction *at = m->stack == stack ? m->at : (const Instruction *)(uintptr_t)*stack;
        m->on_failure = outer;
        if (!is_catchable(m->error) || f->handlers[at - f->code] < 0) fail(m, m->error);
        require(m, m->out_of_order == out_of_order); /* Python might meet another error first */
        if (m->stack != stack && m->has_walked_set > depth) fail(m, E_SET_ORDER);
        m->stack = stack, m->depth = depth;
        cover(m, at, RAISED);
        ip = f->code + f->handlers[at - f->code];
    }
    m->on_failure = &here;
    Value result = ip == f->code ? run(m, f, r) : m->interpret(m, f, r, ip);
    m->on_failure = outer;
    return result;
}

/* A frame is the caller's instruction, and then the registers. */
static inline Value enter(Machine *m, const Function *f, size_t count, const Value *arguments) {
    Value *frame = m->stack, *r = frame + 1;
    const Instruction *at = m->at;
    require(m, f->register_count < (size_t)(m->stack_end - frame));
    descend(m);
    cover(m, f->code, WAS_CALLED);
    *frame = (Value)(uintptr_t)at, m->stack = r + f->register_count;
    if (frame != m->stack_start || m->resident != f)
        copy_values(r, f->constants, f->constant_count);
    if (frame == m->stack_start) m->resident = f;
    copy_values(r + f->constant_count, arguments, count);
    Value result = f->handlers ? run_with_handlers(m, f, r) : run(m, f, r);
    m->stack = frame, m->at = at, m->depth--;
    return result;
}

/* Python's cache stays behind the memo, but never so far that Python would overflow its stack. */
static Result *work_out(Machine *m, const Function *f, size_t count, const Value *arguments,
                        Result result) {
    int outer = m->coldest;
    m->coldest = m->depth + 1;
    result.value = enter(m, f, count, arguments);
    result.coldness = (uint32_t)(m->coldest - m->depth), m->coldest = outer;
    if (result.coldness > COLDEST && f->memo->question)
        ask(m, f->memo->question, (int)count, arguments), result.coldness = 0;
    return remember(m, f->memo, result);
}

static Value call_cached(Machine *m, const Function *f, size_t count, const Value *arguments) {
    Value key = count == 1 ? *arguments : make_sequence(m, TY_TUPLE, arguments, count);
    uint32_t hash = (uint32_t)(spread(hash_of(m, key)) >> 32);
    Result *known = recall(m, f->memo, key, hash);
    if (!known) {
        known = work_out(m, f, count, arguments, (Result){key, 0, hash, 0});
    } else if (known->key != key && !are_identical(m, known->key, key)) {
        /* Only Python's cache knows whether it takes these equal arguments for the earlier ones. */
        const Value *earlier = count == 1 ? &known->key : unpacked(m, known->key)->items;
        if (known->coldness) ask(m, f->memo->question, (int)count, earlier), known->coldness = 0;
        return frozen(m, ask(m, f->memo->question, (int)count, arguments));
    }
    if (m->coldest < m->depth + (int)known->coldness) m->coldest = m->depth + (int)known->coldness;
    return known->value;
}

static Value call_function(Machine *m, const Function *f, size_t count, const Value *arguments) {
    spend_fuel(m, 1);
    return f->memo ? call_cached(m, f, count, arguments) : enter(m, f, count, arguments);
}

static Value call_method(Machine *m, unsigned method, Value a, Value b, Value c) {
    Value arguments[3] = {a, b, c};
    size_t count = c != UNSET ? 3 : b != UNSET ? 2 : 1;
    return call_function(m, m->functions + method - 1, count, arguments);
}
