"""The puzzle: its options, and problems from text and from chance."""

from collections.abc import Sequence
from functools import cached_property
from typing import TYPE_CHECKING

import attrs

import statesearch
from statesearch_grid.encoding import Terrain
from statesearch_grid.example import example_terrain
from statesearch_grid.formats import ScenarioReader, write_scenario
from statesearch_grid.maps import read_map
from statesearch_grid.problem import GridProblem

if TYPE_CHECKING:
    from random import Random


@attrs.frozen(kw_only=True, slots=False)
class Grid:
    """Find shortest paths on a Moving AI map.

    The file is a scenario (.scen); each map that it names is found beside it. A diagonal
    move costs the square root of 2, and cuts no corner. The moves are N, NE, E and so on.
    """

    map: str | None = statesearch.option(
        None, help="The .map file. By default it is beside the scenario; generate needs it."
    )
    neighbours: int = statesearch.option(8, help="8, or 4 for no diagonal moves.")

    def __attrs_post_init__(self) -> None:
        if self.neighbours not in (4, 8):
            raise statesearch.InputError(f"--neighbours must be 8 or 4, not {self.neighbours}")

    def read(self, source: statesearch.Source, /) -> list[GridProblem]:
        return list(ScenarioReader(source, self.map, self.neighbours).problems())

    def write(self, problems: Sequence[GridProblem], /) -> str:
        return write_scenario(problems)

    def generate(self, random: "Random", /) -> GridProblem:
        terrain = self._terrain_to_draw_on
        start, goal = random.choices(terrain.cells_with_exits, k=2)
        problem = GridProblem(terrain, start, goal)
        # Searching is much faster than listing all that is reachable, and most pairs have a path.
        if start != goal and statesearch.solve(problem, path=False).cost is not None:
            return problem
        return GridProblem(terrain, start, random.choice(terrain.reachable_from(start)[1:]))

    def example(self) -> GridProblem:
        if self.map is not None:
            from random import Random

            return self.generate(Random(0))
        terrain = example_terrain(self.neighbours)
        return GridProblem(terrain, 0, len(terrain.letters) - 1)

    @cached_property
    def _terrain_to_draw_on(self) -> Terrain:
        if self.map is None:
            raise statesearch.InputError("generate needs a map to draw cases on (give --map FILE)")
        source = statesearch.Source(self.map)
        terrain = read_map(source, self.neighbours)
        if not terrain.cells_with_exits:
            raise source.error("the map allows no move, so there is no case to draw")
        return terrain
