"""The smaller puzzle of one pattern: a few tiles, among others that move for nothing.

The blank wanders freely among the other tiles, so only its region matters, and every move
that is left costs 1. A state's lowest field is the first cell of that region. The fields
above it hold the cell of each of the pattern's tiles, and are the state's entry in the table.
"""

from collections.abc import Iterator

import statesearch
from bundled_tiles.encoding import MOST_KERNEL_CELLS, Encoding


class PatternProblem:
    """Bring `tiles` home, where tile n belongs on cell n and the blank on cell 0."""

    undirected = True

    def __init__(self, encoding: Encoding, tiles: tuple[int, ...]) -> None:
        self.encoding = encoding
        self.tiles = tiles
        self.start = encoding.pack([0, *tiles])
        self.entries = 1 << encoding.width * len(tiles)
        self._all_cells = (1 << encoding.cells) - 1
        self._first_column = sum(1 << cell for cell in range(0, encoding.cells, encoding.columns))

    def entry(self, state: int, /) -> int:
        return state >> self.encoding.width

    def is_goal(self, state: int, /) -> bool:
        return state == self.start

    def goals(self) -> tuple[int]:
        return (self.start,)

    def successors(self, state: int, /) -> Iterator[int]:
        width, field = self.encoding.width, self.encoding.field
        cells = {n * width: state >> n * width & field for n in range(1, len(self.tiles) + 1)}
        free = self._all_cells - sum([1 << cell for cell in cells.values()])
        region = self._region(state & field, free)
        for shift, cell in cells.items():
            for target in self.encoding.neighbours[cell]:
                if region >> target & 1:
                    after = self._region(cell, free ^ 1 << cell ^ 1 << target)
                    first = (after & -after).bit_length() - 1
                    yield (state & ~field) ^ (cell ^ target) << shift | first

    def kernel(self) -> statesearch.Kernel[int] | None:
        if self.encoding.cells > MOST_KERNEL_CELLS:
            return None
        from bundled_tiles._abstract import PatternKernel

        rules = PatternKernel(self.encoding, len(self.tiles), self.start)
        return statesearch.Kernel(address=rules.address, owner=rules)

    def _region(self, cell: int, free: int) -> int:
        """Return the `free` cells that are joined to `cell`. Sets of cells have a bit for each."""
        columns, inner = self.encoding.columns, ~self._first_column
        region, before = 1 << cell, 0
        while region != before:
            before = region
            sideways = region << 1 & inner | (region & inner) >> 1
            region |= (sideways | region << columns | region >> columns) & free
        return region
