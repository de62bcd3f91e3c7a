"""Problems with known answers."""

from collections.abc import Iterator

import statesearch
from bundled_hanoi.problem import HanoiProblem
from bundled_hanoi.puzzle import Hanoi

# The sample of Algospot's HANOI4, with its goals written out, and the judge's answers.
_SAMPLE = """3
5   1 1  1 3  2 5 4  1 2               0 0 0  5 5 4 3 2 1
3   1 2  0  2 3 1  0                   0 0 0  3 3 2 1
10  2 8 7  2 5 4  3 6 3 2  3 10 9 1    0 0 0  10 10 9 8 7 6 5 4 3 2 1
"""
_SAMPLE_ANSWERS = (10, 4, 24)
_FOUR_PEG_TOWERS = (1, 3, 5, 9, 13, 17, 25, 33, 41, 49, 65, 81)  # OEIS A007664


def hanoi4b() -> Iterator[tuple[HanoiProblem, int]]:
    """Hanoi on 4 pegs: the judge's sample, and towers of 1 to 12 discs (OEIS A007664)."""
    sample = Hanoi(pegs=4).read(statesearch.Source(text=_SAMPLE))
    yield from zip(sample, _SAMPLE_ANSWERS, strict=True)
    for discs, moves in enumerate(_FOUR_PEG_TOWERS, 1):
        yield Hanoi(pegs=4, discs=discs).example(), moves


def hanoi3() -> Iterator[tuple[HanoiProblem, int]]:
    """Hanoi on 3 pegs: towers of 1 to 12 discs, in 2^n - 1 moves."""
    for discs in range(1, 13):
        yield Hanoi(pegs=3, discs=discs).example(), 2**discs - 1
