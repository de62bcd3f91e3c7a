"""Reading and writing the three judge formats."""

from collections.abc import Iterator, Sequence
from typing import Literal, NamedTuple

import statesearch
from bundled_hanoi.encoding import Encoding
from bundled_hanoi.words import Words

MOST_DISCS = 10_000
MOST_PEGS = 1_000
MOST_CASES = 100_000
_ENDINGS: list[list[int]] = [[], [0], [0, 0]]  # what may follow the last case of positions
_REPEATED = "disc {disc} is repeated in the {which}"
_UPSIDE_DOWN = "disc {disc} lies on the smaller disc {below} (list each peg from the bottom up)"

Format = Literal["hanoi4b", "hanoi4", "positions"]
Places = list[int]  # the peg of each disc, from 1


class Part(NamedTuple):
    """Where a case lies among the words of a file."""

    case: int
    at: int  # its first word after its sizes
    discs: int
    pegs: int
    ends: int  # how many of the start and the goal it gives
    widths: tuple[int, ...] = ()  # the words on each of its peg lines, if it is known by them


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
    """Find the cases of a judge's file. A position has one word per peg and one per disc."""
    ends = 2 if form == "hanoi4b" else 1
    count, at = words.integer(0, None, "the number of cases", 0, MOST_CASES), 1
    for case in range(1, count + 1):
        discs = words.integer(at, case, "the number of discs", 1, MOST_DISCS)
        yield Part(case, at + 1, discs, pegs, ends)
        at += 1 + ends * (pegs + discs)
    if at != len(words.numbers):
        cause = f"the file goes on after the {count:,} case{'s' * (count != 1)} that it announces"
        raise words.error(at, None, cause)


def split_positions(words: Words, pegs: int, by_lines: bool) -> Iterator[Part]:
    """With `by_lines`, each case has three lines, and the first may leave out the pegs."""
    at, sizes = 0, words.widths[0] if by_lines else 2
    for case in range(1, MOST_CASES + 2):
        discs = words.integer(at, case, "the number of discs", 1, MOST_DISCS)
        if sizes == 2:
            pegs = words.integer(at + 1, case, "the number of pegs", 2, MOST_PEGS)
        part = Part(case, at + sizes, discs, pegs, 2)
        for line, wanted in enumerate((sizes, discs, discs), 3 * (case - 1)):
            if by_lines and line < len(words.widths) and (width := words.widths[line]) != wanted:
                raise words.error(at, case, f"the line needs {wanted} words, not {width}")
            at += wanted
        yield part
        if at <= len(words.numbers) and words.numbers[at : at + 3] in _ENDINGS:
            return


def read_case(words: Words, form: Format, part: Part) -> list[Places]:
    """Return the start and the goal. A position that is not given is a tower."""
    if part.widths:
        _check_peg_lines(words, part)
    read = _read_places if form == "positions" else _read_stacks
    positions, at = [[1] * part.discs, [part.pegs] * part.discs], part.at
    for end, which in enumerate(("start", "goal")[: part.ends]):
        positions[end] = read(words, at, part, which)
        at += part.discs if form == "positions" else part.discs + part.pegs
    if form != "positions" and words.numbers[at : at + 1] == [0]:
        raise words.error(at, part.case, "this 0 is a peg too many, or a next case with no discs")
    return positions


def _check_peg_lines(words: Words, part: Part) -> None:
    case, at, _, pegs, ends, widths = part
    for width in widths[: ends * pegs]:
        count = words.integer(at, case, "the number of discs on a peg", 0, MOST_DISCS)
        if count != width - 1:
            raise words.error(at, case, f"the line announces {count} discs, but has {width - 1}")
        at += width
    if len(widths) != ends * pegs:
        cause = f"with --pegs {pegs} a case takes {ends * pegs} peg lines, not {len(widths)}"
        hint = " (give the number of cases first)" if len(widths) > 2 * pegs + 1 else ""
        raise words.error(part.at, case, cause + hint)


def _read_places(words: Words, at: int, part: Part, which: str) -> Places:
    places = words.numbers[at : at + part.discs]
    if len(places) < part.discs or not 1 <= min(used := set(places)) <= max(used) <= part.pegs:
        for disc in range(part.discs):
            words.integer(at + disc, part.case, f"the {which} peg of disc {disc + 1}", 1, part.pegs)
    return places


def _read_stacks(words: Words, at: int, part: Part, which: str) -> Places:
    case, _, discs, pegs, _, _ = part
    places = [0] * (discs + 1)
    peg = left = below = 0  # the peg being read, its discs still to come, and its top disc so far
    for number in words.numbers[at : at + pegs + discs]:
        if left and 0 < number < below and not places[number]:
            places[number], left, below = peg, left - 1, number
        elif not left and peg < pegs and 0 <= number <= discs:
            peg, left, below = peg + 1, number, discs + 1
        else:
            break
    missing = places.count(0) - 1
    at += peg + discs - missing
    if left:
        disc = words.integer(at, case, f"a disc on peg {peg} of the {which}", 1, discs)
        cause = _REPEATED if places[disc] else _UPSIDE_DOWN
        raise words.error(at, case, cause.format(disc=disc, below=below, which=which))
    if peg < pegs:
        words.integer(at, case, f"the number of discs on peg {peg + 1} of the {which}", 0, discs)
    if missing:
        raise words.error(at - 1, case, f"disc {places.index(0, 1)} is missing from the {which}")
    return places[1:]
