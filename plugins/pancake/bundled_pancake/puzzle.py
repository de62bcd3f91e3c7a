"""The puzzle: its options, and problems from text and from chance."""

from collections.abc import Sequence
from typing import TYPE_CHECKING

import attrs

import statesearch
from bundled_pancake.encoding import MOST_PANCAKES
from bundled_pancake.extra_columns import Extra
from bundled_pancake.formats import read_stacks, write_stacks
from bundled_pancake.problem import PancakeProblem

if TYPE_CHECKING:
    from random import Random

_RANDOM_PANCAKES = 16
_EXAMPLE_PANCAKES = 6


@attrs.frozen(kw_only=True)
class Pancake:
    """Sort a stack of pancakes by flipping its top.

    The file has one stack per line, top first, as any distinct numbers. The goal has the
    smallest on top. The move "flip 3" turns over the top three.
    """

    size: int | None = statesearch.option(
        None,
        help=f"Pancakes in each stack. By default any number, or {_RANDOM_PANCAKES} for generate.",
        minimum=1,
        maximum=MOST_PANCAKES,
    )
    gap: int = statesearch.option(
        0,
        help="The k of GAP-k: the heuristic ignores gaps beside the k smallest pancakes.",
        minimum=0,
        maximum=MOST_PANCAKES,
        changes_answers=False,
    )
    extra: Extra | None = statesearch.option(
        None, help="The columns beside a stack, such as its number. By default the input shows it."
    )

    def read(self, source: statesearch.Source, /) -> list[PancakeProblem]:
        stacks = read_stacks(source, self.size, self.extra)
        return [PancakeProblem(*case, self.gap) for case in stacks]

    def write(self, problems: Sequence[PancakeProblem], /) -> str:
        return write_stacks(problem.start for problem in problems)

    def spellings(self, _problem: PancakeProblem, name: str, /) -> list[str]:
        return [name.removeprefix("flip ")]

    def example(self) -> PancakeProblem:
        sizes = range(self.size or _EXAMPLE_PANCAKES)
        return PancakeProblem(bytes([*sizes[1::2], *sizes[::2]]), ignored=self.gap)

    def generate(self, random: "Random", /) -> PancakeProblem:
        pancakes = self.size or _RANDOM_PANCAKES
        return PancakeProblem(bytes(random.sample(range(pancakes), pancakes)), ignored=self.gap)
