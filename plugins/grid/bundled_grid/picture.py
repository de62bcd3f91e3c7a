"""A walker on a map."""

import re
from collections.abc import Iterator

from bundled_grid.encoding import Terrain
from statesearch import Shape

_RUN = re.compile(r"@+|T+|W+|S+")
_COLOURS = {"@": "black", "T": "#3f7d4e", "W": "#8fc1ee", "S": "#cfd6b4"}


def walker(terrain: Terrain, cell: int) -> Shape:
    """Return the one piece that moves."""
    y, x = divmod(cell, terrain.width)
    return Shape(x=x, y=y, key="walker", label="@", colour="red")


def landscape(terrain: Terrain, start: int, goal: int) -> Iterator[Shape]:
    """Give the ground, all else that is on the map, and marks for the start and the goal."""
    yield Shape(x=0, y=0, width=terrain.width, height=terrain.height, colour="white")
    yield from _blocks(terrain)
    for cell, label, colour in (start, "S", "blue"), (goal, "G", "yellow"):
        yield Shape(x=cell % terrain.width, y=cell // terrain.width, label=label, colour=colour)


def _blocks(terrain: Terrain) -> Iterator[Shape]:
    """Give a rectangle for each run of like cells, joined with equal runs in the rows below."""
    letters, width = terrain.letters.replace("O", "@"), terrain.width
    tops: dict[tuple[int, str], int] = {}
    for y in range(terrain.height + 1):
        row = letters[y * width : (y + 1) * width]
        runs = [(run.start(), run[0]) for run in _RUN.finditer(row)]
        continued = {run: tops.pop(run, y) for run in runs}
        for (x, cells), top in tops.items():
            yield Shape(x=x, y=top, width=len(cells), height=y - top, colour=_COLOURS[cells[0]])
        tops = continued
