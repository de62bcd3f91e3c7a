"""The puzzle: its option, and problems from text and from chance."""

from collections.abc import Sequence
from typing import TYPE_CHECKING

import attrs

import statesearch
from statesearch_pancake.encoding import MOST_PANCAKES
from statesearch_pancake.formats import read_stacks, write_stacks
from statesearch_pancake.problem import PancakeProblem

if TYPE_CHECKING:
    from random import Random

_RANDOM_PANCAKES = 16
_EXAMPLE_PANCAKES = 6


@attrs.frozen(kw_only=True)
class Pancake:
    """Sort a stack of pancakes by flipping its top.

    The file has a stack a line, top first, as any distinct numbers. The goal has the
    smallest on top. The move "flip 3" turns over the top three.
    """

    size: int | None = statesearch.option(
        None,
        help=f"Pancakes in each stack. By default any number, or {_RANDOM_PANCAKES} for generate.",
        minimum=1,
        maximum=MOST_PANCAKES,
    )

    def read(self, source: statesearch.Source, /) -> list[PancakeProblem]:
        return [PancakeProblem(*case) for case in read_stacks(source, self.size)]

    def write(self, problems: Sequence[PancakeProblem], /) -> str:
        return write_stacks(problem.start for problem in problems)

    def example(self) -> PancakeProblem:
        sizes = range(self.size or _EXAMPLE_PANCAKES)
        return PancakeProblem(bytes([*sizes[1::2], *sizes[::2]]))

    def generate(self, random: "Random", /) -> PancakeProblem:
        pancakes = self.size or _RANDOM_PANCAKES
        return PancakeProblem(bytes(random.sample(range(pancakes), pancakes)))
