"""Tiles in a tray, coloured by the row where each belongs."""

from collections.abc import Iterator

from bundled_tiles.encoding import Encoding
from statesearch import Shape

_ROW_COLOURS = ("blue", "teal", "yellow", "orange", "pink", "purple", "green", "red")


def tiles(encoding: Encoding, board: int, homes: list[int]) -> Iterator[Shape]:
    """Give the tiles. `homes` has the cell of each in the goal."""
    for cell, tile in enumerate(encoding.unpack(board)):
        if tile:
            row, column = divmod(cell, encoding.columns)
            colour = _ROW_COLOURS[homes[tile] // encoding.columns % len(_ROW_COLOURS)]
            yield Shape(x=column, y=row, key=tile, label=str(tile), colour=colour)


def tray(encoding: Encoding) -> Shape:
    """Return what the tiles slide in."""
    return Shape(x=0, y=0, width=encoding.columns, height=encoding.rows, colour="black")
