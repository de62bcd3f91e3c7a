"""What a cost is, how costs are compared, and how they are written.

A cost is an int, a Fraction, a Decimal or a float; `as_cost` decides that once, at the door.
The first three are added and compared exactly. Sums of floats round differently along
different paths, so floats within a relative `TOLERANCE` are equal.
"""

import sys
from math import inf
from typing import Any

from statesearch.errors import InvalidProblemError
from statesearch.problem import Cost

TOLERANCE = 1e-9
# A search may overlook this share of each move's cost, and as much of the whole when it stops.
# So however long the path is, all that it overlooks stays well within the tolerance.
SLACK = TOLERANCE / 4
# Two ways to one state tie if they differ by this share. It applies at every state of a path, so
# it is far below the tolerance, yet far above what rounding does.
TIE = TOLERANCE / 100

LARGEST_FLOAT = sys.float_info.max
LEAST_UNROUNDED = 2**30  # a whole g or an estimate so large is never part of a `coarsened` sum
_SMALL = 2**40  # below this, floats resolve far less than 1
_ROUNDED_DOWN = 1 - 2**-50  # undoes the worst that a few roundings can have added


def as_cost(value: Any) -> Cost | None:
    """Return any library's number as one of our four kinds. None means NaN, or no number."""
    if type(value) is int or type(value) is float:
        return value if value == value else None
    if value is None:
        return None
    from statesearch.costs.number_types import converted

    return converted(value)


def overflow() -> InvalidProblemError:
    """Return the error for a sum of costs that no float can hold."""
    return InvalidProblemError(
        "the costs along a path add up to more than a float can hold (scale them down, use"
        " ints, or leave an impossible move out)"
    )


def is_less(a: Cost, b: Cost, tolerance: float = TOLERANCE) -> bool:
    """Say whether `a` is below `b` by more than rounding can explain."""
    if not a < b:
        return False
    if not (isinstance(a, float) or isinstance(b, float)) or max(-a, b) > LARGEST_FLOAT:
        return True
    return float(b) - float(a) > tolerance * max(abs(float(a)), abs(float(b)))


def is_past(cost: Cost, max_cost: Cost) -> bool:
    """Say whether a cost is more than is allowed. An int is exact, and so is given no slack."""
    return cost > max_cost if isinstance(cost, int) else is_less(max_cost, cost)


def is_equal(a: Cost, b: Cost) -> bool:
    """Say whether neither cost is less than the other."""
    return not is_less(a, b) and not is_less(b, a)


def is_tie(cost: Cost, least: Cost) -> bool:
    """Say whether a way to a state is as cheap as the best one known."""
    return not is_less(least, cost, TIE)


def reaches(bound: Cost, cost: Cost) -> bool:
    """Say whether a lower bound proves `cost` least. Only a float cost is given any slack."""
    return not is_less(bound, cost, SLACK) if isinstance(cost, float) else surely(bound) >= cost


def surely(bound: Cost) -> Cost:
    """Return a lower bound that holds even if it is a float so large as to be off by 1."""
    return bound * _ROUNDED_DOWN if isinstance(bound, float) and bound > _SMALL else bound


def estimated(g: Cost, h: Cost, weight: Cost = 1) -> Cost:
    """Return g + weight·h. If g is exact, rounding never makes this more than it truly is."""
    if type(h) is int and type(weight) is int and type(g) is int:
        return g + weight * h
    if h == inf:
        return inf if weight > 0 else -inf
    if type(g) is float:
        return min(g + weight * float(min(h, LARGEST_FLOAT)), LARGEST_FLOAT)
    if type(h) is not float and type(weight) is not float:
        return g + weight * h
    if type(g) is int and g < _SMALL and h < _SMALL:
        is_whole = type(weight) is int and h % 1 == 0
        return (g + weight * float(h)) * (1 if is_whole else _ROUNDED_DOWN)
    from fractions import Fraction

    return Fraction(g) + Fraction(weight) * Fraction(h)


def coarsened(priority: Cost) -> Cost:
    """Round a float priority to 37 bits, so that those that differ only by rounding tie."""
    scaled = priority * 65537.0
    return scaled - (scaled - priority) if -inf < scaled < inf else priority


def add_bounds(one: Cost, other: Cost) -> Cost:
    """Add two finite lower bounds, so that rounding does not make the sum too high."""
    return estimated(other, one) if isinstance(one, float) else estimated(one, other)


def divide_bound(bound: Cost, divisor: Cost) -> Cost:
    """Divide a lower bound. A whole one is rounded down, so that it stays whole and true."""
    if isinstance(bound, float):
        return bound / divisor
    numerator, denominator = divisor.as_integer_ratio()
    if isinstance(bound, int):
        return bound * denominator // numerator
    from fractions import Fraction

    return Fraction(bound) * denominator / numerator


def for_users(cost: Cost) -> Cost:
    """Return a cost as one of Python's own types."""
    return cost.plain() if hasattr(cost, "plain") else cost


def format_cost(cost: Cost) -> str:
    """Write a cost: exactly, or to ten significant digits if it is a float."""
    return f"{cost:.10g}" if isinstance(cost, float) else str(cost)


def json_cost(cost: Cost | None) -> int | float | str | None:
    """Return a cost as standard JSON has it. It stays exact, as `"7/3"` or `"0.1"` if need be."""
    if cost is None or cost == inf:
        return None
    if isinstance(cost, float):
        return float(format_cost(cost))
    return int(cost) if cost == int(cost) else str(cost)
