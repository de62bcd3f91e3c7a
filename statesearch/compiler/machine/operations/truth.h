/* The truth of a value, which is often its length. */
#pragma once
#include "operations/calls.h"
#include "operations/iteration.h"
#include "values/dicts.h"
#include "values/ranges.h"
#include "values/sets.h"
#include "values/value.h"

PRIMITIVE(len) {
    Type type = type_of(a);
    if (is_short(a)) return from_int((int64_t)short_size(a));
    if (is_packed(a)) return from_int((int64_t)packed_size(a));
    if (type <= TY_BAG || type == TY_STR) return from_int(object_of(a)->size);
    if (is_set(type)) return from_int((int64_t)size_of_set(object_of(a)));
    if (type == TY_DICT) return from_int(observed(m, a)->o.size);
    if (type == TY_RANGE) return from_int((int64_t)numbers_of(m, a).count);
    if (type == TY_VIEW && object_of(a)->flags & WALKED) require_unchanged(m, object_of(a));
    if (type == TY_VIEW) return from_int(object_of(a)->viewed->o.size);
    if (!method_of(m, a, M_len)) return ask_instead(m, a, UNSET, UNSET);
    Value size = call_method(m, method_of(m, a, M_len), a, UNSET, UNSET);
    require(m, is_int(size) && int_of(size) >= 0);
    return size;
}

static int is_true(Machine *m, Value v) {
    if (is_bool(v) || is_int(v)) return v != FALSE_VALUE && v != from_int(0);
    if (is_short(v)) return v != EMPTY_STR;
    if (method_of(m, v, M_bool)) {
        Value truth = call_method(m, method_of(m, v, M_bool), v, UNSET, UNSET);
        return require(m, is_bool(truth)), truth == TRUE_VALUE;
    }
    switch (type_of(v)) {
    case TY_NONE: return 0;
    case TY_FLOAT: return object_of(v)->real != 0;
    case TY_COMPLEX: return real_part(v) != 0 || imag_part(v) != 0;
    case TY_RECORD: return !method_of(m, v, M_len) || p_len(m, v, UNSET, UNSET) != from_int(0);
    case TY_DICT: case TY_VIEW: case TY_RANGE: return p_len(m, v, UNSET, UNSET) != from_int(0);
    case TY_FOREIGN:
        return foreign_of(m, v)->kind == F_IDENTITY || ask(m, Q_BOOL, 1, &v) == TRUE_VALUE;
    case TY_ARRAY: case TY_LABEL: case TY_SPECIAL: fail(m, E_UNSURE);
    default: return is_packed(v) || object_of(v)->size != 0;
    }
}

PRIMITIVE(bool) { return from_bool(is_true(m, a)); }
