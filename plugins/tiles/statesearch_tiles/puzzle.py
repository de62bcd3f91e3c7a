"""The puzzle: its options, and problems from text and from chance."""

from collections.abc import Sequence
from functools import cache
from typing import TYPE_CHECKING, Literal

import attrs

import statesearch
from statesearch_tiles.encoding import Encoding
from statesearch_tiles.formats import MOST_CELLS, parse_size, read_boards, write_boards
from statesearch_tiles.problem import TilesProblem

if TYPE_CHECKING:
    from random import Random

_MOST_CELLS_WITHOUT_TABLES = 12
_EXAMPLE_MOVES = 14


@attrs.frozen(kw_only=True)
class Tiles:
    """Sliding tiles, such as the 15-puzzle.

    A board is a line of numbers, row by row, with 0 for the blank, or a block with a line
    for each row. A move is a tile and the way it slides: "5 left".
    """

    size: str | None = statesearch.option(
        None,
        help=f"Rows x columns, as in 3x4, up to {MOST_CELLS} cells. Without it, boards are square,"
        " and generate makes 4x4.",
    )
    goal: Literal["blank-first", "blank-last"] = statesearch.option(
        "blank-first", help="Where the blank ends, with the tiles in order."
    )
    heuristic: Literal["manhattan", "patterns"] | None = statesearch.option(
        None,
        help="By default, whichever is faster for the size. bae needs manhattan.",
        changes_answers=False,
    )

    def __attrs_post_init__(self) -> None:
        self._shape()

    def read(self, source: statesearch.Source, /) -> list[TilesProblem]:
        return [self._problem(*case) for case in read_boards(source, self._shape())]

    def write(self, problems: Sequence[TilesProblem], /) -> str:
        return write_boards((problem.encoding, problem.start) for problem in problems)

    def generate(self, random: "Random", /) -> TilesProblem:
        encoding = self._shape() or parse_size("4x4")
        while True:
            tiles = list(range(1, encoding.cells))
            if 1 not in (encoding.rows, encoding.columns):
                random.shuffle(tiles)
            tiles.insert(random.randrange(encoding.cells), 0)
            problem = self._problem(encoding, encoding.pack(tiles))
            if problem.solvable:
                return problem

    def example(self) -> TilesProblem:
        """Return a board a few moves from the goal, so near that no table pays."""
        from random import Random

        encoding, blank_last = self._shape() or parse_size("3x3"), self.goal == "blank-last"
        walk, random = [encoding.goal(blank_last)], Random(0)
        rules = TilesProblem(encoding, walk[0], blank_last, patterns=False)
        for _ in range(_EXAMPLE_MOVES):
            if fresh := [board for board in rules.successors(walk[-1]) if board not in walk]:
                walk.append(random.choice(fresh))
        return TilesProblem(encoding, walk[-1], blank_last, self.heuristic == "patterns")

    def _shape(self) -> Encoding | None:
        return None if self.size is None else parse_size(self.size)

    def _problem(self, encoding: Encoding, start: int) -> TilesProblem:
        patterns = self.heuristic == "patterns" if self.heuristic else _tables_pay(encoding)
        return TilesProblem(encoding, start, self.goal == "blank-last", patterns)


@cache
def _tables_pay(encoding: Encoding) -> bool:
    if encoding.cells <= _MOST_CELLS_WITHOUT_TABLES or 1 in (encoding.rows, encoding.columns):
        return False
    from statesearch_tiles.patterns import builds_natively

    return builds_natively(encoding)
