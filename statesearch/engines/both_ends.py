"""What MM and NBS share: a search from each end, and the cheapest path that joins them."""

from __future__ import annotations

from math import inf
from typing import TYPE_CHECKING, Any

from statesearch import Run, Solution, TwoQueues, add_bounds, reaches

from .bidirectional import joined_path

if TYPE_CHECKING:
    from statesearch import Cost


class BothEnds:
    """Two searches, whose states are ready once g + h is within `bound`.

    Until a cheapest path is found, it passes through an open state of the forward search, and
    at least one move later through an open state of the backward one. Both have their true g.
    """

    def __init__(self, run: Run[Any]) -> None:
        self._run = run
        self.forward = run.two_queues()
        self.backward = run.two_queues(backward=True)
        self.meeting = self.forward.meeting_with(self.backward)
        self.bound: Cost = 0
        self._cheapest_move = 1 if run.abilities.cost is None else 0

    def is_decided(self, bound: Cost) -> bool:
        """Say whether the search is over, given that any path yet to be found costs `bound`."""
        if not (self.forward.size and self.backward.size):
            return True
        return self.meeting is not None and reaches(bound, self.meeting[0])

    def across(self, one: Cost, other: Cost) -> Cost:
        """Return the least that a path can cost through two open states with these g."""
        return inf if inf in (one, other) else add_bounds(one, other) + self._cheapest_move

    def raise_bound(self, most: Cost) -> None:
        """Raise the bound to `most`, or only as far as makes another state ready."""
        self.bound = min(most, self.forward.least_waiting, self.backward.least_waiting)
        if not self.is_decided(self.bound):
            self._run.prove(self.bound)
            self.forward.admit(self.bound)
            self.backward.admit(self.bound)

    def advance(self, side: TwoQueues[Any], *, in_pairs: bool = False) -> None:
        """Expand the ready states of least g on one side, or `in_pairs` on both."""
        other = self.backward if side is self.forward else self.forward
        best = self.meeting[0] if self.meeting else inf
        self.meeting = side.advance_towards(other, best=best, in_pairs=in_pairs) or self.meeting

    def solution(self) -> Solution[Any] | None:
        """Return the cheapest path that has been found."""
        if self.meeting is None:
            return None
        return Solution(path=joined_path(self.forward, self.backward, self.meeting[1]))
