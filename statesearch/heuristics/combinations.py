"""Making one heuristic of several."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from typing import TYPE_CHECKING, Any, cast

from statesearch.costs.arithmetic import overestimates
from statesearch.errors import InvalidProblemError
from statesearch.problem import Cost
from statesearch.support.text import brief

if TYPE_CHECKING:
    from statesearch.heuristics.abstraction import Abstraction
    from statesearch.heuristics.pattern_heuristic import PatternHeuristic
    from statesearch.heuristics.sample import Edge

Heuristic = Callable[[Any], "Cost"]

_PARTS = "_statesearch_parts"  # of a combined heuristic: how it combines, and what


def sum_of(*heuristics: Heuristic) -> Heuristic:
    """Add heuristics. The sum is never too high if together they charge no move more than it costs.

    Pattern heuristics that do so on a sample of moves are refused.
    """

    def total(state: Any) -> Cost:
        return sum([heuristic(state) for heuristic in heuristics])

    setattr(total, _PARTS, (sum, heuristics))
    abstractions = {id(pattern): pattern.abstraction() for pattern in _patterns_in(total)}
    for abstraction in list(abstractions.values())[:1]:
        for edge in abstraction.sample:
            if overestimates(charge := _charge(total, edge, abstractions), edge.cost):
                raise InvalidProblemError(
                    f"these patterns cannot be added: the move from {brief(edge.state)} to"
                    f" {brief(edge.successor)} costs {edge.cost}, but together they charge {charge}"
                    " (use max_of, or share the cost out with pattern_heuristic's cost)"
                )
    return total


def max_of(*heuristics: Heuristic) -> Heuristic:
    """Take the greatest of some heuristics, which is never too high if none of them is."""

    def greatest(state: Any) -> Cost:
        return max([heuristic(state) for heuristic in heuristics], default=0)

    setattr(greatest, _PARTS, (max, heuristics))
    return greatest


def _patterns_in(heuristic: Heuristic) -> Iterator[PatternHeuristic]:
    if type(heuristic).__module__ == "statesearch.heuristics.pattern_heuristic":
        yield cast("PatternHeuristic", heuristic)
    for part in getattr(heuristic, _PARTS, (None, ()))[1]:
        yield from _patterns_in(part)


def _charge(heuristic: Heuristic, edge: Edge, abstractions: dict[int, Abstraction]) -> Cost:
    """Return the most by which the patterns in a heuristic can fall in one move."""
    if abstraction := abstractions.get(id(heuristic)):
        return abstraction.charge(edge) or 0
    combine, parts = getattr(heuristic, _PARTS, (sum, ()))
    charge: Cost = combine([0, *(_charge(part, edge, abstractions) for part in parts)])
    return charge
