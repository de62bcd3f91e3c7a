"""LURD, the usual way to write a solution: a letter for each step, in capitals if it pushes."""

import re

MAX_STEPS = 1_000_000

_DIRECTIONS = {"l": "left", "u": "up", "r": "right", "d": "down"}
_TOKEN = re.compile(r"([0-9]{0,7})([^0-9])|[0-9]")


def write_push(walk: list[str], push: str) -> str:
    """Return a walk and then a push.

    >>> write_push(["up", "left"], "down")
    'ulD'
    """
    return "".join(direction[0] for direction in walk) + push[0].upper()


def read_steps(text: str) -> list[str]:
    """Return the directions in `text`. Text that is not LURD is left whole, as one step's name.

    >>> read_steps("2rU"), read_steps("up")
    (['right', 'right', 'up'], ['up'])
    """
    letters = expand_runs("".join(text.lower().split()), MAX_STEPS)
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
    characters: list[str] = []
    groups: list[tuple[int, int]] = []  # for each open bracket, its start and its count
    for token in _TOKEN.finditer(text):
        digits, mark = token.groups()
        count = int(digits or 1)
        if mark is None or count == 0:
            return None
        if mark == "(":
            groups.append((len(characters), count))
            continue
        if mark != ")":
            start = len(characters)
            characters.append(mark)
        elif groups and not digits:
            start, count = groups.pop()
        else:
            return None
        if start + (len(characters) - start) * count > most:
            return None
        if count > 1:
            characters += characters[start:] * (count - 1)
    return None if groups else "".join(characters)
