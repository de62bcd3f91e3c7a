"""The rules, in plain Python."""

from __future__ import annotations

from functools import cached_property
from typing import TYPE_CHECKING

import statesearch
from statesearch_tiles.encoding import MOST_KERNEL_CELLS, Encoding

if TYPE_CHECKING:
    from statesearch_tiles.patterns import Patterns


class TilesProblem:
    """Put the tiles in order, by sliding one at a time into the blank."""

    undirected = True

    def __init__(self, encoding: Encoding, start: int, blank_last: bool, patterns: bool) -> None:
        self.encoding = encoding
        self.start = start
        self.blank_last = blank_last
        self.uses_patterns = patterns
        self.goal = encoding.goal(blank_last)
        self.solvable = encoding.connects(start, self.goal)
        # The tables are not consistent, and this ability would promise that they are.
        self.heuristic_to_start = None if patterns else self._manhattan_to_start

    @property
    def preferred_engines(self) -> tuple[str, ...]:
        """On a narrow board Manhattan distance is weak, and IDA* repeats too much."""
        narrow = min(self.encoding.rows, self.encoding.columns) == 2 and self.encoding.cells <= 12
        return ("bae", "idastar") if narrow else ("idastar",)

    def is_goal(self, board: int, /) -> bool:
        return board == self.goal

    def goals(self) -> tuple[int]:
        return (self.goal,)

    def successors(self, board: int, /) -> list[int]:
        encoding = self.encoding
        blank, width = encoding.blank(board), encoding.width
        return [
            board
            ^ (board >> cell * width & encoding.field) * (1 << cell * width | 1 << blank * width)
            for cell in encoding.neighbours[blank]
        ]

    def heuristic(self, board: int, /) -> float:
        if self.uses_patterns:
            return self._patterns.estimate(board)
        return self._manhattan(board, self._goal_cells)

    def move_name(self, board: int, successor: int, /) -> str:
        encoding = self.encoding
        source, target = encoding.blank(successor), encoding.blank(board)
        if abs(source - target) == encoding.columns:
            direction = "up" if target < source else "down"
        else:
            direction = "left" if target < source else "right"
        return f"{encoding.unpack(board)[source]} {direction}"

    def advice(self, result: statesearch.Result[int], /) -> str | None:
        other_goal = self.encoding.goal(not self.blank_last)
        if self.solvable or not self.encoding.connects(self.start, other_goal):
            return None
        other = "blank-first" if self.blank_last else "blank-last"
        return f"a board that cannot reach this goal can reach the other (try --goal {other})"

    def starting_at(self, board: int, /) -> TilesProblem:
        return TilesProblem(self.encoding, board, self.blank_last, self.uses_patterns)

    def picture(self, board: int, /) -> list[statesearch.Shape]:
        from statesearch_tiles.picture import tiles

        return list(tiles(self.encoding, board, self._goal_cells))

    def backdrop(self) -> list[statesearch.Shape]:
        from statesearch_tiles.picture import tray

        return [tray(self.encoding)]

    def kernel(self) -> statesearch.Kernel[int] | None:
        encoding = self.encoding
        if encoding.cells > MOST_KERNEL_CELLS:
            return None
        from statesearch_tiles._kernel import TilesKernel

        rules = TilesKernel(encoding, self.start, self.goal, self.uses_patterns)
        return statesearch.Kernel(
            address=rules.address,
            owner=rules,
            prepare=(lambda _: rules.use(self._patterns)) if self.uses_patterns else None,
        )

    @cached_property
    def _patterns(self) -> Patterns:
        from statesearch_tiles.patterns import patterns_for

        return patterns_for(self.encoding, self.blank_last)

    @cached_property
    def _goal_cells(self) -> list[int]:
        return self.encoding.homes(self.goal)

    @cached_property
    def _start_cells(self) -> list[int]:
        return self.encoding.homes(self.start)

    def _manhattan_to_start(self, board: int, /) -> int:
        return self._manhattan(board, self._start_cells)

    def _manhattan(self, board: int, homes: list[int]) -> int:
        apart, tiles = self.encoding.apart, self.encoding.unpack(board)
        return sum([apart(cell, homes[tile]) for cell, tile in enumerate(tiles) if tile])
