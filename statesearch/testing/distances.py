"""The least costs that are known in a space, and its states near the goals."""

from collections.abc import Iterable

from statesearch.claims.known_costs import Graph, costs_from, costs_to
from statesearch.problem import Cost, S
from statesearch.testing.space import Space


def costs_from_start(space: Space[S]) -> dict[S, Cost]:
    """Return the least known cost of reaching each state."""
    return costs_from(space.starts, _graph(space, list(space.successors.known)))


def costs_to_goal(space: Space[S], also: Iterable[S] = ()) -> dict[S, Cost]:
    """Return the least known cost to a goal, through the space's states and `also` these."""
    graph = _graph(space, [*space.states, *also])
    states = dict.fromkeys([*graph, *(other for moves in graph.values() for other in moves)])
    return costs_to(filter(space.is_goal, states), graph)


def near_goals(space: Space[S]) -> list[S]:
    """Return the goals, and the states that a short search finds backward from them."""
    states = space.goals(space.size // 4)
    if (predecessors := space.predecessors) is None:
        return states
    seen, most = set(states), min(space.size // 4, space.expansions(space.most_moves))
    for state in states:
        if len(states) > most:
            break
        states += (other for other in predecessors(state) if other not in seen)
        seen.update(predecessors(state))
    return states[: most + 1]


def _graph(space: Space[S], states: Iterable[S]) -> Graph[S]:
    return {state: space.moves(state) for state in states}
