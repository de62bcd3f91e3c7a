"""A third-party engine: greedy best-first search.

statesearch --plugin greedy.py solve hanoi --discs 6 --engine greedy
"""

from heapq import heappop, heappush
from typing import Any

import attrs

import statesearch


@attrs.frozen
class Greedy(statesearch.Engine):
    """Greedy best-first search: always expand the state that looks nearest. Not exact."""

    needs = ("heuristic",)

    patience: int = statesearch.option(1_000_000, help="Give up after seeing this many states.")

    def search(self, run: statesearch.Run[Any], /) -> statesearch.Solution[Any] | None:
        problem, heuristic = run.problem, run.abilities.heuristic
        assert heuristic is not None
        run.prove(heuristic(problem.start))
        parents = {problem.start: problem.start}
        queue = [(heuristic(problem.start), 0, problem.start)]  # the count breaks ties
        while queue:
            state = heappop(queue)[-1]
            if problem.is_goal(state):
                path = [state]
                while path[-1] != problem.start:
                    path.append(parents[path[-1]])
                return statesearch.Solution(path=path[::-1])
            if len(parents) > self.patience:
                run.give_up("greedy ran out of patience")
            for successor, _ in run.expand(state):  # the limits and statistics come with this
                if successor not in parents:
                    parents[successor] = state
                    heappush(queue, (heuristic(successor), len(parents), successor))
        return None  # every reachable state was seen: proved unsolvable


@statesearch.hookimpl
def statesearch_register(registry: statesearch.Registry) -> None:
    registry.add_engine("greedy", Greedy)
