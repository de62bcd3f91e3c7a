"""LURD, the usual way to write a solution: a letter for each step, in capitals if it pushes."""

import re

MAX_STEPS, MAX_NESTING = 1_000_000, 20

_DIRECTIONS = {"l": "left", "u": "up", "r": "right", "d": "down"}
_COUNT = r"[1-9][0-9]{0,6}+ | (?<![0-9]) (?=\()"  # a group needs none
_RUN = re.compile(rf"(?x) ({_COUNT}) ( [^0-9()\n] | \( [^0-9()\n]*+ \) )")  # of a mark or a group


def read_steps(text: str) -> list[str]:
    """Return the directions in a line of LURD. Any other text is left whole.

    >>> read_steps("2rU"), read_steps("north")
    (['right', 'right', 'up'], ['north'])
    """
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
        sizes = [int(count or 1) * len(unit.strip("()")) for count, unit in _RUN.findall(text)]
        if not sizes or sum(sizes) > most:
            break
        text = _RUN.sub(lambda run: int(run[1] or 1) * run[2].strip("()"), text)
    return None if len(text) > most or re.search("[0-9()]", text) else text
