"""Boards on one line that have other numbers beside them, such as an instance number."""

from collections.abc import Sequence
from math import isqrt
from typing import Literal

from bundled_tiles.encoding import Encoding, encoding_of
from bundled_tiles.rows import MOST_CELLS, MOST_EXTRAS, TOO_MANY_CELLS, Row

Extra = Literal["none", "first", "last", "both"]


def shape_among_extras(line: Row, size: Encoding | None) -> Encoding | None:
    """Return the shape of a board that would leave a few numbers of this line over."""
    side = isqrt(len(line.tiles))
    if size is None and side < 3:
        return None
    shape = size or encoding_of(side, side)
    most = MOST_EXTRAS if shape.cells >= 16 else 2
    return shape if 0 < len(line.tiles) - shape.cells <= most else None


def offset_of_board(
    lines: Sequence[Row], shape: Encoding, size: Encoding | None, extra: Extra | None
) -> int:
    """Return 1 if most lines have a number before their board, and 0 if not."""
    if extra:
        return int(extra != "last")
    alike = [line.tiles for line in lines if shape_among_extras(line, size) is shape]
    last, first = (sum(_is_board(row[at:][: shape.cells]) for row in alike) for at in (0, 1))
    board, count = f"a {shape.rows}x{shape.columns} board", len(lines[0].tiles)
    if all(map(_is_board, alike)):
        rows = max(rows for rows in range(1, isqrt(count) + 1) if count % rows == 0)
        cause = (
            f"{count} numbers are not {board} (give a size, as in --size {rows}x{count // rows})"
        )
        if first or last:
            cause += f", unless some are not tiles (give --extra {'first' if first else 'last'})"
        raise lines[0].tokens.error(cause)
    if count > MOST_CELLS and not (first or last):
        raise lines[0].tokens.error(TOO_MANY_CELLS)
    if first == last:
        raise lines[0].tokens.error(
            f"{board} may follow an instance number (give --extra first),"
            " or come before a length (give --extra last)"
            if first
            else f"these {count} numbers do not hold {board}, which has each of 0 to"
            f" {shape.cells - 1} once (for another shape, give --size)"
        )
    return int(first > last)


def _is_board(tiles: list[int]) -> bool:
    return sorted(tiles) == list(range(len(tiles)))
