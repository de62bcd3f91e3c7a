"""Reading and writing the three judge formats."""

from collections.abc import Sequence
from functools import lru_cache
from typing import Literal

import statesearch
from bundled_hanoi.encoding import Encoding

MOST_DISCS = 10_000
MOST_PEGS = 1_000
MOST_CASES = 100_000

Format = Literal["hanoi4b", "hanoi4", "positions"]
Case = tuple[Encoding, int, int]  # the start and the goal


def write_cases(cases: Sequence[Case], form: Format) -> str:
    """Return text that `read_format` turns back into `cases`."""
    lines: list[Sequence[int]] = [] if form == "positions" else [[len(cases)]]
    for encoding, start, goal in cases:
        if form == "positions":
            lines.append([encoding.discs, encoding.pegs])
            lines += ([peg + 1 for peg in encoding.unpack(end)] for end in (start, goal))
            continue
        if form == "hanoi4" and goal != encoding.tower(encoding.pegs - 1):
            raise statesearch.InputError("in the format hanoi4, every goal is the last peg")
        lines.append([encoding.discs])
        for end in (start, goal) if form == "hanoi4b" else (start,):
            lines += ([len(stack), *(d + 1 for d in stack)] for stack in encoding.stacks(end))
    return "".join(" ".join(map(str, line)) + "\n" for line in lines)


def read_format(tokens: statesearch.Tokens, form: Format, pegs: int) -> list[Case]:
    """Return the cases of a file that is exactly in this format."""
    if form == "positions":
        return _read_positions(tokens)
    cases = []
    count = tokens.integer("the number of cases", 0, MOST_CASES)
    for case in range(1, count + 1):
        tokens.case = case
        cases.append(read_case(tokens, form, pegs))
    tokens.end(f"the {count:,} case{'s' * (count != 1)} that it announces")
    return cases


def read_case(tokens: statesearch.Tokens, form: Format, pegs: int) -> Case:
    """Return the next case of a file that has a line for each peg."""
    encoding = Encoding(tokens.integer("the number of discs", 1, MOST_DISCS), pegs)
    start = _read_stacks(tokens, encoding, "start")
    has_goal = form == "hanoi4b"
    goal = _read_stacks(tokens, encoding, "goal") if has_goal else encoding.tower(pegs - 1)
    return encoding, start, goal


def _read_positions(tokens: statesearch.Tokens) -> list[Case]:
    cases: list[Case] = []
    while not (cases and tokens.at_end):
        tokens.case = len(cases) + 1
        if not (discs := tokens.integer("the number of discs", 0 if cases else 1, MOST_DISCS)):
            if not tokens.at_end:
                tokens.integer("what follows the closing 0", 0, 0)
            tokens.end("the closing 0")
            break
        encoding = Encoding(discs, tokens.integer("the number of pegs", 2, MOST_PEGS))
        start = read_places(tokens, encoding, "start")
        cases.append((encoding, start, read_places(tokens, encoding, "goal")))
    return cases


def read_places(tokens: statesearch.Tokens, encoding: Encoding, which: str) -> int:
    """Return the position that is given by the peg of each disc."""
    integer, pegs = tokens.integer, encoding.pegs
    places = [integer(what, 1, pegs) - 1 for what in _place_names(which, encoding.discs)]
    return encoding.pack(places)


@lru_cache(maxsize=8)
def _place_names(which: str, discs: int) -> list[str]:
    return [f"the {which} peg of disc {disc}" for disc in range(1, discs + 1)]


def _read_stacks(tokens: statesearch.Tokens, encoding: Encoding, which: str) -> int:
    places: dict[int, int] = {}
    for peg in range(encoding.pegs):
        where = f"peg {peg + 1} of the {which}"
        below, a_disc = None, f"a disc on {where}"
        for _ in range(tokens.integer(f"the number of discs on {where}", 0, encoding.discs)):
            disc = tokens.integer(a_disc)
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
