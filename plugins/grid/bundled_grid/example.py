"""A small map that needs no file."""

from functools import cache

from bundled_grid.encoding import Terrain

EXAMPLE_NAME = "<example>"
_ROWS = (
    "....@.......",
    ".@@.@.@@@@..",
    "..@...@.....",
    "@.@@@.@.@@@@",
    "..@...@.....",
    ".@@.@@@@@@..",
    "....@...@...",
    ".TT...@...@.",
)


@cache
def example_terrain(neighbours: int) -> Terrain:
    """Return a maze whose opposite corners are joined."""
    return Terrain(EXAMPLE_NAME, _ROWS, neighbours)
