"""LURD, the usual way to write a solution: a letter for each step, in capitals if it pushes."""

import re
from operator import mul

MAX_STEPS, MAX_NESTING = 1_000_000, 20

_DIRECTIONS = {"l": "left", "u": "up", "r": "right", "d": "down"}
_RUN = re.compile(r"([1-9][0-9]{0,6}+|(?<![0-9])(?=\())([^0-9()\n]|\([^0-9()\n]*+\))")


def read_steps(text: str) -> list[str]:
    """Return the directions in `text`. Text that is neither LURD nor words is left whole.

    >>> read_steps("2rU"), read_steps("up, Left"), read_steps("north")
    (['right', 'right', 'up'], ['up', 'left'], ['north'])
    """
    words = text.lower().replace(",", " ").split(maxsplit=MAX_STEPS)
    if words and set(words) <= set(_DIRECTIONS.values()):
        return words
    letters = expand_runs("".join(text.lower().split(maxsplit=MAX_STEPS)), MAX_STEPS)
    if not letters or set(letters) - set(_DIRECTIONS):
        return [text]
    return [_DIRECTIONS[letter] for letter in letters]


def expand_runs(text: str, most: int) -> str | None:
    """Undo run-length encoding. Return None if it is malformed, or gives over `most` characters.

    >>> expand_runs("3#2($.)", 100)
    '###$.$.'
    """
    if len(text) > 2 * most:
        return None
    for _ in range(MAX_NESTING):  # from the inside out
        if len(pieces := _RUN.split(text)) == 1:
            break
        counts = [int(count or 1) for count in pieces[1::3]]
        units = [unit.strip("()") for unit in pieces[2::3]]
        if sum(map(mul, map(len, units), counts)) > most:
            return None
        pieces[1::3], pieces[2::3] = [""] * len(units), map(mul, units, counts)
        text = "".join(pieces)
    return None if len(text) > most or re.search("[0-9()]", text) else text
