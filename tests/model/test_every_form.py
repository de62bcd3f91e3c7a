"""Every engine on every way of writing a problem, against networkx."""

import runpy
from collections import Counter
from heapq import heappop, heappush
from itertools import count, pairwise
from math import inf
from pathlib import Path
from random import Random

import pytest

from statesearch import (
    Engine,
    Limits,
    Reason,
    Solution,
    Status,
    UnsupportedProblemError,
    make_problem,
    replace,
    solve,
)
from tests.multigraphs import FORMS, backend_for, is_keyed, multigraphs, node_of

ROOT = Path(__file__).parents[2]
Greedy = runpy.run_path(ROOT / "examples/greedy.py")["Greedy"]
BallSort = runpy.run_path(ROOT / "benchmarks/programs/ball_sort.py")["BallSort"]


class PluginAStar(Engine):
    """An exact engine that knows only what the first release promised."""

    def is_exact(self, problem):
        return True

    def search(self, run):
        problem, order = run.problem, count()
        cost = run.abilities.cost or (lambda a, b: 1)
        heuristic = run.abilities.heuristic or (lambda state: 0)
        best, queue = {problem.start: 0}, [(0, next(order), 0, [problem.start])]
        while queue and queue[0][0] < inf:
            f, _, g, path = heappop(queue)
            run.prove(f)
            if problem.is_goal(state := path[-1]):
                return Solution(cost=g, length=len(path) - 1, path=path if run.wants_path else None)
            run.tick()
            run.count(expanded=1, generated=0)
            for child in problem.successors(state):
                if (reached := g + cost(state, child)) < best.get(child, inf):
                    best[child] = reached
                    entry = reached + heuristic(child), next(order), reached, [*path, child]
                    heappush(queue, entry)
        return None


EXACT = (
    "auto",
    "dijkstra",
    "astar",
    "idastar",
    "bidirectional",
    "bae",
    "mm",
    "nbs",
    "bfs",
    PluginAStar(),
)
INEXACT = ("astar:weight=2", "beam:width=2", Greedy())
every_form = pytest.mark.parametrize("form", FORMS)


def results(graph, form, problem, **options):
    """Give each engine that suits the problem, and its result."""
    for engine in EXACT + INEXACT:
        if (
            engine in ("bidirectional", "bae", "mm", "nbs")
            and is_keyed(form)
            and not graph.undirected
        ):
            continue
        if engine == "bfs" and graph.costs != "unit":
            continue
        backend = backend_for(form) if isinstance(engine, str) else "auto"
        yield engine, solve(problem, engine, backend=backend, **options)


def check_claims(graph, engine, result):
    """Whatever the result says must be true."""
    context = graph, engine, result
    assert result.lower_bound <= graph.least + 1e-9, context
    if result.optimal:
        assert result.cost == graph.about(graph.least), context
    if result.path is not None:
        assert node_of(result.path[0]) in graph.starts, context
        assert node_of(result.path[-1]) in graph.goals, context
        assert result.cost == graph.about(graph.cost_of(result.path)), context
        assert result.length == len(result.moves) == len(result.path) - 1, context


@every_form
@pytest.mark.parametrize("path", [True, False])
def test_exact_engines_prove_the_least_cost(form, path):
    for graph in multigraphs(form):
        for engine, result in results(graph, form, graph.problem(form), path=path):
            check_claims(graph, engine, result)
            if engine in EXACT:
                proved = result.optimal if graph.least < inf else result.status is Status.UNSOLVABLE
                assert proved, (graph, engine)


@every_form
def test_max_cost_stops_only_a_search_that_it_cuts_short(form, untested):
    for graph in multigraphs(form, 4):
        least = 3 if graph.least == inf else graph.least
        for most in {0, least, least * 3 // 4, least + 1}:
            problem = graph.problem(form)
            for engine, result in results(graph, form, problem, max_cost=graph.number(most)):
                check_claims(graph, engine, result)
                assert result.cost is None or result.cost <= most + 1e-9, (graph, engine)
                if engine in EXACT and graph.least <= most:
                    assert result.optimal, (graph, engine, most)
                elif engine in EXACT and graph.least < inf:
                    assert result.reason is Reason.COST, (graph, engine, most)
                    assert result.lower_bound > most, (graph, engine, most)


def wild_heuristic(graph, values):
    table = Random(graph.seed).choices(values, k=len(graph.nodes))
    return lambda state: table[node_of(state)]


@every_form
def test_an_inadmissible_heuristic_guides_and_proves_nothing(form):
    for graph in multigraphs(form, 4):
        problem = graph.problem(form, heuristic=wild_heuristic(graph, [0, 2, 50, inf]))
        problem = replace(problem, admissible=False)
        for most in None, graph.number(min(graph.least, 9)):
            for engine, result in results(graph, form, problem, max_cost=most):
                check_claims(graph, engine, result)
                if engine in ("auto", "astar", "idastar") and graph.least <= 9:
                    assert result.status is Status.SOLVED, (graph, engine, most)
                    assert not result.optimal or result.cost == 0, (graph, engine)
                assert engine != "auto" or result.stats.engine == "astar"


@every_form
@pytest.mark.parametrize("path", [True, False])
@pytest.mark.filterwarnings("ignore:the heuristic is too high")
def test_a_heuristic_that_the_path_refutes_proves_nothing(form, path):
    for graph in multigraphs(form, 3):
        problem = graph.problem(form, heuristic=lambda s, g=graph: 99 * (node_of(s) not in g.goals))
        for engine, result in results(graph, form, problem, path=path):
            if engine in ("dijkstra", "bidirectional", "bfs") or not result.cost:
                continue
            assert not result.optimal, (graph, engine)
            assert result.lower_bound <= graph.least + 1e-9, (graph, engine)


@pytest.mark.parametrize("form", ["triples", "keyed moves", "native"])
def test_actions_are_those_of_the_cheapest_parallel_moves(form):
    for graph in multigraphs(form):
        if graph.least == inf or (form, graph.costs) == ("native", "unit"):
            continue
        for _, result in results(graph, form, graph.problem(form)):
            steps = list(pairwise(map(node_of, result.path or ())))
            if steps:
                assert [action[1:3] for action in result.actions] == steps
                assert list(result.moves) == list(map(str, result.actions))
                weights = [graph.graph.edges[action[1:]]["weight"] for action in result.actions]
                assert sum(weights) == graph.cost_of(result.path)


@pytest.mark.parametrize("form", ["successors", "pairs", "dict"])
def test_a_problem_without_actions_gives_none(form):
    solved = [solve(graph.problem(form)) for graph in multigraphs(form)]
    assert {result.actions for result in solved if result.length} == {None}


@pytest.mark.parametrize("engine", ["dijkstra", "astar", "bfs", PluginAStar()])
@pytest.mark.parametrize("key", [None, abs])
def test_moves_are_made_once_for_each_expansion(engine, key, untested):
    calls = Counter()

    def moves(n):
        calls[n] += 1
        return [(n + 1, 1), (n + 2, 1)]

    endless = make_problem(start=0, goal=-999, moves=moves, key=key)
    result = solve(endless, engine, limits=Limits(expansions=300))
    assert len(calls) == calls.total() == result.stats.expanded == 300


@pytest.mark.parametrize("form", ["triples", "keyed moves"])
def test_bfs_on_moves_is_right_or_refuses(form):
    refusals = []
    for graph in multigraphs(form, 30):
        for most in None, 0, 1:
            try:
                check_claims(graph, "bfs", solve(graph.problem(form), "bfs", max_cost=most))
            except UnsupportedProblemError as error:
                refusals.append((graph.costs, str(error)))
    assert refusals
    assert all(costs != "unit" and "bfs counts moves" in text for costs, text in refusals)


def test_bfs_sees_a_free_move_that_comes_after_the_goal():
    edges = {"S": {"A": 1, "B": 1}, "A": {"G": 1}, "B": {"G": 0}, "G": {}}
    with pytest.raises(UnsupportedProblemError, match="from 'B' to 'G' costs 0"):
        solve(make_problem(start="S", goal="G", moves=edges.get), "bfs")


def test_sorting_the_tubes_saves_nine_tenths_of_ball_sort():
    puzzle = BallSort(tuple(map(tuple, ["RGB", "GYR", "BRY", "YBG", "", "", ""])), capacity=3)
    plain, keyed = solve(puzzle), solve(replace(puzzle, key=lambda tubes: tuple(sorted(tubes))))
    assert (keyed.cost, keyed.optimal) == (plain.cost, True)
    assert 10 * keyed.stats.expanded <= plain.stats.expanded
    assert keyed.path[0] == puzzle.start
    assert all(after in puzzle.successors(before) for before, after in pairwise(keyed.path))
