"""Tables of text, whose first row is the headings and first column the names."""

from __future__ import annotations

import csv
import io
from collections.abc import Iterable, Sequence
from html import escape

from statesearch.support.text import printable

Cells = Sequence[Sequence[str]]


class Table:
    """Cells and the notes under them, which print as text and show as HTML in a notebook."""

    def __init__(self, cells: Cells, notes: Sequence[str]) -> None:
        self._cells, self._notes = cells, notes

    def __repr__(self) -> str:
        return "\n".join([*text_table(self._cells), "", *map(printable, self._notes)])

    def html(self) -> str:
        """Return the table and its notes as a fragment of HTML."""
        return html_table(self._cells, self._notes)

    _repr_html_ = html


def text_table(table: Cells) -> list[str]:
    """Return aligned lines."""
    rows = [[printable(cell) for cell in row] for row in table]
    first, *widths = (max(map(len, column)) for column in zip(*rows, strict=True))
    return ["  ".join([name.ljust(first), *map(str.rjust, cells, widths)]) for name, *cells in rows]


def html_table(table: Cells, notes: Sequence[str]) -> str:
    """Return a fragment for a notebook."""

    def row(cells: Sequence[str], tag: str) -> str:
        name = f'<th style="text-align:left">{escape(cells[0])}</th>'
        return f"<tr>{name}{''.join(f'<{tag}>{escape(cell)}</{tag}>' for cell in cells[1:])}</tr>"

    body = "".join(row(cells, "td") for cells in table[1:])
    text = "<br>".join(map(escape, notes))
    return f"<table><thead>{row(table[0], 'th')}</thead><tbody>{body}</tbody></table><p>{text}</p>"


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
    rows = csv.reader(text.splitlines(), skipinitialspace=True)
    return [cell.strip() for row in rows for cell in row if cell.strip()]
