"""Boards as text: each is one line of numbers, or a block with a line for each row."""

from __future__ import annotations

import re
from collections import deque
from collections.abc import Iterable, Iterator, Sequence
from itertools import islice
from math import isqrt
from typing import NamedTuple

import statesearch
from statesearch_tiles.encoding import Encoding, encoding_of

MOST_CELLS = 256
_MOST_SIDE = isqrt(MOST_CELLS)


class _Line(NamedTuple):
    tokens: statesearch.Tokens
    tiles: list[int]

    @property
    def number(self) -> int:
        return self.tokens.line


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


def read_boards(source: statesearch.Source, size: Encoding | None) -> list[tuple[Encoding, int]]:
    """Return each board with its shape, which is square unless `size` gives it."""
    boards: list[tuple[Encoding, int]] = []
    lines = map(_read_line, source.lines())
    ahead = deque(islice(lines, MOST_CELLS))
    while ahead:
        case, first = len(boards) + 1, ahead[0]
        first.tokens.case = case
        encoding = size or _square_at(list(islice(ahead, _MOST_SIDE)))
        if encoding is None:
            cause = f"{len(first.tiles)} numbers are neither a square board nor a row of one"
            raise first.tokens.error(f"{cause} (give a size, as in --size 3x4)")
        height = 1 if len(first.tiles) == encoding.cells else encoding.rows
        block = [ahead.popleft() for _ in range(min(height, len(ahead)))]
        for line, cause in _faults(block, encoding, inferred=size is None):
            raise source.error(cause, line=line.number, case=case)
        boards.append((encoding, encoding.pack(_tiles_in(block))))
        ahead.extend(islice(lines, height))
    if not boards:
        raise source.error("there is no case (give a line of numbers, with 0 for the blank)")
    return boards


def write_boards(boards: Iterable[tuple[Encoding, int]]) -> str:
    """Return a line for each board."""
    return "".join(" ".join(map(str, shape.unpack(board))) + "\n" for shape, board in boards)


def _read_line(tokens: statesearch.Tokens) -> _Line:
    tiles: list[int] = []
    while not tokens.at_end:
        if len(tiles) == MOST_CELLS:
            raise tokens.error(f"a board has at most {MOST_CELLS} cells (put each on its own line)")
        tiles.append(tokens.integer("a tile", 0))
    return _Line(tokens, tiles)


def _tiles_in(lines: Sequence[_Line]) -> list[int]:
    return [tile for line in lines for tile in line.tiles]


def _square_at(lines: Sequence[_Line]) -> Encoding | None:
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


def _is_set_apart(first: _Line, second: _Line, third: _Line) -> bool:
    return second.number - first.number > third.number - second.number


def _faults(block: list[_Line], shape: Encoding, inferred: bool) -> Iterator[tuple[_Line, str]]:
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
                yield (
                    line,
                    f"{board} has tiles 1 to {shape.cells - 1} and 0 for the blank, not {tile}",
                )
            if tile in seen:
                yield line, f"{tile} appears twice in {board}{hint if len(block) > 1 else ''}"
            seen.add(tile)
