"""Least costs over the moves seen so far. The engines are on trial, so none is used here.

In a whole space they are exact. In a sample each is the cost of a real path, so no true
lower bound is above it.
"""

from collections import defaultdict
from collections.abc import Callable, Iterable
from heapq import heappop, heappush
from itertools import count

from statesearch.problem import Cost, S
from statesearch.testing.space import Space


def costs_from_start(space: Space[S]) -> dict[S, Cost]:
    """Return the least known cost of reaching each state."""
    known = space.successors.known
    return _spread(space.starts, lambda state: known.get(state, ()), space.cost)


def costs_to_goal(space: Space[S], also: Iterable[S] = ()) -> dict[S, Cost]:
    """Return the least known cost to a goal, through the space's states and `also` these."""
    states = dict.fromkeys([*space.states, *also])
    sources: defaultdict[S, list[S]] = defaultdict(list)
    for state in states:
        for successor in space.successors(state):
            sources[successor].append(state)
    goals = filter(space.is_goal, {**states, **sources})
    return _spread(goals, sources.__getitem__, lambda state, source: space.cost(source, state))


def near_goals(space: Space[S]) -> list[S]:
    """Return the goals, and the states that a short search finds backward from them."""
    states = space.goals()[: space.size // 4 + 1]
    if (predecessors := space.predecessors) is None:
        return states
    seen, most = set(states), min(space.size // 4, space.expansions(space.most_moves))
    for state in states:
        if len(states) > most:
            break
        states += (other for other in predecessors(state) if other not in seen)
        seen.update(predecessors(state))
    return states[: most + 1]


def _spread(
    origins: Iterable[S], step: Callable[[S], Iterable[S]], cost: Callable[[S, S], Cost]
) -> dict[S, Cost]:
    order = count()
    heap: list[tuple[Cost, int, S]] = [(0, next(order), state) for state in origins]
    least: dict[S, Cost] = {}
    while heap:
        so_far, _, state = heappop(heap)
        if state not in least:
            least[state] = so_far
            for other in step(state):
                if other not in least:
                    heappush(heap, (so_far + cost(state, other), next(order), other))
    return least
