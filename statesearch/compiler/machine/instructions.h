/* What each instruction does. docs/compiler.md describes the code that they make up. */
#pragma once
#include "operations/arithmetic.h"
#include "operations/calls.h"
#include "operations/choices.h"
#include "operations/comparisons.h"
#include "operations/copies.h"
#include "operations/coverage.h"
#include "operations/dict_methods.h"
#include "operations/iteration.h"
#include "operations/records.h"
#include "operations/sequences.h"
#include "operations/set_methods.h"
#include "operations/sorting.h"
#include "operations/text.h"
#include "operations/truth.h"
#include "states/registry.h"
#include "states/tables.h"
#include "values/dicts.h"
#include "values/sets.h"
#include "values/value.h"

#define OPCODES(X) X(move) X(add) X(sub) X(mul) X(truediv) X(floordiv) X(mod) X(pow) X(and) X(or) \
    X(xor) X(lshift) X(rshift) X(neg) X(abs) X(jump) X(poll) X(if_true) X(if_eq) X(if_is) \
    X(if_lt) X(if_le) X(if_gt) X(if_ge) X(if_in) X(if_class) X(next) X(count_up) X(iterate) \
    X(as_bound) X(getitem) X(setitem) X(slice) X(len) X(list) X(tuple) X(set) X(append) \
    X(set_add) X(field) X(set_field) X(pair) X(build) X(unpack_pair) X(unpack) X(primitive) \
    X(ask_one) X(ask) X(call) X(fail) X(error) X(emit)

#define PRIMITIVES(X) X(accumulated) X(appendleft) X(as_index) X(as_sequence) X(best_ranked) \
    X(bit_count) X(bit_length) X(bool) X(bytearray) X(bytes) X(ceil) X(chr) X(clear) X(complex) \
    X(copy) X(count) X(counter) X(deepcopy) X(delitem) X(deque) X(dict) X(difference) \
    X(difference_update) X(discard) X(endswith) X(eq) X(extend) X(find) X(float) X(floor) \
    X(format) X(freeze) X(frozenset) X(gather) X(ge) X(get) X(greatest) X(gt) X(hash) X(heapify) \
    X(heappop) X(heappush) X(index) X(insert) X(int) X(intersection) X(intersection_update) \
    X(invert) X(is_same) X(is_self) X(isdisjoint) X(issubset) X(issuperset) X(items) X(join) \
    X(keys) X(kind) X(le) X(least) X(lstrip) X(lt) X(ne) X(ord) X(pop) X(popleft) X(range) \
    X(remove) X(replace) X(require_number) X(reverse) X(rfind) X(rindex) X(rotate) X(round) \
    X(rstrip) X(set_slice) X(setdefault) X(shallow_copy) X(sort) X(split) X(sqrt) X(startswith) \
    X(storing) X(str) X(stride) X(strip) X(sum) X(symmetric_difference) \
    X(symmetric_difference_update) X(look_up) X(byte_at) X(cache) X(cached) X(union) \
    X(unread_text) X(try_format) X(try_text) X(update) X(values) X(must_go_on) X(popitem) \
    X(rank_greatest) X(rank_least) X(require_total_order) X(combinations) \
    X(combinations_with_replacement) X(permutations) X(product) X(read_ahead)

#define AS_NAME(name) #name " "
#define AS_OPCODE(name) OP_##name,
#define AS_FUNCTION(name) p_##name,
enum { OPCODES(AS_OPCODE) OP_give }; /* `give` alone ends its function */
static inline int is_test(unsigned op) { return OP_if_true <= op && op <= OP_count_up; }
static const char OPCODE_NAMES[] = OPCODES(AS_NAME) "give";
static const char PRIMITIVE_NAMES[] = PRIMITIVES(AS_NAME);
static const char OPERATOR_NAMES[] = OPERATORS(AS_NAME);
static const char OTHER_METHOD_NAMES[] = OTHER_METHODS(AS_NAME);
static Value (*const primitives[])(Machine *, Value, Value, Value) = {PRIMITIVES(AS_FUNCTION)};

static OUT_OF_LINE void unpack(Machine *m, Value v, size_t count, Value *r,
                               const uint16_t *targets) {
    if (is_packed(v) && packed_size(v) == count) {
        for (size_t i = 0; i < count; i++) r[targets[i]] = packed_item(v, i);
        return;
    }
    const Object *o =
        is_object(v) && object_of(v)->type < TY_BAG ? object_of(v) : ordered_items_of(m, v);
    if (o->size != count) fail(m, E_VALUE);
    for (size_t i = 0; i < count; i++) r[targets[i]] = o->items[i];
}

/* Each returns whether to jump. One that may fail first notes its place, with SLOWLY. */
#define INSTRUCTION(name) \
    static IN_LINE int do_##name(Machine *m, Value *r, const Instruction *ip, const Function *f)
#define GIVE(value) do { Value given_ = (value); r[ip->out] = given_; return 0; } while (0)
#define SLOWLY(value) (m->at = ip, (value))
#define BRANCH(holds) return !(holds) == !ip->c
#define OPERANDS Value a = r[ip->a], b = r[ip->b]
#define OPERATE(op) \
    cover_kinds(m, ip, a, b); \
    GIVE(SLOWLY(ip->c ? operate_in_place(m, op, a, b, ip->c) : operate(m, op, a, b)))
#define OPERATE_ON_SETS(op) \
    if (is_in_bits(a) && is_in_bits(b) && !ip->c) \
        GIVE(from_object(SLOWLY(combine_bit_sets(m, op, object_of(a), object_of(b))))); \
    OPERATE(op)
#define COMPARISON(name, op) \
    INSTRUCTION(if_##name) { \
        OPERANDS; \
        if (LIKELY(a & b & 1)) BRANCH((int64_t)a op (int64_t)b); \
        cover_kinds(m, ip, a, b); \
        BRANCH(SLOWLY(is_true(m, ordered(m, M_##name, a, b)))); \
    }

INSTRUCTION(move) { GIVE(r[ip->a]); }

INSTRUCTION(add) {
    OPERANDS;
    Value sum = a + (b - 1);
    if (LIKELY(a & b & 1 && (int64_t)((a ^ sum) & (b ^ sum)) >= 0)) GIVE(sum);
    if (is_short(a) && is_short(b) && short_size(a) + short_size(b) <= LONGEST_SHORT)
        GIVE(joined_shorts(a, b));
    if ((a & 0xFF) == COMPLEX_TAG && (b & 0xFF) == COMPLEX_TAG) {
        int64_t real = small_real(a) + small_real(b), imag = small_imag(a) + small_imag(b);
        if (llabs(real) < COMPLEX_LIMIT && llabs(imag) < COMPLEX_LIMIT)
            GIVE(small_complex(real, imag));
    }
    if (is_str(a) && is_str(b)) GIVE(SLOWLY(concatenate_strs(m, a, b)));
    if (has_type(a, TY_TUPLE) && has_type(b, TY_TUPLE) &&
        !(object_of(a)->cls | object_of(b)->cls))
        GIVE(SLOWLY(concatenated(m, a, b)));
    OPERATE(M_add);
}

INSTRUCTION(sub) {
    OPERANDS;
    Value difference = a - (b - 1);
    if (LIKELY(a & b & 1 && (int64_t)((a ^ b) & (a ^ difference)) >= 0)) GIVE(difference);
    OPERATE_ON_SETS(M_sub);
}

INSTRUCTION(mul) {
    OPERANDS;
    if (LIKELY(a & b & 1 && !(((a + 0x80000000) | (b + 0x80000000)) >> 32)))
        GIVE(from_int(int_of(a) * int_of(b)));
    OPERATE(M_mul);
}

INSTRUCTION(floordiv) {
    OPERANDS;
    if (LIKELY(a & b & 1 && b > 1 && !((a | b) >> 32)))
        GIVE(from_int((uint32_t)(a >> 1) / (uint32_t)(b >> 1)));
    OPERATE(M_floordiv);
}

INSTRUCTION(mod) {
    OPERANDS;
    if (LIKELY(a & b & 1 && b > 1 && !((a | b) >> 32)))
        GIVE(from_int((uint32_t)(a >> 1) % (uint32_t)(b >> 1)));
    OPERATE(M_mod);
}

INSTRUCTION(truediv) { OPERANDS; OPERATE(M_truediv); }
INSTRUCTION(pow) { OPERANDS; OPERATE(M_pow); }
INSTRUCTION(and) { OPERANDS; if (LIKELY(a & b & 1)) GIVE(a & b); OPERATE_ON_SETS(M_and); }
INSTRUCTION(or) { OPERANDS; if (LIKELY(a & b & 1)) GIVE(a | b); OPERATE_ON_SETS(M_or); }
INSTRUCTION(xor) { OPERANDS; if (LIKELY(a & b & 1)) GIVE((a ^ b) | 1); OPERATE(M_xor); }

INSTRUCTION(lshift) {
    OPERANDS;
    if (LIKELY(a & b & 1 && b < 128 &&
               (int64_t)((a - 1) << (b >> 1)) >> (b >> 1) == (int64_t)(a - 1)))
        GIVE((a - 1) << (b >> 1) | 1);
    OPERATE(M_lshift);
}

INSTRUCTION(rshift) {
    OPERANDS;
    if (LIKELY(a & b & 1 && b < 128)) GIVE((Value)((int64_t)a >> (b >> 1)) | 1);
    OPERATE(M_rshift);
}

INSTRUCTION(neg) {
    Value a = r[ip->a];
    GIVE(is_int(a) && a != from_int(SMALLEST_INT) ? 2 - a : SLOWLY(unary(m, M_neg, a)));
}

INSTRUCTION(abs) {
    Value a = r[ip->a];
    if (LIKELY(is_int(a) && a != from_int(SMALLEST_INT))) GIVE((int64_t)a < 0 ? 2 - a : a);
    GIVE(SLOWLY(unary(m, M_abs, a)));
}

INSTRUCTION(jump) { return 1; }
INSTRUCTION(poll) { spend_fuel(m, 1); return 0; }

INSTRUCTION(if_true) {
    Value a = r[ip->a];
    if (is_object(a) && object_of(a)->type <= TY_DEQUE && !object_of(a)->cls)
        BRANCH(object_of(a)->size);
    if (is_int(a) || is_bool(a)) BRANCH((a != from_int(0)) & (a != FALSE_VALUE));
    BRANCH(SLOWLY(is_true(m, a)));
}

INSTRUCTION(if_eq) {
    OPERANDS;
    if (a & b & 1 || (is_short(a) & is_short(b))) BRANCH(a == b);
    BRANCH(SLOWLY(test_equality(m, a, b)));
}

INSTRUCTION(if_is) { BRANCH(r[ip->a] == r[ip->b]); }
COMPARISON(lt, <)
COMPARISON(le, <=)
COMPARISON(gt, >)
COMPARISON(ge, >=)

INSTRUCTION(if_in) {
    OPERANDS;
    m->at = ip;
    if (is_object(b) && (uint8_t)(object_of(b)->type - TY_SET) <= TY_TABLE_SET - TY_SET)
        BRANCH(set_has(m, object_of(b), a));
    BRANCH(contains(m, b, a));
}

INSTRUCTION(if_class) { BRANCH(class_of(m, r[ip->a]) == ip->extra); }

INSTRUCTION(iterate) {
    r[ip->b] = 0;
    Value a = r[ip->a];
    if (!LIKELY(is_object(a) && object_of(a)->type < TY_BAG && object_of(a)->type != TY_DEQUE))
        a = SLOWLY(iterated(m, a, ip->c));
    GIVE(a);
}

INSTRUCTION(next) {
    const Object *o = object_of(r[ip->a]);
    size_t place = (size_t)r[ip->b];
    spend_fuel(m, 1);
    Value item = !LIKELY(o->type <= TY_BAG) ? SLOWLY(next_viewed(m, o, &place))
                 : place < o->size          ? o->items[place++]
                                            : 0;
    if (!item) BRANCH(0);
    r[ip->b] = place, r[ip->out] = item;
    BRANCH(1);
}

INSTRUCTION(as_bound) { /* of a range; with `b`, it is the step, which is never 0 */
    int64_t bound = is_int(r[ip->a]) ? int_of(r[ip->a]) : SLOWLY(index_from(m, r[ip->a]));
    SLOWLY(require(m, llabs(bound) < (int64_t)1 << 60 && (bound || r[ip->b] == UNSET)));
    GIVE(from_int(bound));
}

INSTRUCTION(count_up) { /* the counter is `b`, its end `a`, and its step the register `extra` */
    int64_t counter = (int64_t)r[ip->b], end = (int64_t)r[ip->a],
            step = (int64_t)r[ip->extra] - 1;
    spend_fuel(m, 1);
    if (step > 0 ? counter >= end : counter <= end) BRANCH(0);
    r[ip->out] = (Value)counter, r[ip->b] = (Value)(counter + step);
    BRANCH(1);
}

INSTRUCTION(getitem) {
    OPERANDS;
    if (LIKELY(is_object(a) && is_int(b))) {
        const Object *o = object_of(a);
        uint64_t place = (uint64_t)int_of(b) + ((int64_t)b < 0 ? o->size : 0);
        if (LIKELY(place < o->size && o->type < TY_BAG)) GIVE(o->items[place]);
        if (place < o->size && o->type == TY_STR) GIVE(from_char(o->chars[place]));
    } else if (is_pair(a) && (b | 2) == 3) {
        GIVE(b == 1 ? first_of(a) : second_of(a));
    } else if (is_short(a) && is_int(b) && b >> 1 < short_size(a)) {
        GIVE(from_char((uint8_t)(a >> 8 >> 8 * (b >> 1))));
    }
    cover_kinds(m, ip, a, b);
    GIVE(SLOWLY(p_getitem(m, a, b, UNSET)));
}

INSTRUCTION(setitem) {
    OPERANDS;
    Object *o = object_of(a);
    if (LIKELY(has_type(a, TY_LIST) && !o->flags && is_int(b) && b >> 1 < o->size))
        o->items[b >> 1] = r[ip->c];
    else SLOWLY(p_setitem(m, a, b, r[ip->c]));
    return 0;
}

INSTRUCTION(slice) { GIVE(SLOWLY(p_slice(m, r[ip->a], r[ip->b], r[ip->c]))); }

INSTRUCTION(len) {
    Value a = r[ip->a];
    GIVE(is_object(a) && object_of(a)->type <= TY_BAG ? from_int(object_of(a)->size)
                                                      : SLOWLY(p_len(m, a, UNSET, UNSET)));
}

INSTRUCTION(list) {
    Value a = r[ip->a];
    const Object *o = object_of(a);
    if (is_object(a) && o->type <= TY_LIST) GIVE(make_sequence(m, TY_LIST, o->items, o->size));
    if (is_pair(a)) {
        Object *list = new_sequence(m, TY_LIST, 2);
        list->items[0] = first_of(a), list->items[1] = second_of(a);
        GIVE(from_object(list));
    }
    GIVE(a == UNSET ? empty_sequence(m, TY_LIST) : SLOWLY(converted(m, TY_LIST, a)));
}

INSTRUCTION(tuple) {
    const Object *o = object_of(r[ip->a]);
    if (has_type(r[ip->a], TY_LIST)) GIVE(make_sequence(m, TY_TUPLE, o->items, o->size));
    if (has_type(r[ip->a], TY_TUPLE) && !o->cls) GIVE(r[ip->a]);
    GIVE(SLOWLY(converted(m, TY_TUPLE, r[ip->a])));
}

INSTRUCTION(set) {
    if (r[ip->a] == UNSET) GIVE(from_object(new_set(m, TY_SET, NO_UNIVERSE, 1)));
    GIVE(SLOWLY(make_set(m, TY_SET, r[ip->a])));
}

INSTRUCTION(set_add) { SLOWLY(add_to_set(m, changeable_set(m, r[ip->a]), r[ip->b])); return 0; }

INSTRUCTION(append) {
    OPERANDS;
    Object *o = object_of(a);
    if (LIKELY(is_object(a) && (uint8_t)(o->type - TY_LIST) <= 1 &&
               !(o->flags & ~HAS_FRONT_ROOM) && o->size < o->capacity))
        o->items[o->size++] = b;
    else SLOWLY(p_append(m, a, b, UNSET));
    return 0;
}

INSTRUCTION(field) { /* `b` is the number of the name */
    Value a = r[ip->a];
    const Value *field = is_object(a) ? field_of(m, object_of(a), ip->b) : NULL;
    if (LIKELY(field && *field != UNSET)) GIVE(*field);
    unsigned place = is_packed(a) ? m->classes[(a & CLASS_BITS) >> 5].fields[ip->b] : 0;
    GIVE(place ? packed_item(a, place - 1) : SLOWLY(attribute_of(m, a, ip->b)));
}

INSTRUCTION(set_field) {
    SLOWLY(set_attribute(m, r[ip->a], ip->b, r[ip->c], ip->extra));
    return 0;
}

INSTRUCTION(pair) {
    OPERANDS;
    Value packed = pack_pair(a, b, ip->c);
    if (LIKELY(packed)) GIVE(packed);
    Object *o = new_sequence(m, TY_TUPLE, 2);
    o->cls = ip->c, o->items[0] = a, o->items[1] = b;
    GIVE(from_object(o));
}

INSTRUCTION(build) { /* of type `a` and class `c`, from `b` registers */
    const uint16_t *sources = f->lists + ip->target;
    Object *o = new_sequence(m, (Type)ip->a, ip->b);
    o->cls = ip->c;
    for (size_t i = 0; i < ip->b; i++) o->items[i] = r[sources[i]];
    GIVE(finished(o));
}

INSTRUCTION(unpack_pair) {
    Value a = r[ip->a];
    const Object *o = object_of(a);
    if (is_pair(a)) r[ip->out] = first_of(a), r[ip->b] = second_of(a);
    else if (LIKELY(is_object(a) && o->type <= TY_LIST && o->size == 2))
        r[ip->out] = o->items[0], r[ip->b] = o->items[1];
    else SLOWLY(unpack(m, a, 2, r, (const uint16_t[]){ip->out, ip->b}));
    return 0;
}

INSTRUCTION(unpack) { SLOWLY(unpack(m, r[ip->a], ip->b, r, f->lists + ip->target)); return 0; }
INSTRUCTION(primitive) { GIVE(SLOWLY(primitives[ip->target](m, r[ip->a], r[ip->b], r[ip->c]))); }

INSTRUCTION(ask_one) {
    const Answer *known = answer_for(m, ip->extra, r[ip->a], 0, 0);
    if (LIKELY(known->arguments[0] == r[ip->a] && known->question == ip->extra &&
               !(known->arguments[1] | known->error)))
        GIVE(known->result);
    GIVE(SLOWLY(ask(m, ip->extra, 1, r + ip->a)));
}

INSTRUCTION(ask) {
    Value arguments[MOST_ARGUMENTS];
    for (size_t i = 0; i < ip->b; i++) arguments[i] = r[f->lists[ip->target + i]];
    GIVE(SLOWLY(ask(m, ip->extra, ip->b, arguments)));
}

INSTRUCTION(call) {
    Value arguments[MOST_ARGUMENTS];
    for (size_t i = 0; i < ip->b; i++) arguments[i] = r[f->lists[ip->target + i]];
    GIVE(SLOWLY(call_function(m, m->functions + ip->extra, ip->b, arguments)));
}

INSTRUCTION(fail) { m->at = ip; fail(m, (Error)int_of(r[ip->a])); }
INSTRUCTION(error) { GIVE(from_int(m->error)); }
INSTRUCTION(emit) { SLOWLY(emit(m, r[ip->a], r[ip->b], r[ip->c])); return 0; }
