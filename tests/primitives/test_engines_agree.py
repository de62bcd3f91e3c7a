"""Every built-in engine gives the same path and does the same work on every backend."""

from math import sqrt
from random import Random

import pytest
from hypothesis import given, settings

from statesearch import make_problem, replace, solve
from tests.engines.contract import BUILT_IN, needs_native, suits
from tests.primitives.contract import KINDS, networks, rounded

pytestmark = needs_native

VARIANTS = ["astar:ties=low-g", "astar:ties=lifo", "astar:ties=fifo", "astar:weight=1.5"]
VARIANTS += ["astar:weight=0.3", "beam:width=2", "dfs:depth=4"]
DEPTH_FIRST = ("idastar", "iddfs")


def summary(problem, engine, backend):
    result = solve(problem, engine, backend=backend)
    assert result.stats.backend == backend
    counts = result.stats.expanded, result.stats.generated, result.stats.reopened
    return rounded([result.status, result.path and list(result.path), result.cost, *counts])


def engines_for(problem, but=()):
    named = [name for name in BUILT_IN if name not in but and suits(name, problem)]
    return named + [variant for variant in VARIANTS if variant.partition(":")[0] in named]


@settings(max_examples=20)
@given(networks(estimates=["consistent", "halved"], sizes=[8, 12]))
def test_on_graphs_full_of_ties(network):
    python, kernel, compiled = map(network.problem, KINDS)
    for engine in engines_for(python):
        expected = summary(python, engine, "python")
        assert summary(kernel, engine, "native") == expected, engine
        assert summary(compiled, engine, "native") == expected, engine


def maze(side, straight, diagonal):
    """A square with a tenth of its cells blocked, whose diagonal moves are left out at None."""
    random = Random(side)
    free = {(x, y) for x in range(side) for y in range(side) if random.random() > 0.1 or x == y}
    steps = [(x, y, diagonal if x and y else straight) for x in (-1, 0, 1) for y in (-1, 0, 1)]
    steps = [step for step in steps if step[2] and step[:2] != (0, 0)]
    slant = diagonal or 2 * straight

    def moves(cell):
        x, y = cell
        return [((x + dx, y + dy), cost) for dx, dy, cost in steps if (x + dx, y + dy) in free]

    def distance(across, along):
        return straight * abs(across - along) + slant * min(across, along)

    return make_problem(
        start=(0, 0),
        goal=(side - 1, side // 2 + 1),
        moves=moves,
        undirected=True,
        heuristic=lambda cell: distance(side - 1 - cell[0], abs(side // 2 + 1 - cell[1])),
        heuristic_to_start=lambda cell: distance(cell[0], cell[1]),
    )


@pytest.mark.parametrize(
    ("straight", "diagonal"), [(1, sqrt(2)), (0.1, 0.15), (1000, 1414), (3, None)]
)
def test_on_a_grid_whose_frontier_is_wide_enough_for_batches(straight, diagonal):
    problem = maze(30, straight, diagonal)
    for engine in engines_for(problem, but=DEPTH_FIRST):
        assert summary(problem, engine, "native") == summary(problem, engine, "python"), engine


@pytest.mark.parametrize("engine", DEPTH_FIRST)
def test_a_small_depth_first_search_avoids_every_cycle_though_it_is_solvable(engine):
    problem = make_problem(start=0, goal=9, successors=lambda n: (n + 1, n + 2, n - 1, n - 2))
    problem = replace(problem, solvable=True)
    assert summary(problem, engine, "native") == summary(problem, engine, "python")
