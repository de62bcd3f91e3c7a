"""Which layout a file has, or else which options it fits.

A layout that leaves something out is known by its lines, so that no damaged file is taken for it.
"""

import re
from collections.abc import Callable, Iterator
from contextlib import suppress
from itertools import accumulate, pairwise, product
from typing import get_args

import statesearch
from bundled_hanoi import formats
from bundled_hanoi.formats import MOST_DISCS, Format, Part
from bundled_hanoi.words import Words

_PEGS_TO_SUGGEST = range(2, 33)


class Default(int):
    """The value of an option that was not given."""


def find_parts(words: Words, form: Format, pegs: int, check: Callable[..., Part]) -> Iterator[Part]:
    """Give the cases, of which some may be bad. A file that fits other options is refused."""
    if not (parts := _fitting(words, form, pegs)):
        _refuse_if_other_options_fit(words, form, pegs)
        try:
            parts = list(next(_splits(words, form, pegs)))
        except statesearch.InputError:
            parts = _split_by_lines(words, form, pegs)
    if not parts:  # only the cases before the first fault are in their places
        # With neither a count nor lines to go by, a case that lacks a number takes the next one's.
        discs = words.numbers[0]
        may_omit_pegs = not isinstance(pegs, Default) and discs > 1
        sure_widths = [(2, discs), (1, discs)] if may_omit_pegs else [(2, discs)]
        is_unsure = form == "positions" and words.widths[:2] not in sure_widths
        checked = map(check, next(_splits(words, form, pegs)))
        yield from list(checked) if is_unsure else checked
    elif parts[0].at < 2:  # each format has two sizes before its first position
        _refuse_if_a_size_is_in_doubt(words, form, parts)
    yield from parts


def _fitting(words: Words, form: Format, pegs: int) -> list[Part]:
    """Return the cases of a layout that accounts for the whole file and has a good first case."""
    for rank, split in enumerate(_splits(words, form, pegs)):
        with suppress(statesearch.InputError):
            for first in split:
                formats.read_case(words, form, first)
                parts = [first, *split]
                for part in parts if rank else []:  # against the lines, all must be good
                    formats.read_case(words, form, part)
                return parts
    return []


def _refuse_if_other_options_fit(words: Words, form: Format, pegs: int) -> None:
    for count, other in product((pegs, *_PEGS_TO_SUGGEST), (form, *get_args(Format))):
        is_unlikely = other == "positions" and (count != pegs or words.widths[:2] == (1, 1))
        if not is_unlikely and _fitting(words, other, count):
            fix = "" if count == pegs else f" --pegs {count}"
            cause = f"the format {form}, but the file fits {other} (try --format {other}{fix})"
            if other == form:
                cause = f"{pegs} pegs, but the file fits {count} (try{fix})"
            raise words.error(0, None, f"expected {cause}")


def _refuse_if_a_size_is_in_doubt(words: Words, form: Format, parts: list[Part]) -> None:
    for title in words.titles:
        if re.search("(?i)pegs|rods|dis[ck]s|cases", title.text) and re.search(r"\d", title.text):
            raise title.error("this may be a size or a title (give the number alone, or add a #)")
    pegs, is_tower = parts[0].pegs, parts[0].ends == 0
    rows = (words.numbers[part.at : part.at + 2 * part.discs] for part in parts)
    lacks_pegs = isinstance(pegs, Default) and (is_tower or form == "positions")
    if lacks_pegs and not any(pegs in row for row in rows):
        raise words.error(0, None, "the number of pegs is not stated (give --pegs 3 or another)")


def _splits(words: Words, form: Format, pegs: int) -> Iterator[Iterator[Part]]:
    """Give the layout that the first lines have, if any, and then the format itself."""
    numbers, first, widths = words.numbers, words.numbers[0], words.widths
    if widths == (1,) and 0 < first <= MOST_DISCS:
        yield iter([Part(1, 1, first, pegs, 0)])
    if form == "positions":
        if widths[:2] == (1, first) or (widths[0] == 2 and max(widths[:3]) <= first + 1):
            yield formats.split_positions(words, pegs, by_lines=True)
        yield formats.split_positions(words, pegs, by_lines=False)
        return
    has_count = len(widths) == 1 or (widths[:2] == (1, 1) and numbers[1] != 0)
    lines = zip(accumulate(widths[:3]), widths, strict=False)
    has_peg_line = any(numbers[end - width] == width - 1 for end, width in lines)
    if not has_count and (has_peg_line or (widths[0] > 1 and len(widths) in (pegs, 2 * pegs))):
        yield _split_peg_lines(words, form, pegs)
    yield formats.split_stacks(words, form, pegs)


def _split_peg_lines(words: Words, form: Format, pegs: int) -> Iterator[Part]:
    """There is one case. If it lacks even its number of discs, it may lack a goal too."""
    first = int(words.widths[0] == 1 and words.numbers[0] != 0)
    widths = words.widths[first:]
    ends = 2 if form == "hanoi4b" and (first or len(widths) != pegs) else 1
    discs = words.numbers[0] if first else sum(width - 1 for width in widths[:pegs])
    if not 1 <= discs <= MOST_DISCS:
        raise words.error(0, 1, f"the number of discs must be from 1 to {MOST_DISCS:,}")
    yield Part(1, first, discs, pegs, ends, widths)


def _split_by_lines(words: Words, form: Format, pegs: int) -> list[Part]:
    """In a judge's file with a word or a line amiss, a lone number of discs begins each case."""
    numbers, widths, ends = words.numbers, words.widths, 2 if form == "hanoi4b" else 1
    starts, parts = list(accumulate(widths, initial=0)), []
    lone = (line for line in range(1, len(widths)) if widths[line] == 1)
    heads = [line for line in lone if 0 < numbers[starts[line]] <= MOST_DISCS]
    for case, (head, end) in enumerate(pairwise([*heads, len(widths)]), 1):
        at, lines = starts[head], widths[head + 1 : end]
        if abs(len(lines) - ends * pegs) > 1 or form == "positions":
            return []
        parts.append(Part(case, at + 1, numbers[at], pegs, ends, lines))
    is_whole = starts[1] == 1 and heads[:1] == [1] and starts[-1] == len(numbers)
    return parts if is_whole and len(parts) == numbers[0] else []
