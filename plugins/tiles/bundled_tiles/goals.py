"""The boards that --goal names, and which of them a file seems meant for."""

from collections.abc import Sequence
from functools import lru_cache
from math import sqrt

from bundled_tiles.encoding import Encoding
from bundled_tiles.heuristics import manhattan
from bundled_tiles.problem import TilesProblem

NAMES = ("blank-first", "blank-last", "snail")
_MANY = 8  # by chance, 1 such file in 256 has no solvable board
_MUCH_NEARER = 0.75
_SPREAD = 1.4  # about 2.5 standard deviations of the relative distance, times the root of the cells


@lru_cache(maxsize=64)
def named_goal(name: str, shape: Encoding) -> int:
    """Return the board that one of `NAMES` stands for."""
    cells = tuple(range(shape.cells))
    if name != "snail":
        return shape.pack([*cells[1:], 0] if name == "blank-last" else cells)
    rest = [cells[first : first + shape.columns] for first in cells[:: shape.columns]]
    spiral: list[int] = []
    while rest:  # take the top row, and turn what is left anticlockwise
        spiral += rest[0]
        rest = list(zip(*rest[1:], strict=True))[::-1]
    return shape.pack((spiral.index(cell) + 1) % shape.cells for cell in cells)


def rival_goal(problems: Sequence[TilesProblem], like_the_toy: bool = False) -> str | None:
    """Return a goal other than the default that the starts suit better than chance explains."""
    default, last, snail = (sum(_distance(p, name) for p in problems) for name in NAMES)
    shapes = [problem.encoding for problem in problems]
    mean = sum((s.cells - 1) * (n - 1 / n) / 3 for s in shapes for n in (s.rows, s.columns))
    if min(last, snail) < min(default, mean * (1 - _SPREAD / sqrt(sum(s.cells for s in shapes)))):
        return "blank-last" if last <= snail else "snail"
    is_suspect = like_the_toy or (len(problems) >= _MANY and not any(p.solvable for p in problems))
    return "blank-last" if is_suspect and default >= _MUCH_NEARER * last else None


def _distance(problem: TilesProblem, name: str) -> int:
    """Return the Manhattan distance, doubled for a rival that is out of reach and so unlikely."""
    shape, goal = problem.encoding, named_goal(name, problem.encoding)
    distance = manhattan(shape, shape.unpack(problem.start), shape.homes(goal))
    return distance if name == NAMES[0] or shape.connects(problem.start, goal) else 2 * distance
