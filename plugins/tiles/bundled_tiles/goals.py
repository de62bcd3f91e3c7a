"""The boards that --goal names, and which of them a file seems meant for."""

from collections.abc import Sequence
from functools import lru_cache
from math import sqrt

from bundled_tiles.encoding import Encoding
from bundled_tiles.heuristics import manhattan

NAMES = ("blank-first", "blank-last", "snail")
_BOARDS_LOOKED_AT = 20
_MANY_BOARDS = 8  # by chance, 1 such file in 256 has no solvable board
_MUCH_NEARER = 0.75
_SPREAD = 5.9  # measured on the 8-puzzle

Board = tuple[Encoding, int]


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


def rival_goal(boards: Sequence[Board], like_the_toy: bool = False) -> str | None:
    """Return a goal other than the default that the boards suit better than chance explains."""
    boards = boards[:_BOARDS_LOOKED_AT]
    solvable = {name: sum(_reaches(*board, name) for board in boards) for name in NAMES}
    distances = {name: sum(_distance(*board, name) for board in boards) for name in NAMES}
    nearest = min(NAMES, key=distances.__getitem__)
    answers_may_differ = solvable[nearest] or solvable["blank-first"]
    is_nearer = distances[nearest] < _share_beyond_chance(boards) * distances["blank-first"]
    if answers_may_differ and is_nearer:
        return nearest
    suits_only_the_toy = solvable["blank-last"] == len(boards) >= _MANY_BOARDS
    suits_only_the_toy &= not solvable["blank-first"]
    is_near_the_default = distances["blank-first"] < _MUCH_NEARER * distances["blank-last"]
    return (
        "blank-last" if (like_the_toy or suits_only_the_toy) and not is_near_the_default else None
    )


def lie_nearer_another_goal(boards: Sequence[Board]) -> bool:
    """Say whether the boards lie much nearer to another goal, as a few random ones may."""
    boards = boards[:_BOARDS_LOOKED_AT]
    default, *others = (sum(_distance(*board, name) for board in boards) for name in NAMES)
    return min(others) < _MUCH_NEARER * default


def _share_beyond_chance(boards: Sequence[Board]) -> float:
    """Return a ratio of the distances to two goals that random boards hardly ever go below."""
    cells = min(shape.cells for shape, _ in boards)
    return min(_MUCH_NEARER, 1 - _SPREAD / (cells * sqrt(len(boards))))


def _distance(shape: Encoding, board: int, name: str) -> int:
    """Return the Manhattan distance, doubled for a rival that is out of reach and so unlikely."""
    distance = manhattan(shape, shape.unpack(board), shape.homes(named_goal(name, shape)))
    return distance if name == "blank-first" or _reaches(shape, board, name) else 2 * distance


def _reaches(shape: Encoding, board: int, name: str) -> bool:
    return shape.connects(board, named_goal(name, shape))
