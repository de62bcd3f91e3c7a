"""The one rule for comparing costs, and how they are written.

Integers and fractions compare exactly. Sums of floats round differently along
different paths, so floats within a relative `TOLERANCE` are equal.
"""

from __future__ import annotations

from math import inf
from typing import TYPE_CHECKING, TypeAlias

if TYPE_CHECKING:
    from fractions import Fraction

Cost: TypeAlias = "int | float | Fraction"

TOLERANCE = 1e-9


def is_less(a: Cost, b: Cost) -> bool:
    """Say whether `a` is below `b` by more than rounding can explain."""
    if not a < b:
        return False
    if b == inf or not (isinstance(a, float) or isinstance(b, float)):
        return True
    return b - a > TOLERANCE * max(abs(float(a)), abs(float(b)))


def is_equal(a: Cost, b: Cost) -> bool:
    """Say whether neither cost is less than the other."""
    return not is_less(a, b) and not is_less(b, a)


def reaches(bound: Cost, cost: Cost) -> bool:
    """Say whether a lower bound proves `cost` least. Only a float cost is given any tolerance."""
    return not is_less(bound, cost) if isinstance(cost, float) else bound >= cost


def divided(bound: Cost, divisor: Cost) -> Cost:
    """Divide a lower bound. A whole one is rounded down, so that it stays whole and true."""
    if isinstance(bound, int):
        numerator, denominator = divisor.as_integer_ratio()
        return bound * denominator // numerator
    return bound / divisor


def format_cost(cost: Cost) -> str:
    """Write a cost: exactly, or to ten significant digits if it is a float."""
    return f"{cost:.10g}" if isinstance(cost, float) else str(cost)


def json_cost(cost: Cost | None) -> int | float | str | None:
    """Return a cost as standard JSON has it. A fraction stays exact, as `"7/3"`."""
    if cost is None or cost == inf:
        return None
    if isinstance(cost, float):
        return float(format_cost(cost))
    return int(cost) if cost == int(cost) else str(cost)
