"""What every backend implements. Engines are written against these protocols alone.

Each primitive counts its own work and ticks the run between batches. A method that
may find a state returns it in a tuple of one, since a state may be `None` or 0.
Searches that add up costs leave out any state whose cost is past the run's `max_cost`.
"""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator
from typing import TYPE_CHECKING, Literal, Protocol, Self

from statesearch.problem import Cost, S

if TYPE_CHECKING:
    from concurrent.futures import Future

# Which of the states with equal keys comes first: by g, or the last or first to be queued.
TieBreak = Literal["high-g", "low-g", "lifo", "fifo"]


class BreadthFirst(Protocol[S]):
    """A ball of states around its roots, grown one layer at a time."""

    @property
    def depth(self) -> int: ...

    @property
    def width(self) -> int: ...

    @property
    def allows_threads(self) -> bool: ...

    def sample(self, count: int, /) -> list[S]:
        """Return up to `count` states of the newest layer."""

    def goal(self) -> tuple[S] | None:
        """Return a goal in the newest layer."""

    def meeting_with(self, other: Self) -> tuple[S] | None:
        """Return a state of the newest layer that `other` has reached."""

    def advance(self, *, until: Self | None = None, until_goal: bool = False) -> tuple[S] | None:
        """Grow a layer. Leave it unfinished, and return the state, at a meeting or a goal."""

    def advance_beside(self, other: Self, submit: Callable[..., Future[int]]) -> tuple[S] | None:
        """Grow a whole layer of two disjoint searches, the other's in the thread of `submit`."""

    def path_to(self, state: S) -> list[S]:
        """Return the states from a root to `state`, which is in the newest layer."""

    def keep_best(self, width: int) -> None:
        """Cut the newest layer to the `width` states of least heuristic, less any dead ends."""


class BestFirst(Protocol[S]):
    """Open states in order of a key, least first; among equal keys, by a `TieBreak`.

    A state that is reached more cheaply is opened again. `least` is the least key, `inf`
    if nothing is open. `size` is the length of the open list, and 0 only if nothing is open.
    """

    @property
    def size(self) -> int: ...

    @property
    def least(self) -> Cost: ...

    @property
    def greatest_priority(self) -> Cost:
        """With a heuristic, the greatest key that has been at the front."""

    def advance_to_goal(self) -> tuple[S] | None:
        """Expand a batch of states. Stop at, and return, a goal at the front of the queue."""

    def meeting_with(self, other: Self) -> tuple[Cost, S] | None:
        """Return the cost of a path, and its state, if the two searches share a root."""

    def advance_towards(self, other: Self, *, best: Cost, below: Cost) -> tuple[Cost, S] | None:
        """Expand a batch of states, none with a key of `below` or more.

        Stop after one that joins `other` in paths cheaper than `best`, and return the
        cost of the cheapest and the state where it joins.
        """

    def expand(self, count: int) -> None:
        """Expand up to `count` states, goals or not."""

    def parents_of(self, state: S) -> list[S]:
        """Return each state from which a cheapest known path leads here. It needs `keep_ties`."""

    def cost_to(self, state: S) -> Cost:
        """Return the cost of the best known path from a root to `state`."""

    def length_to(self, state: S) -> int:
        """Return the number of moves on that path."""

    def path_to(self, state: S) -> list[S]:
        """Return its states."""


class TwoQueues(Protocol[S]):
    """Open states that *wait* until g + h is within a bound, and are then *ready* in order of g.

    The bound begins at 0. A state that is reached more cheaply is opened again. `size` is the
    number of open states. The least of no values is `inf`.
    """

    @property
    def size(self) -> int: ...

    @property
    def least_waiting(self) -> Cost:
        """The least g + h of a waiting state."""

    @property
    def least_ready(self) -> Cost:
        """The least g of a ready state."""

    def least_open(self) -> Cost:
        """Return the least g of any open state. From the first call on, that is kept track of."""

    def admit(self, bound: Cost) -> None:
        """Raise the bound."""

    def meeting_with(self, other: Self) -> tuple[Cost, S] | None:
        """Return the cost of a path, and its state, if the two searches share a root."""

    def advance_towards(
        self, other: Self, *, best: Cost, in_pairs: bool = False
    ) -> tuple[Cost, S] | None:
        """Expand the ready states of least g, of which there must be one.

        With `in_pairs`, follow each by one such state of `other`, while both sides have any.
        Stop after a state or pair that joins the searches in paths cheaper than `best`, and
        return the cost of the cheapest and the state where it joins.
        """

    def path_to(self, state: S) -> list[S]:
        """Return the states of the best known path from a root to `state`."""


class ShortestPaths(Protocol[S]):
    """The least costs from some roots. A state is settled once its cost is final.

    If a limit stops `exhaust`, the other methods still work.
    """

    def exhaust(self) -> None:
        """Expand until every state is settled."""

    def settled(self) -> Iterator[tuple[S, Cost]]:
        """Give each settled state with its cost."""

    def settled_count(self) -> int:
        """Return the number of settled states."""

    def settled_cost(self, state: S) -> Cost | None:
        """Return the cost of any value that is a settled state, and None for any other."""

    def path_to(self, state: S) -> list[S]:
        """Return the states from a root to a settled one."""


class DepthFirst(Protocol[S]):
    """Depth-first search from some roots, with a stack of its own."""

    def search(self, bound: Cost) -> tuple[list[S] | None, Cost]:
        """Return a path to a goal on which g + h stays within `bound`, and that bound.

        If there is none, return None and the least g + h that was cut off, or `inf`.
        """


class Backend(Protocol[S]):
    """Makes the primitives of one run. `backward` ones follow `predecessors`."""

    def breadth_first(
        self, roots: Iterable[S], *, backward: bool = False, keep_paths: bool = False
    ) -> BreadthFirst[S]:
        """Begin a search whose first layer is `roots`. `path_to` needs `keep_paths`."""

    def depth_first(self, roots: Iterable[S], *, counts_moves: bool = False) -> DepthFirst[S]:
        """Return a search from `roots`. If it `counts_moves`, g is their number and h is 0."""

    def two_queues(self, roots: Iterable[S], *, backward: bool = False) -> TwoQueues[S]:
        """Return a search with `roots` open. A missing heuristic is taken as 0."""

    def shortest_paths(self, roots: Iterable[S], *, backward: bool = False) -> ShortestPaths[S]:
        """Return a search for the least costs from `roots`."""

    def best_first(
        self,
        roots: Iterable[S],
        *,
        backward: bool = False,
        weights: tuple[int, Cost, int],
        keep_ties: bool = False,
        tie_break: TieBreak = "high-g",
        reopens: bool = True,
    ) -> BestFirst[S]:
        """Return a search with `roots` open.

        With `weights` (a, b, c), a state's key is a·g + b·h − c·h', where h estimates
        what lies ahead and h' what lies behind. Unless it `reopens`, a state keeps the first
        path that was found to it.
        """
