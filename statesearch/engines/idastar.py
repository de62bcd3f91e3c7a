"""Iterative-deepening A*."""

from math import inf
from typing import Any

from statesearch import Engine, Run, Solution


class IterativeDeepening(Engine):
    """IDA*: depth first under a rising bound, in memory that grows only with the path.

    Each bound is the least g + h that the last search cut off, so none passes the least
    cost, and a goal within one is a cheapest. If nothing was cut off, there is no goal.
    """

    backend = "any"
    exact = exhaustive = True

    def search(self, run: Run[Any], /) -> Solution[Any] | None:
        depth_first = run.depth_first()
        path, bound = depth_first.search(0)
        while path is None and bound < inf:
            run.prove(bound)
            path, bound = depth_first.search(bound)
        return None if path is None else Solution(path=path)
