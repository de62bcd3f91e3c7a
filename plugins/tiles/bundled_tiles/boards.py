"""The tiles of one board, from a line or a block of rows."""

import re
from itertools import chain, zip_longest
from math import isqrt

from bundled_tiles.encoding import Encoding, encoding_of
from bundled_tiles.rows import MOST_CELLS, MOST_SIDE, MOST_WORDS, cells_in

GAP = " "  # a blank that shows only by where the other cells are
_MOST_EXTRAS = 6  # numbers beside a board: Korf's table has estimates, lengths and nodes
_TILES = {form % n: n for form in ("%d", "%02d", "%d.", "+%d") for n in range(MOST_CELLS)}
_TILES |= dict.fromkeys([GAP, *"xX_-.*bB", "__", "None", "null", "-1"], 0)
_IN_ORDER = bytes(range(MOST_CELLS))


def tiles_in(cells: list[str]) -> bytes:
    """Return the tiles with 0 for the blank, or nothing if the cells are not a board."""
    if "0" not in cells and len(cells) > 4 and (top := str(len(cells))) in cells:
        cells = ["0" if cell == top else cell for cell in cells]
    try:
        tiles = bytes(map(_TILES.__getitem__, cells))
    except KeyError:
        return b""
    missing = _IN_ORDER[: len(tiles)].translate(None, tiles)
    return b"" if missing or len(tiles) > MOST_CELLS else tiles


def line_in(row: str, size: Encoding | None) -> tuple[list[str], Encoding | None]:
    """Return the cells of a line, and the shape of a board that leaves few of them over, if any."""
    cells, text = cells_in(row), row.strip()
    is_full = len(cells) == (size.cells if size else isqrt(len(cells)) ** 2)
    has_empty_end = text.startswith(",") != text.endswith(",")
    if has_empty_end and 0 not in map(_TILES.get, cells) and not (is_full and tiles_in(cells)):
        cells = [GAP, *cells] if text.startswith(",") else [*cells, GAP]
    side = min(isqrt(len(cells)), MOST_SIDE)
    shape = size or encoding_of(side, side)
    may_have_others = (size or side > 2) and len(text) > len(cells)  # a run of digits has none
    most = 0 if not may_have_others else _MOST_EXTRAS if shape.cells >= 16 else 2
    return cells, shape if 1 < shape.cells <= len(cells) <= shape.cells + most else None


def block_in(rows: list[str], shape: Encoding) -> list[str]:
    """Return the cells of a block, or none unless it has this shape."""
    grid = [row.replace(",", " ").split(None, MOST_WORDS) for row in rows]
    grid = list(map(cells_in, rows)) if shape.cells <= 10 else grid  # which may be runs of digits
    if {*map(len, grid)} != {shape.columns}:
        grid = _with_gap(rows, shape) if sum(map(len, grid)) < shape.cells else []
    return list(chain(*grid)) if len(grid) == shape.rows else []


def _with_gap(rows: list[str], shape: Encoding) -> list[list[str]]:
    """Return the cells, with the gap, if the columns line up and so show where it is."""
    lines = [row.rpartition("\n")[2] for row in rows]
    if len({line.count(",") for line in lines}) > 1 or max(map(len, lines)) > 8 * MOST_WORDS:
        return []
    if "," in lines[0]:
        lines = [line.replace(" ", "").replace(",", "\t").expandtabs() for line in lines]
    is_padded = any("  " in line.strip() for line in lines)
    overlay = "".join(map(max, zip_longest(*lines, fillvalue=" ")))
    spans = [cell.span() for cell in re.finditer(r"\S" if shape.cells < 10 else r"\S+", overlay)]
    if len(spans) != shape.columns or not (is_padded or min(map(len, lines)) > spans[-1][0]):
        return []
    return [
        words if len(words) == shape.columns else [line[a:b].strip() or GAP for a, b in spans]
        for line, words in zip(lines, map(str.split, lines), strict=True)
    ]


def first_fault(cells: list[str], shape: Encoding) -> tuple[int, str]:
    """Return the row of the first cell that cannot be on such a board, and the cause."""
    top = shape.cells
    tiles = [0 if cell == str(top) and top > 4 else _TILES.get(cell, top) for cell in cells]
    place, tile = next((p, t) for p, t in enumerate(tiles) if t >= top or t in tiles[:p])
    twice = f"{tile or 'the blank (or an empty cell)'} appears twice in a {shape} board"
    wrong = f"expected a tile, 1 to {top - 1} or 0 for the blank, but found {cells[place][:30]!r}"
    return place // shape.columns, twice if tile < top else wrong


def block_fault(rows: list[str], shape: Encoding) -> tuple[int, str]:
    """Return the row where a bad block goes wrong, and the cause."""
    if cells := block_in(rows, shape):
        return first_fault(cells, shape)
    for row, cells in enumerate(map(cells_in, rows)):
        if len(cells) != shape.columns:
            return row, f"a {shape} board has rows of {shape.columns}, not {' '.join(cells)[:60]!r}"
    return len(rows) - 1, f"this {shape} board ends after row {len(rows)} (or give another --size)"


def length_fault(cells: list[str], size: Encoding | None) -> str:
    """Say why a line has the wrong number of cells for a board."""
    if len(cells) > MOST_CELLS:
        return f"a board has at most {MOST_CELLS} cells (put each on its own line)"
    if len(cells) < 2 or {*cells} - _TILES.keys() or (size and size.rows > MOST_SIDE):
        return f"expected a board in 1 to {MOST_SIDE} rows, but found {' '.join(cells)[:60]!r}"
    board = f"a {size} board" if size else "a square board (for another, give a size: --size 3x4)"
    return f"{len(cells)} numbers are not {board}"
