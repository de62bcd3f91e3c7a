/* What templates are written with: cases, their guards, and the ways to end them.
 *
 * A case finds operand `a` in RAX and `b` in RCX. It may use those, RDX, RSI and RDI. It must
 * change nothing before its last guard that would upset the next case.
 */
#pragma once
#include <stddef.h>
#include "values/value.h"
#include "x86/assembler.h"

#define MACHINE RBP
#define FRAME RBX
#define X (&w->x)
#define FIELD(base, type, member) at(base, offsetof(type, member))
#define OF_MACHINE(member) FIELD(MACHINE, Machine, member)

enum { MOST_CASES = 8, MOST_LABELS = 2 * MOST_CASES + 2 }; /* for each instruction */

typedef struct {
    Assembler x;
    uint32_t elsewhere; /* the next place in the part, hot or cold, that is not being written */
    Machine *m;
    const Function *f;
    const Instruction *ip;
    Label first_label, label_count, next_case;
    Label onward, away; /* where the instruction goes next, and where a test jumps */
    int case_count, may_miss; /* the latter, until there is a case with no guard */
} Writer;

static Label new_label(Writer *w) { return w->label_count++; }

static Label label_ahead(Writer *w, int32_t distance) {
    return w->first_label + (Label)(w->ip - w->f->code + distance);
}

static void switch_parts(Writer *w) {
    uint32_t here = w->x.next;
    w->x.next = w->elsewhere, w->elsewhere = here;
}

static void end_case(Writer *w) {
    if (w->case_count > 1) jump_if(X, ALWAYS, w->onward), switch_parts(w);
}

static void begin_case(Writer *w) {
    end_case(w);
    if (w->case_count++) switch_parts(w), mark(X, w->next_case);
    w->next_case = new_label(w), w->may_miss = 0;
}

static void guard(Writer *w, Condition condition) {
    jump_if(X, opposite(condition), w->next_case);
    w->may_miss = 1;
}

/* Operands. */

static Location slot(unsigned operand) { return at(FRAME, sizeof(Value) * operand); }
static int is_constant(Writer *w, unsigned operand) { return operand < w->f->constant_count; }

static int is_constant_int(Writer *w, unsigned operand) {
    return is_constant(w, operand) && is_int(w->f->constants[operand]);
}

static int64_t constant_int(Writer *w, unsigned operand) {
    return int_of(w->f->constants[operand]);
}

static void fetch(Writer *w, Register to, unsigned operand) {
    if (is_constant(w, operand)) load_number(X, to, w->f->constants[operand]);
    else load(X, 8, to, slot(operand));
}

/* The words whose low bits, under `mask`, are `tag`. Objects must also be of a range of types. */
typedef struct { int32_t mask, tag; Type first, last; } Kind;

static const Kind ANY = {0}, AN_INT = {1, 1}, A_SHORT = {7, 2}, PACKED = {7, 4};
static Kind objects(Type first, Type last) { return (Kind){7, 0, first, last}; }
static Kind packed_of(size_t size) { return (Kind){31, (int32_t)(size - 1) << 3 | 4}; }
static int is_of_objects(Kind kind) { return kind.mask && !kind.tag; }

static int may_be(Writer *w, unsigned operand, Kind kind) {
    if (!is_constant(w, operand)) return 1;
    Value v = w->f->constants[operand];
    if ((v & (Value)kind.mask) != (Value)kind.tag) return 0;
    return !is_of_objects(kind) || (kind.first <= type_of(v) && type_of(v) <= kind.last);
}

/* A constant must be one that `may_be` of the kind. This spoils RDX. */
static void fetch_as(Writer *w, Register to, unsigned operand, Kind kind) {
    fetch(w, to, operand);
    if (!kind.mask || is_constant(w, operand)) return;
    if (kind.tag > 1) load_address(X, RDX, at(to, -kind.tag));
    test_mask(X, kind.tag > 1 ? RDX : to, kind.mask), guard(w, kind.tag == 1 ? NOT_ZERO : ZERO);
    if (!is_of_objects(kind)) return;
    if (kind.first) compute_with(X, CMP, 1, FIELD(to, Object, type), kind.first);
    if (kind.first) guard(w, kind.first == kind.last ? EQUAL : NOT_BELOW);
    if (kind.first && kind.first == kind.last) return;
    compute_with(X, CMP, 1, FIELD(to, Object, type), kind.last), guard(w, NOT_ABOVE);
}

/* Begin a case for `a` of a kind, unless no such case could be reached. */
static int when(Writer *w, Kind kind) {
    if (!w->may_miss || w->case_count == MOST_CASES - 1 || !may_be(w, w->ip->a, kind)) return 0;
    begin_case(w), fetch_as(w, RAX, w->ip->a, kind);
    return 1;
}

static int when_both(Writer *w, Kind of_a, Kind of_b) {
    if (!may_be(w, w->ip->b, of_b) || !when(w, of_a)) return 0;
    fetch_as(w, RCX, w->ip->b, of_b);
    return 1;
}

/* Ends. */

static void give(Writer *w, Register result) { store(X, 8, slot(w->ip->out), result); }

static void branch(Writer *w, Condition holds) {
    jump_if(X, w->ip->c ? holds : opposite(holds), w->away);
}

/* Leave a branch early, under a condition that settles its test. */
static void settle_if(Writer *w, Condition condition, int holds) {
    int is_taken = !holds == !w->ip->c;
    if (is_taken || condition != ALWAYS) jump_if(X, condition, is_taken ? w->away : w->onward);
}
