"""Making one heuristic of several."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any

from statesearch.costs import Cost

Heuristic = Callable[[Any], "Cost"]


def sum_of(*heuristics: Heuristic) -> Heuristic:
    """Add heuristics. The sum is never too high if each move costs in at most one of them."""
    return lambda state: sum([heuristic(state) for heuristic in heuristics])


def max_of(*heuristics: Heuristic) -> Heuristic:
    """Take the greatest of some heuristics, which is never too high if none of them is."""
    return lambda state: max([heuristic(state) for heuristic in heuristics], default=0)
