"""Reading Moving AI `.map` files."""

import re
from collections.abc import Iterator
from os.path import basename

from bundled_grid.encoding import BLOCKED, LAND, LONGEST_SIDE, WATER, Terrain
from statesearch import Source, Tokens

_LETTERS = LAND + WATER + BLOCKED
_UNKNOWN_LETTER = re.compile(f"[^{_LETTERS}{_LETTERS.lower()}]")


def read_map(source: Source, neighbours: int) -> Terrain:
    """Return the map in `source`."""
    lines = source.lines()
    width, height = _read_header(source, lines)
    rows: list[str] = []
    for tokens in lines:
        row = tokens.text.strip()
        if len(rows) == height:
            raise tokens.error(f"the map has more rows than its height, {height}")
        if unknown := _UNKNOWN_LETTER.search(row):
            cause = f"{unknown.group()!r} at x = {unknown.start()} is no terrain"
            raise tokens.error(f"{cause} (use {' '.join(_LETTERS)})")
        if len(row) != width:
            raise tokens.error(f"the map's width is {width}, but this row's is {len(row)}")
        rows.append(row.upper())
    if len(rows) < height:
        cause = f"the map's height is {height}, but its rows end after {len(rows)}"
        raise source.error(cause, line=source.text.rstrip().count("\n") + 1)
    return Terrain(basename(source.name), rows, neighbours)


def _read_header(source: Source, lines: Iterator[Tokens]) -> tuple[int, int]:
    sides: dict[str, int] = {}
    for tokens in lines:
        word = tokens.word("a line of the header").lower()
        if word == "type":
            if tokens.word("the map's type").lower() != "octile":
                raise tokens.error("the map's type must be octile")
        elif word in ("height", "width") and word not in sides:
            sides[word] = tokens.integer(f"the map's {word}", 1, LONGEST_SIDE)
        elif word != "map" or len(sides) < 2:
            raise tokens.error("a map begins with the lines: type octile, height H, width W, map")
        tokens.end(f"the {word}")
        if word == "map":
            return sides["width"], sides["height"]
    raise source.error("there is no map (it follows: type octile, height H, width W, map)")
