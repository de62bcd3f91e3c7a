"""The puzzle: its options, and problems from text and from chance."""

from collections.abc import Sequence
from functools import partial
from sys import intern
from typing import TYPE_CHECKING, Literal

import attrs

import statesearch
from bundled_pancake.encoding import MOST_PANCAKES, stack_of
from bundled_pancake.formats import find_stacks, refuse_signed, sizes_in, write_stack
from bundled_pancake.problem import PancakeProblem

if TYPE_CHECKING:
    from random import Random

_RANDOM_PANCAKES = 16
_EXAMPLE_PANCAKES = 6


@attrs.frozen(kw_only=True)
class Pancake:
    """Sort a stack of pancakes by flipping its top.

    The file has one stack per line or per column, top first, as any distinct numbers. The goal
    has the smallest on top. The move "flip 3" turns over the top three.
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
    extra: Literal["none", "first", "last", "both"] | None = statesearch.option(
        None, help="The columns beside a stack, such as its number. By default the input shows it."
    )
    layout: Literal["rows", "columns", "digits"] | None = statesearch.option(
        None, help="How each stack is written. By default the input shows it."
    )
    burnt: bool | None = statesearch.option(
        None, help="Every burnt side must end up down. A minus sign says that it is up."
    )

    def read(self, source: statesearch.Source, /) -> statesearch.Cases[PancakeProblem]:
        rows = find_stacks(source, self.size, self.extra, self.layout)
        if self.burnt is None:
            refuse_signed(source, rows)
        read = partial(sizes_in, source, self.size, bool(self.burnt))
        return statesearch.Cases(source, enumerate(rows, 1), read, self._problem)

    def write(self, problems: Sequence[PancakeProblem], /) -> str:
        return "".join(write_stack(problem.start, problem.layers) for problem in problems)

    def spellings(self, _problem: PancakeProblem, name: str, /) -> list[str]:
        return [name.replace("flip ", words) for words in ("", "flip top ", "flip the top ")]

    def example(self) -> PancakeProblem:
        sizes, sign = range(1, 1 + (self.size or _EXAMPLE_PANCAKES)), -1 if self.burnt else 1
        return self._problem(" ".join(map(str, [*sizes[1::2], *(sign * s for s in sizes[::2])])))

    def generate(self, random: "Random", /) -> PancakeProblem:
        pancakes = self.size or _RANDOM_PANCAKES
        sizes = random.sample(range(1, pancakes + 1), pancakes)
        signed = [random.choice((size, -size)) for size in sizes] if self.burnt else sizes
        return self._problem(" ".join(map(str, signed)))

    def _problem(self, text: str) -> PancakeProblem:
        words, layers = text.split(), 2 if self.burnt else 1
        stack = stack_of(words, burnt=layers > 1)
        in_order = [word for _, word in sorted(zip(stack[::layers], words, strict=True))]
        labels = [intern(word.lstrip("+-") if self.burnt else word) for word in in_order]
        return PancakeProblem(stack, labels, self.gap, layers)
