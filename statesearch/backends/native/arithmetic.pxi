# The rules of `costs.arithmetic` that the inner loops need, for doubles.

cdef double ROUNDING = arithmetic.ROUNDING
cdef double WIDEST_MARGIN = arithmetic.WIDEST_MARGIN
cdef double EXACT_INTEGERS = arithmetic.EXACT_INTEGERS

cdef struct Sum:
    double g
    double residue


cdef double as_double(number) except? -1:
    """Return any number, or an infinity if it is too large."""
    try:
        return number
    except OverflowError:
        return INFINITY if number > 0 else -INFINITY


cdef inline double residue_of(double g, double one, double other) noexcept nogil:
    cdef double part = g - one
    return (one - (g - part)) + (other - part)


cdef inline Sum add(Sum before, double step) noexcept nogil:
    step += before.residue
    return Sum(before.g + step, residue_of(before.g + step, before.g, step))


cdef inline double margin(double size) noexcept nogil:
    cdef double width = ROUNDING * fabs(size)
    return WIDEST_MARGIN if width > WIDEST_MARGIN and fabs(size) < EXACT_INTEGERS else width


cdef inline bint is_cheaper(double a, double b) noexcept nogil:
    return a < b and b - a > margin(a)
