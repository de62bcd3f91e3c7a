"""Iterative-deepening A*."""

from __future__ import annotations

from math import inf

from statesearch.backends import backend_of
from statesearch.problem import Cost, S
from statesearch.runs.engine import BuiltInEngine, Solution, starts_of
from statesearch.runs.run import Run


class IterativeDeepening(BuiltInEngine):
    """IDA*: depth first under a rising bound, in memory that grows only with the path.

    Each bound is the least g + h that the last search cut off, so none passes the least
    cost, and a goal within one is a cheapest. If nothing was cut off, there is no goal.
    """

    uses_heuristic = True

    def search(self, run: Run[S], /) -> Solution[S] | None:
        depth_first = backend_of(run).depth_first(starts_of(run))
        bound: Cost = 0
        while bound < inf:
            run.prove(bound)
            path, bound = depth_first.search(bound)
            if path is not None:
                return Solution(path=path)
        return None
