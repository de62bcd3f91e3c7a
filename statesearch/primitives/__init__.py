"""The five searches that engines drive, and the rules that every backend keeps.

Each class here checks a call, and hands it to a backend's search of the same members, which does
the work, counts it and ticks the run. A method that may find a state returns it in a tuple of one,
since a state may be `None` or 0. Searches that add up costs leave out what is past `max_cost`.

Ties are broken alike on every backend. Roots, and the neighbours of a state, are taken in the order
given. A state keeps the first path found to it until one is cheaper. Of the states that a queue
ranks equally, the last to be queued comes first. Layers and depth-first searches have no such
queue, and take the first.
"""

from __future__ import annotations

import sys
from collections.abc import Callable, Iterator
from math import inf
from typing import TYPE_CHECKING, Any, Generic, Literal, NamedTuple, Protocol, Self, TypeAlias

from statesearch.costs.arithmetic import as_cost
from statesearch.errors import InputError
from statesearch.problem import Cost, S
from statesearch.support.text import brief

if TYPE_CHECKING:
    from concurrent.futures import Future

# Which of the states of equal priority comes first: by g, or the last or first to be queued.
TieBreak = Literal["high-g", "low-g", "lifo", "fifo"]
Meeting: TypeAlias = "tuple[Cost, S]"  # the cost of a path, and where it joins two searches

_SHORT_SEARCH = 1024  # expansions
_LONGEST_CYCLING = 1 << 16  # moves
_BUSY = "this search was interrupted, or is of an earlier run (open a new search)"


class _Model(Protocol):
    cost: Any
    solvable: bool | None
    starts: tuple[Any, ...]


class _Run(Protocol):
    budget: Any
    is_superseded: bool

    def check_limits(self) -> object: ...


class _Search(Generic[S]):
    """A call that changes the search lies between `_begin` and `_end`.

    An exception in between may leave the backend's tables half changed, so the search stays busy.
    """

    _is_busy: bool

    def __init__(self, run: _Run, search: Any) -> None:
        self._run = run
        self._search: Self = search
        self._end()

    def _idle(self) -> Self:
        if self._is_busy or self._run.is_superseded:
            raise InputError(_BUSY)
        return self._search

    def _begin(self) -> Self:
        if self._is_busy or self._run.is_superseded:
            raise InputError(_BUSY)
        self._is_busy = True
        return self._search

    def _end(self) -> None:
        self._is_busy = False

    def _path_to(self, state: S) -> list[S]:
        """A limit must not lose a path that has been found."""
        search: Any = self._idle()
        budget = self._run.budget
        was_enforced = budget.is_enforced
        budget.enforce(False)
        try:
            path: list[S] = search.path_to(state)
        finally:
            budget.enforce(was_enforced)
        return path

    def _partner(self, other: Self) -> Self:
        if type(other) is not type(self) or other._run is not self._run or other is self:
            raise InputError(f"the other search must be a second {type(self).__name__} of this run")
        return other._idle()


class BreadthFirst(_Search[S]):
    """A ball of states around its roots, grown one layer at a time.

    `depth` is the distance of the newest layer, and `width` the number of states in it.
    `allows_threads` says whether `advance_beside` can be used.
    """

    depth: int
    width: int

    def __init__(self, run: _Run, search: Any, keeps_paths: bool) -> None:
        super().__init__(run, search)
        self.allows_threads: bool = search.allows_threads
        self._keeps_paths, self._has_found = keeps_paths, False

    def sample(self, count: int, /) -> list[S]:
        """Return the first `count` states of the newest layer, or all if there are fewer."""
        return self._idle().sample(_count("count", count))

    def goal(self) -> tuple[S] | None:
        """Return the first goal in the newest layer."""
        return self._idle().goal()

    def meeting_with(self, other: Self) -> tuple[S] | None:
        """Return the first state of the newest layer that `other` has reached."""
        return self._idle().meeting_with(self._partner(other))

    def advance(self, *, until: Self | None = None, until_goal: bool = False) -> tuple[S] | None:
        """Grow a layer. Stop at, and return, a state that `until` has reached, or a goal.

        That leaves the layer unfinished, so the search can then be read but not advanced.
        """
        if until is not None and until_goal:
            raise InputError("give advance either until or until_goal, not both")
        other = None if until is None else self._partner(until)
        self._require_whole_layer()
        found = self._begin().advance(until=other, until_goal=bool(until_goal))
        self._end(found)
        return found

    def advance_beside(self, other: Self, submit: Callable[..., Future[int]]) -> tuple[S] | None:
        """Grow a layer of two searches that have not met, the other's in the thread of `submit`.

        If they meet, return a state of both newest layers that lies on a shortest path; for that,
        `other` may lose its new layer. Neither search can then be advanced.
        """
        partner = self._partner(other)
        if not callable(submit):
            raise InputError(f"submit must be a thread pool's submit method, not {brief(submit)}")
        self._require_whole_layer()
        other._require_whole_layer()
        if not self.allows_threads:
            raise InputError("this search cannot use threads (ask allows_threads, and use advance)")
        search, _ = self._begin(), other._begin()
        found = search.advance_beside(partner, submit)
        self._end(found)
        other._end(found)
        return found

    def keep_best(self, width: int) -> None:
        """Cut the newest layer to the `width` states of least heuristic, less any dead ends."""
        width = _count("width", width)
        self._begin().keep_best(width)
        self._end(self._has_found)

    def path_to(self, state: S) -> list[S]:
        """Return the states from a root to one that has been reached. It needs `keep_paths`."""
        if not self._keeps_paths:
            raise InputError("path_to needs a search that was opened with keep_paths=True")
        return self._path_to(state)

    def _require_whole_layer(self) -> None:
        if self._has_found:
            raise InputError(
                "this search has stopped at a goal or a meeting, and cannot advance (to go past"
                " one, grow whole layers, and then ask goal or meeting_with)"
            )
        if not self.width:  # there is no work to tick the run, so an endless loop would not stop
            self._run.check_limits()

    def _end(self, found: object = None) -> None:
        self.depth, self.width = self._search.depth, self._search.width
        self._is_busy, self._has_found = False, bool(found)


class BestFirst(_Search[S]):
    """Open states in order of priority, least first, and then by a `TieBreak`. `size` counts them.

    A state that is reached more cheaply is opened again, if the search `reopens`.
    """

    size: int

    def __init__(self, run: _Run, search: Any, keeps_ties: bool) -> None:
        super().__init__(run, search)
        self._keeps_ties = keeps_ties

    @property
    def least(self) -> Cost:
        """The least priority of an open state, or `inf`."""
        return self._idle().least

    @property
    def greatest_priority(self) -> Cost:
        """The greatest priority that has been at the front, and at least 0."""
        return self._idle().greatest_priority

    def advance_to_goal(self) -> tuple[S] | None:
        """Expand a batch of states. Stop at, and return, a goal at the front, which stays there."""
        found = self._begin().advance_to_goal()
        self._end()
        return found

    def meeting_with(self, other: Self) -> Meeting[S] | None:
        """Return the cheapest meeting at a state that both searches have reached."""
        return self._idle().meeting_with(self._partner(other))

    def advance_towards(self, other: Self, *, best: Cost, below: Cost) -> Meeting[S] | None:
        """Expand the front state, and then a batch of those whose priority is under `below`.

        Stop after one that meets `other` more cheaply than `best`, and return its best meeting.
        """
        other, best, below = self._partner(other), _bound("best", best), _bound("below", below)
        meeting = self._begin().advance_towards(other, best=best, below=below)
        self._end()
        return meeting

    def expand(self, count: int) -> None:
        """Expand up to `count` states, goals or not."""
        count = _count("count", count)
        self._begin().expand(count)
        self._end()

    def parents_of(self, state: S) -> list[S]:
        """Return each state from which a cheapest known path leads here. It needs `keep_ties`."""
        if not self._keeps_ties:
            raise InputError("parents_of needs a search that was opened with keep_ties=True")
        return self._idle().parents_of(state)

    def cost_to(self, state: S) -> Cost:
        """Return the g of a state that has been reached."""
        return self._idle().cost_to(state)

    def length_to(self, state: S) -> int:
        """Return the number of moves in `path_to`."""
        return self._idle().length_to(state)

    def path_to(self, state: S) -> list[S]:
        """Return the states from a root to `state`. The path costs no more than `cost_to`."""
        return self._path_to(state)

    def _begin(self) -> Self:
        if not self.size:  # as with an empty layer
            self._run.check_limits()
        return super()._begin()

    def _end(self) -> None:
        self.size, self._is_busy = self._search.size, False


class TwoQueues(_Search[S]):
    """Open states that *wait* until g + h is within a bound, and are then *ready* in order of g.

    The bound begins at 0. Of ready states of equal g, one of least g + h comes first. A state that
    is reached more cheaply is opened again. `size` counts the open states, `least_waiting` is the
    least g + h of those that wait, and `least_ready` the least g of the others, or else `inf`.
    """

    size: int
    least_waiting: Cost
    least_ready: Cost

    def least_open(self) -> Cost:
        """Return the least g of any open state. From the first call on, that is kept track of."""
        return self._idle().least_open()

    def admit(self, bound: Cost) -> None:
        """Raise the bound to `bound`, unless it is higher already."""
        bound = _bound("bound", bound)
        if bound < self.least_waiting:  # so no state moves
            self._idle().admit(bound)
        else:
            self._begin().admit(bound)
            self._end()

    def meeting_with(self, other: Self) -> Meeting[S] | None:
        """Return the cheapest meeting at a state that both searches have reached."""
        return self._idle().meeting_with(self._partner(other))

    def advance_towards(
        self, other: Self, *, best: Cost, in_pairs: bool = False
    ) -> Meeting[S] | None:
        """Expand the ready states of least g, of which there must be one.

        With `in_pairs`, follow each by one such state of `other`, while both sides have any. Stop
        after a state or pair that meets more cheaply than `best`, and return its best meeting.
        """
        partner, best = self._partner(other), _bound("best", best)
        if self.least_ready == inf or (in_pairs and other.least_ready == inf):
            raise InputError("no state is ready to be expanded (first admit least_waiting)")
        search, other._is_busy = self._begin(), bool(in_pairs)
        meeting = search.advance_towards(partner, best=best, in_pairs=in_pairs)
        self._end()
        if in_pairs:
            other._end()
        return meeting

    def path_to(self, state: S) -> list[S]:
        """Return the states of the best known path from a root to `state`."""
        return self._path_to(state)

    def _end(self) -> None:
        search = self._search
        self.least_waiting, self.least_ready = search.least_waiting, search.least_ready
        self.size, self._is_busy = search.size, False


class ShortestPaths(_Search[S]):
    """The least costs from some roots. A state is settled once its cost is final.

    If a limit stops `exhaust`, the other methods still work.
    """

    _is_exhausted = False

    def exhaust(self) -> None:
        """Expand until every state is settled."""
        self._begin().exhaust()
        self._end()
        self._is_exhausted = True

    def settled(self) -> Iterator[tuple[S, Cost]]:
        """Give each settled state with its cost, in the order in which they were first reached."""
        settled = self._search.settled()
        may_grow = not (self._is_exhausted or self._is_busy)
        return iter(list(settled)) if may_grow else settled

    def settled_count(self) -> int:
        """Return the number of settled states."""
        return self._search.settled_count()

    def settled_cost(self, state: S) -> Cost | None:
        """Return the cost of any value that is a settled state, and None for any other."""
        return self._search.settled_cost(state)

    def path_to(self, state: S) -> list[S]:
        """Return the states from a root to a settled one."""
        if self.settled_cost(state) is None:
            raise not_reached(state)
        return self._search.path_to(state)


class DepthFirst(_Search[S]):
    """Depth-first search from some roots, with a stack of its own."""

    _has_searched = False

    def search(self, bound: Cost) -> tuple[list[S] | None, Cost]:
        """Return a path to a goal on which g + h stays within `bound`, and that bound.

        If there is none, return None and the least g + h that was cut off, or `inf`.
        """
        bound = _bound("bound", bound)
        if self._has_searched:  # one that expands nothing never ticks, and a loop must still stop
            self._run.check_limits()
        outcome = self._begin().search(bound)
        self._end()
        self._has_searched = True
        return outcome


class Backend(NamedTuple):
    """What makes a backend's searches. Each is given the run, the roots, and checked arguments."""

    breadth_first: Callable[..., Any]
    best_first: Callable[..., Any]
    two_queues: Callable[..., Any]
    shortest_paths: Callable[..., Any]
    depth_first: Callable[..., Any]


def careful_expansions(
    model: _Model, roots: tuple[S, ...], counts_moves: bool, bound: Cost
) -> float:
    """Return for how many expansions a `DepthFirst` avoids every state of its path.

    After that it avoids only the move straight back, which is much quicker. If there is a goal and
    every move costs 1, the bound alone ends every cycle.
    """
    has_goal = model.solvable and roots == model.starts
    may_cycle = has_goal and model.cost is None and not counts_moves and bound <= _LONGEST_CYCLING
    return _SHORT_SEARCH if may_cycle else inf


def not_reached(value: object) -> InputError:
    """Return the error of every backend for a value that is not among a search's states."""
    return InputError(f"this search has not reached {brief(value)} (give one of its states)")


def _count(name: str, given: Any) -> int:
    count = as_cost(given)
    if count is None or count < 0 or (count < inf and count != int(count)):
        raise InputError(f"{name} must be a whole number of at least 0, not {brief(given)}")
    return int(min(count, sys.maxsize))


def _bound(name: str, given: Any) -> Cost:
    bound = given if type(given) is float else as_cost(given)  # the usual case needs no call
    if bound is None or bound != bound:
        raise InputError(f"{name} must be a number, not {brief(given)}")
    return bound
