"""Tables of text, whose first row is the headings and first column the names."""

import csv
import io
from collections.abc import Iterable, Sequence
from html import escape

from statesearch.errors import InputError
from statesearch.support.text import brief, printable

Cells = Sequence[Sequence[str]]


class Table:
    """Cells and the notes under them, which print as text and show as HTML in a notebook."""

    def __init__(self, cells: Cells, notes: Sequence[str]) -> None:
        self._cells, self._notes = cells, notes

    def __repr__(self) -> str:
        rows = [[printable(cell) for cell in row] for row in self._cells]
        first, *rest = (max(map(len, column)) for column in zip(*rows, strict=True))
        lines = ["  ".join([name.ljust(first), *map(str.rjust, row, rest)]) for name, *row in rows]
        return "\n".join([*lines, "", *map(printable, self._notes)])

    def html(self) -> str:
        """Return the table and its notes as a fragment of HTML."""
        head = _html_row(self._cells[0], "th")
        body = "".join(_html_row(cells, "td") for cells in self._cells[1:])
        notes = "<br>".join(map(escape, self._notes))
        return f"<table><thead>{head}</thead><tbody>{body}</tbody></table><p>{notes}</p>"

    _repr_html_ = html


def _html_row(cells: Sequence[str], tag: str) -> str:
    name = f'<th style="text-align:left">{escape(cells[0])}</th>'
    return f"<tr>{name}{''.join(f'<{tag}>{escape(cell)}</{tag}>' for cell in cells[1:])}</tr>"


def csv_line(values: Iterable[object]) -> str:
    """Return one line of CSV, in which no text can be taken for a spreadsheet's formula."""

    def cell(value: object) -> object:
        if isinstance(value, bool):
            return str(value).lower()
        if isinstance(value, str):
            return "'" * value.lstrip().startswith(("=", "+", "-", "@")) + printable(value)
        return value

    line = io.StringIO()
    csv.writer(line, lineterminator="").writerow(map(cell, values))
    return line.getvalue()


def csv_cells(text: str) -> list[str]:
    """Return the cells of a list such as `a, "b,c"`, leaving out empty ones."""
    rows = csv.reader(text.splitlines(), skipinitialspace=True, strict=True)
    try:
        return [cell.strip() for row in rows for cell in row if cell.strip()]
    except csv.Error as error:
        raise InputError(f"cannot read the list {brief(text)}: {error}") from None
