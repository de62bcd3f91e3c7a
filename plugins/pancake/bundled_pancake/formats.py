"""Reading and writing stacks, top first."""

import re
from itertools import islice

from bundled_pancake.count_lines import without_counts
from bundled_pancake.extra_columns import extra_in_header, extra_in_rows, hint, without
from bundled_pancake.layouts import columns, layout_of, lines, spread
from bundled_pancake.rows import OPENING_ROWS, Row, fault_in, is_permutation, unsigned
from statesearch import Source, Tokens

_MOST_ROWS = 200_001  # a count, and the most cases under their heights
_TAB_BETWEEN_CELLS = re.compile(r'\t(?:(?<=[\d"]\t)|(?<=\d \t))[\t ]*+[-+.\d"]')
_COMMA_NUMBER = r"-?\d++,\d++"
_DECIMAL_COMMA = rf"""(?x)
    ;{_COMMA_NUMBER} | ,(?<=\d,)(?:\d\d?; | \d++;\ *-?\d)  # beside a semicolon
    | [,;]"{_COMMA_NUMBER}" | "{_COMMA_NUMBER}"[,;]  # alone in quotes
    | ,(?<=\d,)\d++(?:\ ++{_COMMA_NUMBER}){{2}}  # three times, with only spaces between
"""


def find_stacks(file: Source, size: int | None, extra: str | None, layout: str | None) -> list[Row]:
    """Return a row for each case, with only its pancakes. Raise if the layout is in doubt."""
    headings, body = _sheet(file)
    layout = layout or ("rows" if size == 1 else layout_of(body, "none" if size else extra))
    rows = list(islice(columns(body) if layout == "columns" else lines(body), _MOST_ROWS + 1))
    if not rows:
        raise body.error("there is no case (give a stack a line, top first, such as 3 1 2)")
    beside = extra or extra_in_header(headings[-1].text if headings else "", rows[:OPENING_ROWS])
    if not beside and (tall := [row for row in rows if " " in row.text and not row.fault]):
        beside = extra_in_rows(body, tall, size, down=layout == "columns")
    rows = [without(beside or "none", row) for row in rows]
    rows = list(map(spread, rows)) if layout == "digits" else rows
    may_have_counts = extra != "none" and size != 1 and 1 < len(rows) <= _MOST_ROWS
    return without_counts(body, rows, size, layout == "digits") if may_have_counts else rows


def refuse_signed(file: Source, rows: list[Row]) -> None:
    """Raise if a row has the sizes 1 to n with some minus signs."""
    for row in rows:
        if "-" in row.text and is_permutation(sizes := unsigned(row.text)) and "0" not in sizes:
            cause = "this may be burnt pancakes (give --burnt), or negative sizes (give --no-burnt)"
            raise file.error(cause, line=row.line)


def sizes_in(file: Source, size: int | None, burnt: bool, part: tuple[int, Row]) -> str:
    """Return the text of a numbered row if it is a stack, or else raise."""
    case, row = part
    fault = row.fault or fault_in(row.text, burnt)
    if not fault and size not in (None, row.height):
        fault = f"expected a stack of {size}, found {row.height} (drop --size)"
    if fault:
        raise file.error(row.fault or fault + hint(row), line=row.line, case=case)
    return row.text


def write_stack(stack: bytes, layers: int) -> str:
    """Return the line for a stack whose pancakes have so many layers."""
    return " ".join(f"{'-' * (top % layers)}{top // layers + 1}" for top in stack[::layers]) + "\n"


def _sheet(file: Source) -> tuple[list[Tokens], Source]:
    if _TAB_BETWEEN_CELLS.search(file.lenient_text):  # as semicolons, they show an empty cell
        file = file.part(file.lenient_text.replace("\t", ";"), None)
    headings, body = file.sheet()
    name = re.escape(headings[-1].text.rstrip(" ,:0123456789")) if headings else ""
    if name and re.search(rf"(?s){name} *+[#:\d].*?{name}", file.lenient_text):  # as in Case 1:
        caption = rf'[ "]*+{name} *+\d*+[ :",;]*+$'  # one above no stack is left, as a bad case
        titles = {line.text for line in headings if not re.match(caption, line.text)}
        filled = re.compile(rf"(?m)^{caption}(?![\s,;\"]*+(?:{name}|\Z))")
        body = file.part(filled.sub("", file.sheet(titles.__contains__)[1].text, _MOST_ROWS), None)
    has_cells = any(mark in body.text for mark in ';" ') and re.search(r",\d", body.text)
    if has_cells and (found := re.search(_DECIMAL_COMMA, body.text)):
        cause = "a comma may be a decimal mark here (write 1.5), or a separator (use only commas)"
        raise body.error(cause, line=1 + body.text.count("\n", 0, found.start()))
    return headings, body
