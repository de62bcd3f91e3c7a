"""What every backend implements. Engines are written against these protocols alone.

Each primitive counts its own work and ticks the run between batches. A method that
may find a state returns it in a tuple of one, since a state may be `None` or 0.
"""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import TYPE_CHECKING, Protocol, Self

from statesearch.costs import Cost
from statesearch.problem import S

if TYPE_CHECKING:
    from statesearch.storage import Bytes

DEAD_END, FARTHEST = 255, 254  # in a table of depths, a byte each


class Layers(Protocol[S]):
    """A ball of states around its roots, grown one layer at a time: all that a census needs.

    `depth` is the distance of the newest layer, and `width` the number of states in it.
    """

    @property
    def depth(self) -> int: ...

    @property
    def width(self) -> int: ...

    def advance(self) -> object:
        """Grow a layer."""

    def sample(self, count: int) -> list[S]:
        """Return up to `count` states of the newest layer."""

    def save(self) -> Sequence[Bytes]:
        """Return what the backend needs to go on from here."""


class Sweep(Layers[S], Protocol[S]):
    """Layers that can also watch for a goal or another sweep, and find the way back."""

    def goal(self) -> tuple[S] | None:
        """Return a goal in the newest layer."""

    def meeting_with(self, other: Self) -> tuple[S] | None:
        """Return a state of the newest layer that `other` has reached."""

    def advance(
        self, *, until: Self | None = None, until_goal: bool = False, forget: bool = False
    ) -> tuple[S] | None:
        """Grow a layer. Leave it unfinished, and return the state, at a meeting or a goal.

        With `forget`, it may drop all but the last two layers, which in an undirected
        space are all that the next one can touch.
        """

    def path_to(self, state: S) -> list[S]:
        """Return the states from a root to `state`, which is in the newest layer."""

    def corridor(self, other: Self | None) -> list[list[S]]:
        """Return, layer by layer, the states on shortest paths to the ends in the newest layer.

        The ends are the states that `other` has reached, or with None the goals.
        """

    def keep_best(self, width: int) -> None:
        """Cut the newest layer to the `width` states of least heuristic, less any dead ends."""

    def record_depth(self, table: bytearray, entry: Callable[[S], int]) -> None:
        """Lower the table's byte for each state of the newest layer to `depth`."""


class Agenda(Protocol[S]):
    """Open states in order of a key, least first; among equal keys, larger g first.

    A state that is reached more cheaply is opened again. `least` is the least key, `inf`
    if nothing is open. `size` is the length of the queue, and 0 only if nothing is open.
    """

    @property
    def size(self) -> int: ...

    @property
    def least(self) -> Cost: ...

    def advance_to_goal(self) -> tuple[S] | None:
        """Expand a batch of states. Stop at, and return, a goal at the front of the queue."""

    def meeting_with(self, other: Self) -> tuple[Cost, S] | None:
        """Return the cost of a path, and its state, if the two agendas share a root."""

    def advance_towards(self, other: Self, *, best: Cost, below: Cost) -> tuple[Cost, S] | None:
        """Expand a batch of states, none with a key of `below` or more.

        Stop after one that joins `other` in paths cheaper than `best`, and return the
        cost of the cheapest and the state where it joins.
        """

    def exhaust(self) -> Iterator[tuple[S, Cost]]:
        """Expand until nothing is open, then give every state reached, with its cost."""

    def cost_to(self, state: S) -> Cost:
        """Return the cost of the best known path from a root to `state`."""

    def length_to(self, state: S) -> int:
        """Return the number of moves on that path."""

    def path_to(self, state: S) -> list[S]:
        """Return its states."""


class Probe(Protocol[S]):
    """Depth-first search from a root, with a stack of its own."""

    def search(self, bound: Cost) -> tuple[list[S] | None, Cost]:
        """Return a path to a goal on which g + h stays within `bound`, and that bound.

        If there is none, return None and the least g + h that was cut off, or `inf`.
        """


class Backend(Protocol[S]):
    """Makes the primitives of one run. `backward` ones follow `predecessors`."""

    def sweep(
        self, roots: Iterable[S], *, backward: bool = False, keep_paths: bool = False
    ) -> Sweep[S]:
        """Return a sweep whose first layer is `roots`. The way back needs `keep_paths`."""

    def resume(self, parts: Sequence[Bytes], depth: int) -> Sweep[S]:
        """Return the sweep that saved these parts."""

    def probe(self, root: S) -> Probe[S]:
        """Return a probe from `root`."""

    def agenda(
        self, roots: Iterable[S], *, backward: bool = False, weights: tuple[int, Cost, int]
    ) -> Agenda[S]:
        """Return an agenda with `roots` open.

        With `weights` (a, b, c), a state's key is a·g + b·h − c·h', where h estimates
        what lies ahead and h' what lies behind.
        """


class PackedSweep(Sweep[S], Protocol[S]):
    """A sweep of the native backend. It saves two arrays: all it has seen, and its layer."""

    def split(self, shards: int) -> list[bytearray]:
        """Return the newest layer as arrays of packed states, divided by a hash."""

    def split_neighbours(self, shards: int) -> list[bytearray]:
        """Return that layer's neighbours likewise, repeats included, for other sweeps to take."""


class PackedBackend(Backend[S], Protocol[S]):
    """What the native backend can do besides, because its states are packed."""

    @property
    def bound(self) -> int:
        """The kernel's bound on ranks, or 0."""

    def sweep_of_arrays(
        self, arrays: Iterable[Bytes], *, without: Sequence[Bytes]
    ) -> PackedSweep[S]:
        """Return a sweep from the states in `arrays`, that has already seen those `without`."""

    def bit_sweep(self, parts: Sequence[Bytes], depth: int, width: int, threads: int) -> Layers[S]:
        """Go on, in two bits a rank, from what a sweep or another bit sweep saved."""
