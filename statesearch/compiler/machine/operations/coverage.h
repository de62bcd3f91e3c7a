/* Coverage: which ways through the code have been compared with Python.
 *
 * An instruction has a bit for each way to run it: for either outcome of a test, for an error that
 * is caught, and for the kinds of operand that it meets off its quick path. The first state to
 * take a way is novel, and Python is asked about it. A fault may spare that one state, so if few
 * states take the way, some of the next are spot checks. After those, the way counts as audited.
 */
#pragma once
#include "values/elements.h"
#include "values/value.h"

typedef enum { FELL_THROUGH, JUMPED, RAISED, WAS_CALLED, FIRST_KINDS, WAY_COUNT = 32 } Way;

static inline int is_audited(const Instruction *ip, unsigned way) { return ip->audited >> way & 1; }

static IN_LINE void cover(Machine *m, const Instruction *ip, unsigned way) {
    if (LIKELY(is_audited(ip, way))) return;
    ((Instruction *)ip)->taken |= (uint32_t)1 << way;
    m->has_unaudited_way = 1;
}

/* Arithmetic treats a negative int apart, so it is a kind of its own. */
static IN_LINE unsigned kind_of_operand(Value v) {
    return is_int(v) && int_of(v) < 0 ? TY_SPECIAL + 1 : type_of(v);
}

static IN_LINE void cover_kinds(Machine *m, const Instruction *ip, Value a, Value b) {
    unsigned kinds = 5 * kind_of_operand(a) + kind_of_operand(b);
    cover(m, ip, FIRST_KINDS + kinds % (WAY_COUNT - FIRST_KINDS));
}

typedef enum { NO_CHECK, SPOT_CHECK, NOVEL } Check;
enum { VISITS_TO_AUDIT = 16, SELDOM = 100 }; /* a way is seldom if one state in so many takes it */

static Check count_visit(Instruction *ip, uint64_t calls) {
    int is_new = (ip->taken & ~ip->seen) != 0;
    ip->seen |= ip->taken, ip->visits = is_new ? 1 : ip->visits + 1;
    if (ip->visits == VISITS_TO_AUDIT) ip->audited = ip->seen;
    int has_doubled = !(ip->visits & (ip->visits - 1));
    return is_new ? NOVEL : has_doubled && SELDOM * ip->visits < calls ? SPOT_CHECK : NO_CHECK;
}

/* End a state that took an unaudited way, and return the check that it needs. The search has made
 * so many `calls` of the rule. With none, the state does not count, as when it has failed. */
static Check settle_coverage(Machine *m, uint64_t calls) {
    Check needed = NO_CHECK;
    for (Function *f = m->functions; f < m->functions + m->function_count; f++)
        for (Instruction *ip = f->code; ip < f->code + f->instruction_count; ip++) {
            if (!ip->taken) continue;
            Check own = calls ? count_visit(ip, calls) : NO_CHECK;
            needed = own > needed ? own : needed, ip->taken = 0;
        }
    m->has_unaudited_way = 0;
    return needed;
}

static void forget_coverage(Machine *m) {
    for (Function *f = m->functions; f < m->functions + m->function_count; f++)
        for (Instruction *ip = f->code; ip < f->code + f->instruction_count; ip++)
            ip->audited = ip->seen = 0;
}
