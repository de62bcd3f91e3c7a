"""What a cost is, how costs are added and compared, and how they are written.

A cost is an int, a Fraction, a Decimal or a float; `as_cost` decides that once, at the door.
The first three are added and compared exactly.

Floats are added with Kahan's compensation: each sum carries a *residue*, which is what rounding
took from it, into the next addition. So however long a path is, its cost is off only in the last
bit or two, and two such sums tie only within a `margin` of a few bits. The user's own numbers may
have drifted further, which `is_less` allows for, and estimates further still: see `overestimates`.

`backends/native/arithmetic.pxi` has the same rules for C.
"""

import sys
from collections.abc import Iterable
from math import inf
from typing import Any

from statesearch.errors import InvalidProblemError
from statesearch.problem import Cost

ROUNDING = 2.0**-50  # the share by which two compensated sums of equal decimals can differ
DRIFT = 2.0**-41  # the share by which a plain sum of thousands of floats can be off
CANCELLATION = 1e-9  # the share by which a difference of much larger floats can be off
WIDEST_MARGIN = 2.0**-10  # so that whole numbers, halves and so on down to 256ths are exact
EXACT_INTEGERS = 2.0**53  # a float holds every whole number below this
LARGEST_FLOAT = sys.float_info.max
LAST_RESORT = 2.0**100  # an estimate that puts a state behind all others, and is always a float

_SMALL = 2**40  # below this, floats resolve far less than 1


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


def residue_of(g: float, one: Cost, other: Cost) -> float:
    """Return what rounding took from `g`, which is `one + other` (Knuth's two-sum)."""
    part = g - one
    return (one - (g - part)) + (other - part)


def add(g: Cost, residue: Cost, step: Cost) -> tuple[Cost, Cost]:
    """Return the cost and the residue of a path after one more move."""
    step = step + residue if residue else step
    after = g + step
    return after, residue_of(after, g, step) if type(after) is float and after < inf else 0


def total(steps: Iterable[Cost]) -> Cost:
    """Add up the costs of a path's moves, as a search does."""
    g: Cost = 0
    residue: Cost = 0
    for step in steps:
        g, residue = add(g, residue, step)
    return g


def margin(size: float, share: float = ROUNDING) -> float:
    """Return how far from a sum of floats another may be, and still tie with it."""
    width = share * abs(size)
    return WIDEST_MARGIN if width > WIDEST_MARGIN and abs(size) < EXACT_INTEGERS else width


def highest_tie(bound: Cost, share: float = ROUNDING) -> float:
    """Return the greatest float that ties with a bound."""
    near = float(max(-LARGEST_FLOAT, min(bound, LARGEST_FLOAT)))
    return min(near + margin(near, share), LARGEST_FLOAT)


def is_cheaper(a: Cost, b: Cost) -> bool:
    """Say whether one path's cost is below another's by more than rounding can explain."""
    return a < b and (not _are_rounded(a, b) or float(b) - float(a) > margin(float(a)))


def is_less(a: Cost, b: Cost) -> bool:
    """Say whether `a` is below `b` by more than the user's own arithmetic can explain."""
    if not a < b or not _are_rounded(a, b):
        return a < b
    low, high = float(a), float(b)
    size = max(-low, high)
    are_whole = low.is_integer() and high.is_integer() and size <= EXACT_INTEGERS
    return are_whole or high - low > DRIFT * size


def is_equal(a: Cost, b: Cost) -> bool:
    """Say whether neither number `is_less` than the other."""
    return not is_less(a, b) and not is_less(b, a)


def overestimates(estimate: Cost, cost: Cost) -> bool:
    """Say whether an estimate is above a cost by more than its own arithmetic can explain.

    An estimate is often a difference of larger numbers, such as distances from a landmark. What
    that leaves is seldom a round number.
    """
    if not is_less(cost, estimate):
        return False
    if not _are_rounded(cost, estimate) or (_is_round(float(cost)) and _is_round(float(estimate))):
        return True
    return float(estimate) - float(cost) > CANCELLATION * float(estimate)


def _is_round(number: float) -> bool:
    """Say whether a float has few digits, in binary or as it is typed."""
    return _is_exact(number) or number == float(f"{number:.12g}")


def _is_exact(number: float) -> bool:
    return abs(number) < EXACT_INTEGERS and number % (4 * WIDEST_MARGIN) == 0


def _are_rounded(low: Cost, high: Cost) -> bool:
    return (isinstance(low, float) or isinstance(high, float)) and max(-low, high) <= LARGEST_FLOAT


def is_past(cost: Cost, max_cost: Cost) -> bool:
    """Say whether a path costs more than is allowed. Only a float cost is given any margin."""
    if cost <= max_cost or isinstance(cost, int):
        return cost > max_cost
    if isinstance(cost, float):
        return cost > dearest_float(max_cost)
    from fractions import Fraction

    return not isinstance(max_cost, float) or cost > Fraction(repr(max_cost))  # 0.3 allows 3/10


def dearest_float(max_cost: Cost) -> float:
    """Return the greatest sum of floats that `max_cost` allows.

    A limit with few digits is as it was typed. One with many may be a sum that has drifted.
    """
    has_drifted = isinstance(max_cost, float) and max_cost != float(f"{max_cost:.12g}")
    return highest_tie(max_cost, DRIFT if has_drifted else ROUNDING)


def unrounded(g: Cost, residue: Cost) -> Cost:
    """Return a sum as an int if it is exactly whole, so that `is_past` gives it no margin."""
    return int(g) if type(g) is float and not residue and g % 1 == 0 and g < EXACT_INTEGERS else g


def reaches(bound: Cost, cost: Cost) -> bool:
    """Say whether a lower bound proves `cost` least. Only a float cost is given any margin."""
    if isinstance(cost, float):
        return not is_cheaper(bound, cost)
    if isinstance(bound, float) and not isinstance(cost, int):
        return bound * (1 - 2 * ROUNDING) >= cost  # rounding may have carried it past a fraction
    return surely(bound) >= cost


def surely(bound: Cost) -> Cost:
    """Return a lower bound that holds even if it is a float so large as to be off by 1."""
    return bound * (1 - ROUNDING) if isinstance(bound, float) and bound > _SMALL else bound


def estimated(g: Cost, h: Cost, weight: Cost = 1) -> Cost:
    """Return g + weight·h. If g is exact, rounding never carries this past a whole number."""
    if type(h) is int and type(weight) is int and type(g) is int:
        return g + weight * h
    if h == inf:
        return inf if weight > 0 else -inf
    if h is LAST_RESORT:  # which swallows g, as it does natively
        g = float(min(g, LARGEST_FLOAT))
    if type(g) is float:
        return min(g + weight * float(min(h, LARGEST_FLOAT)), LARGEST_FLOAT)
    if type(h) is not float and type(weight) is not float:
        return g + weight * h
    if type(g) is int and max(g, h) < EXACT_INTEGERS and min(g, h) > -EXACT_INTEGERS:
        f = g + weight * float(h)
        if f < EXACT_INTEGERS:
            return f
    from fractions import Fraction

    return Fraction(g) + Fraction(weight) * Fraction(h)


def add_bounds(one: Cost, other: Cost) -> Cost:
    """Add two lower bounds, so that rounding does not make the sum too high."""
    if -inf in (one, other):  # a side has met what the other's heuristic calls a dead end
        return -inf
    if isinstance(one, float):
        one, other = other, one
    both = estimated(one, other)
    return both if isinstance(both, float) else estimated(one, surely(other))


def divide_bound(bound: Cost, divisor: Cost) -> Cost:
    """Divide a lower bound. A whole one is rounded down, so that it stays whole and true."""
    if isinstance(bound, float):
        return bound if divisor == 1 else surely(bound / divisor)
    numerator, denominator = divisor.as_integer_ratio()
    if isinstance(bound, int):
        return bound * denominator // numerator
    from fractions import Fraction

    return Fraction(bound) * denominator / numerator


def for_users(cost: Cost) -> Cost:
    """Return a cost as one of Python's own types."""
    return cost.plain() if hasattr(cost, "plain") else cost


def format_cost(cost: Cost) -> str:
    """Write a cost exactly, unless it is a float that has been rounded.

    That gets ten significant digits, or fifteen if it is large or would pass for a round number.
    """
    if not isinstance(cost, float):
        return str(cost)
    if _is_exact(cost):
        return repr(cost).removesuffix(".0")
    short = f"{cost:.10g}"
    return f"{cost:.15g}" if abs(cost) >= 1e5 or short == f"{cost:.6g}" else short


def json_cost(cost: Cost | None) -> int | float | str | None:
    """Return a cost as standard JSON has it. It stays exact, as `"7/3"` or `"0.1"` if need be."""
    if cost is None or cost == inf:
        return None
    if isinstance(cost, float):
        return float(format_cost(cost))
    return int(cost) if cost == int(cost) else str(cost)
