"""The rules and the heuristics, in plain Python."""

from __future__ import annotations

from collections.abc import Callable, Mapping
from math import sqrt

import statesearch
from bundled_grid.encoding import BLOCKED, DIRECTIONS, Terrain

_DIAGONAL = sqrt(2)


class GridProblem:
    """Walk from one cell of a map to another."""

    preferred_engines = ("astar",)

    def __init__(
        self, terrain: Terrain, start: int, goal: int, prices: Mapping[str, float] | None = None
    ) -> None:
        """`prices` has the cost of crossing a cell, for each letter for which that is above 1."""
        self.prices = prices or {}
        self.terrain, self.start, self.goal = terrain, start, goal
        self.undirected = terrain.undirected
        self.cost: Callable[[int, int], float] | None = None
        if self.prices or terrain.neighbours == 8:
            self.cost = self._priced if self.prices else self._distance

    @property
    def solvable(self) -> bool | None:
        letters = self.terrain.letters
        return False if letters[self.start] in BLOCKED or letters[self.goal] in BLOCKED else None

    def __repr__(self) -> str:
        return f"{type(self).__name__}, at its start:\n{statesearch.show(self)}"

    def _repr_html_(self) -> str:
        return statesearch.show(self)._repr_html_()

    def is_goal(self, cell: int, /) -> bool:
        return cell == self.goal and self.terrain.letters[cell] not in BLOCKED

    def goals(self) -> tuple[int, ...]:
        return (self.goal,) if self.is_goal(self.goal) else ()

    def successors(self, cell: int, /) -> list[int]:
        terrain = self.terrain
        return [cell + offset for offset in terrain.offsets_by_mask[terrain.exits[cell]]]

    def predecessors(self, cell: int, /) -> list[int]:
        terrain = self.terrain
        return [cell + offset for offset in terrain.offsets_by_mask[terrain.entrances[cell]]]

    def heuristic(self, cell: int, /) -> float:
        return self._distance(cell, self.goal)

    def heuristic_to_start(self, cell: int, /) -> float:
        return self._distance(self.start, cell)

    def move_name(self, cell: int, successor: int, /) -> str:
        return DIRECTIONS[self._displacement(cell, successor)]

    def describe_move(self, cell: int, successor: int, /) -> str:
        (y, x), (to_y, to_x) = (divmod(each, self.terrain.width) for each in (cell, successor))
        ways = {"up": to_y < y, "down": to_y > y, "left": to_x < x, "right": to_x > x}
        return "Go " + " and ".join(way for way, is_taken in ways.items() if is_taken)

    def starting_at(self, cell: int, /) -> GridProblem:
        return GridProblem(self.terrain, cell, self.goal, self.prices)

    def picture(self, cell: int, /) -> list[statesearch.Shape]:
        from bundled_grid.picture import walker

        return [walker(self.terrain, cell)]

    def backdrop(self) -> list[statesearch.Shape]:
        from bundled_grid.picture import landscape

        return list(landscape(self.terrain, self.start, self.goal))

    def kernel(self) -> statesearch.Kernel[int]:
        from bundled_grid._kernel import GridKernel

        rules = GridKernel(self.terrain, self.start, self.goal, self.prices)
        return statesearch.Kernel(address=rules.address, owner=rules)

    def _displacement(self, cell: int, other: int) -> tuple[int, int]:
        width = self.terrain.width
        return other % width - cell % width, other // width - cell // width

    def _priced(self, cell: int, other: int, /) -> float:
        """Return the cost of a move, half of which lies in each cell."""
        letters, price = self.terrain.letters, self.prices.get
        mean = (price(letters[cell], 1) + price(letters[other], 1)) / 2
        return self._distance(cell, other) * mean

    def _distance(self, cell: int, other: int, /) -> float:
        """Return the cost on a map with no obstacles: the octile or the Manhattan distance."""
        right, down = self._displacement(cell, other)
        across, along = abs(right), abs(down)
        if self.terrain.neighbours == 4:
            return across + along
        return abs(across - along) + _DIAGONAL * min(across, along)
