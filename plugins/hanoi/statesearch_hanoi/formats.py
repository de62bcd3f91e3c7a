"""Reading the judge's format."""

from __future__ import annotations

import statesearch
from statesearch_hanoi.encoding import Encoding

MOST_DISCS = 10_000
MOST_PEGS = 1_000
MOST_CASES = 100_000

Case = tuple[Encoding, int, int]  # the start and the goal


def read_cases(source: statesearch.Source, pegs: int) -> list[Case]:
    """Return every case in `source`. If it fits another number of pegs, the error says so."""
    tokens = source.tokens()
    try:
        return _read_hanoi4b(tokens, pegs)
    except statesearch.InputError:
        for other in range(2, 33):
            if other != pegs and _fits(source, other):
                raise tokens.error(
                    f"expected {pegs} pegs, but the file fits {other} (try --pegs {other})"
                ) from None
        raise


def _fits(source: statesearch.Source, pegs: int) -> bool:
    try:
        _read_hanoi4b(source.tokens(), pegs)
    except statesearch.InputError:
        return False
    return True


def _read_hanoi4b(tokens: statesearch.Tokens, pegs: int) -> list[Case]:
    cases = []
    count = tokens.integer("the number of cases", 0, MOST_CASES)
    for tokens.case in range(1, count + 1):
        encoding = Encoding(tokens.integer("the number of discs", 1, MOST_DISCS), pegs)
        start = _read_stacks(tokens, encoding, "start")
        cases.append((encoding, start, _read_stacks(tokens, encoding, "goal")))
    tokens.end(f"the {count:,} case{'s' * (count != 1)} that it announces")
    return cases


def _read_stacks(tokens: statesearch.Tokens, encoding: Encoding, which: str) -> int:
    places: dict[int, int] = {}
    for peg in range(encoding.pegs):
        where = f"peg {peg + 1} of the {which}"
        below = None
        for _ in range(tokens.integer(f"the number of discs on {where}", 0, encoding.discs)):
            disc = tokens.integer(f"a disc on {where}")
            if not 1 <= disc <= encoding.discs:
                raise tokens.error(f"disc {disc} is out of range (discs are 1 to {encoding.discs})")
            if disc in places:
                raise tokens.error(f"disc {disc} is repeated in the {which}")
            if below is not None and disc > below:
                raise tokens.error(
                    f"disc {disc} lies on the smaller disc {below}"
                    " (list each peg from the bottom up)"
                )
            places[disc], below = peg, disc
    discs = range(1, encoding.discs + 1)
    if missing := next((disc for disc in discs if disc not in places), None):
        raise tokens.error(f"disc {missing} is missing from the {which}")
    return encoding.pack([places[disc] for disc in discs])
