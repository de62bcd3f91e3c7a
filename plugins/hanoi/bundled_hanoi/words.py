"""The words of a file, turned into numbers in bulk."""

import re
from functools import cached_property
from itertools import islice

import statesearch

_STRETCH = re.compile(r"(?s).{1,8192}[^\s,]*+[\s,]*+")  # it ends where a word begins
_TOO_MANY = 300_004  # lines, or words on a line, for any layout that is known by its lines
_MOST_KEPT = 20_000  # characters of a stretch, and values of words
_NO_LISTS = "lists are not read: give each peg a line with its number of discs, then those discs"


class Words:
    """`numbers` has each word's value, or -1. Its line is looked for only to word an error."""

    def __init__(self, source: statesearch.Source) -> None:
        self.titles: list[statesearch.Tokens] = []
        if source.lenient_text.encode(errors="replace").translate(None, b"0123456789 \n"):
            self.titles, source = source.sheet()  # a judge's file has no need of this
            if empty := re.search(r"\[\] *[],]", source.text):
                raise source.error(_NO_LISTS, line=1 + source.text.count("\n", 0, empty.start()))
        self.source, values, line = source.table(), _Values(), 1
        self.numbers: list[int] = []
        self._stretches: list[tuple[int, int, int, int]] = []  # the first word, line and span
        for found in _STRETCH.finditer(self.source.text):
            self._stretches.append((len(self.numbers), line, *found.span()))
            line += (stretch := found[0]).count("\n")
            self.numbers += map(values.__getitem__, stretch.replace(",", " ").split())

    @cached_property
    def widths(self) -> tuple[int, ...]:
        """The number of words on each line that has any."""
        lines = islice(re.finditer(r"\S.*", self.source.text.replace(",", " ")), _TOO_MANY)
        return tuple(len(line[0].split(None, _TOO_MANY)) for line in lines)

    def integer(self, at: int, case: int | None, what: str, least: int, most: int) -> int:
        """Return the word with index `at`, which must be a number within these bounds."""
        if at >= len(self.numbers):
            raise self.error(at, case, f"the file ends where {what} should be")
        if least <= self.numbers[at] <= most:
            return self.numbers[at]
        return self._tokens(at, case).integer(what, least, most)

    def error(self, at: int, case: int | None, cause: str) -> statesearch.InputError:
        """Return, for raising, an error at the word with this index, or else at the last."""
        tokens = self._tokens(min(at, len(self.numbers) - 1), case)
        tokens.word("")
        return tokens.error(cause)

    def _tokens(self, at: int, case: int | None) -> statesearch.Tokens:
        first, line, start, end = max(stretch for stretch in self._stretches if stretch[0] <= at)
        tokens = self.source.part(self.source.text[start:end][:_MOST_KEPT], line).tokens()
        tokens.case = case
        for _ in range(first, at):
            tokens.word("")
        return tokens


class _Values(dict[str, int]):
    """The value of each word, or -1. Most words come up many times, so they are remembered."""

    def __missing__(self, word: str) -> int:
        digits = word.removeprefix("+")
        value = int(digits) if digits.isdigit() and digits.isascii() and len(digits) <= 100 else -1
        return self.setdefault(word, value) if len(self) < _MOST_KEPT else value
