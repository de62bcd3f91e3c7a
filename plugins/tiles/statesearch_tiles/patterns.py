"""Additive pattern databases: which tiles go together, and how a board is looked up.

A move slides one tile, so it counts in one pattern only, and the sum is never too high.
The tables are for the blank-first goal. A half turn of the board, with the tiles renumbered,
makes the other goal into that one. A square board is also looked up mirrored in its diagonal.
"""

from __future__ import annotations

from functools import cache
from importlib.util import find_spec
from typing import NamedTuple

import statesearch
from statesearch_tiles.abstract import PatternProblem
from statesearch_tiles.encoding import MOST_KERNEL_CELLS, Encoding

_FIFTEEN = [(1, 4, 5, 8, 9, 12), (2, 3, 6, 7, 10, 11), (13, 14, 15)]
_MOST_PYTHON_STATES = 200_000


class Pattern(NamedTuple):
    """A table whose entry is `key >> shift & mask`."""

    shift: int
    mask: int
    database: statesearch.PatternDatabase


class Patterns:
    """The tables of one size and goal.

    A board's key holds the cell of every tile, pattern by pattern. It is the sum of
    `view[cell][tile]` over the board, and each of `views` gives one key.
    """

    def __init__(self, encoding: Encoding, blank_last: bool) -> None:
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
        turned = cells[::-1] if blank_last else cells
        homes = [turned[home] for home in encoding.homes(encoding.goal(blank_last))]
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
        keys = [sum(map(list.__getitem__, view, tiles)) for view in self.views]
        return float(max(map(self._total, keys)))


@cache
def patterns_for(encoding: Encoding, blank_last: bool) -> Patterns:
    """Return the tables that all such cases share. Each is built when it is first read."""
    return Patterns(encoding, blank_last)


def builds_natively(encoding: Encoding) -> bool:
    """Say whether large tables for this size take seconds rather than hours."""
    compiled = find_spec("statesearch_tiles._abstract") is not None
    return compiled and encoding.cells <= MOST_KERNEL_CELLS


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
        project=lambda key: (key >> shift & mask) << encoding.width,
        key=f"tiles-v1-{encoding.rows}x{encoding.columns}-{'-'.join(map(str, tiles))}",
    )
    return Pattern(shift, mask, database)
