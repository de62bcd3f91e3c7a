"""The words of a file, turned into numbers in bulk."""

import re
from functools import cached_property, lru_cache
from itertools import islice

import statesearch

_LENGTH = 8192
_STRETCH = re.compile(rf"(?s)[^\s,].{{0,{_LENGTH}}}[^\s,]*")  # whole words
_TOO_MANY = 300_004  # lines, or words on a line, for any layout that is known by its lines


class Words:
    """`numbers` has each word's value, or -1. Its line is looked for only to word an error."""

    def __init__(self, source: statesearch.Source) -> None:
        if source.lenient_text.encode(errors="replace").translate(None, b"0123456789 \n"):
            source = source.sheet()[1].table()  # a judge's file has no need of this
        self.source = source
        self.numbers: list[int] = []
        self._stretches: list[tuple[int, int]] = []  # where each begins, in words and in characters
        for stretch in _STRETCH.finditer(source.text):
            self._stretches.append((len(self.numbers), stretch.start()))
            self.numbers += map(_number, stretch[0].replace(",", " ").split())

    @cached_property
    def widths(self) -> list[int]:
        """The number of words on each line that has any."""
        lines = islice(re.finditer(r"\S.*", self.source.text.replace(",", " ")), _TOO_MANY)
        return [len(line[0].split(None, _TOO_MANY)) for line in lines]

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
        first, start = max(stretch for stretch in self._stretches if stretch[0] <= at)
        text = self.source.text
        line = 1 + text.count("\n", 0, start)
        tokens = self.source.part(text[start : start + 2 * _LENGTH], line).tokens()
        tokens.case = case
        for _ in range(first, at):
            tokens.word("")
        return tokens


@lru_cache(maxsize=1 << 14)
def _number(word: str) -> int:
    digits = word[1:] if word[0] in "+-" else word
    return int(word) if digits.isdigit() and digits.isascii() and len(digits) <= 100 else -1
