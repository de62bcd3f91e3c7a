"""What the letters of a board mean, and whether they make a legal one."""

from __future__ import annotations

from string import ascii_letters

from statesearch_rushhour.encoding import (
    CELLS,
    EMPTY,
    RED,
    SIDE,
    WALL,
    find_vehicle,
    labels_of,
)

_MARKS = ascii_letters + "."
_ADVICE = "write vehicles in capitals, o for empty and x for a wall"
_RELABEL = f"{_ADVICE}, or give the vehicle another letter"


class BoardError(ValueError):
    """Why a board is not legal, and the cell at which that shows."""

    def __init__(self, cause: str, cell: int = 0) -> None:
        super().__init__(cause)
        self.cell = cell


def standard_board(cells: str) -> str:
    """Return the board with vehicles in capitals, `o` and `x`, or raise `BoardError`."""
    for mark in dict.fromkeys(cells):
        if mark not in _MARKS:
            raise BoardError(f"{mark!r} is not a cell ({_ADVICE})", cells.index(mark))
        if mark not in "oOxX." and mark.swapcase() in cells:
            raise BoardError(
                f"both {mark} and {mark.swapcase()} are used ({_ADVICE})", cells.index(mark)
            )
    small = RED.lower() in cells
    if small:
        cells = cells.swapcase()
    meanings = {".": EMPTY, EMPTY: EMPTY, WALL: WALL}
    if "O" in cells and _capital_o_is_empty(cells, small=small):
        meanings["O"] = EMPTY
    if "X" in cells and _capital_x_is_wall(cells, small=small):
        meanings["X"] = WALL
    board = "".join(meanings.get(mark, mark.upper()) for mark in cells)
    _check_vehicles(board)
    return board


def _capital_o_is_empty(cells: str, *, small: bool) -> bool:
    """Decide for O in the red car's letter case. `small` says that this was lower case."""
    if EMPTY in cells or ("." in cells and not small):
        return False
    in_sequence = "N" in cells.upper() or "P" in cells.upper()
    if (in_sequence and _has_pair(cells, "O")) or ("." in cells and find_vehicle(cells, "O")):
        raise BoardError(f"O could be a vehicle or empty cells ({_RELABEL})", cells.index("O"))
    return True


def _capital_x_is_wall(cells: str, *, small: bool) -> bool:
    """Decide for X in the red car's letter case. `small` says that this was lower case."""
    if WALL in cells:
        return False
    if (small and EMPTY not in cells) or find_vehicle(cells, "X") is None:
        return True
    if EMPTY in cells and not small:
        return False
    raise BoardError(f"X could be a vehicle or walls ({_RELABEL})", cells.index("X"))


def _has_pair(cells: str, mark: str) -> bool:
    rows = (cells[first : first + SIDE] for first in range(0, CELLS, SIDE))
    columns = (cells[first::SIDE] for first in range(SIDE))
    return any(mark * 2 in lane for lane in (*rows, *columns))


def _check_vehicles(board: str) -> None:
    if RED not in board:
        raise BoardError(f"there is no red car (mark it {RED})")
    for label in labels_of(board):
        vehicle = find_vehicle(board, label)
        if vehicle is None:
            raise BoardError(f"vehicle {label} {_fault(board, label)}", board.index(label))
        if label == RED and not vehicle.horizontal:
            raise BoardError(
                f"the red car {RED} is vertical (it must lie along a row)", board.index(RED)
            )


def _fault(board: str, label: str) -> str:
    spots = [divmod(cell, SIDE) for cell, mark in enumerate(board) if mark == label]
    if len(spots) == 1:
        return "has only one cell (a vehicle has two or more; a wall is x)"
    rows, columns = zip(*spots, strict=True)
    if len(set(rows)) == 1 or len(set(columns)) == 1:
        return "is split (give each vehicle a letter of its own)"
    return "is bent or split (its cells must lie together in one row or column)"
