"""The puzzle: problems from text and from chance."""

from collections.abc import Sequence
from typing import TYPE_CHECKING

import attrs

import statesearch
from statesearch_rushhour.formats import read_boards
from statesearch_rushhour.generation import random_board
from statesearch_rushhour.problem import RushHourProblem

if TYPE_CHECKING:
    from random import Random

_EXAMPLE = "oHoooxoHCCCKAAIJoKooIJDDooooooEEFFxo"  # ten moves; from Michael Fogleman's database


@attrs.frozen(kw_only=True)
class RushHour:
    """Slide cars and trucks until the red car reaches the right edge.

    The file has boards of 36 cells: each alone on a line, in a row of Fogleman's database,
    or as six rows. A is the red car, other letters are vehicles, o or . is empty and x is a
    wall. The move "B+2" slides B two cells right or down.
    """

    def read(self, source: statesearch.Source, /) -> list[RushHourProblem]:
        return [RushHourProblem(board) for board in read_boards(source)]

    def write(self, problems: Sequence[RushHourProblem], /) -> str:
        return "".join(problem.board(problem.start) + "\n" for problem in problems)

    def example(self) -> RushHourProblem:
        return RushHourProblem(_EXAMPLE)

    def generate(self, random: "Random", /) -> RushHourProblem:
        return RushHourProblem(random_board(random))
