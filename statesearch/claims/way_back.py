"""Tests of what a backward search relies on: `predecessors`, `undirected` and `goals`."""

from collections.abc import Collection, Iterable

from statesearch.claims.faults import FaultError
from statesearch.claims.sample import Sample
from statesearch.costs.arithmetic import format_cost, is_equal
from statesearch.problem import S
from statesearch.support.text import brief

_EXACT_PREDECESSORS = "make predecessors give exactly the states that lead to a state"
_EXACT_GOALS = "make goals() give exactly the states that is_goal accepts"


def require_listed(sample: Sample[S], state: S, successor: S) -> None:
    """A state must be among the predecessors of its successor."""
    if sample.predecessors and sample.predecessors.lacks(successor, state):
        a, b = brief(state), brief(successor)
        message = f"{a} leads to {b}, but predecessors({b}) leaves it out"
        raise FaultError(message, state, _EXACT_PREDECESSORS)


def require_legal(sample: Sample[S], state: S, predecessor: S) -> None:
    """A predecessor need not be reachable from the start, but its move must be legal."""
    if sample.successors.lacks(predecessor, state):
        a, b = brief(predecessor), brief(state)
        message = f"predecessors({b}) gives {a}, which does not lead to {b}"
        raise FaultError(message, state, _EXACT_PREDECESSORS)


def require_reversible(sample: Sample[S], state: S, successor: S) -> None:
    """A move of an undirected problem must have a way back, at the same cost."""
    if state not in sample.successors(successor):
        if successor in sample.successors.cut:
            return
        flaw = "cannot be undone"
    elif sample.model.cost is None:
        return
    elif not is_equal(
        there := sample.cost(state, successor), back := sample.cost(successor, state)
    ):
        flaw = f"costs {format_cost(there)}, but the move back costs {format_cost(back)}"
    else:
        return
    advice = (
        f"that is a move from {brief(state)}, so leave out undirected=True (to search backward,"
        " give predecessors)"
    )
    raise FaultError(f"the move to {brief(successor)} {flaw}", state, advice)


def require_accepted(sample: Sample[S], listed: Iterable[S]) -> None:
    """Each listed goal must pass the goal test."""
    for goal in listed:
        if not sample.is_goal(goal):
            message = f"goals() gives {brief(goal)}, which is_goal rejects"
            raise FaultError(message, goal, _EXACT_GOALS)


def require_among(listed: Collection[S], reached_goals: Iterable[S]) -> None:
    """Each goal that the start leads to must be listed."""
    for goal in reached_goals:
        if goal not in listed:
            message = f"is_goal accepts {brief(goal)}, which goals() leaves out"
            raise FaultError(message, goal, _EXACT_GOALS)
