"""The rules, in plain Python."""

from __future__ import annotations

from functools import cached_property
from typing import TYPE_CHECKING

import statesearch
from bundled_tiles.encoding import MOST_KERNEL_CELLS, Encoding
from bundled_tiles.heuristics import ESTIMATES

if TYPE_CHECKING:
    from bundled_tiles.patterns import Patterns

_MOST_KERNEL_PATTERNS = 3


class TilesProblem:
    """Put the tiles in order, by sliding one at a time into the blank."""

    undirected = True

    def __init__(self, encoding: Encoding, start: int, goal: int, estimate: str) -> None:
        self.encoding = encoding
        self.start = start
        self.estimate = estimate
        self.uses_patterns = estimate == "patterns"
        self.goal = goal
        self.solvable = encoding.connects(start, self.goal)
        # The tables are not consistent, and this ability would promise that they are.
        self.heuristic_to_start = None if self.uses_patterns else self._estimate_to_start

    @property
    def preferred_engines(self) -> tuple[str, ...]:
        """On a narrow board Manhattan distance is weak, and IDA* repeats too much."""
        narrow = min(self.encoding.rows, self.encoding.columns) == 2 and self.encoding.cells <= 12
        is_weak = narrow or self.estimate == "misplaced"
        return ("bae", "idastar") if is_weak else ("idastar",)

    def __repr__(self) -> str:
        return f"{type(self).__name__}, at its start:\n{statesearch.show(self)}"

    def _repr_html_(self) -> str:
        return statesearch.show(self)._repr_html_()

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
        return self._estimate(board, self._goal_cells)

    def move_name(self, board: int, successor: int, /) -> str:
        encoding = self.encoding
        source, target = encoding.blank(successor), encoding.blank(board)
        if abs(source - target) == encoding.columns:
            direction = "up" if target < source else "down"
        else:
            direction = "left" if target < source else "right"
        return f"{encoding.unpack(board)[source]} {direction}"

    def describe_move(self, board: int, successor: int, /) -> str:
        return f"Slide tile {self.move_name(board, successor)}"

    def starting_at(self, board: int, /) -> TilesProblem:
        return TilesProblem(self.encoding, board, self.goal, self.estimate)

    def picture(self, board: int, /) -> list[statesearch.Shape]:
        from bundled_tiles.picture import tiles

        return list(tiles(self.encoding, board, self._goal_cells))

    def backdrop(self) -> list[statesearch.Shape]:
        from bundled_tiles.picture import tray

        return [tray(self.encoding)]

    def kernel(self) -> statesearch.Kernel[int] | None:
        encoding = self.encoding
        if encoding.cells > MOST_KERNEL_CELLS:
            return None
        if self.uses_patterns and len(self._patterns.tables) > _MOST_KERNEL_PATTERNS:
            return None  # the many small tables of an installation that cannot build large ones
        from bundled_tiles._kernel import TilesKernel

        rules = TilesKernel(encoding, self.start, self.goal, self.estimate)
        return statesearch.Kernel(
            address=rules.address,
            owner=rules,
            prepare=(lambda _: rules.use(self._patterns)) if self.uses_patterns else None,
        )

    @cached_property
    def _patterns(self) -> Patterns:
        from bundled_tiles.patterns import patterns_for

        return patterns_for(self.encoding, self.goal)

    @cached_property
    def _goal_cells(self) -> list[int]:
        return self.encoding.homes(self.goal)

    @cached_property
    def _start_cells(self) -> list[int]:
        return self.encoding.homes(self.start)

    def _estimate_to_start(self, board: int, /) -> int:
        return self._estimate(board, self._start_cells)

    def _estimate(self, board: int, homes: list[int]) -> int:
        return ESTIMATES[self.estimate](self.encoding, self.encoding.unpack(board), homes)
