/* Operators. instructions.h does the common cases on small ints, and leaves the rest to these. */
#pragma once
#include <Python.h> /* for its version */
#include "operations/calls.h"
#include "operations/copies.h"
#include "operations/dict_methods.h"
#include "operations/iteration.h"
#include "operations/sequences.h"
#include "operations/set_methods.h"
#include "operations/text.h"
#include "values/big_ints.h"
#include "values/dicts.h"
#include "values/sets.h"
#include "values/value.h"

static inline int64_t floor_divide(int64_t a, int64_t b) {
    return a / b - (a % b && (a < 0) != (b < 0));
}
static inline int64_t floor_modulo(int64_t a, int64_t b) { return a - b * floor_divide(a, b); }
static inline int product_fits(int64_t a, int64_t b) {
    return fabs((double)a * (double)b) < 0x1p61;
}

/* Each of these returns 0 if it does not apply. */

static Value on_wholes(Machine *m, Method op, Value a, Value b) {
    int64_t x = int_of(a), y = int_of(b), power = 1;
    int are_small = (int)(a & b & 1);
    switch (op) {
    case M_add: case M_sub: case M_and: case M_or: case M_xor: return combine_limbs(m, op, a, b);
    case M_lshift: return is_int(b) && y >= 0 ? shift_limbs_left(m, a, (uint64_t)y) : 0;
    case M_rshift: return is_int(b) && y >= 0 ? shift_limbs_right(m, a, (uint64_t)y) : 0;
    case M_mul: return are_small && product_fits(x, y) ? from_int(x * y) : 0;
    case M_floordiv: case M_mod:
        if (b == from_int(0)) fail(m, E_ZERO_DIVISION);
        if (!are_small || x == SMALLEST_INT) return 0;
        return from_int(op == M_mod ? floor_modulo(x, y) : floor_divide(x, y));
    case M_pow:
        if (!are_small || y < 0 || y > 64) return 0;
        for (; y && product_fits(power, x); y--) power *= x;
        return y ? 0 : from_int(power);
    default: return 0;
    }
}

static Value on_reals(Machine *m, Method op, double x, double y) {
    switch (op) {
    case M_add: return make_float(m, x + y);
    case M_sub: return make_float(m, x - y);
    case M_mul: return make_float(m, x * y);
    case M_truediv: return y != 0 ? make_float(m, x / y) : 0;
    case M_mod: return x >= 0 && y > 0 && isfinite(x) ? make_float(m, fabs(fmod(x, y))) : 0;
    case M_pow: return x > 0 && isfinite(x + y) && isfinite(x = pow(x, y)) ? make_float(m, x) : 0;
    default: return 0;
    }
}

static Value on_complex(Machine *m, Method op, Value a, Value b) {
    double x, xi, y, yi;
    if (op > M_mul || !read_complex(a, &x, &xi) || !read_complex(b, &y, &yi)) return 0;
#if PY_VERSION_HEX >= 0x030E0000 /* a real operand has no imaginary part, not even a signed 0 */
    if (type_of(a) != TY_COMPLEX && op == M_mul) return make_complex(m, x * y, x * yi);
    if (type_of(a) != TY_COMPLEX)
        return make_complex(m, op == M_add ? x + y : x - y, op == M_add ? yi : -yi);
    if (type_of(b) != TY_COMPLEX && op == M_mul) return make_complex(m, x * y, xi * y);
    if (type_of(b) != TY_COMPLEX) return make_complex(m, op == M_add ? x + y : x - y, xi);
#endif
    if (op == M_mul) return make_complex(m, x * y - xi * yi, x * yi + xi * y);
    return op == M_add ? make_complex(m, x + y, xi + yi) : make_complex(m, x - y, xi - yi);
}

static Value concatenated(Machine *m, Value a, Value b) {
    const Object *x = unpacked(m, a), *y = unpacked(m, b);
    Type type = (Type)(x->type == TY_BAG ? x->cls : x->type);
    require(m, type == (Type)(y->type == TY_BAG ? y->cls : y->type) && type <= TY_BYTEARRAY);
    Object *o = new_sequence(m, type, (size_t)x->size + y->size);
    copy_values(o->items, x->items, x->size), copy_values(o->items + x->size, y->items, y->size);
    if (x->type == TY_BAG || y->type == TY_BAG) forget_order(m, o);
    return finished(o);
}

static Value repeated(Machine *m, Value v, int64_t times) {
    require(m, times < MOST_PER_STATE);
    int is_empty = v == EMPTY_STR || (is_object(v) && !object_of(v)->size);
    size_t count = times < 0 || is_empty ? 0 : (size_t)times;
    if (is_str(v)) {
        Text text = text_of(&v);
        Object *o = new_object(m, TY_STR, count * text.size, count * text.size);
        for (size_t i = 0; i < count; i++) memcpy(o->chars + i * text.size, text.at, text.size);
        return finished_str(m, o);
    }
    const Object *part = unpacked(m, v);
    Object *o = new_sequence(m, (Type)part->type, count * part->size);
    for (size_t i = 0; i < count; i++)
        copy_values(o->items + i * part->size, part->items, part->size);
    return finished(o);
}

static inline int is_set_operator(Method op) { return op == M_sub || (M_and <= op && op <= M_xor); }

static Value by_methods(Machine *m, Method op, Value a, Value b) {
    unsigned direct = method_of(m, a, op),
             reflected = method_of(m, b, (Method)(op + OPERATOR_COUNT));
    if (!direct && !reflected) return 0;
    /* With two classes, or a tuple on the left, which method comes first is a subtle matter. */
    require(m, !reflected || class_of(m, a) == class_of(m, b) ||
                   (!class_of(m, a) && type_of(a) != TY_FOREIGN));
    require(m, direct || class_of(m, a) != class_of(m, b));
    require(m, direct || op != M_mod || !is_str(a));
    Value result =
        direct ? call_method(m, direct, a, b, UNSET) : call_method(m, reflected, b, a, UNSET);
    require(m, result != NOT_IMPLEMENTED);
    return result;
}

static OUT_OF_LINE Value operate(Machine *m, Method op, Value a, Value b) {
    Type s = type_of(a), t = type_of(b);
    Value result = 0;
    double x, y;
    if (s == TY_STR && t == TY_STR && op == M_add) return concatenate_strs(m, a, b);
    if (is_set(s) && is_set(t) && is_set_operator(op))
        return from_object(combine_sets(m, op, as_set(m, a), as_set(m, b)));
    if (is_number(s) && is_number(t)) {
        Value p = as_int_if_bool(a), q = as_int_if_bool(b);
        if (s == TY_COMPLEX || t == TY_COMPLEX) result = on_complex(m, op, a, b);
        else if (is_whole(p) && is_whole(q) && op != M_truediv) result = on_wholes(m, op, p, q);
        else if (read_real(p, &x) && read_real(q, &y)) result = on_reals(m, op, x, y);
        if (s == TY_BOOL && t == TY_BOOL && M_and <= op && op <= M_xor)
            return from_bool(int_of(result) != 0);
    } else if ((result = by_methods(m, op, a, b))) {
        return result;
    } else if (op == M_add && s <= TY_BAG && t <= TY_BAG) {
        return concatenated(m, a, b);
    } else if (op == M_mul && (s <= TY_BYTEARRAY || s == TY_STR) && (t == TY_INT || t == TY_BOOL)) {
        return repeated(m, a, index_from(m, b));
    } else if (op == M_mul && (t <= TY_BYTEARRAY || t == TY_STR) && (s == TY_INT || s == TY_BOOL)) {
        return repeated(m, b, index_from(m, a));
    } else if (op == M_or && s == TY_DICT && t == TY_DICT && !object_of(a)->cls &&
               !object_of(b)->cls) {
        return update_dict(m, dict_of(result = copy_of(m, a)), b), result;
    } else if (is_set_operator(op) && (s == TY_VIEW || t == TY_VIEW)) {
        require(m, s != TY_VIEW || object_of(a)->cls != VALUES);
        require(m, t != TY_VIEW || object_of(b)->cls != VALUES);
        require(m, (s == TY_VIEW || is_set(s)) && (t == TY_VIEW || is_set(t)));
        const Object *set = combine_sets(m, op, as_set(m, a), as_set(m, b));
        return from_object(kind_of_set(set) == TY_SET ? set : copy_of_set(m, TY_SET, set));
    }
    Value operands[2] = {a, b};
    return result ? result : ask(m, Q_OPERATORS + op, 2, operands);
}

/* What an operator's register `c` holds. The last must change no object in a loop over a set. */
enum { NOT_IN_PLACE, IN_PLACE, IN_PLACE_UNLESS_UNORDERED };

static OUT_OF_LINE Value operate_in_place(Machine *m, Method op, Value a, Value b, int mode) {
    Type type =
        has_type(a, TY_BAG) || has_type(a, TY_TABLE_SET) ? (Type)object_of(a)->cls : type_of(a);
    unsigned method = method_of(m, a, (Method)(op + 2 * OPERATOR_COUNT));
    require(m, op != M_mul || !is_foreign(a) || is_foreign(b) || is_number(type_of(b)));
    if (!method && !is_list(type) && type != TY_SET && type != TY_DICT && type != TY_ARRAY)
        return operate(m, op, a, b);
    if (mode == IN_PLACE_UNLESS_UNORDERED && m->has_walked_set) fail(m, E_SET_ORDER);
    if (method) return a = call_method(m, method, a, b, UNSET), require(m, a != NOT_IMPLEMENTED), a;
    if (type == TY_ARRAY) fail(m, E_IMPURE);
    require(m, !method_of(m, b, (Method)(op + OPERATOR_COUNT)) && !is_foreign(b) &&
                   !has_type(b, TY_ARRAY));
    require(m, type != TY_BYTEARRAY || has_type(b, TY_BYTES) || has_type(b, TY_BYTEARRAY));
    if (is_list(type) && op == M_add) p_extend(m, a, b, UNSET);
    else if (has_type(a, TY_LIST) && op == M_mul)
        *changeable(m, a) = *object_of(repeated(m, a, index_from(m, b)));
    else if (type == TY_SET && is_set(type_of(b)) && is_set_operator(op))
        combine_in_place(m, op, a, b);
    else if (type == TY_DICT && op == M_or) p_update(m, a, b, UNSET);
    else fail(m, E_UNSURE);
    return a;
}

static Value unary(Machine *m, Method op, Value a) {
    Value n = as_int_if_bool(a);
    if (is_bool(a) && op == M_invert) return ask_instead(m, a, UNSET, UNSET); /* it may warn */
    if (is_whole(n) && op == M_invert) return combine_limbs(m, M_sub, from_int(-1), n);
    if (is_int(n) && int_of(n) != SMALLEST_INT)
        return from_int(op == M_neg ? -int_of(n) : llabs(int_of(n)));
    if (is_whole(n))
        return op == M_neg || is_negative(n) ? combine_limbs(m, M_sub, from_int(0), n) : n;
    if (has_type(a, TY_FLOAT) && op != M_invert)
        return make_float(m, op == M_neg ? -object_of(a)->real : fabs(object_of(a)->real));
    if (type_of(a) == TY_COMPLEX && op == M_neg)
        return make_complex(m, -real_part(a), -imag_part(a));
    if (method_of(m, a, op)) return call_method(m, method_of(m, a, op), a, UNSET, UNSET);
    return ask_instead(m, a, UNSET, UNSET);
}

PRIMITIVE(require_number) {
    return require(m, !class_of(m, a) && !class_of(m, b) && !is_str(a)), NONE;
}
PRIMITIVE(invert) { return is_int(a) ? ~a | 1 : unary(m, M_invert, a); }

PRIMITIVE(bit_count) {
    if (!is_whole(a) || is_negative(a)) return ask_instead(m, a, b, c);
    int64_t count = 0;
    spend_fuel(m, limb_count(a));
    for (size_t i = 0; i < limb_count(a); i++) count += count_bits(limb_of(a, i));
    return from_int(count);
}

PRIMITIVE(bit_length) {
    if (!is_whole(a) || is_negative(a)) return ask_instead(m, a, b, c);
    size_t top = limb_count(a) - 1;
    uint64_t limb = limb_of(a, top);
    for (int shift = 1; shift < 64; shift *= 2) limb |= limb >> shift;
    return from_int(64 * (int64_t)top + count_bits(limb));
}

PRIMITIVE(int) {
    double real;
    if (b != UNSET) return ask_instead(m, a, b, c);
    if (is_whole(as_int_if_bool(a))) return as_int_if_bool(a);
    if (read_real(a, &real) && fabs(real) < 0x1p62) return from_int((int64_t)real);
    if (is_str(a) && a != EMPTY_STR && text_of(&a).size <= 18) {
        Text text = text_of(&a);
        int64_t number = 0;
        for (; text.size && (uint8_t)(*text.at - '0') < 10; text.size--)
            number = 10 * number + *text.at++ - '0';
        if (!text.size) return from_int(number);
    }
    return ask_instead(m, a, b, c);
}

#define ON_A_REAL(name, holds, result) \
    PRIMITIVE(name) { \
        double x; \
        return b == UNSET && read_real(a, &x) && (holds) ? (result) : ask_instead(m, a, b, c); \
    }
ON_A_REAL(float, 1, make_float(m, x))
ON_A_REAL(sqrt, x >= 0, make_float(m, sqrt(x)))
ON_A_REAL(floor, fabs(x) < 0x1p62, from_int((int64_t)floor(x)))
ON_A_REAL(ceil, fabs(x) < 0x1p62, from_int((int64_t)ceil(x)))
ON_A_REAL(round, fabs(x) < 0x1p62, from_int((int64_t)nearbyint(x)))

PRIMITIVE(complex) {
    double real, imag;
    if (!read_real(a, &real) || !read_real(b, &imag) || (real == 0 && signbit(real)) ||
        (imag == 0 && signbit(imag)))
        return ask_instead(m, a, b, c);
    return make_complex(m, real, imag);
}

static inline int is_inexact(Value v) { return has_type(v, TY_FLOAT) || type_of(v) == TY_COMPLEX; }

/* Since 3.12, `sum` adds floats more accurately than `+` does, so Python is asked for those.
 * With `c`, the sum is only an estimate, and so may round by the order of a set. */
PRIMITIVE(sum) {
    const Object *terms = items_of(m, a);
    Value total = b == UNSET ? from_int(0) : b;
    require(m, !is_str(total) && !has_type(total, TY_BYTES) && !has_type(total, TY_BYTEARRAY));
    spend_fuel(m, terms->size);
    for (size_t i = 0; i < terms->size; i++) {
        Value term = as_int_if_bool(terms->items[i]);
        if (total & term & 1 && fits_int(int_of(total) + int_of(term))) {
            total += term - 1;
        } else if (terms->type == TY_BAG && !(is_whole(total) && is_whole(term)) &&
                   (c == UNSET || !is_number(type_of(term)))) {
            fail(m, E_SET_ORDER);
        } else if (PY_VERSION_HEX >= 0x030C0000 && (is_inexact(total) || is_inexact(term))) {
            return ask_instead(m, make_sequence(m, TY_LIST, terms->items, terms->size), b, UNSET);
        } else {
            total = operate(m, M_add, total, terms->items[i]);
        }
    }
    return total;
}
