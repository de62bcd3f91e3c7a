"""The compiled operations that take tuples: comparisons, and `hypot` of any number of sides."""

from functools import cache, partial
from typing import Any

from numba import types
from numba.core import cgutils

from statesearch.jit import reals
from statesearch.jit.arithmetic import Code, boolean, intrinsic, real, whole

_SIGNS = {"Eq": "==", "NotEq": "!=", "Lt": "<", "LtE": "<=", "Gt": ">", "GtE": ">="}


def _is_tuple(kind: Any) -> bool:
    return isinstance(kind, types.BaseTuple)


def _is_number(kind: Any) -> bool:
    return kind == whole or isinstance(kind, types.Integer | types.Boolean | types.Float)


def _items(c: Code, kind: Any, value: Any) -> list[tuple[Any, Any]]:
    return [(item, c.extract_value(value, i)) for i, item in enumerate(kind)]


def _are_alike(a: Any, b: Any) -> bool:
    if _is_tuple(a) and _is_tuple(b):
        return all(map(_are_alike, a, b))
    return _is_number(a) and _is_number(b)


def _compare(c: Code, sign: str, a: tuple[Any, Any], b: tuple[Any, Any], *, inner: bool) -> Any:
    """Compare two values, each given after its type. The first items that differ decide."""
    if _is_tuple(a[0]):
        result = c.icmp_signed(sign, reals.WORD(len(a[0])), reals.WORD(len(b[0])))
        for x, y in reversed(list(zip(_items(c, *a), _items(c, *b), strict=False))):
            same, decided = (_compare(c, test, x, y, inner=True) for test in ("==", sign))
            result = c.select(same, result, decided)
        return result
    common = real if any(isinstance(kind, types.Float) for kind, _ in (a, b)) else whole
    x, y = (c.context.cast(c.builder, value, kind, common) for kind, value in (a, b))
    if common == whole:
        return c.icmp_signed(sign, x, y)
    if inner:  # in a tuple, a NaN equals itself only if it is the same object
        c.fail_if(c.fcmp_unordered("uno", x, y))
    return (c.fcmp_unordered if sign == "!=" else c.fcmp_ordered)(sign, x, y)


def _comparison(sign: str, of_tuples: bool, a: Any, b: Any) -> Any:
    if not _are_alike(a, b) or (_is_tuple(a) and not of_tuples):
        return None
    return boolean(a, b), lambda c, x, y: _compare(c, sign, (a, x), (b, y), inner=False)


def _hypot(sides: Any) -> Any:
    def emit(c: Code, value: Any) -> Any:
        items = zip(cgutils.unpack_tuple(c.builder, value), sides, strict=True)
        return reals.hypot(c, *(c.context.cast(c.builder, *item, real) for item in items))

    return (real(sides), emit) if all(map(_is_number, sides)) else None


@cache
def operations(*, has_lists: bool) -> dict[str, Any]:
    """Return the operations by name. A list is compiled as a tuple, though it never equals one."""
    comparisons = {
        name: intrinsic(2, partial(_comparison, sign, not has_lists), "comparison")
        for name, sign in _SIGNS.items()
    }
    return comparisons | {"hypot": intrinsic(1, _hypot)}
