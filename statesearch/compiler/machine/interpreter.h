/* The interpreter. It runs a function that has no machine code, or has caught an error. */
#pragma once
#include "instructions.h"
#include "operations/coverage.h"
#include "values/value.h"

#if defined(__GNUC__) /* a jump from each instruction to the next is easier to predict */
#define AS_LABEL(name) &&at_##name,
#define CASE(name) at_##name:
#define DISPATCH() goto *labels[ip->op]
#else
#define CASE(name) case OP_##name:
#define DISPATCH() goto dispatch
#endif
#define AS_CASE(name) \
    CASE(name) \
    if (do_##name(m, r, ip, f)) { \
        if (is_test(OP_##name)) cover(m, ip, JUMPED); \
        ip += ip->target; \
        DISPATCH(); \
    } \
    if (is_test(OP_##name)) cover(m, ip, FELL_THROUGH); \
    ip++; \
    DISPATCH();

static Value interpret(Machine *m, const Function *f, Value *r, const Instruction *ip) {
#if defined(__GNUC__)
    static const void *const labels[] = {OPCODES(AS_LABEL) AS_LABEL(give)};
    DISPATCH();
    {
#else
dispatch:
    switch (ip->op) {
    default:
#endif
        OPCODES(AS_CASE)
        CASE(give) return r[ip->a];
    }
}
