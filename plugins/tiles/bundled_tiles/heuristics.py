"""The heuristics that need no table. Each takes the tiles by cell, and each tile's home cell."""

from bisect import bisect

from bundled_tiles.encoding import Encoding


def misplaced(encoding: Encoding, tiles: list[int], homes: list[int]) -> int:
    """Count the tiles that are not at home."""
    return sum([cell != homes[tile] for cell, tile in enumerate(tiles) if tile])


def manhattan(encoding: Encoding, tiles: list[int], homes: list[int]) -> int:
    """Count the rows and columns between each tile and its home."""
    apart = encoding.apart
    return sum([apart(cell, homes[tile]) for cell, tile in enumerate(tiles) if tile])


def linear_conflict(encoding: Encoding, tiles: list[int], homes: list[int]) -> int:
    """Add two moves for each tile that must leave its home row or column to let others pass."""
    columns, leaving = encoding.columns, 0
    for first in range(0, encoding.cells, columns):
        wanted = [homes[tile] for tile in tiles[first : first + columns] if tile]
        leaving += _out_of_order([home for home in wanted if first <= home < first + columns])
    for column in range(columns):
        wanted = [homes[tile] for tile in tiles[column::columns] if tile]
        leaving += _out_of_order([home for home in wanted if home % columns == column])
    return manhattan(encoding, tiles, homes) + 2 * leaving


def _out_of_order(numbers: list[int]) -> int:
    """Return how many numbers a longest increasing subsequence leaves out."""
    least_ends: list[int] = []  # of an increasing subsequence of each length
    for number in numbers:
        length = bisect(least_ends, number)
        least_ends[length : length + 1] = [number]
    return len(numbers) - len(least_ends)


ESTIMATES = {"misplaced": misplaced, "manhattan": manhattan, "linear-conflict": linear_conflict}
