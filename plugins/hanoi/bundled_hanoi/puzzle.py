"""The puzzle: its options, and problems from them, from text and from chance."""

from collections.abc import Iterable, Iterator, Sequence
from functools import cache, partial
from typing import TYPE_CHECKING, Literal

import attrs

import statesearch
from bundled_hanoi import formats
from bundled_hanoi.encoding import Encoding, letters_of
from bundled_hanoi.formats import MOST_DISCS, MOST_PEGS, Format, Part
from bundled_hanoi.layouts import Default, find_parts
from bundled_hanoi.problem import HanoiProblem, Variant
from bundled_hanoi.words import Words

if TYPE_CHECKING:
    from random import Random

_RANDOM_DISCS = 12
_EXAMPLE_DISCS = 4


@attrs.frozen(kw_only=True)
class Hanoi:
    """Towers of Hanoi with any number of pegs.

    The file has the number of cases. Each case has the number of discs, one line per peg for
    the start, then one line per peg for the goal. A peg's line is its number of discs, then
    those discs from the bottom up; disc 1 is the smallest. A move is its two pegs: "1 3".
    """

    pegs: int = statesearch.option(Default(4), help="Number of pegs.", minimum=2, maximum=MOST_PEGS)
    discs: int | None = statesearch.option(
        None,
        help="Move a tower of this many discs from the first peg to the last, and read no file."
        " For generate, the size of each case.",
        minimum=1,
        maximum=MOST_DISCS,
    )
    variant: Variant = statesearch.option(
        "classic",
        help="cyclic moves only to the next peg round the circle; adjacent only to a neighbour.",
    )
    format: Format = statesearch.option(
        "hanoi4b",
        help="hanoi4 has no goal lines: all discs go to the last peg. positions repeats 'discs"
        " pegs', each disc's start peg, each disc's goal peg, smallest disc first.",
    )
    labels: Literal["numbers", "letters"] = statesearch.option(
        "numbers", help="How moves name the pegs."
    )

    def read(self, source: statesearch.Source, /) -> statesearch.Cases[HanoiProblem]:
        if self.discs is not None:
            if source.has_input:
                raise source.error("--discs stands for a file or piped text: give one or the other")
            return statesearch.Cases(source, [self.example()])
        words = Words(source)
        if not words.numbers:
            raise source.error("there is no case (give a file of cases, or a tower with --discs)")

        @cache
        def checked(part: Part) -> Part:
            """Drop the positions that are read, since keeping them would slow a refusal."""
            formats.read_case(words, self.format, part)
            return part

        parts = find_parts(words, self.format, self.pegs, checked)
        return statesearch.Cases(source, parts, checked, partial(self._problem_at, words))

    def translate_moves(self, problem: HanoiProblem, lines: Iterable[str], /) -> Iterator[str]:
        from bundled_hanoi.moves import read_moves

        return read_moves(problem, lines)

    def spellings(self, problem: HanoiProblem, name: str, /) -> list[str]:
        source, target = (letters_of(problem.peg_names.index(peg)) for peg in name.split())
        return [f"{source} {target}", source + target, f"{source} to {target}"]

    def totals(self, problem: HanoiProblem, _names: list[str], /) -> dict[str, int]:
        return dict.fromkeys(("discs", "disks"), problem.encoding.discs)

    def example(self) -> HanoiProblem:
        encoding = Encoding(self.discs or _EXAMPLE_DISCS, int(self.pegs))
        return self._problem(encoding, encoding.tower(0), encoding.tower(self.pegs - 1))

    def write(self, problems: Sequence[HanoiProblem], /) -> str:
        return formats.write_cases([(p.encoding, p.start, p.goal) for p in problems], self.format)

    def generate(self, random: "Random", /) -> HanoiProblem:
        encoding = Encoding(self.discs or _RANDOM_DISCS, int(self.pegs))
        start, goal = (
            encoding.pack(random.choices(range(self.pegs), k=encoding.discs)) for _ in range(2)
        )
        if self.format == "hanoi4":
            goal = encoding.tower(self.pegs - 1)
        if self.pegs == 2:  # only the smallest disc can ever move
            start = goal ^ start & 1
        return self._problem(encoding, start, goal)

    def _problem_at(self, words: Words, part: Part) -> HanoiProblem:
        encoding = Encoding(part.discs, int(part.pegs))
        ends = formats.read_case(words, self.format, part)
        start, goal = (encoding.pack([peg - 1 for peg in places]) for places in ends)
        return self._problem(encoding, start, goal)

    def _problem(self, encoding: Encoding, start: int, goal: int) -> HanoiProblem:
        names = _peg_names(encoding.pegs, self.labels == "letters")
        return HanoiProblem(encoding, start, goal, self.variant, names)


@cache
def _peg_names(pegs: int, letters: bool) -> tuple[str, ...]:
    return tuple(letters_of(peg) if letters else str(peg + 1) for peg in range(pegs))
