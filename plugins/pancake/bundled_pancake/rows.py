"""The numbers that are written for one stack, and whether they can be its sizes."""

import re
from collections.abc import Sequence
from decimal import Decimal
from typing import NamedTuple

from bundled_pancake.encoding import MOST_PANCAKES

OPENING_ROWS = 1000  # enough to show a layout
_LONGEST_SIZE = 100
_MANTISSA, _EXPONENT = r"[0-9]++\.?+[0-9]*+|\.[0-9]++", r"[eE][+-]?+[0-9]{1,2}+"
_NUMBERS = re.compile(rf"(?:[+-]?+(?:{_MANTISSA})(?:{_EXPONENT})?+ )*+")
_PERMUTATIONS = {frozenset(map(str, range(low, low + n))) for low in (0, 1) for n in range(1, 101)}


class Row(NamedTuple):
    """A line, a list or a column, with one space between its words."""

    line: int
    text: str
    fault: str = ""

    @property
    def height(self) -> int:
        return self.text.count(" ") + 1


def unsigned(text: str) -> list[str]:
    return f" {text}".replace(" -", " ").replace(" +", " ")[1:].split(" ")


def is_permutation(words: Sequence[str]) -> bool:
    """Say whether these are the numbers from 0 or from 1, each once."""
    return len(sizes := frozenset(words)) == len(words) and sizes in _PERMUTATIONS


def fault_in(text: str, burnt: bool = False) -> str:
    """Return why the words of `text` are not the sizes of a stack, or nothing if they are."""
    words = unsigned(text) if burnt else text.split()
    if not 0 < len(words) <= MOST_PANCAKES:
        return f"a stack has at least 1 and at most {MOST_PANCAKES} pancakes"
    if not burnt and is_permutation(words):  # as most are, and quick to tell
        return ""
    if rest := _NUMBERS.sub("", text + " ", count=1):
        word = rest.partition(" ")[0][:30]
        limit = " (an exponent has at most 2 digits)" if re.search(r"\d[eE]", word) else ""
        return f"expected a number for the size of a pancake, found {word!r}{limit}"
    if max(map(len, words)) > _LONGEST_SIZE:
        return f"the size of a pancake has more than {_LONGEST_SIZE} characters"
    rounded = set(map(float, words))  # quicker than the exact values, and seldom equal
    if burnt and 0 in rounded:
        return "a burnt pancake cannot have the size 0, which has no sign (count from 1)"
    places: dict[Decimal, int] = {}
    for place, word in enumerate(words if len(rounded) < len(words) else (), 1):
        if (above := places.setdefault(Decimal(word), place)) != place:
            return f"pancakes {above} and {place} both have the size {word}"
    return ""
