"""A small sample of a problem's moves, to base a notice on or to test a promise with."""

from collections.abc import Iterable
from itertools import cycle, islice
from typing import Any, NamedTuple

from statesearch.costs.arithmetic import is_equal
from statesearch.model.model import Model
from statesearch.problem import Cost

MOST_MOVES = 1000  # that are read from one state
_MOVES_PER_END = 60
_MOVES_PER_STATE = 6
_WALKS, _STEPS_PER_WALK, _MOVES_PER_STEP = 4, 40, 2


class Edge(NamedTuple):
    """A move, with the state that it leaves."""

    state: Any
    successor: Any
    cost: Cost


def edges_near(real: Model[Any], roots: Iterable[Any], most_states: int) -> list[Edge]:
    """Return a few moves from each of the first states that `roots` lead to."""
    states = list(islice(roots, _MOVES_PER_STATE))
    seen, edges = set(map(real.identity, states)), list[Edge]()
    for state in islice(states, most_states):  # the list grows as it is read
        if len(edges) >= _MOVES_PER_END:
            break
        for successor, cost, _ in islice(real.moves_from(state), _MOVES_PER_STATE):
            edges.append(Edge(state, successor, cost))
            if (identity := real.identity(successor)) not in seen:
                seen.add(identity)
                states.append(successor)
    return edges


def edges_near_ends(real: Model[Any], most_states: int) -> list[Edge]:
    """Return a few moves near the starts, and a few near the goals if those are listed."""
    goals = real.goals() if real.goals else ()
    return edges_near(real, real.starts, most_states) + edges_near(real, goals, most_states)


def edges_on_walks(real: Model[Any]) -> list[Edge]:
    """Return the moves near both ends, and some from seeded random walks that begin there."""
    from random import Random

    edges, random = edges_near_ends(real, _MOVES_PER_END), Random(0)
    goals = list(islice(real.goals(), _WALKS)) if real.goals else []
    for state in islice(cycle([*real.starts[:_WALKS], *goals]), _WALKS):
        for _ in range(_STEPS_PER_WALK):
            if not (moves := list(islice(real.moves_from(state), MOST_MOVES))):
                break
            chosen = random.sample(moves, min(len(moves), _MOVES_PER_STEP))
            edges += (Edge(state, move.successor, move.cost) for move in chosen)
            state = chosen[0].successor
    return edges


def can_be_undone(real: Model[Any], edge: Edge) -> bool | None:
    """Say whether a move leads back at no greater cost; None if there are too many to tell."""
    moves = list(islice(real.moves_from(edge.successor), MOST_MOVES))
    origin = real.identity(edge.state)
    back = (move.cost for move in moves if real.identity(move.successor) == origin)
    if any(cost < edge.cost or is_equal(cost, edge.cost) for cost in back):
        return True
    return None if len(moves) == MOST_MOVES else False
