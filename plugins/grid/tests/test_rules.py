from functools import cache
from random import Random

import pytest

import statesearch
from bundled_grid.encoding import Terrain
from bundled_grid.problem import GridProblem
from bundled_grid.puzzle import Grid
from bundled_grid.references import grid
from plugins.grid.tests import oracle


@cache
def random_cases(neighbours):
    return list(draw_cases(neighbours))


def draw_cases(neighbours):
    random = Random(neighbours)
    for _ in range(120):
        rows = oracle.random_rows(random)
        if cells := oracle.open_cells(rows):
            numbers = {(x, y): y * len(rows[0]) + x for x, y in cells}
            start, goal = random.choices(list(cells), k=2)
            problem = GridProblem(Terrain("m", rows, neighbours), numbers[start], numbers[goal])
            yield problem, cells, numbers, start, goal


@pytest.mark.parametrize("backend", ["python", "native"])
@pytest.mark.parametrize(
    ("engine", "neighbours"),
    [("bfs", 4), *((e, n) for e in ("auto", "dijkstra", "bidirectional", "bae") for n in (4, 8))],
)
def test_named_moves_reach_the_goal_at_the_least_cost(engine, neighbours, backend):
    for problem, cells, _, here, goal in random_cases(neighbours):
        least = oracle.distances_from(cells, here, neighbours).get(goal)
        result = statesearch.solve(problem, engine, backend=backend)
        if least is None:
            assert result.status == "unsolvable"
            continue
        assert result.optimal
        assert result.cost == pytest.approx(least)
        for move in result.moves:
            here = {name: to for name, to, _ in oracle.moves(cells, here, neighbours)}[move]
        assert here == goal


@pytest.mark.parametrize("neighbours", [4, 8])
def test_moves_follow_the_terrain_both_ways_and_heuristics_are_consistent(neighbours):
    for problem, cells, numbers, _, _ in random_cases(neighbours):
        costs = {
            (numbers[here], numbers[there]): cost
            for here in cells
            for _, there, cost in oracle.moves(cells, here, neighbours)
        }
        every = range(len(problem.terrain.letters))
        assert {(a, b) for a in every for b in problem.successors(a)} == set(costs)
        assert {(a, b) for b in every for a in problem.predecessors(b)} == set(costs)
        assert problem.undirected == all((b, a) in costs for a, b in costs)
        assert problem.heuristic(problem.goal) == problem.heuristic_to_start(problem.start) == 0
        for estimate in problem.heuristic, problem.heuristic_to_start:
            assert all(abs(estimate(a) - estimate(b)) <= c + 1e-12 for (a, b), c in costs.items())


def test_backends_agree_on_costs_to_the_bit():
    for problem, *_ in random_cases(8):
        python = statesearch.solve(problem, backend="python", path=False)
        assert python.cost == statesearch.solve(problem, backend="native", path=False).cost


def test_references_have_their_answers():
    for problem, cost in grid():
        assert statesearch.solve(problem).cost == pytest.approx(cost)


@pytest.mark.parametrize(("name", "stride"), [("arena", 1), ("den520d", 1), ("random512-10-0", 25)])
def test_scenarios_give_their_published_answers(shared_data, name, stride):
    path = shared_data / "grid" / f"{name}.map.scen"
    published = [float(line.split()[-1]) for line in path.read_text().splitlines()[1:] if line]
    problems = list(Grid().read(statesearch.Source(path)))
    costs = [statesearch.solve(problem, path=False).cost for problem in problems[::stride]]
    assert costs == pytest.approx(published[::stride], rel=1e-5)
