"""Tests of the heuristics: never too high and, where that is promised, consistent."""

from statesearch.claims.faults import FaultError
from statesearch.costs.arithmetic import estimated, format_cost, overestimates
from statesearch.problem import Cost
from statesearch.support.text import brief

_LOWER_IT = "lower it, or say admissible=False if that is what you want"


class EstimateError(FaultError):
    """A heuristic breaks its promise."""


def require_admissible(state: object, estimate: Cost, cost_to_goal: Cost) -> None:
    """`heuristic` must not exceed the cost of a path to a goal."""
    if overestimates(estimate, cost_to_goal):
        message = (
            f"heuristic({brief(state)}) is {format_cost(estimate)}, but a goal can be reached"
            f" from there at cost {format_cost(cost_to_goal)}"
        )
        raise EstimateError(message, state, _LOWER_IT)


def require_admissible_to_start(state: object, estimate: Cost, cost_from_start: Cost) -> None:
    """`heuristic_to_start` must not exceed the cost of a path from a start."""
    if overestimates(estimate, cost_from_start):
        message = (
            f"heuristic_to_start({brief(state)}) is {format_cost(estimate)}, but the start leads"
            f" there at cost {format_cost(cost_from_start)}"
        )
        raise EstimateError(message, state, _LOWER_IT)


def require_consistent(
    move: tuple[object, object], cost: Cost, ahead: tuple[Cost, Cost], behind: tuple[Cost, Cost]
) -> None:
    """No estimate may gain more on a move than it costs. Each pair is for the move's two ends."""
    if overestimates(ahead[0], estimated(cost, ahead[1])):
        change, ends = "heuristic falls", ahead
    elif overestimates(behind[1], estimated(cost, behind[0])):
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
