"""Reading a list of cars: a header, then a line for each vehicle."""

from collections.abc import Sequence
from typing import NamedTuple

import statesearch
from bundled_rushhour.boards import LABELS, Choices
from bundled_rushhour.encoding import CELLS, EXIT_ROW, SIDE

_HEADINGS = {
    "car": ("car", "vehicle", "id", "name", "label", "letter", "carid", "vehicleid"),
    "orientation": ("orientation", "orient", "direction", "dir", "axis"),
    "row": ("row", "y", "startrow"),
    "col": ("col", "column", "x", "startcol"),
    "length": ("length", "len", "size"),
}
_FIELDS = {heading: field for field, headings in _HEADINGS.items() for heading in headings}
_IS_HORIZONTAL = {"h": True, "horizontal": True, "v": False, "vertical": False}
EXAMPLE_HEADER = ",".join(_HEADINGS)


class Car(NamedTuple):
    """One line of a list. `row` and `column` are those of its top left cell, as written."""

    label: str
    horizontal: bool
    row: int
    column: int
    length: int
    line: statesearch.Tokens

    def cells(self, origin: int) -> range | None:
        """Return the cells covered if rows and columns count from `origin`, unless it is off."""
        row, column = self.row - origin, self.column - origin
        along, across = (column, row) if self.horizontal else (row, column)
        if not (0 <= across < SIDE and 0 <= along <= SIDE - self.length):
            return None
        first, stride = row * SIDE + column, 1 if self.horizontal else SIDE
        return range(first, first + self.length * stride, stride)


def read_header(words: Sequence[str], line: statesearch.Tokens) -> list[str] | None:
    """Return the field in each column, or None if the line is not a header."""
    if len(words) < 3:
        return None
    fields = [_FIELDS.get(word.lower().replace("_", ""), "") for word in words]
    if not any(field and len(word) > 2 for field, word in zip(fields, words, strict=True)):
        return None
    for field in _HEADINGS:
        if fields.count(field) != 1:
            raise line.error(f"the header needs one column for {field} (as in {EXAMPLE_HEADER})")
    return fields


def is_car(words: Sequence[str]) -> bool:
    """Whether the words look like a line of a list."""
    return len(words) in (4, 5) and any(word.lower() in _IS_HORIZONTAL for word in words)


def read_car(words: Sequence[str], fields: Sequence[str], line: statesearch.Tokens) -> Car:
    if len(words) != len(fields):
        raise line.error(f"the header has {len(fields)} columns, but this line has {len(words)}")
    value = dict(zip(fields, words, strict=True))
    if (horizontal := _IS_HORIZONTAL.get(value["orientation"].lower())) is None:
        raise line.error(f"the orientation must be H or V, not {value['orientation'][:30]!r}")
    for field in ("row", "col", "length"):
        value[field] = value[field].removesuffix(".0")
        if not (value[field].isdecimal() and len(value[field]) < 10):
            raise line.error(f"{field} must be a whole number, not {value[field][:30]!r}")
    row, column, length = int(value["row"]), int(value["col"]), int(value["length"])
    if length < 2:
        raise line.error(f"the length must be at least 2, not {length}")
    car = Car(value["car"], horizontal, row, column, length, line)
    if not (car.cells(0) or car.cells(1)):
        raise line.error("this vehicle is off the board (only six by six cells are supported)")
    if car.label not in LABELS:
        raise line.error(f"a vehicle's name must be one letter or digit, not {car.label[:30]!r}")
    return car


def park(cars: Sequence[Car], choices: Choices) -> str:
    """Return the 36 cells that the cars cover, with `.` for empty."""
    origin = _origin(cars) if choices.origin is None else choices.origin
    board = ["."] * CELLS
    for car in cars:
        if (cells := car.cells(origin)) is None:
            raise car.line.error(f"{car.label} is off the board, if rows count from {origin}")
        if car.label in board:
            raise car.line.error(f"{car.label} is listed twice (give each vehicle its own letter)")
        if car.label in "ox" and car.label.upper() in (other.label for other in cars):
            raise car.line.error(f"{car.label} and {car.label.upper()} are both used (rename one)")
        off_the_exit_row = car.horizontal and car.row - origin != EXIT_ROW
        if car.label in "Xx" and off_the_exit_row and choices.red is None:
            cause = f"{car.label} is not in the third row, so the red car is in doubt"
            raise car.line.error(f"{cause} (name it, as in --red {car.label})")
        for cell in cells:
            if board[cell] != ".":
                raise car.line.error(f"{car.label} overlaps {board[cell]}")
            board[cell] = car.label
    return "".join(board)


def _origin(cars: Sequence[Car]) -> int:
    from_0, from_1 = ([car for car in cars if not car.cells(origin)] for origin in (0, 1))
    if from_0 and from_1:
        raise from_0[0].line.error(
            f"{from_0[0].label} is off the board if rows and columns count from 0, and"
            f" {from_1[0].label} if they count from 1 (only six by six cells are supported)"
        )
    if not (from_0 or from_1):
        raise cars[0].line.error(
            "rows and columns could count from 0 or from 1 (use --origin 0 or --origin 1)"
        )
    return 1 if from_0 else 0
