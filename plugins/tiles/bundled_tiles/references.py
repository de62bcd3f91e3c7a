"""Problems with known answers. None needs a table."""

from collections.abc import Iterator

import statesearch
from bundled_tiles.problem import TilesProblem
from bundled_tiles.puzzle import Tiles


def tiles8() -> Iterator[tuple[TilesProblem, int | None]]:
    """The 8-puzzle: its two hardest boards (Reinefeld, 1993), and one of the wrong parity."""
    puzzle = Tiles(goal="blank-last", heuristic="manhattan")
    yield _problem(puzzle, "8 6 7 2 5 4 3 0 1"), 31
    yield _problem(puzzle, "6 4 7 8 5 0 3 2 1"), 31
    yield _problem(puzzle, "1 2 3 4 5 6 8 7 0"), None


def tiles15() -> Iterator[tuple[TilesProblem, int | None]]:
    """The 15-puzzle: boards 12, 55 and 79 of Korf (1985), and the 14-15 swap."""
    puzzle = Tiles(heuristic="manhattan")
    yield _problem(puzzle, "14 1 9 6 4 8 12 5 7 2 3 0 10 11 13 15"), 45
    yield _problem(puzzle, "13 8 14 3 9 1 0 7 15 5 4 10 12 2 6 11"), 41
    yield _problem(puzzle, "0 1 9 7 11 13 5 3 14 12 4 2 8 6 10 15"), 42
    swapped = "1 2 3 4 5 6 7 8 9 10 11 12 13 15 14 0"
    yield _problem(Tiles(goal="blank-last", heuristic="manhattan"), swapped), None


def _problem(puzzle: Tiles, board: str) -> TilesProblem:
    return puzzle.read(statesearch.Source(text=board))[0]
