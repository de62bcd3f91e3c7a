"""The rules and the gap heuristic, in plain Python."""

from __future__ import annotations

from collections.abc import Sequence
from functools import partial

import statesearch
from bundled_pancake.encoding import MOST_PACKED_PANCAKES, pack, unpack

_BIAS = 128  # keeps the difference of two sizes within a byte
_ONE_APART = bytes([_BIAS - 1, _BIAS + 1])


class PancakeProblem:
    """Sort a stack, smallest on top: a move turns over some pancakes at the top."""

    undirected = True
    solvable = True  # two flips take the largest misplaced pancake to its place

    def __init__(
        self, start: bytes, labels: Sequence[str] = (), ignored: int = 0, layers: int = 1
    ) -> None:
        """`labels` are the sizes as written, smallest first. A burnt pancake has two `layers`.

        The heuristic overlooks the gaps beside the `ignored` smallest pancakes.
        """
        self.start, self.ignored, self.layers = start, ignored, layers
        self.pancakes = plate = len(start) // layers
        self.labels = labels or [str(size + 1) for size in range(self.pancakes)]
        self.goal = bytes(range(len(start)))
        self._has_kernel = layers == 1 and self.pancakes <= MOST_PACKED_PANCAKES
        # A* expands fewer states, which repays its bookkeeping only where expanding is slow.
        self.preferred_engines = ("idastar" if self._has_kernel else "astar",)
        self._place_in_start = bytes.maketrans(start, self.goal)
        self._biases = int.from_bytes([_BIAS] * (self.pancakes - 1) + [_BIAS - plate], "little")

    def __repr__(self) -> str:
        return f"{type(self).__name__}, at its start:\n{statesearch.show(self)}"

    def _repr_html_(self) -> str:
        return statesearch.show(self)._repr_html_()

    def is_goal(self, stack: bytes, /) -> bool:
        return stack == self.goal

    def goals(self) -> tuple[bytes]:
        return (self.goal,)

    def successors(self, stack: bytes, /) -> list[bytes]:
        return [stack[last::-1] + stack[last + 1 :] for last in range(1, len(stack), self.layers)]

    def heuristic(self, stack: bytes, /) -> int:
        """Count the gaps: neighbours, the plate included, that are not next in size.

        A flip changes one pair of neighbours, so the count is consistent.
        """
        if (step := self.layers) > 1 or self.ignored:
            pairs = zip(stack[step - 1 :: step], [*stack[step::step], len(stack)], strict=True)
            return sum([abs(a - b) > 1 and min(a, b) >= step * self.ignored for a, b in pairs])
        sizes = int.from_bytes(stack, "little")
        differences = sizes + self._biases - (sizes >> 8)  # all at once, one byte per pair
        return len(differences.to_bytes(self.pancakes, "little").translate(None, _ONE_APART))

    def heuristic_to_start(self, stack: bytes, /) -> int:
        if self.layers > 1:  # `translate` is quicker in Python, but cannot be compiled
            return self.heuristic(bytes([self._place_in_start[layer] for layer in stack]))
        return self.heuristic(stack.translate(self._place_in_start))

    def move_name(self, stack: bytes, successor: bytes, /) -> str:
        return f"flip {successor.index(stack[0]) // self.layers + 1}"

    def describe_move(self, stack: bytes, successor: bytes, /) -> str:
        count = successor.index(stack[0]) // self.layers + 1
        return f"Flip the top {count} pancakes" if count > 1 else "Flip the top pancake"

    def starting_at(self, stack: bytes, /) -> PancakeProblem:
        return PancakeProblem(stack, self.labels, self.ignored, self.layers)

    def picture(self, stack: bytes, /) -> list[statesearch.Shape]:
        from bundled_pancake.picture import pancakes

        return list(pancakes(stack, self.labels, self.layers))

    def backdrop(self) -> list[statesearch.Shape]:
        from bundled_pancake.picture import plate

        return [plate(self.pancakes)]

    def kernel(self) -> statesearch.Kernel[bytes] | None:
        if not self._has_kernel:
            return None
        from bundled_pancake._kernel import PancakeKernel

        rules = PancakeKernel(self.start, min(self.ignored, self.pancakes))
        return statesearch.Kernel(
            address=rules.address, owner=rules, pack=pack, unpack=partial(unpack, self.pancakes)
        )
