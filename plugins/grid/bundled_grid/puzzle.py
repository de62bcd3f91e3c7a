"""The puzzle: its options, and problems from text and from chance."""

from collections.abc import Sequence
from functools import cached_property, partial
from typing import TYPE_CHECKING

import attrs

import statesearch
from bundled_grid.encoding import Terrain
from bundled_grid.example import example_terrain
from bundled_grid.maps import read_map
from bundled_grid.mazes import MAZE_NAME, drawings, maze_problem, read_maze, write_maze
from bundled_grid.problem import GridProblem
from bundled_grid.scenarios import ScenarioReader, is_scenario, write_scenario

if TYPE_CHECKING:
    from random import Random

_MAP_NEIGHBOURS = 8
_HIGHEST_PRICE = 1_000_000
_WAYS = {"N": "north up u", "E": "east right r", "S": "south down d", "W": "west left l"}


@attrs.frozen(kw_only=True, slots=False)
class Grid:
    """Find shortest paths in a text maze, or on a Moving AI map.

    The file has mazes, or is a scenario (.scen), whose maps are found by their paths, beside it
    or in a maps folder. A diagonal move costs the square root of 2, and cuts no corner.
    The moves are N, NE, E and so on.
    """

    map: str | None = statesearch.option(
        None, help="The .map file, or a folder of maps. generate needs a file."
    )
    neighbours: int | None = statesearch.option(
        None, help="8, or 4 for no diagonal moves. A maze needs it, and a map has 8 by default."
    )
    walls: str | None = statesearch.option(None, help="The characters that are a maze's walls.")
    ends: str | None = statesearch.option(
        None, help="The two characters that mark a maze's start and its goal, as in SE."
    )
    swamp_cost: float = statesearch.option(
        1, help="The cost of crossing a cell of swamp.", minimum=1, maximum=_HIGHEST_PRICE
    )
    water_cost: float = statesearch.option(
        1, help="The cost of crossing a cell of water.", minimum=1, maximum=_HIGHEST_PRICE
    )

    def __attrs_post_init__(self) -> None:
        if self.neighbours not in (None, 4, 8):
            raise statesearch.InputError(f"--neighbours must be 8 or 4, not {self.neighbours}")
        if self.ends is not None and not len(self.ends) == len(set(self.ends)) == 2:
            raise statesearch.InputError("--ends must be two different characters, as in SE")

    def read(self, source: statesearch.Source, /) -> statesearch.Cases[GridProblem]:
        if self.map is None and not is_scenario(source):
            read = partial(read_maze, source, self.walls, self.ends)
            make = partial(maze_problem, source, self.neighbours)
            return statesearch.Cases(source, drawings(source, self.walls, self.ends), read, make)
        scenario = ScenarioReader(source, self.map, self.neighbours or _MAP_NEIGHBOURS)
        make = partial(scenario.problem, self._prices)
        return statesearch.Cases(source, scenario.lines(), scenario.read, make)

    def write(self, problems: Sequence[GridProblem], /) -> str:
        if problems and problems[0].terrain.name == MAZE_NAME:
            return "\n".join(write_maze(problem, self.walls, self.ends) for problem in problems)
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

    def spellings(self, _problem: GridProblem, name: str, /) -> list[str]:
        ways = list(zip(*(_WAYS[letter].split() for letter in name), strict=True))
        return ["".join(ways[0]), *map("-".join, ways)]

    def example(self) -> GridProblem:
        if self.map is not None:
            from random import Random

            return self.generate(Random(0))
        terrain = example_terrain(self.neighbours or _MAP_NEIGHBOURS)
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
        terrain = read_map(source, self.neighbours or _MAP_NEIGHBOURS)
        if not terrain.cells_with_exits:
            raise source.error("the map allows no move, so there is no case to draw")
        return terrain
