"""Moving a tower on three or more pegs, by the method of Frame and Stewart.

Park some top discs on a spare peg, move the rest without that peg, and put the parked discs
back on top. With the best split each disc moves a power of two times, and C(t + p - 2, t)
discs on p pegs move at most 2^t times each. On three pegs this is the classic recursion.
"""

from collections.abc import Callable, Iterable, Iterator
from functools import lru_cache
from itertools import chain
from math import comb
from typing import Any, TypeVar

Move = TypeVar("Move")
Transfer = tuple[int, int, int]  # so many top discs go from a source peg to a target peg

_BLOCK_DISCS = 8  # a three-peg tower this low is written out once, and its moves are reused
_BLOCKS_KEPT = 512


def count_moves(discs: int, pegs: int) -> int:
    """Return the Frame-Stewart number.

    >>> count_moves(10, pegs=3), count_moves(10, pegs=4)
    (1023, 49)
    """
    if pegs == 3:
        return (1 << discs) - 1
    moves = counted = level = 0
    while counted < discs:
        reached = min(discs, _capacity(level, pegs))
        moves += (reached - counted) << level
        counted, level = reached, level + 1
    return moves


def lower_bound(discs: int, pegs: int) -> int:
    """Return a number of moves that no way of moving a tower to another peg can beat.

    On 3 and 4 pegs that is the Frame-Stewart number (on 4: Bousch, 2014). On more: before the
    largest disc first moves, every other has left for one of p - 2 pegs. Two that moved just
    once cannot share a peg, for the larger left later and would lie on top. So all but p - 2
    moved twice. The same holds, backward, after the largest disc's last move.
    """
    if pegs <= 4 or discs == 0:
        return count_moves(discs, pegs)
    return max(2 * discs - 1, 4 * discs - 2 * pegs + 1)


def is_proved(discs: int, pegs: int) -> bool:
    """Say whether the Frame-Stewart number is proved to be the least."""
    return pegs <= 4 or lower_bound(discs, pegs) == count_moves(discs, pegs)


def stream_moves(
    transfers: Iterable[Transfer], pegs: int, describe: Callable[[int, int], Move]
) -> Iterator[Move]:
    """Iterate over `describe(source, target)` for each move of the transfers."""

    @lru_cache(_BLOCKS_KEPT)
    def block(discs: int, source: int, target: int, spare: int) -> tuple[Move, ...]:
        if discs == 1:
            return (describe(source, target),)
        return (
            *block(discs - 1, source, spare, target),
            describe(source, target),
            *block(discs - 1, spare, target, source),
        )

    def blocks(transfer: Transfer) -> Iterator[tuple[Move, ...]]:
        spares: Any = None  # a linked list, (peg, others), so that waiting tasks share it
        for peg in reversed(range(pegs)):
            if peg not in transfer[1:]:
                spares = (peg, spares)
        tasks = [(*transfer, pegs, spares)] if transfer[0] else []
        while tasks:
            discs, source, target, usable, spares = tasks.pop()
            spare, others = spares
            if discs == 1 or (usable == 3 and discs <= _BLOCK_DISCS):
                yield block(discs, source, target, spare)
                continue
            parked = _discs_to_park(discs, usable)
            tasks.append((parked, spare, target, usable, (source, others)))
            # On three pegs no spare is left, but the one disc that remains uses none.
            tasks.append((discs - parked, source, target, usable - 1, others or spares))
            tasks.append((parked, source, spare, usable, (target, others)))

    return chain.from_iterable(chain.from_iterable(map(blocks, transfers)))


def _capacity(level: int, pegs: int) -> int:
    """Return the height of the tallest tower in which no disc moves over 2^level times."""
    return comb(level + pegs - 2, level)


@lru_cache(1024)
def _discs_to_park(discs: int, pegs: int) -> int:
    """Return a best split of two or more discs: one that fills the lower levels of both parts."""
    if pegs == 3:
        return discs - 1
    full = 0
    while _capacity(full + 1, pegs) < discs:
        full += 1
    return min(_capacity(full, pegs), discs - _capacity(full, pegs - 1))
