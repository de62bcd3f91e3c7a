"""Reading boards: on one line, in a row of Fogleman's database, as six rows, or as a list."""

import re
from collections.abc import Iterator

import statesearch
from bundled_rushhour import cars
from bundled_rushhour.boards import Board, Choices, standard_board
from bundled_rushhour.encoding import CELLS, SIDE, BoardError

_DATABASE_ROW = re.compile(r"(?:\d+ )?([^\d ]+|\S{36})(?: \d+)?")
_COUNT_OR_SIZE = re.compile(r"\d{1,5}|(\d{1,3})(?: ?[xX] ?| )(\d{1,3})(?: \d{1,3})?")
_PROSE = re.compile(r"\b[A-Z][a-np-wyz][a-z]+ \w|[:=]")
_MOST_NUMBER_LINES = 3
# Among cells with spaces between them, a number may have two characters.
_NUMBERED = {"-1": "."} | dict(zip(map(str, range(10, 20)), "BCDEFGHIJK", strict=True))


def read_boards(source: statesearch.Source, choices: Choices) -> list[Board]:
    """Return every board in `source`, in standard letters."""
    lines, boards = _Lines(source), list[Board]()
    while lines.skip_numbers():
        first = lines.line
        if fields := cars.read_header(lines.words, first):
            cells, rows = _read_list(lines, fields, choices), [first]
            meant = choices._replace(letter_o="vehicle", letter_x="vehicle")
        else:
            (cells, rows), meant = _read_rows(lines), choices
        try:
            boards.append(standard_board(cells, meant))
        except BoardError as error:
            raise rows[error.cell * len(rows) // CELLS].error(str(error)) from None
        lines.case += 1
    if not boards:
        raise source.error(f"there is no case (give a board a line, as {CELLS} characters)")
    lines.check_count(len(boards))
    return boards


class _Lines:
    """The lines of a file, one at a time. `words` is empty at its end."""

    def __init__(self, source: statesearch.Source) -> None:
        self.case = 1
        self.has_comments = "#" in source.text
        self._rest: Iterator[statesearch.Tokens] = source.table().lines()
        self._lone_numbers: list[tuple[int, statesearch.Tokens]] = []
        self._words: list[str] | None = None
        self.line: statesearch.Tokens

    @property
    def words(self) -> list[str]:
        if self._words is None:
            self._words = []
            if (line := next(self._rest, None)) is not None:
                self.line, line.case = line, self.case
                while not line.at_end:
                    if len(self._words) > 2 * CELLS:
                        raise line.error(f"a board has {CELLS} cells (put each on its own line)")
                    self._words.append(line.word("a board"))
        return self._words

    def advance(self) -> None:
        self._words = None

    def cells(self) -> str | None:
        """Return this line's cells if they make a row or a board."""
        words = self.words
        if len(words) in (SIDE, CELLS):
            words = [_NUMBERED.get(word, word) for word in words]
        cells = "".join(words).replace("|", "").replace("/", "")
        if len(cells) not in (SIDE, CELLS) and (row := _DATABASE_ROW.fullmatch(" ".join(words))):
            cells = row[1]
        return cells if len(cells) in (SIDE, CELLS) else None

    def skip_numbers(self) -> bool:
        """Pass the lines of counts and sizes before a board. Return whether there is one."""
        for skipped in range(_MOST_NUMBER_LINES + 1):
            if not self.words:
                if skipped and self.case > 1 and self.line.text.strip() != "0":
                    raise self.line.error("the file ends where a board should be")
                return False
            if not (numbers := _COUNT_OR_SIZE.fullmatch(" ".join(self.words))) or self.cells():
                return True
            if numbers[1] and (int(numbers[1]), int(numbers[2])) != (SIDE, SIDE):
                size = f"{numbers[1]} by {numbers[2]}"
                raise self.line.error(f"the board is {size}, but only six by six is supported")
            if not numbers[1] and (skipped == 0 if self.case == 1 else numbers[0] not in "06"):
                self._lone_numbers.append((int(numbers[0]), self.line))
            self.advance()
        raise self.line.error("expected a board, but found one more line of numbers")

    def check_count(self, boards: int) -> None:
        """A number that opens the file, with none like it later, is the side or the count."""
        if len(self._lone_numbers) == 1:
            number, line = self._lone_numbers[0]
            if line.case == 1 and number not in (SIDE, boards):
                raise line.error(
                    f"{number} is neither the number of boards, {boards}, nor their side, {SIDE}"
                    " (correct this line, or remove it)"
                )


def _read_rows(lines: _Lines) -> tuple[str, list[statesearch.Tokens]]:
    """Return the cells of a board on one line or on six, and those lines."""
    cells, rows = "", list[statesearch.Tokens]()
    while len(cells) < CELLS:
        if not lines.words:
            raise rows[-1].error(f"the file ends after {len(rows)} of the board's {SIDE} rows")
        if (row := lines.cells()) is None or (rows and len(row) != SIDE):
            first = rows[0] if rows else lines.line
            if _PROSE.search(title := first.text[:30]):
                raise first.error(f"{title!r} is not a board (if it is a title, put # before it)")
            raise lines.line.error(_wrong_length(lines, len(rows)))
        cells += row
        rows.append(lines.line)
        lines.advance()
    return cells, rows


def _wrong_length(lines: _Lines, rows_read: int) -> str:
    row = _DATABASE_ROW.fullmatch(" ".join(lines.words))
    found = len(row[1] if row else "".join(lines.words))
    hint = "# begins a comment, and a wall is x; " if lines.has_comments else ""
    if rows_read:
        expected = f"{SIDE} cells in row {rows_read + 1}"
    elif cars.is_car(lines.words) and any(word.isdigit() for word in lines.words):
        return f"a list of cars needs a header that names its columns, as in {cars.EXAMPLE_HEADER}"
    else:
        expected = f"a board of {CELLS} cells or a row of {SIDE}"
    return f"expected {expected}, found {found} ({hint}only six by six cells are supported)"


def _read_list(lines: _Lines, fields: list[str], choices: Choices) -> str:
    """Return the cells of the list under this header. It ends at another header or a number."""
    header, found = lines.line, list[cars.Car]()
    lines.advance()
    while len(words := lines.words) > 1 or (words and not words[0].isdigit()):
        if not any(map(str.isdigit, words)) and cars.read_header(words, lines.line):
            lines.line.case = lines.case + 1
            break
        found.append(cars.read_car(words, fields, lines.line))
        if len(found) > CELLS // 2:
            raise lines.line.error(f"a board holds at most {CELLS // 2} vehicles")
        lines.advance()
    if not found:
        raise header.error("there are no cars under this header")
    return cars.park(found, choices)
