"""Tests of the heuristics: never too high and, where that is promised, consistent.

Each is given the `scale` of the problem's costs. An estimate is often a difference of numbers of
that size, and so carries their rounding.
"""

from math import inf

from statesearch.claims.faults import FaultError
from statesearch.costs.arithmetic import LARGEST_FLOAT, estimated, format_cost, overestimates
from statesearch.problem import Cost
from statesearch.support.text import brief

_ROUNDING = 1e-11
_LOWER_IT = "lower it, or say admissible=False if that is what you want"


class EstimateError(FaultError):
    """A heuristic breaks its promise."""


def require_admissible(state: object, estimate: Cost, cost_to_goal: Cost, scale: Cost) -> None:
    """`heuristic` must not exceed the cost of a path to a goal."""
    if _is_too_high(estimate, cost_to_goal, scale):
        message = (
            f"heuristic({brief(state)}) is {format_cost(estimate)}, but a goal can be reached"
            f" from there at cost {format_cost(cost_to_goal)}"
        )
        raise EstimateError(message, state, _LOWER_IT)


def require_admissible_to_start(
    state: object, estimate: Cost, cost_from_start: Cost, scale: Cost
) -> None:
    """`heuristic_to_start` must not exceed the cost of a path from a start."""
    if _is_too_high(estimate, cost_from_start, scale):
        message = (
            f"heuristic_to_start({brief(state)}) is {format_cost(estimate)}, but the start leads"
            f" there at cost {format_cost(cost_from_start)}"
        )
        raise EstimateError(message, state, _LOWER_IT)


def require_consistent(
    move: tuple[object, object],
    cost: Cost,
    ahead: tuple[Cost, Cost],
    behind: tuple[Cost, Cost],
    scale: Cost,
) -> None:
    """No estimate may gain more on a move than it costs. Each pair is for the move's two ends."""
    if _is_too_high(ahead[0], estimated(cost, ahead[1]), scale):
        change, ends = "heuristic falls", ahead
    elif _is_too_high(behind[1], estimated(cost, behind[0]), scale):
        change, ends = "heuristic_to_start rises", behind
    else:
        return
    state, successor = move
    message = (
        f"{change} from {format_cost(ends[0])} to {format_cost(ends[1])} on the move to"
        f" {brief(successor)}, which costs only {format_cost(cost)} (giving"
        " heuristic_to_start promises that both are consistent)"
    )
    advice = f"that is a move from {brief(state)}: mend the heuristic, or use astar"
    raise EstimateError(message, state, advice)


def _is_too_high(estimate: Cost, cost: Cost, scale: Cost) -> bool:
    if not overestimates(estimate, cost):
        return False
    is_rounded = isinstance(estimate, float) and not (estimate == inf or estimate.is_integer())
    return not is_rounded or estimate - float(cost) > _ROUNDING * float(min(scale, LARGEST_FLOAT))
