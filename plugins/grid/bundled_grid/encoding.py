"""A map, and the moves that its terrain allows.

A cell is the number y * width + x. Its mask has a bit for each of `DIRECTIONS`.
"""

from array import array
from collections.abc import Sequence
from functools import cached_property
from itertools import compress

LAND, WATER, BLOCKED = ".GS", "W", "@OT"
LONGEST_SIDE = 4096
DIRECTIONS = {
    (0, -1): "N",
    (1, 0): "E",
    (0, 1): "S",
    (-1, 0): "W",
    (1, -1): "NE",
    (1, 1): "SE",
    (-1, 1): "SW",
    (-1, -1): "NW",
}


class Terrain:
    """The rows of a map, with the moves out of and into each cell."""

    def __init__(self, name: str, rows: Sequence[str], neighbours: int) -> None:
        self.name = name
        self.width, self.height = len(rows[0]), len(rows)
        self.letters = "".join(rows)
        self.neighbours = neighbours
        self.offsets = [down * self.width + right for right, down in DIRECTIONS]
        self.offsets_by_mask: list[tuple[int, ...]] = [()]
        for offset in self.offsets[:neighbours]:
            self.offsets_by_mask += [(*others, offset) for others in self.offsets_by_mask]
        self.exits = self._masks(one_way_from=WATER, one_way_to=LAND)
        self.entrances = self.exits
        if WATER in self.letters:
            self.entrances = self._masks(one_way_from=LAND, one_way_to=WATER)
        self.undirected = self.entrances == self.exits

    @cached_property
    def letter_bytes(self) -> bytes:
        return self.letters.encode()

    @cached_property
    def cells_with_exits(self) -> Sequence[int]:
        return array("I", compress(range(len(self.exits)), self.exits))

    def reachable_from(self, start: int) -> list[int]:
        """Return the cells that some path leads to, `start` first."""
        cells, seen = [start], {start}
        for cell in cells:
            for offset in self.offsets_by_mask[self.exits[cell]]:
                if cell + offset not in seen:
                    seen.add(cell + offset)
                    cells.append(cell + offset)
        return cells

    def _masks(self, *, one_way_from: str, one_way_to: str) -> bytes:
        """Work on all cells at once: a set of cells is an integer with one byte per cell."""
        upper, lower = self._cells_of(one_way_from), self._cells_of(one_way_to)
        passable = upper | lower
        allowed: dict[tuple[int, int], int] = {}
        masks = 0
        for bit, (right, down) in enumerate(list(DIRECTIONS)[: self.neighbours]):
            if right and down:
                across, along = allowed[right, 0], allowed[0, down]
                cells = across & along & self._before(along, right, 0)
                cells &= self._before(across, 0, down)
            else:
                cells = passable & self._before(lower, right, down)
                cells |= upper & self._before(upper, right, down)
                allowed[right, down] = cells
            masks |= cells << bit
        return masks.to_bytes(len(self.letters), "little")

    def _cells_of(self, letters: str) -> int:
        is_member = bytes(chr(code) in letters for code in range(256))
        return int.from_bytes(self.letters.encode().translate(is_member), "little")

    def _before(self, cells: int, right: int, down: int) -> int:
        """Return the cells from which this step, staying in the map's columns, ends in `cells`."""
        row = bytes(0 <= x + right < self.width for x in range(self.width))
        shift = 8 * (down * self.width + right)
        shifted = cells >> shift if shift > 0 else cells << -shift
        return shifted & int.from_bytes(row * self.height, "little")
