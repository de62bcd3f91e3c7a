"""The real moves on which a projection is tested: all of them, if the problem is small."""

from collections.abc import Iterator
from itertools import cycle, islice
from random import Random
from typing import Any, NamedTuple

from statesearch.model.model import Model
from statesearch.problem import Cost

MOST_MOVES = 1000  # that are read from one state
_MOST_STATES = 600  # of a problem that counts as small
_MOVES_NEAR_STARTS = 100
_WALKS, _STEPS_PER_WALK, _MOVES_PER_STEP = 4, 40, 2


class Edge(NamedTuple):
    """A move, with the state that it leaves."""

    state: Any
    successor: Any
    cost: Cost


def sample_of(real: Model[Any]) -> list[Edge]:
    """Return every move that the starts lead to, or else the first few and some from walks."""
    states, edges = list(real.starts[: _MOST_STATES + 1]), list[Edge]()
    reached = set(map(real.identity, states))
    for state in states:  # the list grows as it is read
        for edge in _edges_from(real, state):
            edges.append(edge)
            if (identity := real.identity(edge.successor)) not in reached:
                reached.add(identity)
                states.append(edge.successor)
        if len(states) > _MOST_STATES:
            return [*edges[:_MOVES_NEAR_STARTS], *_edges_on_walks(real)]
    return edges


def _edges_on_walks(real: Model[Any]) -> Iterator[Edge]:
    """Give some moves from seeded random walks, which begin at the starts and the listed goals."""
    random = Random(0)
    goals = islice(real.goals(), _WALKS // 2) if real.goals else ()
    for state in islice(cycle([*real.starts[: _WALKS // 2], *goals]), _WALKS):
        for _ in range(_STEPS_PER_WALK):
            if not (edges := _edges_from(real, state)):
                break
            chosen = random.sample(edges, min(len(edges), _MOVES_PER_STEP))
            yield from chosen
            state = chosen[0].successor


def _edges_from(real: Model[Any], state: Any) -> list[Edge]:
    moves = islice(real.moves_from(state), MOST_MOVES)
    return [Edge(state, move.successor, move.cost) for move in moves]
