"""Finding the stacks of a file by their shape: along a line, down a column, or runs of digits."""

import re
from collections.abc import Iterator
from itertools import islice

from bundled_pancake.encoding import MOST_PANCAKES
from bundled_pancake.rows import OPENING_ROWS, Row, fault_in, is_permutation, unsigned
from statesearch import Source

_MOST_WORDS = MOST_PANCAKES + 3  # enough to show that a stack is too tall
_LABEL = re.compile(r"\s*+\w[\w ]{0,40}+[:=](?=[\s,]*+[-+.\d])")
_EMPTY_CELL = re.compile(r",\s*+,\s*+[^\s,]")


def layout_of(source: Source, may_have_extras: bool) -> str:
    """Return the layout that the opening lines show, or raise. The rest must then have it too."""
    top = [row.text for row in islice(lines(source), OPENING_ROWS) if not fault_in(row.text)]
    cores = [max(t.split(), key=len) if may_have_extras and t.count(" ") < 3 else t for t in top]
    runs = [word for word in cores[len(top) > 10 :] if len(word) > 1]  # without count or heights
    permutations = [run for run in runs if is_permutation(list(run))]
    has_runs = permutations == top or any(len(run) > 2 for run in permutations)
    if has_runs and runs and permutations == runs:
        return "digits"
    alone = [text for text in top if " " not in text and text not in ("1", "-1")]
    if len(alone) <= 2 * sum(" " in text for text in top) or "[" in source.text:
        return "rows"  # of which two in three may be a count or a height
    if has_runs or all(word.isdecimal() and len(set(word)) > 2 for word in top):
        cause = "this may be runs of digits (give --layout digits), or a column (--layout columns)"
        raise source.error(cause, line=source.line)
    if is_permutation(unsigned(" ".join(top))) and (rest := [*islice(columns(source), 1, 2)]):
        cause = "this may be a new stack (give --layout columns), or more of the last (join them)"
        raise source.error(cause, line=rest[0].line)
    return "columns"


def lines(source: Source) -> Iterator[Row]:
    """Give each line or list, without a label such as `stack =` or `7:`."""
    for row in source.rows():
        has_hole = "," in row.text and _EMPTY_CELL.search("," + row.text)
        cells = row.text[label.end() :] if (label := _LABEL.match(row.text)) else row.text
        yield Row(
            row.line, _words(cells), "this line has an empty cell (fill it in)" if has_hole else ""
        )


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


def _words(text: str) -> str:
    return " ".join(text.replace(",", " ").split(None, _MOST_WORDS)[:_MOST_WORDS])
