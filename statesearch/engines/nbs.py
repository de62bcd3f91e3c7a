"""NBS: near-optimal bidirectional search."""

from typing import Any

from statesearch import Engine, Run, Solution

from .both_ends import BothEnds


class NearOptimalBidirectional(Engine):
    """NBS: search from both ends with heuristics, expanding one state on each side at a time.

    A path through two open states costs at least the f of each, and the sum of their g. While
    that is below the least cost, any exact search must expand one of the two. NBS expands both,
    for the pair whose bound is least.
    """

    backend = "any"
    needs = ("way_back",)
    exact = exhaustive = True
    runs_unasked = False

    def search(self, run: Run[Any], /) -> Solution[Any] | None:
        ends = BothEnds(run)
        while not ends.is_decided(ends.bound):
            pair = ends.across(ends.forward.least_ready, ends.backward.least_ready)
            if pair <= ends.bound:
                ends.advance(ends.forward, in_pairs=True)
            else:
                ends.raise_bound(pair)
        return ends.solution()
