"""Finding the stacks of a file by their shape: along a line, down a column, or runs of digits."""

import re
from collections.abc import Iterator
from itertools import islice, pairwise

from bundled_pancake.encoding import MOST_PANCAKES
from bundled_pancake.rows import OPENING_ROWS, Row, fault_in, is_permutation, unsigned
from statesearch import Source

_MOST_WORDS = MOST_PANCAKES + 3  # enough to show that a stack is too tall
_LONGEST_ROW = 20_000  # characters: enough to show that a size is too long
_NOT_A_STACK = r"(?:total|sum|mean|average|goal|target|flips|moves|solution|answer)s?\b"
_NAME = r"(?:[^\W\d]\w*+:? ++){0,9}\w++"  # words, of which only the last may be a number
_LABEL = re.compile(rf"(?i)\s*+(?!{_NOT_A_STACK}){_NAME} *+[:=](?=[\s,]*+[-+.\d])")
_EMPTY_CELL = re.compile(r",\s*+,\s*+[^\s,]")
_GAP = "this may be a new stack (give --layout columns), or more of the last (join them)"


def layout_of(source: Source, extra: str | None) -> str:
    """Return the layout that the opening lines show, or raise. The rest must then have it too."""
    opening = [row.text for row in islice(lines(source), OPENING_ROWS)]
    top = [text for text in opening if not fault_in(text)]
    runs = _longest_words(top, most_words=3 if extra != "none" and len(top) > 1 else 1)
    stacks = [run for run in runs if is_permutation(list(run))]
    has_digits = stacks and (stacks == top or max(map(len, stacks)) > 2)
    alone = [text for text in top if " " not in text and text not in ("1", "-1")]
    # Two rows in three may be a count or a height.
    is_narrow = len(alone) > 2 * sum(" " in text for text in opening) and "[" not in source.text
    may_be_column = is_narrow and len(top) > 1 and not fault_in(" ".join(top))
    if has_digits and stacks == runs and not may_be_column:
        return "digits"
    if not is_narrow:
        _refuse_other_tables(source, [text.split() for text in top if extra is None])
        return "rows"
    if has_digits or all(len(set(word)) > 2 and word.isdecimal() for word in top):
        cause = "this may be runs of digits (give --layout digits), or a column (--layout columns)"
        raise source.error(cause, line=source.line)
    for above, below in pairwise(islice(columns(source), OPENING_ROWS)):
        if set(unsigned(above.text)).isdisjoint(unsigned(below.text)):
            raise source.error(_GAP, line=below.line)
    return "columns"


def lines(source: Source) -> Iterator[Row]:
    """Give each line or list, without a label such as `stack =` or `7:`."""
    for row in source.rows():
        has_hole = "," in row.text and _EMPTY_CELL.search("," + row.text)
        fault = "this line has an empty cell (fill it in)" if has_hole else ""
        label = _LABEL.match(row.text, 0, _LONGEST_ROW)
        yield Row(row.line, _words(row.text[label.end() :] if label else row.text), fault)


def columns(source: Source) -> Iterator[Row]:
    """Give each run of lines between blank ones."""
    for block in source.part(source.table().text.replace(",", " "), None).blocks():
        is_wide = (words := _words(block.text)).count(" ") > block.text.count("\n")
        yield Row(block.line, words, "a column has one number on each line" if is_wide else "")


def spread(run: Row) -> Row:
    """Return a run of digits with a word for each."""
    wrong = f"expected only digits, found {run.text[:30]!r} (or give --extra or --layout rows)"
    digits = " ".join(run.text[:_MOST_WORDS])
    return Row(run.line, digits, run.fault if run.text.isdecimal() else wrong)


def _longest_words(rows: list[str], most_words: int) -> list[str]:
    """Return the words that may be runs of digits: not heights, nor a count of 10 or more."""
    words = [max(row.split(), key=len) if row.count(" ") < most_words else row for row in rows]
    return [word for word in (words[1:] if len(rows) > 10 else words) if len(word) > 1]


def _refuse_other_tables(source: Source, rows: list[list[str]]) -> None:
    """Raise if the cells or only the columns are permutations, or under a header from pandas."""
    doubt = "this may be a stack (give --layout rows), or"
    if rows and max(map(len, rows[0])) > 2 and all(map(is_permutation, rows[0])):
        raise source.error(f"{doubt} runs of digits (give each a line)", line=source.line)
    if len(rows) > 1 and len(set(map(len, rows))) == 1:
        if all(map(is_permutation, zip(*rows, strict=True))) and not all(map(is_permutation, rows)):
            raise source.error(f"{doubt} part of several (give one column)", line=source.line)
        if rows[0] == [*map(str, range(len(rows[0])))] and all("0" not in row for row in rows[1:]):
            raise source.error(f"{doubt} column numbers (remove them)", line=source.line)


def _words(text: str) -> str:
    return " ".join(text.replace(",", " ").split(None, _MOST_WORDS)[:_MOST_WORDS])[:_LONGEST_ROW]
