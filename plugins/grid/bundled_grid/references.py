"""Problems with known answers."""

from collections.abc import Iterator
from math import sqrt

from bundled_grid.encoding import Terrain
from bundled_grid.problem import GridProblem

_ROWS = (
    "...@.WW",
    ".S.O.WW",
    "..GT...",
    ".......",
)
# The start, the goal, and the costs with eight neighbours and with four.
_CASES = (
    ((0, 0), (0, 0), 0, 0),
    # Nothing is in the way, so the distance on an empty map is reached.
    ((0, 0), (2, 2), 2 * sqrt(2), 4),
    ((0, 0), (1, 3), 2 + sqrt(2), 4),
    # The only gap in the wall is (3, 3), and no diagonal enters or leaves it: 3 + 2 + 3.
    ((2, 0), (4, 0), 8, 8),
    # Water can be crossed and left, but not entered.
    ((6, 0), (4, 1), 1 + sqrt(2), 3),
    ((4, 1), (6, 0), None, None),
)


def grid() -> Iterator[tuple[GridProblem, float | None]]:
    """Grids: paths over every terrain of a small map, worked out from the rules."""
    eight, four = Terrain("pond.map", _ROWS, 8), Terrain("pond.map", _ROWS, 4)
    for (x, y), (goal_x, goal_y), octile, manhattan in _CASES:
        start, goal = y * eight.width + x, goal_y * eight.width + goal_x
        yield GridProblem(eight, start, goal), octile
        yield GridProblem(four, start, goal), manhattan
