"""Additive pattern databases: each group of discs is a smaller Hanoi of its own.

A move moves one disc, so it counts in one group only. The sum of the groups' distances is
therefore never too high, and falls by at most 1 a move: it is consistent.
"""

from __future__ import annotations

from collections.abc import Callable
from typing import NamedTuple

import statesearch
from statesearch_hanoi.encoding import Encoding

_MOST_DISCS = 9
_MOST_ENTRIES = 4**_MOST_DISCS  # built in milliseconds, so not worth a file
_MOST_PATTERNS = 8


class Pattern(NamedTuple):
    """`discs` neighbouring discs, whose fields begin at bit `shift` of a position."""

    shift: int
    discs: int
    database: statesearch.PatternDatabase


def patterns_towards(
    target: int,
    encoding: Encoding,
    smaller: Callable[[Encoding, int], statesearch.Problem[int]],
    *,
    from_start: bool,
) -> list[Pattern]:
    """Group the discs from the largest down, since those cost the most to move.

    `smaller` makes the problem of some discs that starts and ends at a position.
    """
    size = max(n for n in range(1, _MOST_DISCS + 1) if encoding.pegs**n <= _MOST_ENTRIES)
    patterns = []
    for top in range(encoding.discs, 0, -size)[:_MOST_PATTERNS]:
        group = Encoding(min(size, top), encoding.pegs)
        shift, mask = (top - group.discs) * group.width, (1 << group.bits) - 1
        database = statesearch.PatternDatabase(
            smaller(group, target >> shift & mask),
            entries=group.pegs**group.discs,
            entry=group.rank,
            project=_projection(shift, mask),
            from_start=from_start,
        )
        patterns.append(Pattern(shift, group.discs, database))
    return patterns


def _projection(shift: int, mask: int) -> Callable[[int], int]:
    return lambda position: position >> shift & mask
