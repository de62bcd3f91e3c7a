/* Functions as the processor's own code, on x86-64 Linux. Elsewhere they are interpreted.
 *
 * Each instruction becomes a chain of cases. A case begins with guards, which jump to the next case
 * if its values are not of the kinds that it is for. The last case calls the instruction's function
 * in instructions.h, which takes anything. So a template is only ever a short cut.
 *
 * First cases lie one after another, in the hot part of the code, and the others in a cold part.
 * Registers stay in their frame, as in the interpreter. No page is both writable and executable.
 */
#pragma once
#include "instructions.h"
#include "operations/coverage.h"
#include "processor.h"
#include "values/value.h"

#if HAS_TUNED_CODE && defined(__linux__)

#include "x86/assembler.h"
#include "x86/cases.h"
#include "x86/templates.h"

#define AS_ADDRESS(name) do_##name,
static int (*const instructions[])(Machine *, Value *, const Instruction *, const Function *) = {
    OPCODES(AS_ADDRESS)};

static void call_instruction(Writer *w) {
    begin_case(w);
    load(X, 8, RDI, in(MACHINE)), load(X, 8, RSI, in(FRAME));
    load_number(X, RDX, (uintptr_t)w->ip), load_number(X, RCX, (uintptr_t)w->f);
    call(X, (uintptr_t)instructions[w->ip->op]);
    if (is_test(w->ip->op)) test_mask(X, RAX, 1), jump_if(X, NOT_ZERO, w->away);
}

static void probe_way(Machine *m, const Instruction *ip, Way way) {
    m->idle_probes += is_audited(ip, way);
    cover(m, ip, way);
}

static void write_probe(Writer *w, Way way) {
    load(X, 8, RDI, in(MACHINE)), load_number(X, RSI, (uintptr_t)w->ip), load_number(X, RDX, way);
    call(X, (uintptr_t)probe_way);
}

/* Each unaudited way out of a test passes a probe. The others cost nothing. */
static void write_instruction(Writer *w) {
    int probes_onward = is_test(w->ip->op) && !is_audited(w->ip, FELL_THROUGH);
    int probes_away = is_test(w->ip->op) && !is_audited(w->ip, JUMPED);
    w->onward = new_label(w);
    w->away = probes_away ? new_label(w) : label_ahead(w, w->ip->target);
    w->case_count = 0, w->may_miss = 1;
    write_template(w);
    if (w->may_miss) call_instruction(w);
    end_case(w);
    mark(X, w->onward);
    if (probes_onward) write_probe(w, FELL_THROUGH);
    if (!probes_away) return;
    switch_parts(w), mark(X, w->away);
    write_probe(w, JUMPED), jump_if(X, ALWAYS, label_ahead(w, w->ip->target));
    switch_parts(w);
}

static void write_function(Writer *w, Function *f) {
    w->f = f, w->first_label = w->label_count, w->label_count += f->instruction_count + 1;
    if (w->x.bytes) f->machine_code = (Value(*)(Machine *, Value *))(w->x.bytes + w->x.next);
    begin_function(X);
    for (w->ip = f->code; w->ip < f->code + f->instruction_count; w->ip++) {
        mark(X, label_ahead(w, 0));
        write_instruction(w);
    }
    mark(X, label_ahead(w, 0));
}

/* Write everything, with the cold part at `cold_start`. Return where the hot part ends. */
static uint32_t write_functions(Writer *w, uint32_t cold_start) {
    w->x.next = 0, w->elsewhere = cold_start, w->label_count = 0;
    for (size_t i = 0; i < w->m->function_count; i++) write_function(w, w->m->functions + i);
    return w->x.next;
}

static void free_machine_code(Machine *m) {
    if (m->executable.data) munmap(m->executable.data, m->executable.size);
    m->executable.data = NULL;
    for (size_t i = 0; i < m->function_count; i++) m->functions[i].machine_code = NULL;
}

enum { MOST_INSTRUCTIONS = 1 << 16 };

/* If the code is huge, or the system refuses the memory, the functions stay interpreted. */
static void make_machine_code(Machine *m) {
    size_t count = m->function_count, steps = count;
    free_machine_code(m), m->idle_probes = 0;
    for (size_t i = 0; i < count; i++) steps += m->functions[i].instruction_count;
    if (!is_tuned() || steps > MOST_INSTRUCTIONS) return;
    Writer w = {.m = m, .x.labels = (uint32_t *)calloc(steps, MOST_LABELS * sizeof(uint32_t))};
    if (!w.x.labels) return;
    uint32_t hot_size = write_functions(&w, 0);
    write_functions(&w, hot_size);
    void *pages = mmap(NULL, w.elsewhere, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANON, -1, 0);
    if (pages != MAP_FAILED) {
        m->executable = (Bytes){.data = w.x.bytes = (uint8_t *)pages, .size = w.elsewhere};
        write_functions(&w, hot_size);
        if (mprotect(pages, m->executable.size, PROT_READ | PROT_EXEC)) free_machine_code(m);
    }
    free(w.x.labels);
}

#else

static void make_machine_code(Machine *m) { (void)m; }
static void free_machine_code(Machine *m) { (void)m; }

#endif

/* Write the code anew, without its idle probes, once they have cost about as much as that does. */
static inline void drop_idle_probes(Machine *m) {
    if (m->idle_probes > m->executable.size) make_machine_code(m);
}
