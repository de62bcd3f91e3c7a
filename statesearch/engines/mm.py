"""MM: bidirectional heuristic search that meets in the middle."""

from __future__ import annotations

from math import inf
from typing import TYPE_CHECKING, Any

from statesearch import Engine, Run, Solution

from .both_ends import BothEnds

if TYPE_CHECKING:
    from statesearch import Cost


class MeetInTheMiddle(Engine):
    """MM: search from both ends with heuristics, and never past the middle of a cheapest path.

    A state's priority is the greater of g + h and 2g + ε, where no move costs less than ε. Of
    the two open states on a cheapest path, the one of lesser g has a priority within its cost.
    """

    backend = "any"
    needs = ("way_back",)
    exact = exhaustive = True
    runs_unasked = False

    def search(self, run: Run[Any], /) -> Solution[Any] | None:
        ends = BothEnds(run)
        while not ends.is_decided(_lower_bound(ends)):
            side = min(ends.forward, ends.backward, key=lambda side: (side.least_ready, side.size))
            priority = ends.across(side.least_ready, side.least_ready)
            if priority <= ends.bound:
                ends.advance(side)
            else:
                ends.raise_bound(priority)
        return ends.solution()


def _lower_bound(ends: BothEnds) -> Cost:
    """Return the greatest of the least priority, each side's least f, and the sum of least g."""
    if ends.meeting is None:
        return ends.bound  # no bound would end the search
    sides = ends.forward, ends.backward
    least_f = (side.least_waiting for side in sides if side.least_ready == inf)
    return max(ends.bound, *least_f, ends.across(*(side.least_open() for side in sides)))
