"""Random boards that take some thought."""

from __future__ import annotations

from string import ascii_uppercase
from typing import TYPE_CHECKING

import statesearch
from bundled_rushhour.encoding import EXIT_ROW, RED, SIDE, cells_of, draw, labels_of, places_in_lane
from bundled_rushhour.problem import RushHourProblem

if TYPE_CHECKING:
    from random import Random

_FEWEST_MOVES = 10
_VEHICLES = 13
_CHANGES = 100  # then the climb starts afresh


def random_board(random: Random) -> str:
    """Return a solvable board that needs ten moves or more.

    Such boards are rare, so this climbs: it replaces a vehicle or two, and keeps the change
    unless the board gets easier.
    """
    while True:
        board, moves = draw({RED: places_in_lane(EXIT_ROW, 2, horizontal=True)[0]}), 1
        for _ in range(_CHANGES):
            changed = _change(board, random)
            needed = statesearch.solve(RushHourProblem(changed), path=False).length or 0
            if needed >= _FEWEST_MOVES:
                return changed
            if needed >= moves:
                board, moves = changed, needed


def _change(board: str, random: Random) -> str:
    """Take up to two vehicles off the board, then fill it with random ones."""
    red, *others = (cells_of(board, label) for label in labels_of(board))
    pieces = [red, *random.sample(others, max(0, len(others) - random.randint(1, 2)))]
    for _ in range(20 * _VEHICLES):
        lane, horizontal = random.randrange(SIDE), random.random() < 0.5
        length = random.choice((2, 2, 3))
        cells = random.choice(places_in_lane(lane, length, horizontal=horizontal))
        if not cells & sum(pieces) and not (horizontal and lane == EXIT_ROW):
            pieces.append(cells)
            if len(pieces) == _VEHICLES:
                break
    return draw(dict(zip(ascii_uppercase, pieces, strict=False)))
