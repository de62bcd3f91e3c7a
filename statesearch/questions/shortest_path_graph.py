"""The graph of shortest paths: the states and moves that lie on some cheapest path."""

from collections.abc import Callable, Collection, Iterable
from math import inf
from typing import Any, Generic, NamedTuple

from statesearch.backends import layers_of
from statesearch.costs.arithmetic import is_cheaper, overestimates
from statesearch.problem import Cost, S
from statesearch.runs.run import Run


class ShortestPathGraph(NamedTuple, Generic[S]):
    """Every walk from one of `starts`, by `onward`, to one of `ends` is a cheapest path."""

    cost: Cost  # `inf` if there is no path, and the graph is empty
    states: Collection[S]
    starts: list[S]
    ends: Collection[S]
    onward: Callable[[S], Iterable[S]]


_EMPTY: ShortestPathGraph[Any] = ShortestPathGraph(inf, (), [], (), lambda _: ())


def find_graph(run: Run[S]) -> ShortestPathGraph[S]:
    """Search for the graph."""
    if run.abilities.solvable is False:
        return _EMPTY
    return _by_layers(run) if run.abilities.cost is None else _by_costs(run)


def _by_layers(run: Run[S]) -> ShortestPathGraph[S]:
    run.witness.expect_passes(3)  # to find the layers, to thin them, and to join them
    if not (layers := _layers(run)):
        return _EMPTY
    depths = {state: depth for depth, layer in enumerate(layers) for state in layer}

    def onward(state: S) -> list[S]:
        if (below := depths[state] + 1) == len(layers):
            return []
        successors = dict.fromkeys(run.watching(run.model.successors(state)))
        run.witness.record(state, False, [(successor, None) for successor in successors])
        return [successor for successor in successors if depths.get(successor) == below]

    return ShortestPathGraph(len(layers) - 1, depths, layers[0], set(layers[-1]), onward)


def _layers(run: Run[S]) -> list[list[S]]:
    forward = layers_of(run, run.model.starts, keep_layers=True)
    if run.abilities.goals is None or run.abilities.predecessors is None:
        while forward.width and not forward.goal():
            run.prove(forward.depth + 1)
            forward.advance()
        return forward.shortest_path_layers(None) if forward.width else []
    backward = layers_of(run, run.roots(None, backward=True), backward=True, keep_layers=True)
    narrow, wide = forward, backward
    while not narrow.meeting_with(wide):  # whole layers: every meeting counts, not just the first
        if not narrow.width:
            return []
        run.prove(forward.depth + backward.depth + 1)
        narrow, wide = sorted((forward, backward), key=lambda side: side.width)
        narrow.advance()
    return forward.shortest_path_layers(backward) + backward.shortest_path_layers(forward)[-2::-1]


def _by_costs(run: Run[S]) -> ShortestPathGraph[S]:
    """Go on with A* past its first goal, keeping every tie. Then walk back from the goals.

    Each state of a cheapest path has a priority of at most the least cost, so it is expanded with
    its true g before the front of the open list passes that cost.
    """
    starts, weight = run.model.starts, int(run.model.admissible)
    search = run.best_first(weights=(1, weight, 0), keep_ties=True)
    goals: dict[S, None] = {}
    least: Cost = inf
    while search.size and not overestimates(search.least, least):
        run.prove(min(least, search.least))
        if goal := search.advance_to_goal():
            goals[goal[0]] = None
            least = min(least, search.cost_to(*goal))
            search.expand(1)
    if not goals:
        return _EMPTY
    ends = [goal for goal in goals if not is_cheaper(least, search.cost_to(goal))]
    onward: dict[S, list[S]] = {end: [] for end in ends}
    waiting = list(ends)
    for state in run.watching(waiting):  # the list grows as it is read
        for parent in search.parents_of(state):
            if parent not in onward:
                onward[parent] = []
                waiting.append(parent)
            onward[parent].append(state)
    first = [start for start in dict.fromkeys(starts) if start in onward]
    return ShortestPathGraph(least, onward, first, set(ends), onward.__getitem__)
