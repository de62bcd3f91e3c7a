/* Ranges, and the places that a slice picks. */
#pragma once
#include "values/value.h"

typedef struct { int64_t first, step; size_t count; } Stride;

static inline Stride stride_between(int64_t start, int64_t stop, int64_t step) {
    if (step < 0) return (Stride){start, step, start > stop ? (start - stop - 1) / -step + 1 : 0};
    return (Stride){start, step, start < stop ? (stop - start - 1) / step + 1 : 0};
}

static inline int64_t number_along(Stride s, size_t place) {
    return s.first + (int64_t)place * s.step;
}

/* Return the place of a number, or the count if it is absent. */
static inline size_t place_along(Stride s, int64_t number) {
    size_t place = (size_t)((number - s.first) / s.step);
    return (number - s.first) % s.step == 0 && place < s.count ? place : s.count;
}

static Stride numbers_of(Machine *m, Value range) {
    const Value *bounds = object_of(range)->items;
    for (int i = 0; i < 3; i++)
        require(m, is_int(bounds[i]) && llabs(int_of(bounds[i])) < (int64_t)1 << 61);
    return stride_between(int_of(bounds[0]), int_of(bounds[1]), int_of(bounds[2]));
}

static int are_equal_strides(Stride a, Stride b) {
    return a.count == b.count && (!a.count || a.first == b.first) &&
           (a.count < 2 || a.step == b.step);
}

static Value slice_of_range(Machine *m, Value range, Stride places) {
    Stride numbers = numbers_of(m, range);
    require(m, fabs((double)numbers.step * (double)places.step) < 0x1p59);
    Stride s = {number_along(numbers, (size_t)places.first), numbers.step * places.step};
    int64_t stop = number_along(s, places.count);
    require(m, fits_int(s.first) && fits_int(stop));
    Value bounds[3] = {from_int(s.first), from_int(stop), from_int(s.step)};
    return make_sequence(m, TY_RANGE, bounds, 3);
}
