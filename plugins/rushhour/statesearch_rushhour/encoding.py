"""Boards as bits.

A set of cells has a bit for each, row by row. A state has three bits for each vehicle, the
red car's lowest: how far it is from the left or top edge.
"""

from __future__ import annotations

from functools import cache
from typing import NamedTuple

SIDE = 6
CELLS = SIDE * SIDE
RED, EMPTY, WALL = "A", "o", "x"
OFFSET_BITS = 3
OFFSET_MASK = 7


class Vehicle(NamedTuple):
    """A vehicle, and the cells that it covers at each offset along its lane."""

    label: str
    horizontal: bool
    places: tuple[int, ...]


def cells_of(board: str, mark: str) -> int:
    """Return the cells of `board` that hold `mark`."""
    cells, cell = 0, -1
    while (cell := board.find(mark, cell + 1)) >= 0:
        cells |= 1 << cell
    return cells


@cache
def places_in_lane(lane: int, length: int, *, horizontal: bool) -> tuple[int, ...]:
    """Return the cells covered at each offset along a row or column."""
    first, stride = (lane * SIDE, 1) if horizontal else (lane, SIDE)
    at_edge = sum(1 << first + part * stride for part in range(length))
    return tuple(at_edge << offset * stride for offset in range(SIDE - length + 1))


def find_vehicle(board: str, label: str) -> Vehicle | None:
    """Return the vehicle marked `label`, or None unless it is a line of two or more cells."""
    cells, length = cells_of(board, label), board.count(label)
    if length < 2:
        return None
    row, column = divmod(board.index(label), SIDE)
    for lane, horizontal in ((row, True), (column, False)):
        if cells in (places := places_in_lane(lane, length, horizontal=horizontal)):
            return Vehicle(label, horizontal, places)
    return None


def labels_of(board: str) -> list[str]:
    """Return the labels of the vehicles, the red car's first."""
    return sorted(set(board) - {EMPTY, WALL})


def draw(pieces: dict[str, int]) -> str:
    """Return the board on which each mark covers its cells."""
    return "".join(
        next((mark for mark, cells in pieces.items() if cells >> cell & 1), EMPTY)
        for cell in range(CELLS)
    )
