"""Least costs over the moves that a sample has seen. No engine is used, as they are on trial.

In a whole space the costs are exact. Otherwise each is the cost of a real path, so no true lower
bound is above it.
"""

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Mapping
from heapq import heappop, heappush
from itertools import count

from statesearch.problem import Cost, S

Graph = Mapping[S, Mapping[S, Cost]]


def cheapest_first(
    origins: Iterable[S], moves: Callable[[S], Mapping[S, Cost]], least: dict[S, Cost]
) -> Iterator[S]:
    """Run Dijkstra's algorithm, and give each state just before it is expanded.

    `least` is filled with the cost of every state that is reached.
    """
    order = count()
    least.update(dict.fromkeys(origins, 0))
    heap: list[tuple[Cost, int, S]] = [(0, next(order), state) for state in least]
    while heap:
        so_far, _, state = heappop(heap)
        if so_far == least[state]:
            yield state
            for other, cost in moves(state).items():
                if other not in least or so_far + cost < least[other]:
                    least[other] = so_far + cost
                    heappush(heap, (so_far + cost, next(order), other))


def costs_from(origins: Iterable[S], graph: Graph[S]) -> dict[S, Cost]:
    """Return the least cost of reaching each state."""
    least: dict[S, Cost] = {}
    for _ in cheapest_first(origins, lambda state: graph.get(state, {}), least):
        pass
    return least


def costs_to(goals: Iterable[S], graph: Graph[S]) -> dict[S, Cost]:
    """Return the least cost from each state to one of the goals."""
    sources: defaultdict[S, dict[S, Cost]] = defaultdict(dict)
    for state, moves in graph.items():
        for successor, cost in moves.items():
            sources[successor][state] = cost
    return costs_from(goals, sources)
