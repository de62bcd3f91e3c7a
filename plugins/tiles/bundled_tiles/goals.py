"""The boards that --goal names, and what to say when a file seems meant for another."""

from collections.abc import Sequence
from functools import lru_cache

import statesearch
from bundled_tiles.encoding import Encoding
from bundled_tiles.heuristics import manhattan

NAMES = ("blank-first", "blank-last", "snail")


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


def mention_default(boards: Sequence[tuple[Encoding, int]], like_the_toy: bool) -> None:
    """Name the default goal if the boards are written like the toy's, or lie nearer another."""
    if not all(shape.connects(board, named_goal("blank-first", shape)) for shape, board in boards):
        return  # the problem's advice names the goal
    distances = dict.fromkeys(NAMES, 0)
    for shape, board in boards:
        for name in NAMES:
            goal = named_goal(name, shape)
            distance = manhattan(shape, shape.unpack(board), shape.homes(goal))
            distances[name] += distance if shape.connects(board, goal) else shape.cells**2
    nearest = min(NAMES, key=distances.__getitem__)
    is_nearer = 4 * distances[nearest] < 3 * distances["blank-first"]
    if is_nearer or like_the_toy:
        other = nearest if is_nearer else "blank-last"
        statesearch.notice(
            f"the goal used is blank-first, 0 1 2 ..., but the input may be meant for {other}"
            f" (choose with --goal {other} or --goal blank-first)"
        )
