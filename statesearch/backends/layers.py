"""What the backends give the package besides the primitives: layers for censuses and tables.

Nothing here checks its arguments. It holds only types, so no search has to import it.
"""

from collections.abc import Callable, Iterable, Sequence
from typing import Protocol, Self

from statesearch.problem import S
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


class PackedBackend(Protocol[S]):
    """What the native backend can do besides, because its states are packed."""

    @property
    def bound(self) -> int:
        """The kernel's bound on ranks, or 0."""

    def resume(self, parts: Sequence[Bytes], depth: int) -> ListedLayers[S]:
        """Return the layers that saved these parts."""

    def from_arrays(self, arrays: Iterable[Bytes], *, without: Sequence[Bytes]) -> PackedLayers[S]:
        """Return a search from the states in `arrays`, that has already seen those `without`."""

    def costs_by_number(self, roots: Iterable[S], *, to_goals: bool) -> bytearray | None:
        """For numbered states, return a double each: its least cost, or -1 if it is not reached.

        That is the cost from `roots`, or if `to_goals` the cost to a goal, which may be `inf`.
        Return None if no goal is reached.
        """

    def bitmap_layers(
        self, parts: Sequence[Bytes], depth: int, width: int, threads: int
    ) -> Layers[S]:
        """Go on, in two bits per rank, from what any `Layers` of this backend saved."""
