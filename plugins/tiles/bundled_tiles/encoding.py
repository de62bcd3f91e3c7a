"""Boards as packed integers: one field per cell, the first cell lowest, holding its tile."""

from collections.abc import Iterable
from functools import cache

MOST_KERNEL_CELLS = 16


class Encoding:
    """The shape of a board. Cells are numbered row by row, and tile 0 is the blank."""

    def __init__(self, rows: int, columns: int) -> None:
        self.rows = rows
        self.columns = columns
        self.cells = rows * columns
        self.width = max(4, (self.cells - 1).bit_length())
        self.field = (1 << self.width) - 1
        self.neighbours = [
            [other for other in range(self.cells) if self.apart(cell, other) == 1]
            for cell in range(self.cells)
        ]
        self._ones = self.pack([1] * self.cells)

    def __str__(self) -> str:
        return f"{self.rows}x{self.columns}"

    def pack(self, fields: Iterable[int]) -> int:
        return sum([value << place * self.width for place, value in enumerate(fields)])

    def unpack(self, board: int) -> list[int]:
        return [board >> cell * self.width & self.field for cell in range(self.cells)]

    def blank(self, board: int) -> int:
        """Return its cell: taking 1 from every field borrows first at the field that is 0."""
        borrowed = (board - self._ones) & ~board & self._ones << self.width - 1
        return (borrowed & -borrowed).bit_length() // self.width - 1

    def apart(self, cell: int, other: int) -> int:
        """Return the rows plus the columns between two cells."""
        columns = self.columns
        return abs(cell // columns - other // columns) + abs(cell % columns - other % columns)

    def homes(self, board: int) -> list[int]:
        """Return the cell of each tile."""
        return sorted(range(self.cells), key=self.unpack(board).__getitem__)

    def flipped(self, corner: int) -> list[int]:
        """Return where each cell goes when the board is flipped to bring a corner first."""
        row, column = divmod(corner, self.columns)
        places = [divmod(cell, self.columns) for cell in range(self.cells)]
        return [abs(r - row) * self.columns + abs(c - column) for r, c in places]

    def is_corner(self, cell: int) -> bool:
        return cell in (0, self.columns - 1, self.cells - self.columns, self.cells - 1)

    def connects(self, board: int, other: int) -> bool:
        """Say whether moves lead from one board to the other.

        In a single row or column, tiles cannot pass each other. Elsewhere a move is one swap
        and one step of the blank, so the two counts are both odd or both even; Johnson and
        Story (1879) showed that this is also enough.
        """
        tiles = self.unpack(board)
        if 1 in (self.rows, self.columns):
            return list(filter(None, tiles)) == list(filter(None, self.unpack(other)))
        homes = self.homes(other)
        targets, swaps = [homes[tile] for tile in tiles], 0
        for cell in range(self.cells):
            while (target := targets[cell]) != cell:
                targets[cell], targets[target] = targets[target], target
                swaps += 1
        return swaps % 2 == self.apart(self.blank(board), homes[0]) % 2


@cache
def encoding_of(rows: int, columns: int) -> Encoding:
    """Return the one encoding that all boards of a size share."""
    return Encoding(rows, columns)
