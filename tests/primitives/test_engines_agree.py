"""Every built-in engine gives the same path and does the same work on every backend."""

from math import inf, sqrt
from random import Random

import pytest
from hypothesis import given, settings

from statesearch import Limits, load_problem, make_problem, replace, solve
from tests.engines.contract import BUILT_IN, needs_native, suits
from tests.primitives.contract import KINDS, networks

pytestmark = needs_native

VARIANTS = ["astar:ties=low-g", "astar:ties=lifo", "astar:ties=fifo", "astar:weight=1.5"]
VARIANTS += ["astar:weight=0.3", "beam:width=2", "dfs:depth=4"]
HEURISTICS = ("heuristic", "heuristic_to_start")
DEPTH_FIRST = ("idastar", "iddfs")


def summary(problem, engine, backend, **options):
    result = solve(problem, engine, backend=backend, **options)
    assert result.stats.backend == backend
    counts = result.stats.expanded, result.stats.generated, result.stats.reopened
    return result.status, result.path and list(result.path), result.cost, result.lower_bound, counts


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


def assert_agreement(problem, engines, **options):
    for engine in engines:
        expected = summary(problem, engine, "python", **options)
        assert summary(problem, engine, "native", **options) == expected, engine


@pytest.mark.parametrize("solvable", [True, None])
def test_a_depth_first_search_that_is_long_enough_for_batches(solvable):
    def successors(n):
        return [(3 * n + 1) % 100_003, (5 * n + 2) % 100_003, n // 3]

    problem = make_problem(start=1, goal=15_910, successors=successors, solvable=solvable)
    expanded = solve(problem, "idastar", backend="python").stats.expanded
    assert expanded > 16_000
    assert_agreement(problem, ["idastar", "dfs:depth=12"])
    assert solve(problem, "idastar", backend="native", limits=Limits(expansions=expanded)).optimal


def test_a_batch_does_not_reach_a_later_goal_first():
    """The first goal in depth-first order lies below the elder sibling of another."""
    deep, shallow = 2**15 + 30_000, (2**15 + 30_000) // 2 + 1
    problem = make_problem(start=1, goals=[deep, shallow], successors=lambda n: (2 * n, 2 * n + 1))
    assert solve(problem, "dfs:depth=15", backend="native").path[-1] == deep


def test_states_that_an_inadmissible_heuristic_puts_last():
    problem = maze(8, 2, 3)
    guide = {name: lambda cell: inf if cell[0] % 3 else cell[1] for name in HEURISTICS}
    problem = replace(problem, admissible=False, **guide)
    assert_agreement(problem, engines_for(problem), limits=Limits(expansions=2000))


def test_states_of_one_key_that_give_their_moves_in_different_orders():
    def moves(state):
        n, turn = state
        steps = [1, 4, -3, 9, -7]
        steps = steps[turn:] + steps[:turn]
        return [(((n + step) % 211, abs(step) % 5), 1 + step * n % 4) for step in steps]

    problem = make_problem(
        start=(0, 0), is_goal=lambda s: s[0] == 105, moves=moves, key=lambda s: s[0]
    )
    assert_agreement(problem, ["dfs", "greedy", "beam:width=3", "dijkstra", "astar:ties=fifo"])


@pytest.mark.parametrize(
    ("puzzle", "options"),
    [
        *((name, {}) for name in ("grid", "pancake", "rushhour", "tiles")),
        *(("hanoi", {"pegs": pegs, "discs": 4}) for pegs in (3, 4, 5)),
        *(("hanoi", {"variant": variant, "discs": 3}) for variant in ("cyclic", "adjacent")),
    ],
)
def test_a_bundled_kernel_breaks_ties_as_its_rules_do(puzzle, options):
    problem = load_problem(puzzle, **options)
    assert_agreement(problem, engines_for(problem), limits=Limits(expansions=300))
