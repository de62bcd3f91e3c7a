"""The puzzle: problems from text and from chance."""

from collections.abc import Sequence
from typing import TYPE_CHECKING, Literal

import attrs

import statesearch
from bundled_rushhour.boards import LABELS, Choices
from bundled_rushhour.formats import read_boards
from bundled_rushhour.generation import random_board
from bundled_rushhour.problem import RushHourProblem

if TYPE_CHECKING:
    from random import Random

_EXAMPLE = "oHoooxoHCCCKAAIJoKooIJDDooooooEEFFxo"  # ten moves; from Michael Fogleman's database


@attrs.frozen(kw_only=True)
class RushHour:
    """Slide cars and trucks until the red car reaches the right edge.

    The file has boards of 36 cells: each alone on a line, in a row of Fogleman's database,
    as six rows, or as a list of cars under a header. Letters and digits are vehicles, . o - or _
    is empty and x is a wall. The red car is the A, X or R that lies along the third row. The move
    "B+2" slides B two cells right or down.
    """

    red: str | None = statesearch.option(
        None, help="The red car's letter or digit, if the board leaves it in doubt."
    )
    letter_o: Literal["vehicle", "empty"] | None = statesearch.option(
        None, help="What the letter O is, if the board leaves it in doubt."
    )
    letter_x: Literal["vehicle", "wall"] | None = statesearch.option(
        None, help="What the letter X is, if the board leaves it in doubt."
    )
    origin: int | None = statesearch.option(
        None, help="The number of the first row and column in a list of cars.", minimum=0, maximum=1
    )

    def __attrs_post_init__(self) -> None:
        if self.red is not None and self.red not in LABELS:
            raise statesearch.InputError(f"red must be one letter or digit, not {self.red[:30]!r}")

    def read(self, source: statesearch.Source, /) -> list[RushHourProblem]:
        choices = Choices(self.red, self.letter_o, self.letter_x, self.origin)
        return [RushHourProblem(board.cells, board.red) for board in read_boards(source, choices)]

    def write(self, problems: Sequence[RushHourProblem], /) -> str:
        return "".join(problem.board(problem.start) + "\n" for problem in problems)

    def spellings(self, problem: RushHourProblem, name: str, /) -> list[str]:
        car = next(car for car in problem.vehicles if car.label == name[:-2])
        way = (("left", "right") if car.horizontal else ("up", "down"))[name[-2] == "+"]
        ways = (way[0], f" {way[0]}", f" {way[0]} ", f" {way} ", f" {name[-2]}")
        return [car.label + each + name[-1] for each in ways]

    def example(self) -> RushHourProblem:
        return RushHourProblem(_EXAMPLE)

    def generate(self, random: "Random", /) -> RushHourProblem:
        return RushHourProblem(random_board(random))
