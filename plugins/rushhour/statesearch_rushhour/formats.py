"""Reading boards: alone on a line, in a row of Fogleman's database, or as six rows."""

from __future__ import annotations

import re
from collections.abc import Iterator

import statesearch
from statesearch_rushhour.boards import BoardError, standard_board
from statesearch_rushhour.encoding import CELLS, SIDE

_DATABASE_ROW = re.compile(r"(?:\d+ )?([^\d ]+)(?: \d+)?")


def read_boards(source: statesearch.Source) -> list[str]:
    """Return every board in `source`, in standard letters."""
    boards = []
    lines = iter(source.lines())
    for case, tokens in enumerate(lines, 1):
        cells = _read_cells(tokens, case)
        rows = [tokens]
        if len(cells) == SIDE:
            cells += _read_other_rows(rows, lines, case)
        elif len(cells) != CELLS:
            raise tokens.error(
                f"expected a board of {CELLS} cells or a row of {SIDE}, found {len(cells)}"
            )
        try:
            boards.append(standard_board(cells))
        except BoardError as error:
            raise rows[error.cell * len(rows) // CELLS].error(str(error)) from None
    if not boards:
        raise source.error(f"there is no case (give a board a line, as {CELLS} characters)")
    return boards


def _read_cells(tokens: statesearch.Tokens, case: int) -> str:
    tokens.case = case
    words: list[str] = []
    while not tokens.at_end:
        if len(words) > 2 * CELLS:
            raise tokens.error(f"a board has {CELLS} cells (put each board on its own line)")
        words.append(tokens.word("a board"))
    row = _DATABASE_ROW.fullmatch(" ".join(words))
    return row[1] if row else "".join(words)


def _read_other_rows(
    rows: list[statesearch.Tokens], lines: Iterator[statesearch.Tokens], case: int
) -> str:
    """Move the rest of a block from `lines` to `rows`, and return its cells."""
    cells = ""
    while len(rows) < SIDE:
        if (tokens := next(lines, None)) is None:
            raise rows[-1].error(f"the file ends after {len(rows)} of the board's {SIDE} rows")
        rows.append(tokens)
        if len(row := _read_cells(tokens, case)) != SIDE:
            raise tokens.error(f"expected {SIDE} cells in row {len(rows)}, found {len(row)}")
        cells += row
    return cells
