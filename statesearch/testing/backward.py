"""Checks of what backward search relies on: `predecessors` and `undirected`."""

from statesearch.costs.arithmetic import format_cost, is_equal
from statesearch.problem import S
from statesearch.support.text import brief
from statesearch.testing.distances import near_goals
from statesearch.testing.faults import FaultError
from statesearch.testing.report import Outcome
from statesearch.testing.space import Space


def check_predecessors(space: Space[S]) -> Outcome:
    """A predecessor need not be reachable from the start, but its move must be legal."""
    predecessors = space.predecessors
    assert predecessors is not None

    def is_listed(state: S, successor: S) -> None:
        if predecessors.lacks(successor, state):
            a, b = brief(state), brief(successor)
            raise FaultError(f"{a} leads to {b}, but predecessors({b}) leaves it out", state)

    def is_legal(state: S, predecessor: S) -> None:
        if space.successors.lacks(predecessor, state):
            a, b = brief(predecessor), brief(state)
            raise FaultError(f"predecessors({b}) gives {a}, which does not lead to {b}", state)

    forward = space.check_moves(space.successors, is_listed)
    backward = space.check_moves(predecessors, is_legal)
    for state in near_goals(space)[:100]:
        for predecessor in list(predecessors(state))[:20]:
            is_legal(state, predecessor)
    return backward if forward.verdict == "proved" else forward


def check_undirected(space: Space[S]) -> Outcome:
    def can_be_undone(state: S, successor: S) -> None:
        if space.successors.lacks(successor, state):
            raise FaultError(f"the move to {brief(successor)} cannot be undone", state)
        there, back = space.cost(state, successor), space.cost(successor, state)
        if not is_equal(there, back):
            raise FaultError(
                f"the move to {brief(successor)} costs {format_cost(there)}, but the move back"
                f" costs {format_cost(back)}",
                state,
            )

    outcome = space.check_moves(space.successors, can_be_undone)
    for state in near_goals(space)[:100]:
        for successor in list(space.successors(state))[:20]:
            can_be_undone(state, successor)
    return outcome
