"""The operations on floats in which Python differs from the C library, as LLVM code.

`hypot` and `sum` follow the algorithms of CPython's `vector_norm` and `builtin_sum`.
"""

import math
import sys
from functools import reduce
from typing import Any

from llvmlite import ir
from numba.core import cgutils

WORD, REAL = ir.IntType(64), ir.DoubleType()


def call(c: Any, name: str, *values: Any) -> Any:
    """Call a function of floats, which LLVM may not trade for one that rounds otherwise."""
    shape = ir.FunctionType(REAL, [REAL] * len(values))
    function = cgutils.get_or_insert_function(c.module, shape, name)
    if not name.startswith("llvm."):
        function.attributes.add("nobuiltin")
    return c.call(function, values)


def _size(c: Any, a: Any) -> Any:
    return call(c, "llvm.fabs.f64", a)


def _is_finite(c: Any, a: Any) -> Any:
    return c.fcmp_ordered("<", _size(c, a), REAL(math.inf))


def power(c: Any, a: Any, b: Any) -> Any:
    """Fail where Python overflows, divides by zero or gives a complex number."""
    result = call(c, "pow", a, b)
    c.fail_if(c.and_(c.and_(_is_finite(c, a), _is_finite(c, b)), c.not_(_is_finite(c, result))))
    return result


def lost_in_sum(c: Any, a: Any, b: Any) -> Any:
    """Return what rounding takes from `a + b`, which `sum` puts back (Neumaier's method)."""
    if sys.version_info < (3, 12):
        return REAL(0)
    ordered = c.fcmp_ordered(">=", _size(c, a), _size(c, b))
    large, small = c.select(ordered, a, b), c.select(ordered, b, a)
    return c.fadd(c.fsub(large, c.fadd(a, b)), small)


def restored(c: Any, total: Any, lost: Any) -> Any:
    return c.select(_is_finite(c, lost), c.fadd(total, lost), total)


def hypot(c: Any, *sides: Any) -> Any:
    """Sum the scaled squares in extended precision, and correct the root once."""
    longest = reduce(lambda a, b: call(c, "llvm.maxnum.f64", a, b), [_size(c, s) for s in sides])
    endless = c.fcmp_ordered("==", longest, REAL(math.inf))
    plain = c.or_(endless, c.fcmp_ordered("==", longest, REAL(0)))
    for side in sides:
        c.fail_if(c.fcmp_unordered("uno", side, side))
    exponent = c.lshr(c.bitcast(longest, WORD), WORD(52))
    unscalable = c.icmp_unsigned(">=", c.sub(exponent, WORD(1)), WORD(2044))
    c.fail_if(c.and_(unscalable, c.not_(plain)))
    scale = c.bitcast(c.shl(c.sub(WORD(2045), exponent), WORD(52)), REAL)
    total, lost_in_products, lost_in_sums = REAL(1), REAL(0), REAL(0)

    def add_product(a: Any, b: Any) -> Any:
        nonlocal total, lost_in_products, lost_in_sums
        product, before = c.fmul(a, b), total
        total = c.fadd(before, product)
        lost_in_products = c.fadd(lost_in_products, call(c, "llvm.fma.f64", a, b, c.fneg(product)))
        lost_in_sums = c.fadd(lost_in_sums, c.fadd(c.fsub(before, total), product))
        return c.fadd(c.fsub(total, REAL(1)), c.fadd(lost_in_products, lost_in_sums))

    for side in sides:
        square = add_product(scaled := c.fmul(side, scale), scaled)
    root = call(c, "llvm.sqrt.f64", square)
    root = c.fadd(root, c.fdiv(add_product(c.fneg(root), root), c.fmul(REAL(2), root)))
    return c.select(plain, longest, c.fdiv(root, scale))
