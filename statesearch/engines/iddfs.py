"""Iterative-deepening depth-first search."""

from math import inf
from typing import Any

from statesearch import Engine, Problem, Run, Solution


class IterativeDeepeningSearch(Engine):
    """Iterative deepening: the fewest moves, in memory that grows only with the path.

    Each search goes one move deeper than the last, which found no goal. If it never
    reached its limit, there is none.
    """

    backend = "any"
    uses_heuristic = runs_unasked = False

    def is_exact(self, problem: Problem[Any], /) -> bool:
        return getattr(problem, "cost", None) is None

    def search(self, run: Run[Any], /) -> Solution[Any] | None:
        depth_first = run.depth_first(counts_moves=True)
        path, depth = depth_first.search(0)
        while path is None and depth < inf:
            if run.abilities.cost is None:
                run.prove(depth)
            path, depth = depth_first.search(depth)
        return None if path is None else Solution(path=path)
