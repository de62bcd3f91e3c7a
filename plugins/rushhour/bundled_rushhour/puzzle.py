"""The puzzle: problems from text and from chance."""

from collections.abc import Sequence
from typing import TYPE_CHECKING

import attrs

import statesearch
from bundled_rushhour.case import Choices
from bundled_rushhour.formats import read_boards
from bundled_rushhour.generation import random_board
from bundled_rushhour.problem import RushHourProblem

if TYPE_CHECKING:
    from random import Random

_EXAMPLE = "oHoooxoHCCCKAAIJoKooIJDDooooooEEFFxo"  # ten moves; from Michael Fogleman's database


@attrs.frozen(kw_only=True)
class RushHour(Choices):
    """Slide cars and trucks until the red car reaches the right edge.

    The file has boards of 36 cells: each alone on a line, in a row of Fogleman's database,
    as six rows, or as a list of cars. Letters and digits name vehicles, . o - or _ is empty and x
    is a wall. The red car is called red, or is the A, X or R that lies along the third row. The
    move "B+2" slides B two cells right or down.
    """

    def read(self, source: statesearch.Source, /) -> statesearch.Cases[RushHourProblem]:
        return read_boards(source, self)

    def write(self, problems: Sequence[RushHourProblem], /) -> str:
        return "".join(problem.board(problem.start) + "\n" for problem in problems)

    def spellings(self, problem: RushHourProblem, name: str, /) -> list[str]:
        car = next(car for car in problem.vehicles if car.label == name[:-2])
        way = (("left", "right") if car.horizontal else ("up", "down"))[name[-2] == "+"]
        ways = (way[0], f" {way[0]}", f" {way[0]} ", f" {way} ", f" {name[-2]}")
        return [car.label + each + name[-1] for each in ways]

    def totals(self, _problem: RushHourProblem, names: list[str], /) -> dict[str, int]:
        return {"steps": sum(int(name[-1]) for name in names)}

    def example(self) -> RushHourProblem:
        return RushHourProblem(_EXAMPLE)

    def generate(self, random: "Random", /) -> RushHourProblem:
        return RushHourProblem(random_board(random))
