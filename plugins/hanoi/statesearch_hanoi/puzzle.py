"""The puzzle: its options, and problems from them and from text."""

import attrs

import statesearch
from statesearch_hanoi.encoding import Encoding
from statesearch_hanoi.formats import MOST_DISCS, MOST_PEGS, read_cases
from statesearch_hanoi.problem import HanoiProblem


@attrs.frozen(kw_only=True)
class Hanoi:
    """Towers of Hanoi with any number of pegs.

    The file has the number of cases. Each case has the number of discs, a line a peg for
    the start, then a line a peg for the goal. A peg's line is its number of discs, then
    those discs from the bottom up; disc 1 is the smallest. A move is its two pegs: "1 3".
    """

    pegs: int = statesearch.option(4, help="Number of pegs.", minimum=2, maximum=MOST_PEGS)
    discs: int | None = statesearch.option(
        None,
        help="Move a tower of this many discs from the first peg to the last; read no file.",
        minimum=1,
        maximum=MOST_DISCS,
    )

    def read(self, source: statesearch.Source, /) -> list[HanoiProblem]:
        if self.discs is None:
            return [HanoiProblem(*case) for case in read_cases(source, self.pegs)]
        if source.path is not None:
            raise source.error("--discs stands for a tower with no file: give one or the other")
        encoding = Encoding(self.discs, self.pegs)
        return [HanoiProblem(encoding, encoding.tower(0), encoding.tower(self.pegs - 1))]
