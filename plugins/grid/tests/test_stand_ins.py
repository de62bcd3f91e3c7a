"""A small map and scenario like the public ones, with the oracle's answers."""

from random import Random

import pytest

from bundled_grid.puzzle import Grid
from plugins.grid.tests import oracle
from statesearch import Source, solve

WIDTH, HEIGHT = 60, 45


def test_a_scenario_gives_the_least_costs_across_its_map(tmp_path):
    random = Random(1)
    rows = ["".join(random.choices("........@T", k=WIDTH)) for _ in range(HEIGHT)]
    header = ["type octile", f"height {HEIGHT}", f"width {WIDTH}", "map"]
    (tmp_path / "field.map").write_text("\n".join(header + rows))
    cells = oracle.open_cells(rows)
    start = random.choice(list(cells))
    least = dict(random.sample(list(oracle.distances_from(cells, start, 8).items()), 40))
    lines = [
        "\t".join(map(str, [0, "maps/field.map", WIDTH, HEIGHT, *start, *goal, f"{cost:.5f}"]))
        for goal, cost in least.items()
    ]
    scenario = tmp_path / "field.map.scen"
    scenario.write_text("\n".join(["version 1", *lines]))
    costs = [solve(problem, path=False).cost for problem in Grid().read(Source(scenario))]
    assert costs == pytest.approx(list(least.values()), rel=1e-9)
