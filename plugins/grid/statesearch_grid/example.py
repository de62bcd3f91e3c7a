"""A small map that needs no file."""

from statesearch_grid.terrain import Terrain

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


def example_terrain(neighbours: int) -> Terrain:
    """Return a maze whose opposite corners are joined."""
    return Terrain(EXAMPLE_NAME, _ROWS, neighbours)
