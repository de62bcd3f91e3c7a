"""The puzzle: its options, and problems from text and from chance."""

from collections.abc import Sequence
from functools import cached_property
from typing import TYPE_CHECKING

import attrs

import statesearch
from bundled_grid.encoding import Terrain
from bundled_grid.example import example_terrain
from bundled_grid.formats import ScenarioReader, write_scenario
from bundled_grid.maps import read_map
from bundled_grid.problem import GridProblem

if TYPE_CHECKING:
    from random import Random

_HIGHEST_PRICE = 1_000_000


@attrs.frozen(kw_only=True, slots=False)
class Grid:
    """Find shortest paths on a Moving AI map.

    The file is a scenario (.scen); each map that it names is found by its path, beside it
    or in a maps folder. A diagonal move costs the square root of 2, and cuts no corner.
    The moves are N, NE, E and so on.
    """

    map: str | None = statesearch.option(
        None, help="The .map file, or a folder of maps. generate needs a file."
    )
    neighbours: int = statesearch.option(8, help="8, or 4 for no diagonal moves.")
    swamp_cost: float = statesearch.option(
        1, help="The cost of crossing a cell of swamp.", minimum=1, maximum=_HIGHEST_PRICE
    )
    water_cost: float = statesearch.option(
        1, help="The cost of crossing a cell of water.", minimum=1, maximum=_HIGHEST_PRICE
    )

    def __attrs_post_init__(self) -> None:
        if self.neighbours not in (4, 8):
            raise statesearch.InputError(f"--neighbours must be 8 or 4, not {self.neighbours}")

    def read(self, source: statesearch.Source, /) -> list[GridProblem]:
        return list(ScenarioReader(source, self.map, self.neighbours).problems(self._prices))

    def write(self, problems: Sequence[GridProblem], /) -> str:
        return write_scenario(problems)

    def generate(self, random: "Random", /) -> GridProblem:
        terrain = self._terrain_to_draw_on
        start, goal = random.choices(terrain.cells_with_exits, k=2)
        problem = GridProblem(terrain, start, goal, self._prices)
        # Searching is much faster than listing all that is reachable, and most pairs have a path.
        if start != goal and statesearch.solve(problem, path=False).cost is not None:
            return problem
        goal = random.choice(terrain.reachable_from(start)[1:])
        return GridProblem(terrain, start, goal, self._prices)

    def example(self) -> GridProblem:
        if self.map is not None:
            from random import Random

            return self.generate(Random(0))
        terrain = example_terrain(self.neighbours)
        return GridProblem(terrain, 0, len(terrain.letters) - 1, self._prices)

    @cached_property
    def _prices(self) -> dict[str, float]:
        prices = {"S": self.swamp_cost, "W": self.water_cost}
        return {letter: price for letter, price in prices.items() if price != 1}

    @cached_property
    def _terrain_to_draw_on(self) -> Terrain:
        if self.map is None:
            raise statesearch.InputError("generate needs a map to draw cases on (give --map FILE)")
        source = statesearch.Source(self.map)
        terrain = read_map(source, self.neighbours)
        if not terrain.cells_with_exits:
            raise source.error("the map allows no move, so there is no case to draw")
        return terrain
