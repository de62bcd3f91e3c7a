"""Boards as bits.

A set of cells has a bit for each, row by row. A state has three bits for each vehicle, the
red car's lowest: how far it is from the left or top edge.
"""

from collections.abc import Sequence
from functools import cache
from typing import NamedTuple

SIDE = 6
CELLS = SIDE * SIDE
RED, EMPTY, WALL = "A", "o", "x"
EXIT_ROW = 2
OFFSET_BITS = 3
OFFSET_MASK = 7


class Vehicle(NamedTuple):
    """A vehicle, and the cells that it covers at each offset along its lane."""

    label: str
    horizontal: bool
    places: tuple[int, ...]


def cells_of(board: Sequence[str], mark: str) -> int:
    """Return the cells of `board` that hold `mark`."""
    return sum([1 << cell for cell, held in enumerate(board) if held == mark])


@cache
def places_in_lane(lane: int, length: int, *, horizontal: bool) -> tuple[int, ...]:
    """Return the cells covered at each offset along a row or column."""
    first, stride = (lane * SIDE, 1) if horizontal else (lane, SIDE)
    at_edge = sum(1 << first + part * stride for part in range(length))
    return tuple(at_edge << offset * stride for offset in range(SIDE - length + 1))


def find_vehicle(board: Sequence[str], label: str) -> Vehicle | None:
    """Return the vehicle marked `label`, or None unless it is a line of two or more cells."""
    length = board.count(label)
    if length < 2:
        return None
    first = board.index(label)
    row, column = divmod(first, SIDE)
    if column + length <= SIDE and board[first : first + length].count(label) == length:
        return _vehicle(label, row, length, True)
    if board[first : first + length * SIDE : SIDE].count(label) == length:
        return _vehicle(label, column, length, False)
    return None


@cache
def _vehicle(label: str, lane: int, length: int, horizontal: bool) -> Vehicle:
    return Vehicle(label, horizontal, places_in_lane(lane, length, horizontal=horizontal))


def exit_row(board: Sequence[str]) -> Sequence[str]:
    """Return the row in which the red car usually lies."""
    return board[EXIT_ROW * SIDE : (EXIT_ROW + 1) * SIDE]


def labels_of(board: Sequence[str], red: str = RED) -> list[str]:
    """Return the labels of the vehicles, the red car's first."""
    return [red, *sorted(set(board) - {red, EMPTY, WALL})]


def draw(pieces: dict[str, int]) -> str:
    """Return the board on which each mark covers its cells, with spaces if any mark is long."""
    return (" " if max(map(len, pieces)) > 1 else "").join(
        next((mark for mark, cells in pieces.items() if cells >> cell & 1), EMPTY)
        for cell in range(CELLS)
    )
