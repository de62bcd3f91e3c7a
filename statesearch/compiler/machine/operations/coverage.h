/* Coverage: which ways through the code have been compared with Python.
 *
 * An instruction has a bit for each way to run it: for either outcome of a test, for an error that
 * is caught, and for the kinds of operand that it meets off its quick path. A state that takes an
 * unaudited way is novel, and Python is asked about it.
 */
#pragma once
#include "values/elements.h"
#include "values/value.h"

typedef enum { FELL_THROUGH, JUMPED, RAISED, WAS_CALLED, FIRST_KINDS, WAY_COUNT = 32 } Way;

static inline int is_audited(const Instruction *ip, unsigned way) { return ip->audited >> way & 1; }

static IN_LINE void cover(Machine *m, const Instruction *ip, unsigned way) {
    if (LIKELY(is_audited(ip, way))) return;
    ((Instruction *)ip)->unaudited |= (uint32_t)1 << way;
    m->is_novel = 1;
}

/* Arithmetic treats a negative int apart, so it is a kind of its own. */
static IN_LINE unsigned kind_of_operand(Value v) {
    return is_int(v) && int_of(v) < 0 ? TY_SPECIAL + 1 : type_of(v);
}

static IN_LINE void cover_kinds(Machine *m, const Instruction *ip, Value a, Value b) {
    unsigned kinds = 5 * kind_of_operand(a) + kind_of_operand(b);
    cover(m, ip, FIRST_KINDS + kinds % (WAY_COUNT - FIRST_KINDS));
}

/* End a novel state. Its ways count only if its answer is to be audited: it may have failed. */
static void settle_coverage(Machine *m, int is_to_be_audited) {
    for (Function *f = m->functions; f < m->functions + m->function_count; f++)
        for (Instruction *ip = f->code; ip < f->code + f->instruction_count; ip++) {
            if (is_to_be_audited) ip->audited |= ip->unaudited;
            ip->unaudited = 0;
        }
    m->is_novel = 0;
}

static void forget_coverage(Machine *m) {
    for (Function *f = m->functions; f < m->functions + m->function_count; f++)
        for (Instruction *ip = f->code; ip < f->code + f->instruction_count; ip++) ip->audited = 0;
}
