"""The rarer layouts, and advice for a file that fits other options.

These are tried only if a file is not in its format. Each is known by its lines, and not only by
its numbers, so that a damaged file is not taken for one of them.
"""

from collections.abc import Callable, Iterator
from itertools import islice
from typing import TypeVar, get_args

import statesearch
from bundled_hanoi.encoding import Encoding
from bundled_hanoi.formats import MOST_DISCS, Case, Format, read_case, read_format, read_places

T = TypeVar("T")

_PEGS_TO_SUGGEST = range(2, 33)
_SAMPLE_LENGTH = 1 << 18


def read_rare_layout(source: statesearch.Source, form: Format, pegs: int) -> list[Case] | None:
    """Return the cases, or None if the file does not look like any of these layouts."""
    if _is_one_number(source):
        return [_read_tower(source, pegs)]
    return _read_layout(source, form, pegs)


def refuse_unstated_pegs(source: statesearch.Source, form: Format, cases: list[Case]) -> None:
    """Raise if the cases of a rare layout got the default pegs, though three would hold them."""
    pegs = cases[0][0].pegs
    if _is_one_number(source):
        cause = "a number alone is a tower of so many discs, but"
    elif form == "positions" and all(max(c.unpack(end)) < 3 for c, *ends in cases for end in ends):
        cause = "the positions use only 3 pegs, and"
    else:
        return
    raise source.error(
        f"{cause} the file does not say how many pegs there are"
        f" (give --pegs 3, --pegs {pegs} or another number)",
        line=source.line,
    )


def advise(source: statesearch.Source, form: Format, pegs: int) -> str | None:
    """Say which other format or pegs the file fits, if any."""
    if (fitting := _other_reading(source, form, pegs)) is None:
        return None
    other_form, other_pegs = fitting
    fix = "" if other_pegs == pegs else f" --pegs {other_pegs}"
    if other_form == form:
        return f"expected {pegs} pegs, but the file fits {other_pegs} (try{fix})"
    return (
        f"expected the format {form}, but the file fits {other_form}"
        f" (try --format {other_form}{fix})"
    )


def _is_one_number(source: statesearch.Source) -> bool:
    return [len(words) for words in _first_lines(source, 2)] == [1]


def _first_lines(source: statesearch.Source, count: int) -> list[list[str]]:
    lines = islice(source.lines(), count)
    return [line.text[:_SAMPLE_LENGTH].replace(",", " ").split() for line in lines]


def _read_tower(source: statesearch.Source, pegs: int) -> Case:
    encoding = Encoding(source.tokens().integer("the number of discs", 1, MOST_DISCS), pegs)
    return encoding, encoding.tower(0), encoding.tower(pegs - 1)


def _read_layout(source: statesearch.Source, form: Format, pegs: int) -> list[Case] | None:
    if form == "positions":
        return _read_without_pegs(source, pegs)
    if len(source.text) > _SAMPLE_LENGTH:  # longer than any one case
        return None
    most = 1 + pegs * (2 if form == "hanoi4b" else 1)
    lines = _first_lines(source, most + 1)
    # In a file with a count, the second line is the number of discs, which is no peg's line.
    if len(lines) != most or len(lines[0]) != 1 or (len(lines[1]) == 1 and lines[1] != ["0"]):
        return None
    for line, words in islice(zip(source.lines(), lines, strict=True), 1, None):
        if (count := line.integer("the number of discs on a peg")) != len(words) - 1:
            raise line.error(f"the peg's line announces {count} discs, but has {len(words) - 1}")
    return [read_case(source.tokens(), form, pegs)]


def _read_without_pegs(source: statesearch.Source, pegs: int) -> list[Case] | None:
    """Read cases of three lines each: the number of discs, the start and the goal."""
    head = _first_lines(source, 3)
    if len(head) < 3 or not head[0] == [str(len(head[1]))] == [str(len(head[2]))]:
        return None
    if source.text[-_SAMPLE_LENGTH:].replace(",", " ").split()[-1:] != ["0"]:
        raise source.error("give the number of pegs after each number of discs, or end with a 0")
    cases: list[Case] = []
    lines = source.lines()
    for line in lines:
        line.case = len(cases) + 1
        discs = line.integer("the number of discs", 0, MOST_DISCS)
        line.end("the number of discs")
        if not discs:
            if extra := next(lines, None):
                extra.end("the closing 0")
            return cases
        encoding, ends = Encoding(discs, pegs), []
        for which in "start", "goal":
            if (places := next(lines, None)) is None:
                raise line.error(f"the file ends where the {which} should be")
            places.case = line.case
            ends.append(read_places(places, encoding, which))
            places.end(f"the {which}")
        cases.append((encoding, ends[0], ends[1]))
    return None


def _other_reading(
    source: statesearch.Source, form: Format, pegs: int
) -> tuple[Format, int] | None:
    """Return another format and pegs that fit. A long file is read again once at most."""
    sample = statesearch.Source(text=source.text[:_SAMPLE_LENGTH])
    is_long = len(source.text) > _SAMPLE_LENGTH
    readings = list(_alternatives(form, pegs))
    more_pegs: list[tuple[Format, int]] = [("positions", n) for n in _PEGS_TO_SUGGEST if n > pegs]
    if [len(words) for words in _first_lines(sample, 2)] == [1, 1]:  # a count, then the discs
        readings, more_pegs = [reading for reading in readings if reading[0] != "positions"], []
    for reading in readings:
        tokens = sample.tokens()
        fits = _fits(read_format, tokens, *reading)
        if is_long and tokens.at_end:
            return reading if _fits(read_format, source.tokens(), *reading) else None
        if fits:
            return reading
    if is_long:
        return None
    return next((one for one in readings + more_pegs if _fits(_read_layout, sample, *one)), None)


def _fits(read: Callable[[T, Format, int], object], text: T, form: Format, pegs: int) -> bool:
    try:
        return bool(read(text, form, pegs))
    except statesearch.InputError:
        return False


def _alternatives(form: Format, pegs: int) -> Iterator[tuple[Format, int]]:
    """Give the other readings, those that change one option first."""
    forms: list[Format] = [other for other in get_args(Format) if other != form]
    counts = [other for other in _PEGS_TO_SUGGEST if other != pegs]
    yield from ((other, pegs) for other in forms)
    for other in (form, *forms):
        if other != "positions":
            yield from ((other, count) for count in counts)
