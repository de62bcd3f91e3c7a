"""Reading a text word by word, with errors that name the line."""

import re
from collections.abc import Callable

from statesearch.errors import InputError
from statesearch.support.text import brief

MAX_CASES = 100_000
_MAX_DIGITS = 100
_SMALL_NUMBERS = {str(number): number for number in range(1024)}  # most words of most files
# Whole words of one line: enough to split in bulk, and few enough to hold if the line is huge.
_STRETCH = re.compile(r"[^\s,][^\n]{0,4095}(?:(?<=[^\s,])[^\s,]+)?")
_EMPTY_CELL = r",\s*+,\s*+[^\s,]"


def too_many_cases() -> str:
    return f"there are more than {MAX_CASES:,} cases (split the file)"


class Tokens:
    """Reads words that white space or commas separate.

    `line` is the line of the word read last.
    """

    def __init__(
        self, text: str, line: int, whole: str, error: Callable[..., InputError], is_table: bool
    ) -> None:
        self.text = text
        self.line = line
        self._case: int | None = None
        self._whole = whole  # what the text is, in errors: a file, a block or a line
        self._error = error  # its source's
        self._is_table = is_table
        self._words: list[str] = []  # the rest of this stretch, last first
        self._next = _STRETCH.search(text)
        self._offset = 0  # where this stretch begins

    @property
    def case(self) -> int | None:
        """Set this, and errors name it. A case past the limit on cases is refused."""
        return self._case

    @case.setter
    def case(self, number: int | None) -> None:
        if number is not None and number > MAX_CASES:
            raise self._error(too_many_cases(), line=self.line)
        self._case = number

    @property
    def at_end(self) -> bool:
        """Whether every word has been read."""
        return not self._words and self._next is None

    def word(self, what: str) -> str:
        """Return the next word. `what` says what it should be, as in "the number of discs"."""
        if not self._words:
            if (stretch := self._next) is None:
                raise self.error(f"the {self._whole} ends where {what} should be")
            self.line += self.text.count("\n", self._offset, stretch.start())
            if self._is_table:
                self._refuse_empty_cell(stretch)
            self._offset = stretch.start()
            self._next = _STRETCH.search(self.text, stretch.end())
            self._words = stretch.group().replace(",", " ").split()[::-1]
        return self._words.pop()

    def integer(self, what: str, minimum: int | None = None, maximum: int | None = None) -> int:
        """Return the next word as a whole number within the bounds, which are inclusive."""
        word = self._words.pop() if self._words else self.word(what)
        if (value := _SMALL_NUMBERS.get(word)) is None:
            value = self._parse(word, what)
        if minimum is not None and value < minimum:
            raise self.error(f"{what} must be at least {minimum:,}, not {value}")
        if maximum is not None and value > maximum:
            raise self.error(f"{what} must be at most {maximum:,}, not {value}")
        return value

    def end(self, after: str) -> None:
        """Raise unless every word has been read. `after` names what was read last."""
        if not self.at_end:
            extra = brief(self.word("")[:30], 30)
            raise self.error(f"the {self._whole} goes on after {after}, with {extra}")

    def error(self, cause: str) -> InputError:
        """Return, for raising, an error at the word read last."""
        return self._error(cause, line=self.line, case=self.case)

    def _refuse_empty_cell(self, stretch: re.Match[str]) -> None:
        """Cells after the last word of a line do not count: spreadsheets pad short rows."""
        start = self.text.rfind("\n", self._offset, stretch.start()) + 1 or self._offset
        cells = self.text[start : stretch.end()]
        if "," in cells and re.search(_EMPTY_CELL, "," + cells):
            raise self.error("this line has an empty cell (fill it in, or remove its separator)")

    def _parse(self, word: str, what: str) -> int:
        digits = word[1:] if word[0] in "+-" else word
        if not (digits.isascii() and digits.isdigit()):
            raise self.error(f"expected {what}, a whole number, but found {brief(word[:30], 30)}")
        if len(digits) > _MAX_DIGITS:
            raise self.error(f"{what} has more than {_MAX_DIGITS} digits")
        return int(word)
