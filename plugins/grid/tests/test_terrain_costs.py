"""Terrain costs, against networkx on the oracle's moves."""

from random import Random

import networkx as nx
import pytest

from bundled_grid.puzzle import Grid
from plugins.grid.tests import oracle
from statesearch import InputError, Source, solve
from tests.engines.contract import every_backend

PRICES = {"S": 3, "W": 1.7}


@every_backend
@pytest.mark.parametrize("neighbours", [4, 8])
def test_paths_are_cheapest_and_estimates_consistent(neighbours, backend, tmp_path):
    random, path = Random(neighbours), tmp_path / "a.map"
    puzzle = Grid(map=str(path), neighbours=neighbours, swamp_cost=3, water_cost=1.7)
    for _ in range(25):
        rows = ["".join(random.choices("....SSSSWW@", k=6)) for _ in range(5)]
        path.write_text("\n".join(["type octile", "height 5", "width 6", "map", *rows]))
        cells = oracle.open_cells(rows)
        start, goal = random.sample(list(cells), 2)
        [problem] = puzzle.read(Source(text="0 a.map 6 5 {} {} {} {} 0".format(*start, *goal)))
        graph = nx.empty_graph([start, goal], nx.DiGraph)
        for here in cells:
            for _, there, length in oracle.moves(cells, here, neighbours):
                cost = length * sum(PRICES.get(cells[end], 1) for end in (here, there)) / 2
                graph.add_edge(here, there, weight=cost)
                a, b = (6 * y + x for x, y in (here, there))
                assert problem.heuristic(a) - problem.heuristic(b) <= cost + 1e-9
        least = nx.single_source_dijkstra_path_length(graph, start).get(goal)
        for engine in "astar", "bidirectional", "bae":
            result = solve(problem.starting_at(problem.start), engine, backend=backend)
            assert result.cost == pytest.approx(least)


def test_a_cost_below_that_of_ground_is_refused():
    with pytest.raises(InputError, match="swamp-cost must be at least 1"):
        Grid(swamp_cost=0.5)
