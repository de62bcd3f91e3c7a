"""Boards as text: each is one line of numbers, or a block with one line per row."""

import re
from collections import deque
from collections.abc import Iterable, Iterator, Sequence
from itertools import islice
from math import isqrt
from typing import NamedTuple

import statesearch
from bundled_tiles.encoding import Encoding, encoding_of
from bundled_tiles.extra_columns import Extra, offset_of_board, shape_among_extras
from bundled_tiles.rows import MOST_CELLS, TOO_MANY_CELLS, Row, read_rows

_MOST_SIDE = isqrt(MOST_CELLS)
_NINE = set(range(9))  # a line that has these is an 8-puzzle rather than a row of a 10x10 board


class Boards(NamedTuple):
    cases: list[tuple[Encoding, int]]
    has_size_line: bool


def parse_size(text: str) -> Encoding:
    """Return the shape that text such as `3x4` names."""
    match = re.fullmatch(r"\s*([0-9]{1,9})\s*[xX×]\s*([0-9]{1,9})\s*", text)
    if match is None:
        raise statesearch.InputError(f"--size must be rows x columns, as in 3x4, not {text[:30]!r}")
    rows, columns = map(int, match.groups())
    if not 2 <= rows * columns <= MOST_CELLS:
        raise statesearch.InputError(
            f"--size must give 2 to {MOST_CELLS} cells, but {rows}x{columns} has {rows * columns:,}"
        )
    return encoding_of(rows, columns)


def read_boards(source: statesearch.Source, size: Encoding | None, extra: Extra | None) -> Boards:
    """Return each board with its shape, which is square unless `size` or a size line gives it."""
    boards: list[tuple[Encoding, int]] = []
    lines = read_rows(source, one_column=size is not None and size.columns == 1)
    ahead = deque(islice(lines, MOST_CELLS + 2))
    offsets: dict[int, int] = {}  # the column where a board begins, by its number of cells
    lone: list[Row] = []  # single numbers above the next board
    count, stated, has_size_line = None, size, False
    while ahead:
        case, first = len(boards) + 1, ahead[0]
        first.tokens.case = case
        shape = stated or _square_at(list(islice(ahead, _MOST_SIDE)))
        height = 1 if shape is None or len(first.tiles) == shape.cells else shape.rows
        block = list(islice(ahead, height))
        if shape is None or next(_faults(block, shape, False), None):
            if len(first.tiles) == 1 and len(ahead) > 1 and len(lone) < 2:
                lone.append(ahead.popleft())
                ahead.extend(islice(lines, 1))
                continue
            if sized := _size_line(ahead, size):
                stated, has_size_line = sized, True
                ahead.popleft()
                ahead.extend(islice(lines, 1))
                continue
            inner = None if extra == "none" else shape_among_extras(first, stated)
            if inner and (shape is None or stated or extra or _NINE.issubset(first.tiles)):
                if inner.cells not in offsets:
                    offsets[inner.cells] = offset_of_board(ahead, inner, stated, extra)
                tiles = first.tiles[offsets[inner.cells] :][: inner.cells]
                shape, block = inner, [Row(first.tokens, tiles)]
            if shape is None:
                raise first.tokens.error(_no_shape(first))
            for line, cause in _faults(block, shape, inferred=stated is None):
                raise source.error(cause, line=line.number, case=case)
        for line in lone:
            if line.tiles[0] in (shape.rows, shape.cells, shape.cells - 1):
                has_size_line = True
            elif case == 1 and count is None and line.tiles[0] > 1:
                count = line
            elif line.tiles[0] not in (case, case - 1):
                raise line.tokens.error(f"{line.tiles[0]} is not the size of the board below it")
        lone.clear()
        boards.append((shape, shape.pack(_tiles_in(block))))
        for _ in block:
            ahead.popleft()
        ahead.extend(islice(lines, len(block)))
    if not boards:
        raise source.error("there is no case (give a line of numbers, with 0 for the blank)")
    if count and count.tiles[0] != len(boards):
        cause = f"is neither the size of the first board nor the number of boards, {len(boards)}"
        raise source.error(f"{count.tiles[0]} {cause}", line=count.number)
    return Boards(boards, has_size_line)


def write_boards(boards: Iterable[tuple[Encoding, int]]) -> str:
    """Return one line per board."""
    return "".join(" ".join(map(str, shape.unpack(board))) + "\n" for shape, board in boards)


def _no_shape(line: Row) -> str:
    if len(line.tiles) > MOST_CELLS:
        return TOO_MANY_CELLS
    if len(line.tiles) == 1:
        return f"expected a board, but found {line.tokens.text.strip()[:30]!r} alone on its line"
    cause = f"{len(line.tiles)} numbers are neither a square board nor a row of one"
    return f"{cause} (give a size, as in --size 3x4)"


def _size_line(lines: Sequence[Row], size: Encoding | None) -> Encoding | None:
    """Return the shape that the first line states, if the lines below it have that shape."""
    if len(lines) < 2 or len(lines[0].tiles) != 2:
        return None
    (rows, columns), below = lines[0].tiles, len(lines[1].tiles)
    if not 2 <= rows * columns <= MOST_CELLS:
        return None
    if size:
        return size if sorted((rows, columns)) == sorted((size.rows, size.columns)) else None
    if below in (rows, columns):
        return encoding_of(rows * columns // below, below)
    if below == rows * columns and rows != columns:
        raise lines[0].tokens.error(
            f"the size may be rows and columns (give --size {rows}x{columns}),"
            f" or width and height (give --size {columns}x{rows})"
        )
    return encoding_of(rows, columns) if below >= rows * columns and rows == columns else None


def _tiles_in(lines: Sequence[Row]) -> list[int]:
    return [tile for line in lines for tile in line.tiles]


def _square_at(lines: Sequence[Row]) -> Encoding | None:
    """Return the shape of the board that begins these lines: a whole line, or its first row."""
    count = len(lines[0].tiles)
    side = isqrt(count)
    whole = encoding_of(side, side) if side > 1 and side * side == count else None
    if not 1 < count <= _MOST_SIDE or len(lines) < 2 or len(lines[1].tiles) != count:
        return whole
    if whole and sorted(lines[0].tiles) == list(range(count)):
        fills_a_block = sorted(_tiles_in(lines[:count])) == list(range(count * count))
        is_row = fills_a_block and not _is_set_apart(*lines[:3])
    else:  # two boards would share their numbers, and two rows only by a slip
        is_row = 2 * len(set(lines[0].tiles) & set(lines[1].tiles)) <= count
    return encoding_of(count, count) if is_row else whole


def _is_set_apart(first: Row, second: Row, third: Row) -> bool:
    return second.number - first.number > third.number - second.number


def _faults(block: list[Row], shape: Encoding, inferred: bool) -> Iterator[tuple[Row, str]]:
    board = f"a {shape.rows}x{shape.columns} board"
    hint = " (for another shape, give --size)" if inferred else ""
    if len(block[0].tiles) != shape.cells:
        for line in block:
            if len(line.tiles) != shape.columns:
                expected = f"{board} is a line of {shape.cells} numbers or rows of {shape.columns}"
                yield line, f"{expected}, but this line has {len(line.tiles)}{hint}"
        if len(block) < shape.rows:
            yield block[-1], f"the file ends after row {len(block)} of {board}{hint}"
    if sorted(_tiles_in(block)) == list(range(shape.cells)):
        return
    seen = set()
    for line in block:
        for tile in line.tiles:
            if tile >= shape.cells:
                allowed = f"tiles 1 to {shape.cells - 1} and 0 for the blank"
                yield line, f"{board} has {allowed}, not {tile}"
            if tile in seen:
                yield line, f"{tile} appears twice in {board}{hint if len(block) > 1 else ''}"
            seen.add(tile)
