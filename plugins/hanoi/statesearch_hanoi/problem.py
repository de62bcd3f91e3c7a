"""The rules, in plain Python."""

from __future__ import annotations

from collections.abc import Iterator

import statesearch
from statesearch_hanoi.encoding import Encoding

_MOST_KERNEL_PEGS = 64


class HanoiProblem:
    """From one position to another: move one top disc at a time, never onto a smaller one."""

    undirected = True
    preferred_engines = ("bidirectional",)

    def __init__(self, encoding: Encoding, start: int, goal: int) -> None:
        self.encoding = encoding
        self.start = start
        self.goal = goal

    def is_goal(self, position: int, /) -> bool:
        return position == self.goal

    def goals(self) -> tuple[int]:
        return (self.goal,)

    def successors(self, position: int, /) -> Iterator[int]:
        encoding = self.encoding
        # Going up from the smallest disc, the first on each peg is its top, and it may
        # move to any peg where none has been seen yet.
        free = list(range(encoding.pegs))
        for shift in range(0, encoding.bits, encoding.width):
            peg = position >> shift & encoding.field
            if peg in free:
                free.remove(peg)
                for target in free:
                    yield position ^ (peg ^ target) << shift
                if len(free) <= 1:
                    return

    def heuristic(self, position: int, /) -> int:
        """Count 1 for a disc out of place, and 2 for one in place but in a larger one's way.

        A move changes only its own disc's count, and lowers it by at most 1: consistent.
        """
        moves = 0
        to_clear: set[int] = set()
        places = zip(self.encoding.unpack(position), self.encoding.unpack(self.goal), strict=True)
        for here, there in reversed(list(places)):
            if here != there:
                moves += 1
                to_clear |= {here, there}
            elif here in to_clear:
                moves += 2
        return moves

    def move_name(self, position: int, successor: int, /) -> str:
        width, field = self.encoding.width, self.encoding.field
        shift = ((position ^ successor).bit_length() - 1) // width * width
        return f"{(position >> shift & field) + 1} {(successor >> shift & field) + 1}"

    def kernel(self) -> statesearch.Kernel[int] | None:
        encoding = self.encoding
        if encoding.bits > 64 or encoding.pegs > _MOST_KERNEL_PEGS:
            return None
        from statesearch_hanoi._kernel import HanoiKernel

        rules = HanoiKernel(encoding.discs, encoding.pegs, encoding.width, self.goal)
        return statesearch.Kernel(address=rules.address, owner=rules)
