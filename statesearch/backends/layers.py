"""What the backends give the package besides the primitives: layers for censuses and tables.

Nothing here checks its arguments. It holds only types, so no search has to import it.
"""

from collections.abc import Callable, Iterable, Sequence
from typing import Any, Protocol, Self

from statesearch.problem import Cost, S
from statesearch.support.storage import Bytes


class Layers(Protocol[S]):
    """All that a census needs of a `BreadthFirst`, and a way to save it."""

    depth: int

    @property
    def width(self) -> int: ...
    def advance(self) -> object: ...
    def sample(self, count: int, /) -> list[S]: ...
    def save(self) -> Sequence[Bytes]:
        """Return what the backend needs to go on from here."""


class ListedLayers(Layers[S], Protocol[S]):
    """Layers whose states lie in a list: the search that a `BreadthFirst` wraps."""

    def goal(self) -> tuple[S] | None: ...
    def meeting_with(self, other: Self) -> tuple[S] | None: ...
    def advance(self, *, forget: bool = False) -> object:
        """With `forget`, perhaps keep only the last two layers, as an undirected space allows."""

    def shortest_path_layers(self, other: Self | None) -> list[list[S]]:
        """Return, layer by layer, the states on shortest paths to the ends in the newest layer.

        The ends are the states that `other` has reached, or with None the goals.
        """

    def record_depth(self, table: bytearray, entry: Callable[[S], int], depth: int) -> None:
        """Lower the table's byte for each state of the newest layer to `depth`."""


class PackedLayers(ListedLayers[S], Protocol[S]):
    """The native kind. It saves two arrays: all that it has seen, and its newest layer."""

    def split(self, shards: int) -> list[bytearray]:
        """Return the newest layer as arrays of packed states, divided by a hash."""

    def split_neighbours(self, shards: int) -> list[bytearray]:
        """Return that layer's neighbours likewise, repeats included, for other searches to take."""

    def take(self, arrays: Iterable[Bytes], into_layer: bool, /) -> object:
        """Mark these states as seen, and perhaps add the new ones to the newest layer."""

    def leads_into(self, other: Self) -> bool:
        """Say whether `other` has seen a neighbour of the newest layer."""


class GoalCosts(Protocol):
    """The least cost to a goal from each state that some roots lead to.

    Unless it `is_whole`, the exploring was cut short, and the states at its edge count as goals.
    """

    is_whole: bool

    def settled(self) -> Iterable[tuple[Any, Cost]]:
        """Give each state with its cost, which is `inf` at a dead end."""


class PackedGoalCosts(GoalCosts, Protocol):
    """The native kind."""

    def by_number(self) -> bytearray:
        """For numbered states, return a double each: its cost, or -1 if it was not reached."""


class PackedBackend(Protocol[S]):
    """What the native backend can do besides, because its states are packed."""

    @property
    def bound(self) -> int:
        """The kernel's bound on ranks, or 0."""

    def resume(self, parts: Sequence[Bytes], depth: int) -> ListedLayers[S]:
        """Return the layers that saved these parts."""

    def from_arrays(self, arrays: Iterable[Bytes], *, without: Sequence[Bytes]) -> PackedLayers[S]:
        """Return a search from the states in `arrays`, that has already seen those `without`."""

    def costs_to_goals(
        self, goals: Iterable[S], known: Iterable[Bytes], most: float
    ) -> PackedGoalCosts:
        """Explore about `most` states at most, from the starts, `goals` and the arrays `known`."""

    def bitmap_layers(
        self, parts: Sequence[Bytes], depth: int, width: int, threads: int
    ) -> Layers[S]:
        """Go on, in two bits per rank, from what any `Layers` of this backend saved."""
