"""A puzzle's input: named text that is read only when needed, and its tokens."""

from __future__ import annotations

import re
import sys
from collections.abc import Iterator
from functools import cached_property
from os import PathLike, curdir, fspath
from os.path import dirname, join
from typing import BinaryIO

from statesearch.errors import InputError
from statesearch.notices import notice
from statesearch.text import brief

MAX_BYTES = 32 << 20
MAX_CASES = 100_000
_MAX_DIGITS = 100
_SMALL_NUMBERS = {str(number): number for number in range(1024)}  # most words of most files
_WORD_START = re.compile(r"[^\s,]")
# Whole words of one line: enough to split in bulk, and few enough to hold if the line is huge.
_STRETCH = re.compile(r"[^\s,][^\n]{0,4095}(?:(?<=[^\s,])[^\s,]+)?")


class Source:
    """The text of the file at `path`, or of standard input if `path` is None or `"-"`.

    Give `text` to read that instead; `path` is then only its name.
    """

    def __init__(self, path: str | PathLike[str] | None = None, *, text: str | None = None) -> None:
        self.path = None if path in (None, "-") else fspath(path or "")
        self.name = self.path or ("<stdin>" if text is None else "<text>")
        self._given = text
        self._others: dict[str, Source] = {}  # so that another process can be sent them too

    @cached_property
    def text(self) -> str:
        """The whole text, with no byte-order mark and with `\\n` for every line end."""
        text = self._read() if self._given is None else self._given
        return text.removeprefix("\ufeff").replace("\r\n", "\n").replace("\r", "\n")

    def tokens(self) -> Tokens:
        """Return a reader of the words in the text, whatever lines they are on."""
        return Tokens(self, self.text, 1)

    def lines(self) -> Iterator[Tokens]:
        """Give a reader for each line that has a word."""
        text, number, end = self.text, 1, 0
        while word := _WORD_START.search(text, end):
            start = text.rfind("\n", end, word.start()) + 1
            number += text.count("\n", end, start)
            if (end := text.find("\n", start)) < 0:
                end = len(text)
            yield Tokens(self, text[start:end].lstrip(), number, "line")

    def beside(self, name: str) -> Source:
        """Return the file called `name` in the same folder."""
        path = join(dirname(self.path or ""), name)
        return self.other(join(curdir, path) if path == "-" else path)

    def other(self, path: str | PathLike[str]) -> Source:
        """Return another file that this input depends on, such as one that an option names."""
        return self._others.setdefault(fspath(path), Source(path))

    def error(self, cause: str, *, line: int | None = None, case: int | None = None) -> InputError:
        """Return, for raising, an error in the form `input.txt:7: case 2: cause`."""
        where = self.name if line is None else f"{self.name}:{line}"
        return InputError(f"{where}: {cause}" if case is None else f"{where}: case {case}: {cause}")

    def _texts_read(self) -> list[str]:
        """Return the text of this file and of the others, as far as they have been read."""
        own = [self.text] if "text" in vars(self) else []
        return own + [text for other in self._others.values() for text in other._texts_read()]

    def _read(self) -> str:
        if self.path == "":
            raise InputError("the name of the input file is empty")
        try:
            if self.path is not None:
                with open(self.path, "rb") as file:
                    return self._decode(file)
            if sys.stdin is None:
                raise self.error("standard input is closed (name a file)")
            if sys.stdin.isatty():
                notice("reading from the keyboard: end with Ctrl-D, or Ctrl-Z on Windows")
            return self._decode(sys.stdin.buffer)
        except (OSError, ValueError) as error:
            cause = getattr(error, "strerror", None) or error
            raise self.error(f"cannot read it: {cause}") from None

    def _decode(self, file: BinaryIO) -> str:
        data = file.read(MAX_BYTES + 1)
        if len(data) > MAX_BYTES:
            raise self.error(f"the input is larger than {MAX_BYTES >> 20} MiB (split it)")
        try:
            return data.decode()
        except UnicodeDecodeError as error:
            line = 1 + _count_line_ends(data[: error.start])
            raise self.error("this is not UTF-8 text (save it as UTF-8)", line=line) from None


def _count_line_ends(data: bytes) -> int:
    return data.count(b"\n") + data.count(b"\r") - data.count(b"\r\n")


class Tokens:
    """Reads words that white space or commas separate.

    `line` is the line of the word read last.
    """

    def __init__(self, source: Source, text: str, line: int, whole: str = "file") -> None:
        self.text = text
        self.line = line
        self._case: int | None = None
        self._source = source
        self._whole = whole
        self._words: list[str] = []  # the rest of this stretch, last first
        self._next = _STRETCH.search(text)
        self._offset = 0

    @property
    def case(self) -> int | None:
        """Set this, and errors name it. A case past the limit on cases is refused."""
        return self._case

    @case.setter
    def case(self, number: int | None) -> None:
        if number is not None and number > MAX_CASES:
            cause = f"there are more than {MAX_CASES:,} cases (split the file)"
            raise self._source.error(cause, line=self.line)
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
            self._offset = stretch.end()
            self._next = _STRETCH.search(self.text, self._offset)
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
            extra = self.word("")
            raise self.error(
                f"the {self._whole} goes on after {after}, with {brief(extra[:30], 30)}"
            )

    def error(self, cause: str) -> InputError:
        """Return, for raising, an error at the word read last."""
        return self._source.error(cause, line=self.line, case=self.case)

    def _parse(self, word: str, what: str) -> int:
        digits = word[1:] if word[0] in "+-" else word
        if not (digits.isascii() and digits.isdigit()):
            raise self.error(f"expected {what}, a whole number, but found {brief(word[:30], 30)}")
        if len(digits) > _MAX_DIGITS:
            raise self.error(f"{what} has more than {_MAX_DIGITS} digits")
        return int(word)
