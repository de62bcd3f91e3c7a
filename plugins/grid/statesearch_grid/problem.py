"""The rules and the heuristics, in plain Python."""

from __future__ import annotations

from math import sqrt

import statesearch
from statesearch_grid.encoding import DIRECTIONS, Terrain

_DIAGONAL = sqrt(2)


class GridProblem:
    """Walk from one cell of a map to another."""

    preferred_engines = ("astar",)

    def __init__(self, terrain: Terrain, start: int, goal: int) -> None:
        self.terrain, self.start, self.goal = terrain, start, goal
        self.undirected = terrain.undirected
        self.cost = self._distance if terrain.neighbours == 8 else None

    def is_goal(self, cell: int, /) -> bool:
        return cell == self.goal

    def goals(self) -> tuple[int]:
        return (self.goal,)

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

    def starting_at(self, cell: int, /) -> GridProblem:
        return GridProblem(self.terrain, cell, self.goal)

    def picture(self, cell: int, /) -> list[statesearch.Shape]:
        from statesearch_grid.picture import walker

        return [walker(self.terrain, cell)]

    def backdrop(self) -> list[statesearch.Shape]:
        from statesearch_grid.picture import landscape

        return list(landscape(self.terrain, self.start, self.goal))

    def kernel(self) -> statesearch.Kernel[int]:
        from statesearch_grid._kernel import GridKernel

        rules = GridKernel(self.terrain, self.start, self.goal)
        return statesearch.Kernel(address=rules.address, owner=rules)

    def _displacement(self, cell: int, other: int) -> tuple[int, int]:
        width = self.terrain.width
        return other % width - cell % width, other // width - cell // width

    def _distance(self, cell: int, other: int, /) -> float:
        """Return the cost on a map with no obstacles: the octile or the Manhattan distance."""
        right, down = self._displacement(cell, other)
        across, along = abs(right), abs(down)
        if self.terrain.neighbours == 4:
            return across + along
        return abs(across - along) + _DIAGONAL * min(across, along)
