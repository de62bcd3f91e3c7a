/* Equality, hashes and order, as Python has them: 1 == True == 1.0 == 1 + 0j, and all hash alike.
 */
#pragma once
#include "operations/calls.h"
#include "operations/dict_methods.h"
#include "operations/set_methods.h"
#include "operations/truth.h"
#include "values/big_ints.h"
#include "values/elements.h"
#include "values/identity.h"
#include "values/ranges.h"
#include "values/value.h"

static int are_equal_slowly(Machine *m, Value a, Value b);

/* The operator itself, unlike a container, asks a class whether an object equals itself. */
static IN_LINE void require_equal_to_itself(Machine *m, Value v) {
    require(m, !has_type(v, TY_ARRAY));
    if (has_type(v, TY_RECORD) && method_of(m, v, M_eq)) require(m, are_equal_slowly(m, v, v));
}

static IN_LINE int test_equality(Machine *m, Value a, Value b) {
    if (a != b) return are_equal(m, a, b);
    return require_equal_to_itself(m, a), 1;
}

/* Return the first place at which two arrays differ, among those with a bit in `counted`. */
static size_t first_difference(Machine *m, const Object *a, const Object *b, uint64_t counted) {
    size_t size = a->size < b->size ? a->size : b->size, i = 0;
    descend(m);
    while (i < size && ((i < 64 && !(counted >> i & 1)) || are_equal(m, a->items[i], b->items[i])))
        i++;
    m->depth--, spend_fuel(m, i);
    return i;
}

static inline int is_identified(Machine *m, Value v) {
    return !is_foreign(v) || foreign_of(m, v)->kind == F_IDENTITY ||
           foreign_of(m, v)->kind == F_ENUM;
}

/* Return a verdict on two records, unless a container of Python's might reach the other one. It
 * finds any object by its identity, and finds none whose hash differs. */
static int confirmed(Machine *m, Value a, Value b, int truth) {
    if (a == b || class_of(m, a) != class_of(m, b) || (truth && !method_of(m, a, M_hash)))
        return truth;
    if (truth) require(m, are_identical(m, a, b) || hash_of(m, a) == hash_of(m, b));
    else if (!is_identity_known(m, a, b) && are_identical(m, a, b)) fail(m, E_IDENTITY);
    return truth;
}

static OUT_OF_LINE int are_equal_slowly(Machine *m, Value a, Value b) {
    Type s = settled_type(m, a), t = settled_type(m, b);
    Value pair[2] = {a, b};
    spend_fuel(m, 1);
    if (is_set(s) && is_set(t)) return sets_are_equal(m, a, b);
    if (s == TY_STR && t == TY_STR) return are_identical(m, a, b);
    if ((s == TY_NONE || t == TY_NONE) && s != TY_RECORD && t != TY_RECORD && s != TY_FOREIGN &&
        t != TY_FOREIGN && s != TY_ARRAY && t != TY_ARRAY)
        return 0;
    int truth = -1;
    for (int side = 0; side < 2 && (s == TY_RECORD || t == TY_RECORD); side++) {
        unsigned method = method_of(m, pair[side], M_eq);
        Value verdict = method ? call_method(m, method, pair[side], pair[!side], UNSET) : 0;
        if (!verdict || verdict == NOT_IMPLEMENTED) continue;
        require(m, truth != !is_true(m, verdict)); /* Python would ask a subclass first */
        truth = is_true(m, verdict), m->doubts_order = 1;
        if (class_of(m, a) == class_of(m, b)) break;
    }
    if (truth >= 0) return confirmed(m, a, b, truth);
    if (!is_identified(m, a) || !is_identified(m, b)) return is_true(m, ask(m, Q_EQ, 2, pair));
    if (is_number(s) && is_number(t)) {
        double x, xi, y, yi;
        a = as_int_if_bool(a), b = as_int_if_bool(b);
        if (is_whole(a) && is_whole(b)) return !compare_wholes(a, b);
        if (read_complex(a, &x, &xi) && read_complex(b, &y, &yi)) return x == y && xi == yi;
        return is_true(m, ask(m, Q_EQ, 2, pair));
    }
    for (int side = 0; side < 2; side++) {
        Type type = side ? t : s;
        require(m, type != TY_ARRAY && type != TY_VIEW && type != TY_LABEL && type != TY_SPECIAL);
    }
    if ((s == TY_BYTEARRAY ? TY_BYTES : s) != (t == TY_BYTEARRAY ? TY_BYTES : t)) return 0;
    if (s == TY_DICT) return dicts_are_equal(m, (Dict *)object_of(a), (Dict *)object_of(b));
    if (s == TY_RANGE) return are_equal_strides(numbers_of(m, a), numbers_of(m, b));
    if (s > TY_RECORD) return 0;
    const Object *x = unpacked(m, a), *y = unpacked(m, b);
    if (s == TY_RECORD && (x->cls != y->cls || m->classes[x->cls].equality != BY_FIELDS)) return 0;
    uint64_t counted = s == TY_RECORD ? m->classes[x->cls].compared : ~(uint64_t)0;
    if (x->size != y->size && s != TY_TUPLE) return 0; /* a tuple's items are compared first */
    size_t alike = first_difference(m, x, y, counted);
    for (size_t i = 0; s == TY_RECORD && m->classes[x->cls].asks_each_field && i < alike; i++)
        if (counted >> i & 1 && x->items[i] == y->items[i]) require_equal_to_itself(m, x->items[i]);
    if (alike != x->size || x->size != y->size) return 0;
    return !~counted || confirmed(m, a, b, 1);
}

/* Hashes. */

static uint64_t hash_of_real(Machine *m, double real) {
    uint64_t bits;
    if (fabs(real) < 0x1p62 && real == (double)(int64_t)real) return from_int((int64_t)real);
    require(m, fabs(real) < 0x1p62 || isinf(real)); /* it may equal a big int */
    memcpy(&bits, &real, sizeof bits);
    return bits;
}

static uint64_t hash_of_text(Text text) {
    uint64_t hash = text.size, word;
    for (size_t i = 0; i + 8 < text.size; i += 8)
        memcpy(&word, text.at + i, 8), hash = fold(hash, word);
    memcpy(&word, text.at + text.size - 8, 8);
    return fold(hash, word);
}

/* A tuple that equals a packed one, as (1.0, True) does, hashes as that. */
static IN_LINE uint64_t hash_of_items(Machine *m, const Object *o, uint64_t counted) {
    const Value *items = o->items;
    uint64_t size = o->size, hash = size, first[4] = {0};
    descend(m), spend_fuel(m, size);
    for (size_t i = 0; i < size; i++)
        if (!~counted || i >= 64 || counted >> i & 1)
            hash = fold(hash, first[i & 3] = hash_of(m, items[i]));
    m->depth--;
    Value packed = pack_items(first, o->size, 0);
    return packed ? packed : hash;
}

static IN_LINE uint64_t hash_anew(Machine *m, Value v) {
    const Object *o = is_object(v) ? object_of(v) : NULL;
    spend_fuel(m, 1);
    switch (settled_type(m, v)) {
    case TY_TUPLE: case TY_BYTES:
        return o->code ? m->shared->hashes[o->code] : hash_of_items(m, o, ~(uint64_t)0);
    case TY_STR:
        if (o->size < LONG_STR) return hash_of_text(text_of(&v));
        if (!o->code) object_of(v)->code = (uint32_t)(spread(hash_of_text(text_of(&v))) >> 32);
        return (uint64_t)o->code << 3;
    case TY_BOOL: return as_int_if_bool(v);
    case TY_NONE: return v;
    case TY_FLOAT: return hash_of_real(m, o->real);
    case TY_COMPLEX:
        if (imag_part(v) == 0) return hash_of_real(m, real_part(v));
        return o ? fold(hash_of_real(m, o->real), hash_of_real(m, o->imag))
                 : v & ~(Value)ZERO_SIGNS;
    case TY_BIG: return hash_of_text((Text){o->chars, o->size * sizeof(uint64_t)});
    case TY_TABLE_SET: require(m, o->cls == TY_FROZENSET); /* fall through */
    case TY_FROZENSET: return hash_of_set(m, v);
    case TY_FOREIGN:
        require(m, foreign_of(m, v)->kind != F_OPAQUE);
        return foreign_of(m, v)->plain == UNSET ? v : hash_of(m, foreign_of(m, v)->plain);
    case TY_RECORD: {
        const Class *cls = m->classes + o->cls;
        require(m, cls->is_hashable);
        if (o->code) return m->shared->hashes[o->code];
        if (cls->equality == BY_IDENTITY) return v;
        if (cls->equality == BY_FIELDS && !(~cls->compared && cls->methods[M_hash]))
            return hash_of_items(m, o, cls->compared);
        return hash_of(m, call_method(m, cls->methods[M_hash], v, UNSET, UNSET));
    }
    default: fail(m, E_UNSURE);
    }
}

static OUT_OF_LINE uint64_t hash_slowly(Machine *m, Value v) {
    Original *original = is_original(v) && type_of(v) <= TY_STR ? (Original *)object_of(v) : NULL;
    if (original && original->hash) return original->hash;
    uint64_t hash = hash_anew(m, v);
    return original ? original->hash = hash : hash;
}

/* Order. `op` is M_lt, M_le, M_gt or M_ge. */

static inline int order_holds(Method op, int sign) {
    return op == M_lt ? sign < 0 : op == M_le ? sign <= 0 : op == M_gt ? sign > 0 : sign >= 0;
}

static int compare_texts(Machine *m, Text a, Text b) {
    size_t size = a.size < b.size ? a.size : b.size, i = 0;
    while (i < size && a.at[i] == b.at[i]) i++;
    spend_fuel(m, i);
    if (i < size) return m->alphabet[a.at[i]] < m->alphabet[b.at[i]] ? -1 : 1;
    return (a.size > b.size) - (a.size < b.size);
}

static OUT_OF_LINE Value ordered(Machine *m, Method op, Value a, Value b) {
    if (a & b & 1)
        return from_bool(order_holds(op, ((int64_t)a > (int64_t)b) - ((int64_t)a < (int64_t)b)));
    Type s = settled_type(m, a), t = settled_type(m, b);
    Value pair[2] = {a, b};
    double x, y;
    spend_fuel(m, 1);
    if (s == TY_STR && t == TY_STR)
        return from_bool(order_holds(op, compare_texts(m, text_of(&a), text_of(&b))));
    if (is_whole(a) && is_whole(b)) return from_bool(order_holds(op, compare_wholes(a, b)));
    if (read_real(a, &x) && read_real(b, &y)) return from_bool(order_holds(op, (x > y) - (x < y)));
    unsigned direct = method_of(m, a, op);
    unsigned reflected = method_of(m, b, (Method)(M_lt + ((op - M_lt) ^ 2)));
    if (direct || reflected) {
        require(m, class_of(m, a) == class_of(m, b));
        require(m, direct || (s == TY_RECORD && !m->classes[class_of(m, a)].is_ordered));
        Value verdict =
            call_method(m, direct ? direct : reflected, pair[!direct], pair[!!direct], UNSET);
        require(m, verdict != NOT_IMPLEMENTED);
        return m->doubts_order = 1, verdict;
    }
    if (is_set(s) && is_set(t)) {
        m->doubts_order = 1;
        int holds = op == M_lt || op == M_le ? is_subset(m, a, b) : is_subset(m, b, a);
        return from_bool(holds && (op == M_le || op == M_ge || !sets_are_equal(m, a, b)));
    }
    if (s != t || (s > TY_BYTEARRAY && s != TY_RECORD)) return ask(m, Q_LT + (op - M_lt), 2, pair);
    const Object *p = unpacked(m, a), *q = unpacked(m, b);
    require(m, s != TY_RECORD || (p->cls == q->cls && m->classes[p->cls].is_ordered));
    size_t i =
        first_difference(m, p, q, s == TY_RECORD ? m->classes[p->cls].compared : ~(uint64_t)0);
    if (i == p->size || i == q->size)
        return from_bool(order_holds(op, (p->size > q->size) - (p->size < q->size)));
    descend(m);
    Value verdict = ordered(m, op, p->items[i], q->items[i]);
    m->depth--;
    return verdict;
}

/* Say whether both are ints, or packed tuples of one size and a plain class. */
static IN_LINE int are_ordered_as_words(Machine *m, Value a, Value b) {
    return a & b & 1 ||
           (is_packed(a) && !((a ^ b) & 0xFFF) && !m->classes[(a & CLASS_BITS) >> 5].has_methods);
}

static IN_LINE int is_less(Machine *m, Value a, Value b) {
    if (a & b & 1) return (int64_t)a < (int64_t)b;
    return are_ordered_as_words(m, a, b) ? a < b : is_true(m, ordered(m, M_lt, a, b));
}

PRIMITIVE(lt) { return ordered(m, M_lt, a, b); }
PRIMITIVE(le) { return ordered(m, M_le, a, b); }
PRIMITIVE(gt) { return ordered(m, M_gt, a, b); }
PRIMITIVE(ge) { return ordered(m, M_ge, a, b); }

/* NumPy's comparisons give NumPy's own bools, which add up differently. */
PRIMITIVE(eq) {
    if (!is_identified(m, a) || !is_identified(m, b)) return ask_instead(m, a, b, UNSET);
    return from_bool(test_equality(m, a, b));
}

PRIMITIVE(ne) {
    if (!is_identified(m, a) || !is_identified(m, b)) return ask_instead(m, a, b, UNSET);
    return from_bool(!test_equality(m, a, b));
}

PRIMITIVE(is_same) {
    Type s = settled_type(m, a), t = settled_type(m, b);
    if (s != t && !(is_set(s) && is_set(t))) return FALSE_VALUE;
    if (is_identity_known(m, a, b)) return from_bool(a == b);
    if (are_equal(m, a, b)) fail(m, E_IDENTITY);
    return FALSE_VALUE;
}

/* `self is other`, as a short cut in `__eq__`. If the rest says no, that is `confirmed`. */
PRIMITIVE(is_self) { return from_bool(a == b && is_identity_known(m, a, b)); }

/* In a set's order, the first of two that tie is unknown, and a partial order has no one least.
 * Unless `is_exact`, numbers may tie. */
static OUT_OF_LINE Value better_of(Machine *m, Method op, Value best, Value other, Value is_exact) {
    m->doubts_order = 0;
    int is_better = is_true(m, ordered(m, op, other, best));
    if (is_exact == UNSET || !m->has_walked_set) return is_better ? other : best;
    if (m->doubts_order) fail(m, E_SET_ORDER);
    if (is_better) return other;
    int may_tie = is_exact != TRUE_VALUE && is_number(type_of(best));
    if (!may_tie && !is_true(m, ordered(m, op, best, other)) && !are_identical(m, best, other))
        fail(m, E_SET_ORDER);
    return best;
}

/* A step of min or max. `a`, the best so far, is UNSET at first. `c` is set in a loop over a set.
 */
PRIMITIVE(least) {
    if (a == UNSET) return b;
    return are_ordered_as_words(m, a, b) ? (is_less(m, b, a) ? b : a) : better_of(m, M_lt, a, b, c);
}

PRIMITIVE(greatest) {
    if (a == UNSET) return b;
    return are_ordered_as_words(m, a, b) ? (is_less(m, a, b) ? b : a) : better_of(m, M_gt, a, b, c);
}
