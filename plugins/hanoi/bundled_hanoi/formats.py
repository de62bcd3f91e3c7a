"""Reading and writing the three judge formats."""

from collections.abc import Callable, Iterator, Sequence
from typing import Literal

import statesearch
from bundled_hanoi.encoding import Encoding
from bundled_hanoi.words import Words

MOST_DISCS = 10_000
MOST_PEGS = 1_000
MOST_CASES = 100_000
ENDINGS: list[list[int]] = [[], [0], [0, 0]]  # what may follow the last case of positions
_REPEATED = "disc {disc} is repeated in the {which}"
_UPSIDE_DOWN = "disc {disc} lies on the smaller disc {below} (list each peg from the bottom up)"

Format = Literal["hanoi4b", "hanoi4", "positions"]
# A case's number, its first word after its sizes, its discs and pegs, and the positions it gives.
Part = tuple[int, int, int, int, int]
Places = tuple[int, ...]  # the peg of each disc, from 1
Read = Callable[[Part], object]


class Default(int):
    """The value of an option that was not given."""


def write_cases(cases: Sequence[tuple[Encoding, int, int]], form: Format) -> str:
    """Return a file of these cases, each of which has a start and a goal."""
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


def split_stacks(words: Words, form: Format, pegs: int) -> Iterator[Part]:
    """Find the cases of a judge's file by their counts, whatever the line breaks."""
    numbers, size, ends = words.numbers, len(words.numbers), 2 if form == "hanoi4b" else 1
    count, at = words.integer(0, None, "the number of cases", 0, MOST_CASES), 1
    for case in range(1, count + 1):
        discs = words.integer(at, case, "the number of discs", 1, MOST_DISCS)
        at += 1
        yield case, at, discs, pegs, ends
        for _ in range(ends * pegs):
            if at >= size or numbers[at] < 0:
                raise words.error(at, case, "the counts do not show where the case ends")
            at += 1 + numbers[at]
    if at != size:
        cause = f"the file goes on after the {count:,} case{'s' * (count != 1)} that it announces"
        raise words.error(at, None, cause)


def split_positions(words: Words) -> Iterator[Part]:
    at = 0
    for case in range(1, MOST_CASES + 2):
        discs = words.integer(at, case, "the number of discs", 1, MOST_DISCS)
        pegs = words.integer(at + 1, case, "the number of pegs", 2, MOST_PEGS)
        yield case, at + 2, discs, pegs, 2
        at += 2 + 2 * discs
        if at <= len(words.numbers) and words.numbers[at : at + 3] in ENDINGS:
            return


def fitting(split: Iterator[Part], read: Read) -> list[Part] | None:
    """Return the cases that `split` finds, or None if there is any fault."""
    try:
        parts = [part for part in split if read(part)]
    except statesearch.InputError:
        return None
    return parts if len(parts) <= MOST_CASES else None


def read_case(words: Words, form: Format, part: Part) -> tuple[int, list[Places]]:
    """Return the pegs, and the start and goal. A position that is not given is a tower."""
    case, at, discs, pegs, ends = part
    read = _read_places if form == "positions" else _read_stacks
    positions = [(1,) * discs, (pegs,) * discs]
    for end, which in enumerate(("start", "goal")[:ends]):
        positions[end], at = read(words, at, part, which)
    if form != "positions" and words.numbers[at : at + 1] == [0]:
        raise words.error(at, case, "this 0 is a peg too many, or a next case with no discs")
    return pegs, positions


def _read_places(words: Words, at: int, part: Part, which: str) -> tuple[Places, int]:
    case, _, discs, pegs, _ = part
    places = tuple(words.numbers[at : at + discs])
    if len(places) < discs or not 1 <= min(used := set(places)) <= max(used) <= pegs:
        for disc in range(discs):
            words.integer(at + disc, case, f"the {which} peg of disc {disc + 1}", 1, pegs)
    return places, at + discs


def _read_stacks(words: Words, at: int, part: Part, which: str) -> tuple[Places, int]:
    case, _, discs, pegs, _ = part
    numbers, size, places = words.numbers, len(words.numbers), [0] * (discs + 1)
    for peg in range(1, pegs + 1):
        if at >= size or not 0 <= (count := numbers[at]) <= discs:
            words.integer(at, case, f"the number of discs on peg {peg} of the {which}", 0, discs)
        at += 1
        if count:
            below = discs + 1
            for disc in numbers[at : at + count]:
                if disc >= below or disc < 1 or places[disc]:
                    at += places.count(peg)
                    words.integer(at, case, f"a disc on peg {peg} of the {which}", 1, discs)
                    cause = _REPEATED if places[disc] else _UPSIDE_DOWN
                    raise words.error(at, case, cause.format(disc=disc, below=below, which=which))
                places[disc], below = peg, disc
            if (at := at + count) > size:
                raise words.error(at, case, f"the file ends where a disc on peg {peg} should be")
    if 0 in (found := tuple(places[1:])):
        raise words.error(at - 1, case, f"disc {found.index(0) + 1} is missing from the {which}")
    return found, at
