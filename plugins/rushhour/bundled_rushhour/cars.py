"""Reading a list of cars: under a header, without one, or as JSON objects."""

import json
import re
from contextlib import suppress
from functools import lru_cache

import statesearch
from bundled_rushhour.boards import NAME, Board, named_board
from bundled_rushhour.case import Case, Choices
from bundled_rushhour.encoding import CELLS, EMPTY, SIDE
from bundled_rushhour.red_car import USUAL_NAMES, along_exit_row

Words = tuple[str, ...]
Table = list[Words]

_HEADINGS = {
    "car": "car vehicle id name label letter carid vehicleid colour color",
    "orientation": "orientation orient direction dir axis",
    "row": "row y startrow row1 y1",
    "col": "col column x startcol col1 x1",
    "length": "length len size",
    "endrow": "endrow row2 y2",
    "endcol": "endcol col2 x2",
}
_FIELDS = {heading: field for field, headings in _HEADINGS.items() for heading in headings.split()}
_BY_LENGTH = ["row col length", "col row length", "length row col", "length col row"]
_BY_ENDS = ["row col endrow endcol", "col row endcol endrow"]
_WAYS = {"h", "horizontal", "v", "vertical"}
_EXAMPLE = "car,orientation,row,col,length"
_LONGEST_JSON = 100_000


def is_header(words: Words) -> bool:
    return len(_FIELDS.keys() & " ".join(words).lower().replace("_", "").split()) >= 3


def is_car(words: Words) -> bool:
    """Whether the words are an orientation and three numbers, or a name and two ends."""
    numbers = sum(map(str.isdecimal, words)) if len(words) in (4, 5) else 0
    has_ends = numbers == 4 and words[0][0].isalpha()
    return has_ends or (numbers >= 3 and not _WAYS.isdisjoint(map(str.lower, words)))


def from_json(source: statesearch.Source) -> Case:
    """Return an array of objects as the lines of a list, with their keys for a header."""
    try:
        cars = json.loads(source.text) if len(source.text) <= _LONGEST_JSON else None
    except (ValueError, RecursionError) as error:
        line, cause = getattr(error, "lineno", 1), getattr(error, "msg", "it is too large")
        raise source.error(f"this is not valid JSON: {cause}", line=line) from None
    if isinstance(cars, dict) and len(cars) == 1:
        [cars] = cars.values()
    is_array = isinstance(cars, list) and all(isinstance(car, dict) for car in cars)
    if not (cars and is_array and is_header(tuple(cars[0]))):
        cause = f"JSON must hold only one board's array of objects, with the keys {_EXAMPLE}"
        raise source.error(cause, line=source.line)
    keys = dict.fromkeys(key for car in cars for key in car)
    texts = [",".join(str(car.get(key, "?")) for key in keys) for car in cars[:CELLS]]
    lines = [n for n, text in enumerate(source.text.split("\n"), 1) for _ in re.findall("{", text)]
    return Case(source, 1, True, (",".join(keys), *texts), [lines[0], *lines[-len(cars) :]])


def read_list(case: Case, table: Table, choices: Choices) -> Board:
    """Return the board of a list."""
    if is_header(table[0]):
        boards = _park(case, table[1:], _columns(case, table[0]), choices.origin)
        cells = case.agreed({f"counted from {n} (give --origin {n})": boards[n] for n in boards})
    else:
        cells = case.agreed(_readings(case, table, choices))
    return named_board(case, cells, {".": EMPTY, "o": "O", "x": "X"}, choices.red)


def _columns(case: Case, header: Words) -> Words:
    fields = tuple(_FIELDS.get(word.lower().replace("_", ""), "") for word in header)
    if "" in fields:
        unknown = header[fields.index("")][:30]
        raise case.error(f"{unknown!r} is not a known column (a list has a header like {_EXAMPLE})")
    extent = ["endrow", "endcol"] if "endrow" in fields else ["orientation", "length"]
    for field in _HEADINGS:
        if fields.count(field) != (is_needed := field in ("car", "row", "col", *extent)):
            amount = "exactly one column" if is_needed else "no column"
            raise case.error(f"the header needs {amount} for {field} (as in {_EXAMPLE})")
    return fields


def _readings(case: Case, table: Table, choices: Choices) -> dict[str, list[str]]:
    """Return the boards that a list with no header may be: those with a car in the third row."""
    way = next((at for at, word in enumerate(table[0]) if at and word.lower() in _WAYS), 0)
    fits = {}
    for order in _BY_LENGTH if way else _BY_ENDS:
        fields = ["car", *order.split()]
        fields[way:way] = ["orientation"] if way else []
        with suppress(statesearch.InputError):
            for origin, cells in _park(case, table, tuple(fields), choices.origin).items():
                if (in_row := along_exit_row(cells)) and choices.red in (None, *in_row):
                    fits[f"{','.join(fields)} (add that header; give --origin {origin})"] = cells
    if not fits:
        odd = next((index for index, words in enumerate(table) if not is_car(words)), None)
        cause = "no usual order of columns fits these cars" if odd is None else "this is not a car"
        raise case.error(f"{cause} (give the list a header, such as {_EXAMPLE})", odd or 0)
    # An A in the third row proves nothing, since it may be only the first letter.
    reds = {choices.red} if choices.red else set(USUAL_NAMES) - {"A", "a"}
    return {key: cells for key, cells in fits.items() if reds & {*along_exit_row(cells)}} or fits


def _park(case: Case, table: Table, fields: Words, origin: int | None) -> dict[int, list[str]]:
    """Return the cells that the cars cover, under each origin that puts them all on the board."""
    boards = {first: ["."] * CELLS for first in (0, 1) if origin in (None, first)}
    for index, words in enumerate(table, len(case.texts) - len(table)):
        try:
            name, places = _car(words, fields)
        except ValueError as error:
            raise case.error(str(error), index) from None
        if not boards.keys() <= places.keys():
            cause = f"{name} is off the board, counting from {' or '.join(map(str, boards))}"
            if not (boards := {first: boards[first] for first in places if first in boards}):
                raise case.error(f"{cause} (only six by six cells are supported)", index)
        for first, board in boards.items():
            if name in board:
                raise case.error(f"{name} is listed twice (give each its own name)", index)
            for cell in places[first]:
                if board[cell] != ".":
                    raise case.error(f"{name} overlaps {board[cell]}", index)
                board[cell] = name
    return boards


@lru_cache(maxsize=1 << 16)
def _car(words: Words, fields: Words) -> tuple[str, dict[int, range]]:
    """Return a car's name, and its cells under each origin that puts it on the board."""
    if len(words) != len(fields):
        fault = "is empty or missing" if len(words) < len(fields) else "is extra, or not one word"
        raise ValueError(f"a cell {fault}: {' '.join(words)[:80]!r} must be {' '.join(fields)}")
    value = dict(zip(fields, words, strict=True))
    name, way = value.pop("car"), value.pop("orientation", "h")
    if not NAME.fullmatch(name):
        raise ValueError(f"a name must be up to 20 letters and digits, not {name[:30]!r}")
    if way.lower() not in _WAYS:
        raise ValueError(f"the orientation must be H or V, not {way[:30]!r}")
    for field, word in value.items():
        if not (word.isdecimal() and len(word) < 10):
            raise ValueError(f"{field} must be a whole number, not {word[:30]!r}")
    top, left, length = int(value["row"]), int(value["col"]), int(value.get("length", 0))
    end = (top, left + length - 1) if way[0] in "Hh" else (top + length - 1, left)
    if "endrow" in value:
        (top, left), end = sorted([(top, left), (int(value["endrow"]), int(value["endcol"]))])
    if (top, left) >= end or (top != end[0] and left != end[1]):
        raise ValueError(f"{name} must cover two or more cells of one row or column")
    first, last, step = top * SIDE + left, end[0] * SIDE + end[1], 1 if top == end[0] else SIDE
    shifts = {n: n * (SIDE + 1) for n in (0, 1) if n <= min(top, left) and max(end) < SIDE + n}
    return name, {n: range(first - shift, last - shift + 1, step) for n, shift in shifts.items()}
