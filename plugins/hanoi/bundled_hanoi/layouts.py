"""Which layout a file has, or else which options it fits.

A layout that leaves something out is known by its lines, so that no damaged file is taken for it.
"""

from collections.abc import Iterable, Iterator
from functools import partial
from itertools import accumulate, product
from typing import get_args

import statesearch
from bundled_hanoi import formats
from bundled_hanoi.formats import MOST_CASES, MOST_DISCS, MOST_PEGS, Format, Part, Read
from bundled_hanoi.words import Words

_PEGS_TO_SUGGEST = range(2, 33)
_NO_PEGS = "the file does not say how many pegs there are (give --pegs 3, --pegs 4 or another)"


def find_parts(words: Words, form: Format, pegs: int, read: Read) -> Iterable[Part]:
    """Return the cases, of which some may be bad. A file that fits other options is refused."""
    for split in _splits(words, form, pegs):
        if parts := formats.fitting(split, read):
            return parts
    if len(words.numbers) > 1:
        _refuse_if_other_options_fit(words, form, int(pegs))
    likeliest, *others = _splits(words, form, pegs)
    trusted = _trusted(likeliest, read)
    # With neither a count nor lines to go by, a case that lacks a number takes the next one's.
    return list(trusted) if form == "positions" and not others else trusted


def _trusted(split: Iterator[Part], read: Read) -> Iterator[Part]:
    """Go on after a bad case only if the counts account for all the rest of the file."""
    for part in split:
        yield part
        try:
            read(part)
        except statesearch.InputError as fault:
            try:
                yield from list(split)
            except statesearch.InputError:
                raise fault from None


def _refuse_if_other_options_fit(words: Words, form: Format, pegs: int) -> None:
    for count, other in product((pegs, *_PEGS_TO_SUGGEST), (form, *get_args(Format))):
        is_unlikely = other == "positions" and (count != pegs or words.widths[:2] == [1, 1])
        if is_unlikely or (other, count) == (form, pegs):
            continue
        read = partial(formats.read_case, words, other)
        if any(formats.fitting(split, read) for split in _splits(words, other, count)):
            fix = "" if count == pegs else f" --pegs {count}"
            cause = f"the format {form}, but the file fits {other} (try --format {other}{fix})"
            if other == form:
                cause = f"{pegs} pegs, but the file fits {count} (try{fix})"
            raise words.error(0, None, f"expected {cause}")


def _splits(words: Words, form: Format, pegs: int) -> Iterator[Iterator[Part]]:
    """Give the layout that the first lines have, if any, and then the format itself."""
    numbers, first, widths = words.numbers, words.numbers[0], words.widths
    if widths == [1] and 0 < first <= MOST_CASES:
        yield _split_tower(words, pegs)
    if form == "positions":
        if widths[:2] == [1, first] or (widths[0] == 2 and max(widths[:3]) <= first + 1):
            yield _split_rows(words, pegs)
        yield formats.split_positions(words)
        return
    has_count = len(widths) == 1 or (widths[:2] == [1, 1] and numbers[1] != 0)
    lines = zip(accumulate(widths[:3]), widths, strict=False)
    if not has_count and any(numbers[end - width] == width - 1 for end, width in lines):
        yield _split_peg_lines(words, form, pegs)
    yield formats.split_stacks(words, form, pegs)


def _split_tower(words: Words, pegs: int) -> Iterator[Part]:
    if isinstance(pegs, formats.Default):
        raise words.error(0, None, f"a number alone is a tower, but {_NO_PEGS}")
    yield 1, 1, words.integer(0, None, "the number of discs", 1, MOST_DISCS), pegs, 0


def _split_rows(words: Words, pegs: int) -> Iterator[Part]:
    """Each case has three lines: the discs and perhaps the pegs, the start, and the goal."""
    at, widths, sizes = 0, words.widths, words.widths[0]
    if sizes == 1 and isinstance(pegs, formats.Default):
        raise words.error(0, None, _NO_PEGS)
    for case, line in enumerate(range(0, len(widths), 3), 1):
        if words.numbers[at : at + 3] in formats.ENDINGS:
            return
        discs = words.integer(at, case, "the number of discs", 1, MOST_DISCS)
        if sizes == 2:
            pegs = words.integer(at + 1, case, "the number of pegs", 2, MOST_PEGS)
        part = case, at + sizes, discs, pegs, 2
        for width, wanted in zip(widths[line : line + 3], (sizes, discs, discs), strict=False):
            if width != wanted:
                raise words.error(at, case, f"this line has {width} words, but needs {wanted}")
            at += width
        yield part


def _split_peg_lines(words: Words, form: Format, pegs: int) -> Iterator[Part]:
    """There is one case. If it lacks even its number of discs, it may lack a goal too."""
    first = at = int(words.widths[0] == 1 and words.numbers[0] != 0)
    widths = words.widths[first:]
    ends = 2 if form == "hanoi4b" and (first or len(widths) != pegs) else 1
    for width in widths[: ends * pegs]:
        count = words.integer(at, 1, "the number of discs on a peg", 0, MOST_DISCS)
        if count != width - 1:
            raise words.error(at, 1, f"the peg's line announces {count} discs, but has {width - 1}")
        at += width
    if len(widths) != ends * pegs:
        cause = f"with --pegs {pegs} that takes {ends * pegs} peg lines"
        raise words.error(at, None, f"a file with no number of cases has one case, and {cause}")
    discs = words.numbers[0] if first else sum(widths[:pegs]) - pegs
    if not 1 <= discs <= MOST_DISCS:
        raise words.error(0, 1, f"the number of discs must be from 1 to {MOST_DISCS:,}")
    yield 1, first, discs, pegs, ends
