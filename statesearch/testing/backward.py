"""Checks of what backward search relies on: `predecessors` and `undirected`."""

from functools import partial

from statesearch.claims.way_back import require_legal, require_listed, require_reversible
from statesearch.problem import S
from statesearch.testing.distances import near_goals
from statesearch.testing.report import Outcome
from statesearch.testing.space import Space


def check_predecessors(space: Space[S]) -> Outcome:
    predecessors = space.predecessors
    assert predecessors is not None
    forward = space.check_moves(space.successors, partial(require_listed, space))
    backward = space.check_moves(predecessors, partial(require_legal, space))
    for state in near_goals(space)[:100]:
        for predecessor in list(predecessors(state))[:20]:
            require_legal(space, state, predecessor)
    return backward if forward.verdict == "proved" else forward


def check_undirected(space: Space[S]) -> Outcome:
    outcome = space.check_moves(space.successors, partial(require_reversible, space))
    for state in near_goals(space)[:100]:
        for successor in list(space.successors(state))[:20]:
            require_reversible(space, state, successor)
    return outcome
