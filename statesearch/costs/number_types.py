"""Costs that are neither ints nor floats: NumPy's scalars, Fractions, Decimals and the like."""

import operator
from collections.abc import Callable
from decimal import MAX_EMAX, MAX_PREC, MIN_EMIN, Context, Decimal
from fractions import Fraction
from numbers import Integral, Rational
from typing import Any, cast

Cost = int | float | Fraction  # as in `problem`, which spares itself these imports

_UNROUNDED = Context(prec=MAX_PREC, Emin=MIN_EMIN, Emax=MAX_EMAX)


def _exactly(name: str, *, reflected: bool = False) -> Any:
    on_decimals = getattr(_UNROUNDED, {"sub": "subtract", "mul": "multiply"}.get(name, name))
    on_others: Callable[[Any, Any], Any] = getattr(operator, name)

    def method(self: Decimal, other: Any) -> Any:
        if isinstance(other, int | Decimal):
            return ExactDecimal(on_decimals(other, self) if reflected else on_decimals(self, other))
        own = float(self) if isinstance(other, float) else Fraction(self)
        return on_others(other, own) if reflected else on_others(own, other)

    return method


class ExactDecimal(Decimal):
    """A Decimal whose sums keep every digit, and that mixes with floats and Fractions.

    Changing the context's precision instead would also change the user's own arithmetic.
    """

    __slots__ = ()

    __add__ = __radd__ = _exactly("add")
    __mul__ = __rmul__ = _exactly("mul")
    __sub__, __rsub__ = _exactly("sub"), _exactly("sub", reflected=True)

    def plain(self) -> Decimal:
        """Return the same number as an ordinary Decimal."""
        return Decimal(self)


def converted(value: Any) -> Cost | None:
    """Implement `costs.as_cost`."""
    if type(value) is Fraction:
        return value
    if isinstance(value, Decimal):
        if value.is_nan():
            return None
        return cast("Cost", ExactDecimal(value)) if value.is_finite() else float(value)
    if getattr(value, "shape", None) == () and hasattr(value, "item"):  # NumPy's, or the like
        value = value.item()
    if isinstance(value, Integral):
        return int(value)
    if isinstance(value, Rational):
        return Fraction(int(value.numerator), int(value.denominator))
    if not hasattr(value, "__float__"):
        return None
    try:
        number = float(value)
    except (TypeError, ValueError):
        return None
    return number if number == number else None
