"""Additive pattern databases: which tiles go together, and how a board is looked up.

A move slides one tile, so it counts in one pattern only, and the sum is never too high.
The tables are for the blank-first goal. Flipping the board and renumbering the tiles makes any
goal with its blank in a corner into that one. A square board is also looked up mirrored in its
diagonal.
"""

from functools import cache
from threading import Lock
from typing import NamedTuple

import statesearch
from bundled_tiles.abstract import PatternProblem
from bundled_tiles.encoding import MOST_KERNEL_CELLS, Encoding

_FIFTEEN = [(1, 4, 5, 8, 9, 12), (2, 3, 6, 7, 10, 11), (13, 14, 15)]
_MOST_PYTHON_STATES = 200_000
_sharing = Lock()  # `cache` alone lets threads that come at once each make their own tables


class Pattern(NamedTuple):
    """A table whose entry is `code >> shift & mask`."""

    shift: int
    mask: int
    database: statesearch.PatternDatabase


class Patterns:
    """The tables of one size and goal.

    A board's code holds the cell of every tile, pattern by pattern. It is the sum of
    `view[cell][tile]` over the board, and each of `views` gives one code.
    """

    def __init__(self, encoding: Encoding, goal: int) -> None:
        self._encoding = encoding
        self.tables: list[Pattern] = []
        shifts: dict[int, int] = {}
        for tiles in partition(encoding):
            self.tables.append(_pattern(encoding, tiles, len(shifts) * encoding.width))
            for tile in tiles:
                shifts[tile] = len(shifts) * encoding.width
        cells, side = range(encoding.cells), encoding.columns
        images = [list(cells)]
        if encoding.rows == side:
            images.append([cell % side * side + cell // side for cell in cells])
        turned = encoding.flipped(encoding.blank(goal))
        homes = [turned[home] for home in encoding.homes(goal)]
        self.views = [
            [
                [image[cell] << shifts[image[home]] if home else 0 for home in homes]
                for cell in turned
            ]
            for image in images
        ]
        self._total = statesearch.sum_of(*[pattern.database for pattern in self.tables])

    def estimate(self, board: int) -> float:
        tiles = self._encoding.unpack(board)
        codes = [sum(map(list.__getitem__, view, tiles)) for view in self.views]
        return float(max(map(self._total, codes)))


_shared_patterns = cache(Patterns)


def patterns_for(encoding: Encoding, goal: int) -> Patterns:
    """Return the tables that all such cases share. Each is built when it is first read."""
    with _sharing:
        return _shared_patterns(encoding, goal)


def builds_natively(encoding: Encoding) -> bool:
    """Say whether large tables for this size take seconds rather than hours."""
    return encoding.cells <= MOST_KERNEL_CELLS and _is_compiled()


@cache
def _is_compiled() -> bool:
    """Try the smallest table, which needs both the native backend and the patterns' kernel."""
    tiny = PatternProblem(Encoding(2, 2), (1,))
    try:
        statesearch.PatternDatabase(
            tiny, entries=tiny.entries, entry=tiny.entry, backend="native", proved=True
        )(tiny.start)
    except statesearch.UnsupportedProblemError:
        return False
    return True


def partition(encoding: Encoding) -> list[tuple[int, ...]]:
    """Group tiles that lie close together, and so get in each other's way."""
    cells = encoding.cells
    if not builds_natively(encoding):
        size = max(n for n in (1, 2, 3) if cells**n * cells // n <= _MOST_PYTHON_STATES)
    elif encoding.rows == encoding.columns == 4:
        return _FIFTEEN
    else:
        size = min(6, cells // 2)
    tiles = list(range(1, cells))
    if encoding.columns > encoding.rows:
        tiles.sort(key=lambda tile: tile % encoding.columns)
    return [tuple(tiles[max(0, end - size) : end]) for end in range(len(tiles), 0, -size)]


@cache
def _pattern(encoding: Encoding, tiles: tuple[int, ...], shift: int) -> Pattern:
    abstract = PatternProblem(encoding, tiles)
    mask = abstract.entries - 1
    database = statesearch.PatternDatabase(
        abstract,
        entries=abstract.entries,
        entry=abstract.entry,
        project=lambda code: (code >> shift & mask) << encoding.width,
        key=f"tiles-v1-{encoding.rows}x{encoding.columns}-{'-'.join(map(str, tiles))}",
        proved=True,
    )
    return Pattern(shift, mask, database)
