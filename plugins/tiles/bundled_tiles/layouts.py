"""Where each board of a file begins and ends, whether it is good or bad."""

import re
from collections.abc import Iterator, Sequence
from itertools import chain, islice

import attrs

from bundled_tiles.boards import GAP, block_in, tiles_in
from bundled_tiles.encoding import Encoding, encoding_of
from bundled_tiles.rows import GOAL, MOST_CELLS, MOST_SIDE, cells_in

_LABEL = re.compile(
    rf"""(?ix) [\s,]*+ ( (?:[a-z][\w ]{{0,40}}+ [:=]\ *+){{1,3}}+             # board =
    | (?:[a-z]{{3,20}}\ ++[0-9]{{1,6}} | [0-9]{{1,3}}[-\ ]puzzle) (?=[\s,]*+$)  # Case 7, 8 puzzle
    | (?:the\ )? (?:start|initial|puzzle|board|case|size|{GOAL})\b (?:\ [a-z]{{3,20}}+)? )"""
)
_NUMBER, _BY, _PADDING = r"(\d{1,6}+)", r"( *[xX×] *|[ ,]+)", r"[\s,]*+"
_HEADING = re.compile(rf"{_PADDING}(?!\w{{9}})(?:{_NUMBER}[.:]?(?:{_BY}{_NUMBER})?{_PADDING})?")


@attrs.define
class Passage:
    """The text of one board. It begins on `line`, perhaps with the end of that line."""

    rows: list[str]
    shape: Encoding | None  # None if the length of its one line decides
    tiles: bytes | None = None  # those of a block, which are empty if it is bad
    has_gap: bool = False
    is_torn: bool = False  # it may be a piece of a block, or pieces of two
    gap: int = 0  # the empty lines and headings above it
    line: int = 1
    label: str = ""
    headings: Sequence[tuple[int, list[int]]] = ()  # the line and the numbers of each above it

    def line_of(self, row: int) -> int:
        return self.line + "".join(self.rows[: row + 1]).count("\n")


def passages_in(rows: Iterator[str], given: Encoding | None) -> Iterator[Passage]:
    """Give the text of each board. A size line holds until the next, unless a size is `given`."""
    ahead, size, usual, line = list(islice(rows, 3 * MOST_SIDE)), given, None, 1
    spacing, opening = min((row.count("\n") for row in ahead[1:]), default=1), None
    while ahead:
        headings, label, gap = list[tuple[int, list[int]]](), "", ahead[0].count("\n") - spacing
        while len(headings) < 5:  # a count, a caption, an id, a size and a label
            if found := _LABEL.match(ahead[0]):
                label += found[1].lower()
                ahead[0] = ahead[0].replace(found[1], " " * len(found[1]), 1)
            heading = _HEADING.fullmatch(ahead[0]) if len(ahead) > 1 else None
            is_second_size = heading and heading[3] and any(numbers[1:] for _, numbers in headings)
            if not heading or is_second_size or not _is_above(heading, ahead, size):
                break
            if heading[1] and not (heading[3] or found or opening is None):
                n, width = int(heading[1]), len(cells_in(ahead[1]))
                if not (opening & {0, 1, n} or (1 < n < 10 and width in (n, n * n))):
                    break  # neither a size nor like the numbers that open the file: a cut case
            size = given or (_stated_size(heading, ahead) if heading[3] else size)
            line, gap = line + ahead.pop(0).count("\n"), gap + bool(label or opening)
            headings.append((line, [int(number) for number in heading.group(1, 3) if number]))
        passage = _board_at(ahead, size or usual)  # most blocks have the shape of the last
        passage = _board_at(ahead, size) if usual and not passage.tiles else passage
        usual = passage.shape if passage.tiles else None
        opening = {n for _, numbers in headings for n in numbers} if opening is None else opening
        passage.line, passage.label, passage.headings, passage.gap = line, label, headings, gap
        yield passage
        line = passage.line_of(height := len(passage.rows))
        ahead = [*ahead[height:], *islice(rows, len(headings) + height)]


def halves(passage: Passage) -> list[Passage]:
    """Return the start and the goal if a line holds the same tiles twice, or else the passage."""
    cells = cells_in(passage.rows[0])
    start, goal = cells[: len(cells) // 2], cells[len(cells) // 2 :]
    if passage.tiles is not None or len(start) < 2 or sorted(start) != sorted(goal):
        return [passage]
    line, shape = passage.line_of(0), passage.shape
    first = attrs.evolve(passage, rows=[" ".join(start)], line=line, label=passage.label or "start")
    return [first, Passage([" ".join(goal)], shape, line=line, label="goal")]


def _is_above(heading: re.Match[str], ahead: list[str], size: Encoding | None) -> bool:
    """Say whether a row with a size, one number or none stands above a board, and is not in it."""
    first, between, second = heading.groups("")
    below, stated = len(cells_in(ahead[1])), _stated_size(heading, ahead) if second else size
    if below == 3 and len({*"".join(ahead[:3])} & {*"012345678"}) == 8 and (second or first[1:]):
        return bool(_board_at(ahead[1:], stated).tiles)  # or else it is a row that lacks a cell
    if not second:
        is_run = len({*heading[0]} - {*",\n"}) > 2  # of different digits, as in a row
        is_digits = is_run and 1 < len(ahead[1].strip()) <= max(3, len(first))
        return not (is_digits or (first and size and size.columns == 1))
    is_row = below <= 3 and first != second and _board_at(ahead, size).tiles
    if below > 2 or between.strip(", "):
        return not is_row and (below != 3 or not {*heading[0]}.isdisjoint("3xX×"))  # a width of 3
    if not (stated and stated.cells > 3 and stated is (size or stated)):  # both readings may fit
        return False
    is_preferred = not (size and is_row) or _ends_at(ahead, 1 + stated.rows, stated)
    return is_preferred and bool(_board_at(ahead[1:], stated).tiles)


def _stated_size(heading: re.Match[str], ahead: list[str]) -> Encoding | None:
    """Return the size in a heading. Two bare numbers need rows to show which is the width."""
    rows, columns = int(heading[1]), int(heading[3])
    below = max(len(cells_in(row)) for row in ahead[1:3])
    is_clear = rows == columns or heading[2].strip(", ") or below <= max(rows, columns)
    if not (is_clear and 2 <= rows * columns <= MOST_CELLS):
        return None
    return encoding_of(columns, rows) if below == rows else encoding_of(rows, columns)


def _board_at(ahead: list[str], size: Encoding | None) -> Passage:
    shape = size or _square_at(ahead)
    if shape is None or shape.rows > MOST_SIDE or _is_whole(ahead[0], shape):
        is_torn = len(cells := cells_in(ahead[0])) < 9 and len(tiles_in(cells)) < 2
        return Passage(ahead[:1], size, is_torn=is_torn)
    gaps = [row.count("\n") for row in ahead[1 : shape.rows + 2]]
    spacing = min(gaps[:1] if "\n" in ahead[0].lstrip(", \n") else gaps, default=1)  # as in JSON
    end = next((n for n, gap in enumerate(gaps, 1) if gap > spacing), shape.rows)
    if end > shape.rows and (shape.rows == 2 or _ends_at(ahead, shape.rows, shape)):
        end = shape.rows  # the row after it is not one too many
    if end < shape.rows and _has_stray_gap(ahead, spacing, shape):
        end = shape.rows
    if tiles := tiles_in(cells := block_in(ahead[:end], shape)):
        return Passage(ahead[:end], shape, tiles, has_gap=GAP in cells)
    end = next((n for n in range(1, end) if len(cells) < 9 and _ends_at(ahead, n, shape)), end)
    has_one_slip = len(set(cells or chain(*map(cells_in, ahead[:end])))) >= max(shape.cells - 1, 8)
    return Passage(ahead[:end], shape, b"", is_torn=end != shape.rows or not has_one_slip)


def _has_stray_gap(ahead: list[str], spacing: int, shape: Encoding) -> bool:
    """Say whether a good block spans an empty line, and leaves no odd rows before the next."""
    gaps = [n for n, row in enumerate(ahead) if n and row.count("\n") > spacing]
    ends = gaps[1:] or [len(ahead)] * (len(ahead) < 2 * MOST_SIDE)  # more rows may be unread
    is_good = tiles_in(block_in(ahead[: shape.rows], shape))
    return bool(is_good and ends) and ends[0] % shape.rows == 0


def _square_at(ahead: list[str]) -> Encoding | None:
    """Return the shape of the square block that begins here, unless the board is one line."""
    if len(first := cells_in(ahead[0])) > MOST_SIDE or len(ahead) < 2:
        return None
    widths = sorted(map(len, top := [first, *map(cells_in, ahead[1:3])]))
    side = widths[1]
    if 3 * len(set().union(*top[:side])) < 2 * sum(map(len, top[:side])):
        return None  # boards share their numbers, and rows do so only by a slip
    is_apart = widths.count(len(first)) == 1 or ahead[1].count("\n") > ahead[:3][-1].count("\n")
    is_board = is_apart and len(first) > 3 and tiles_in(first)
    is_block = 1 < side <= min(MOST_SIDE, 2 * len(ahead)) and widths.count(side) > 1
    return encoding_of(side, side) if is_block and not is_board else None


def _is_whole(row: str, shape: Encoding) -> bool:
    """Say whether a row is nearer the length of a board than of one of its rows."""
    return shape.rows == 1 or 2 * len(cells_in(row)) > shape.cells + shape.columns


def _ends_at(rows: list[str], height: int, shape: Encoding) -> bool:
    """Say whether the file ends after so many rows, or plainly goes on with another board."""
    if height >= len(rows):
        return height == len(rows)
    row, sides = rows[height], {str(shape.rows), str(shape.columns), None}
    is_size = (heading := _HEADING.fullmatch(row)) and {*heading.group(1, 3)} <= sides
    return bool(is_size or _LABEL.match(row) or _is_whole(row, shape))
