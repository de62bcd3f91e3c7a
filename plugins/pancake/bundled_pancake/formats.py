"""Reading and writing stacks: one per line, top first."""

import csv
import re
from collections.abc import Iterable
from decimal import Decimal
from functools import lru_cache
from itertools import chain, islice, pairwise
from typing import NamedTuple

import statesearch
from bundled_pancake.encoding import MOST_PANCAKES, stack_of
from bundled_pancake.extra_columns import STACK, Extra, extra_in_header, extra_in_rows, hint

_NUMBER = re.compile(r"[+-]?(\d+(\.\d*)?|\.\d+)(e[+-]?\d{1,6})?", re.ASCII | re.IGNORECASE)
_MOST_SHOWN = 30
_LONGEST_SIZE = 100
_ROWS_LOOKED_AT = 100
_LABEL = re.compile(r"\s*\w[\w ]{0,40}[:=](?=\s*[-+.\d])")
# As in 1;0,5 or 0,5;1 or 1,"0,5" or "0,5",1.
_DECIMAL_COMMA = re.compile(
    r';-?\d++,\d|\d,(\d\d?;|\d++; *-?\d)|[,;]"-?\d++,\d++"|"-?\d++,\d++"[,;]'
)
_TOO_TALL = f"a stack has at most {MOST_PANCAKES} pancakes (give one a line)"


class _Row(NamedTuple):
    tokens: statesearch.Tokens
    words: list[str]


def read_stacks(
    source: statesearch.Source, pancakes: int | None, extra: Extra | None
) -> list[tuple[bytes, list[str]]]:
    """Return every stack in `source`, with its sizes as written, smallest first.

    Each must have so many `pancakes`, if that is given. `extra` names the columns to leave out.
    """
    _refuse_decimal_commas(source)
    lines = source.rows()
    top, named = list(islice(lines, _ROWS_LOOKED_AT)), None
    while len(top) > 1 and _is_header(top[0].text[:4096]):
        named = extra_in_header(top.pop(0).text[:4096])
    rows = [_Row(tokens, _words(tokens)) for tokens in top]
    tall = [row for row in rows if len(row.words) > 1]
    try:
        columns = STACK[extra or named or extra_in_rows([row.words for row in tall], pancakes)]
    except statesearch.InputError as doubt:
        raise tall[0].tokens.error(str(doubt)) from None
    stacks: list[tuple[bytes, list[str]]] = []
    heights: list[_Row] = []
    lone: list[_Row] = []  # other single numbers, which are read as stacks for now
    rest = chain(rows, (_Row(tokens, _words(tokens)) for tokens in lines), [None])
    for row, below in pairwise(rest):
        assert row is not None
        row.tokens.case = len(stacks) + 1
        if len(row.words) != 1 or not tall or extra == "none":
            stacks.append(_read_stack(row.tokens, row.words[columns], pancakes))
        elif below and row.words[0] == str(len(below.words[columns])) != "1":
            heights.append(row)
        else:
            stacks.append(_read_stack(row.tokens, row.words, pancakes if lone else None))
            lone.append(row)
    if not stacks:
        raise source.error("there is no case (give a stack a line, top first, such as 3 1 2)")
    if lone and lone[0] is rows[0] and lone[0].words == [str(len(stacks) - 1)]:
        if len(stacks) == 2 and not heights and pancakes is None:
            raise _doubt(lone[0], f"the number of stacks (give --size {len(stacks[1][0])})")
        del stacks[0], lone[0]
    _check_single_numbers(rows[0], heights, lone, len(stacks), pancakes)
    return stacks


def _check_single_numbers(
    first: _Row, heights: list[_Row], lone: list[_Row], stacks: int, pancakes: int | None
) -> None:
    """Raise unless each `lone` number is plainly a stack, and each height plainly none."""
    for row in lone:
        _read_stack(row.tokens, row.words, pancakes)
        if row.words != ["1"]:
            raise _doubt(row, "a wrong count or height (correct it, or remove it)")
    is_count = heights == [first] and first.words == [str(stacks)]
    if 0 < len(heights) < stacks and not is_count and pancakes is None:
        raise _doubt(heights[0], "a height (give one above every stack, or above none)")


def write_stacks(stacks: Iterable[bytes]) -> str:
    """Return text that `read_stacks` turns back into `stacks`."""
    return "".join(" ".join(str(size + 1) for size in stack) + "\n" for stack in stacks)


def _doubt(row: _Row, otherwise: str) -> statesearch.InputError:
    return row.tokens.error(
        f"a number alone may be a stack of one pancake (give --extra none), or {otherwise}"
    )


def _refuse_decimal_commas(source: statesearch.Source) -> None:
    text = source.text
    if "," not in text or (";" not in text and '"' not in text):
        return
    text = re.sub("#.*", "", text)
    if found := _DECIMAL_COMMA.search(text):
        raise source.error(
            "a comma may be a decimal mark here (write 1.5), or a separator (use only commas)",
            line=1 + text.count("\n", 0, found.start()),
        )


def _is_header(text: str) -> bool:
    words = text.replace(",", " ").split()
    if text.startswith(",") and words == [str(column) for column in range(len(words))]:
        return True  # as pandas names columns
    if "," in text:  # a name may have several words
        words = [cell.strip() for cell in chain(*csv.reader(text.split("\n"))) if cell.strip()]
    return 2 * sum(word[0].isalpha() for word in words) > len(words) and not _LABEL.match(text)


def _words(tokens: statesearch.Tokens) -> list[str]:
    """Return the words of a row, without a label such as `stack =` or `7:`."""
    words: list[str] = []
    while not tokens.at_end:
        if len(words) > MOST_PANCAKES + 2:
            raise tokens.error(_TOO_TALL)
        words.append(tokens.word("the size of a pancake"))
    if (":" in tokens.text or "=" in tokens.text) and _LABEL.match(line := " ".join(words)):
        return _LABEL.sub("", line, count=1).split()
    return words


def _read_stack(
    tokens: statesearch.Tokens, words: list[str], pancakes: int | None
) -> tuple[bytes, list[str]]:
    labels: dict[Decimal, str] = {}
    for word in words:
        if len(word) > _LONGEST_SIZE:
            raise tokens.error(f"the size of a pancake has more than {_LONGEST_SIZE} characters")
        size, shown = _size_and_label(word)
        if size is None:
            raise tokens.error(f"expected a number for the size of a pancake, found {shown!r}")
        if size in labels:
            raise tokens.error(
                f"pancakes {list(labels).index(size) + 1} and {len(labels) + 1} both have the size"
                f" {shown} (sizes must be distinct{hint(words)})"
            )
        if len(labels) == MOST_PANCAKES:
            raise tokens.error(_TOO_TALL)
        labels[size] = shown
    if not words:
        raise tokens.error("no pancake is left beside the extra columns (give --extra none)")
    if pancakes not in (None, len(words)):
        advice = f"drop --size{hint(words)}"
        raise tokens.error(f"expected a stack of {pancakes}, found {len(words)} ({advice})")
    return stack_of(list(labels)), [labels[size] for size in sorted(labels)]


@lru_cache(maxsize=1024)  # so that stacks share their labels
def _size_and_label(word: str) -> tuple[Decimal | None, str]:
    shown = word if len(word) <= _MOST_SHOWN else word[:_MOST_SHOWN] + "..."
    return Decimal(word) if _NUMBER.fullmatch(word) else None, shown
