"""Iterative-deepening A*."""

from __future__ import annotations

from math import inf

from statesearch.backends import backend_of
from statesearch.costs import Cost
from statesearch.engines.engine import BuiltInEngine, Solution
from statesearch.problem import S
from statesearch.run import Run


class IterativeDeepening(BuiltInEngine):
    """IDA*: depth first under a rising bound, in memory that grows only with the path.

    Each bound is the least g + h that the last probe cut off, so none passes the least
    cost, and a goal within one is a cheapest. If nothing was cut off, there is no goal.
    """

    def search(self, run: Run[S], /) -> Solution[S] | None:
        probe = backend_of(run).probe(run.problem.start)
        bound: Cost = 0
        while bound < inf:
            run.prove(bound)
            path, bound = probe.search(bound)
            if path is not None:
                return Solution(path=path)
        return None
