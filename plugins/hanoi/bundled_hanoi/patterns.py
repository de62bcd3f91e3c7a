"""Additive pattern databases: each group of discs is a smaller Hanoi of its own.

A move moves one disc, so it counts in one group only. The sum of the groups' distances is
therefore admissible (never too high) and consistent (it falls by at most 1 per move).
"""

from collections.abc import Callable
from typing import NamedTuple

import statesearch
from bundled_hanoi.encoding import Encoding

_MOST_DISCS = 9
_MOST_ENTRIES = 4**_MOST_DISCS  # built in milliseconds, so not worth a file
_MOST_PATTERNS = 8
# No time limit stops the building of tables, so the moves that it tries are kept to a second or so.
_MOST_NATIVE_MOVES = 2**28
_MOST_PYTHON_MOVES = 2**21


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
    is_native = _builds_natively(smaller(Encoding(1, encoding.pegs), 0), encoding.pegs)
    patterns = []
    for shift, group in _groups(encoding, _MOST_NATIVE_MOVES if is_native else _MOST_PYTHON_MOVES):
        mask = (1 << group.bits) - 1
        database = statesearch.PatternDatabase(
            smaller(group, target >> shift & mask),
            entries=group.pegs**group.discs,
            entry=group.rank,
            project=_projection(shift, mask),
            from_start=from_start,
            proved=True,
        )
        patterns.append(Pattern(shift, group.discs, database))
    return patterns


def _groups(encoding: Encoding, most_moves: int) -> list[tuple[int, Encoding]]:
    """Return the largest groups whose tables are affordable, if any are, each with its shift."""
    for size in range(_MOST_DISCS, 0, -1):
        if encoding.pegs**size <= _MOST_ENTRIES:
            groups = [
                (max(0, top - size) * encoding.width, Encoding(min(size, top), encoding.pegs))
                for top in range(encoding.discs, 0, -size)[:_MOST_PATTERNS]
            ]
            if sum(_moves_among(group) for _, group in groups) <= most_moves:
                return groups
    return []


def _moves_among(group: Encoding) -> int:
    """Bound the moves from all positions: a top disc fits on no peg that has a smaller top."""
    tops = min(group.discs, group.pegs)
    return int(group.pegs**group.discs) * sum(range(group.pegs - tops, group.pegs))


def _builds_natively(one_disc: statesearch.Problem[int], pegs: int) -> bool:
    """Try the smallest table, which needs both the native backend and a kernel for these pegs."""
    try:
        statesearch.PatternDatabase(
            one_disc, entries=pegs, entry=int, backend="native", proved=True
        )(0)
    except statesearch.UnsupportedProblemError:
        return False
    return True


def _projection(shift: int, mask: int) -> Callable[[int], int]:
    return lambda position: position >> shift & mask
