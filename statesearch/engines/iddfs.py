"""Iterative-deepening depth-first search."""

from __future__ import annotations

from math import inf
from typing import Any

from statesearch.backends import backend_of
from statesearch.model.model import model_of
from statesearch.problem import Cost, Problem, S
from statesearch.runs.engine import BuiltInEngine, Solution, starts_of
from statesearch.runs.run import Run


class IterativeDeepeningSearch(BuiltInEngine):
    """Iterative deepening: the fewest moves, in memory that grows only with the path.

    Each search goes one move deeper than the last, which found no goal. If it never
    reached its limit, there is none.
    """

    runs_unasked = False

    def is_exact(self, problem: Problem[Any], /) -> bool:
        return model_of(problem).cost is None

    def search(self, run: Run[S], /) -> Solution[S] | None:
        depth_first = backend_of(run).depth_first(starts_of(run), counts_moves=True)
        depth: Cost = 0
        while depth < inf:
            if run.abilities.cost is None:
                run.prove(depth)
            path, depth = depth_first.search(depth)
            if path is not None:
                return Solution(path=path)
        return None
