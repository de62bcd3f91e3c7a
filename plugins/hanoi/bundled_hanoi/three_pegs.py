"""A shortest way between any two positions on three pegs.

A position here is the peg of each disc, smallest first. Whenever the largest disc moves, all
the others form a tower on the third peg, and the shortest way to or from a tower is unique.
That leaves one choice: the largest disc goes straight to its goal, or by way of the third peg.
"""

from collections.abc import Sequence

from bundled_hanoi.frame_stewart import Transfer, count_moves


def shortest_transfers(start: Sequence[int], goal: Sequence[int]) -> list[Transfer]:
    """Return a shortest way between positions whose largest disc is on different pegs."""
    *before, source = start
    *after, target = goal
    third = _third(source, target)
    once = [*_gather(before, third), (1, source, target), *_scatter(third, after)]
    twice = [
        *_gather(before, target),
        (1, source, third),
        (len(before), target, source),
        (1, third, target),
        *_scatter(source, after),
    ]
    return min(once, twice, key=lambda way: sum(count_moves(discs, 3) for discs, _, _ in way))


def _gather(places: Sequence[int], peg: int) -> list[Transfer]:
    """Return the shortest way from a position to a tower on `peg`."""
    backward = []
    for disc in reversed(range(len(places))):
        if places[disc] != peg:
            third = _third(places[disc], peg)
            backward += [(disc, third, peg), (1, places[disc], peg)]
            peg = third
    return backward[::-1]


def _scatter(peg: int, places: Sequence[int]) -> list[Transfer]:
    """Return the shortest way from a tower on `peg` to a position."""
    return [(discs, target, source) for discs, source, target in reversed(_gather(places, peg))]


def _third(peg: int, other: int) -> int:
    return 3 - peg - other
