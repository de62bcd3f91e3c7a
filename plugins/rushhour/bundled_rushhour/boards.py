"""What the marks of a board mean, and whether they make a legal one."""

import re
from collections.abc import Callable
from string import ascii_letters, digits
from typing import NamedTuple

from bundled_rushhour.encoding import (
    CELLS,
    EMPTY,
    RED,
    SIDE,
    WALL,
    BoardError,
    exit_row,
    find_vehicle,
    labels_of,
)
from bundled_rushhour.red_car import find_red

LABELS = frozenset(ascii_letters + digits)
_STANDARD = re.compile("[A-NP-WYZox]+")  # these marks need no translating


class Choices(NamedTuple):
    """What the user has said about the doubts that a file can raise."""

    red: str | None = None
    letter_o: str | None = None
    letter_x: str | None = None
    origin: int | None = None


_NO_CHOICES = Choices()


class Board(NamedTuple):
    """Cells with `o` for empty and `x` for a wall, and the red car's label."""

    cells: str
    red: str


def standard_board(cells: str, choices: Choices) -> Board:
    """Return the board that the 36 marks stand for, or raise `BoardError`."""
    if _STANDARD.fullmatch(cells) and choices == _NO_CHOICES:
        red = find_red(cells.replace(EMPTY, "."))
        if red == RED:
            _check_vehicles(cells, red)
            return Board(cells, red)
    cells = _with_dots(cells, choices)
    red = _chosen(cells, choices.red) if choices.red else _found(cells, choices)
    marks = set(cells)
    # A small letter beside its capital is another vehicle. Other labels become capitals.
    meanings = {mark: mark if mark.swapcase() in marks else mark.upper() for mark in marks}
    meanings |= _meanings(cells, EMPTY, red, choices.letter_o, _o_is_vehicle)
    meanings |= _meanings(cells, WALL, red, choices.letter_x, _x_is_vehicle)
    board = "".join(map(meanings.__getitem__, cells)).replace(".", EMPTY)
    _check_vehicles(board, meanings[red])
    return Board(board, meanings[red])


def _meanings(
    cells: str, small: str, red: str, choice: str | None, is_vehicle: Callable[..., bool]
) -> dict[str, str]:
    """Decide for o or x, in both cases: a vehicle becomes the capital, and the rest `small`."""
    capital = small.upper()
    used = [mark for mark in (capital, small) if mark in cells]
    if red in used:
        if red == small and not choice and find_vehicle(cells, capital):
            cause = f"{small} and {capital} cannot both be vehicles (give one another letter)"
            raise BoardError(cause, cells.index(capital))
        vehicles = [red]
    elif choice not in (None, "vehicle"):
        vehicles = []
    elif len(used) == 2:
        shaped = [mark for mark in used if find_vehicle(cells, mark)]
        vehicles = shaped if len(shaped) == 1 else [small if red.islower() else capital]
    else:
        vehicles = [mark for mark in used if choice or is_vehicle(cells, mark, red)]
    return {mark: capital if mark in vehicles else small for mark in used}


def _with_dots(cells: str, choices: Choices) -> str:
    """Write `.` for the marks that can only be empty, and each vehicle in one letter case."""
    cells = cells.replace("-", ".").replace("_", ".")
    has_empty = "." in cells or EMPTY in cells
    if "0" in cells and choices.red != "0" and not (has_empty and find_vehicle(cells, "0")):
        cells = cells.replace("0", ".")
    for mark in dict.fromkeys(cells):
        if mark not in LABELS and mark != ".":
            cause = f"{mark!r} is not a cell (a vehicle is a letter or digit, . is empty, x a wall)"
            raise BoardError(cause, cells.index(mark))
        if mark.islower() and mark not in "ox" and mark.upper() in cells:
            joined = cells.replace(mark, mark.upper())
            apart = find_vehicle(cells, mark) and find_vehicle(cells, mark.upper())
            if not apart and find_vehicle(joined, mark.upper()):
                cells = joined
    return cells


def _chosen(cells: str, red: str) -> str:
    for mark in (red, red.swapcase()):
        if mark in cells:
            return mark
    raise BoardError(f"--red is {red}, but this board has no such vehicle")


def _found(cells: str, choices: Choices) -> str:
    if choices.letter_x == "wall":
        cells = cells.replace("x", ".").replace("X", ".")
    return find_red(cells)


def _o_is_vehicle(cells: str, mark: str, red: str) -> bool:
    if "." in cells:
        if mark == "O" and (red.isupper() or _is_cased_like_vehicles(cells, mark)):
            return True
        if find_vehicle(cells, mark) is None:
            return False
        if _is_cased_like_vehicles(cells, mark):
            return True
    elif not (_follows_on(cells, mark, "np") and _has_pair(cells, mark)):
        return False
    elif find_vehicle(cells, mark) is None:
        raise _doubt(cells, mark, "empty cells", "--letter-o empty, or write . for empty cells")
    raise _doubt(cells, mark, "empty cells", "--letter-o vehicle or --letter-o empty")


def _x_is_vehicle(cells: str, mark: str, red: str) -> bool:
    if find_vehicle(cells, mark) is None:
        return False
    if mark == "X" and red.isupper() and EMPTY in cells:
        return True
    if "XX" in exit_row(cells) and (red != "a" or _is_cased_like_vehicles(cells, mark)):
        return True  # it could have been the red car, but the user chose another
    if red in "Aa" and not _follows_on(cells, mark, "wy"):
        if mark.isupper() != red.isupper() or (mark == "x" and "O" not in cells):
            return False
    elif mark == "x" and not _is_cased_like_vehicles(cells, mark):
        return False
    raise _doubt(cells, mark, "walls", "--letter-x vehicle or --letter-x wall")


def _is_cased_like_vehicles(cells: str, mark: str) -> bool:
    return any(m.isalpha() and m not in "oOxX" and m.isupper() == mark.isupper() for m in cells)


def _follows_on(cells: str, mark: str, neighbours: str) -> bool:
    """Whether a neighbour of `mark` in the alphabet is in use, in the same letter case."""
    return any(m in cells for m in (neighbours.upper() if mark.isupper() else neighbours))


def _has_pair(cells: str, mark: str) -> bool:
    rows = (cells[first : first + SIDE] for first in range(0, CELLS, SIDE))
    columns = (cells[first::SIDE] for first in range(SIDE))
    return any(mark * 2 in lane for lane in (*rows, *columns))


def _doubt(cells: str, mark: str, other: str, advice: str) -> BoardError:
    return BoardError(f"{mark} could be a vehicle or {other} (use {advice})", cells.index(mark))


def _check_vehicles(board: str, red: str) -> None:
    for label in labels_of(board, red):
        vehicle = find_vehicle(board, label)
        if vehicle is None:
            raise BoardError(f"vehicle {label} {_fault(board, label)}", board.index(label))
        if label == red and not vehicle.horizontal:
            raise BoardError(
                f"the red car {red} is vertical (it must lie along a row)", board.index(red)
            )


def _fault(board: str, label: str) -> str:
    spots = [divmod(cell, SIDE) for cell, mark in enumerate(board) if mark == label]
    if len(spots) == 1:
        return "has only one cell (a vehicle has two or more; a wall is x)"
    rows, columns = zip(*spots, strict=True)
    if len(set(rows)) == 1 or len(set(columns)) == 1:
        return "is split (give each vehicle a letter of its own)"
    return "is bent or split (its cells must lie together in one row or column)"
