"""Faults that users of other search libraries have reported."""

from itertools import permutations, product
from math import inf

import pytest

from statesearch import Engine, InvalidProblemError, Limits, Reason, Status, make_problem, solve
from tests.engines.contract import assert_solves, engine_of, engines_for, every_backend
from tests.graphs import Doubling, Graph, distances, graph, grid, kernel_of

S, A, B, G = (object() for _ in range(4))
CHAIN = Graph(
    {(n, n + 1): 1 for n in range(5000)},
    0,
    [5000],
    ahead={n: 5000 - n for n in range(5001)},
    behind={n: n for n in range(5001)},
)
TRAPS = {
    "inconsistent heuristic": (graph("SA AB SB3 BG3", ahead={"A": 4}), 5),
    "cheaper route to a queued state": (graph("SA SB9 SG5 AB BG"), 3),
    "unorderable states": (
        Graph({(S, A): 1, (S, B): 1, (A, G): 1, (B, G): 1}, S, [G], ahead={}, behind={}),
        2,
    ),
    "sides that take turns": (graph("SA SB GC GD AX XC BD", undirected=True), 3),
    "first meeting": (graph("SM4 MG4 SG7", undirected=True), 7),
    "backward along forward edges": (graph("SA SX AB BG GS"), 3),
    "start is a goal": (graph("SA AS", goals="S"), 0),
    "no path and a cycle": (graph("SA AB BS"), inf),
    "free cycle": (graph("SA AB0 BC0 CA0 AG"), 2),
    "long path": (CHAIN, 5000),
    "rounding": (graph("SA0.1 AG0.7 SG0.8"), 0.8),
}


@pytest.mark.parametrize(
    ("trap", "engine", "backend"),
    [
        pytest.param(trap, *case.values, marks=case.marks)
        for trap, (problem, _) in TRAPS.items()
        for case in engines_for(problem, but=["iddfs"] * (problem is CHAIN)).args[1]  # quadratic
    ],
)
def test_the_answer_is_right(trap, engine, backend):
    for path in (True, False):
        assert_solves(*TRAPS[trap], engine, backend, path=path)


def hanoi_moves(pegs):
    """The moves of 3 discs. A position is each disc's peg, smallest disc first."""
    return {
        (position, (*position[:disc], to, *position[disc + 1 :])): 1
        for position in product(range(1, pegs + 1), repeat=3)
        for disc in range(3)
        for source, to in permutations(range(1, pegs + 1), 2)
        if position[disc] == source and not {source, to} & set(position[:disc])
    }


@pytest.fixture(scope="module")
def hanoi_distances():
    return distances(Graph(hanoi_moves(4), (1, 1, 1), []))


@engines_for(grid(2))
def test_every_pair_of_hanoi_positions(engine, backend, hanoi_distances, untested):
    problem = Graph(hanoi_moves(4), (1, 1, 1), [], undirected=True, behind={})
    problem.heuristic = lambda state: int(state not in problem.targets)
    kernel = problem.kernel()
    problem.kernel = lambda: kernel
    instance = engine_of(engine)
    assert len(hanoi_distances) == 4096
    stride = 1 if engine in ("bidirectional", "bae", "mm", "nbs") else 29  # a trap for two sides
    for (start, goal), least in list(hanoi_distances.items())[::stride]:
        problem.start, problem.targets = start, (goal,)
        result = solve(problem, instance, backend=backend, path=False)
        assert result.lower_bound <= least
        if result.optimal or instance.is_exact(problem):
            assert result.cost == least, (start, goal)


@engines_for(graph("SG"))
def test_the_largest_disc_may_move_twice(engine, backend):
    problem = Graph(hanoi_moves(3), (2, 2, 1), [(1, 1, 2)], ahead={}, behind={})
    assert_solves(problem, 5, engine, backend)


class ReversibleDoubling(Doubling):
    """Goes on below 0 too, so that a backward search has no end either."""

    def goals(self):
        return [0]

    def predecessors(self, n):
        return (n - 1, n // 2) if n % 2 == 0 else (n - 1,)

    def heuristic(self, n):
        return 0

    heuristic_to_start = heuristic

    def kernel(self):
        return kernel_of(self, lambda n: n + 2**63, lambda n: n - 2**63, max_neighbours=2)


@engines_for(ReversibleDoubling())
def test_no_path_and_no_end_is_stopped_with_a_bound(engine, backend):
    result = solve(ReversibleDoubling(), engine, backend=backend, limits=Limits(expansions=1000))
    assert (result.status, result.reason) == (Status.STOPPED, Reason.EXPANSIONS)
    assert 0 < result.lower_bound < inf or engine in ("dfs", "greedy")  # which prove nothing


@engines_for(graph("SG2"))
@pytest.mark.parametrize("cost", ["-2", "nan", "inf"])
def test_a_bad_cost_names_the_move(engine, backend, cost):
    with pytest.raises(InvalidProblemError, match=f"from 'A' to 'G' costs {cost}"):
        solve(graph(f"SA AG{cost}"), engine, backend=backend)


@engines_for(grid(2), but=["iddfs"])  # which would try every path
def test_ties_are_broken_towards_the_goal(engine, backend):
    result = assert_solves(grid(40, informed=True), 78, engine, backend)
    if engine in ("astar", "idastar"):
        assert result.stats.expanded <= 83


@engines_for(graph("SG"))
def test_an_unhashable_start_suggests_a_tuple(engine, backend):
    problem = graph("SG")
    problem.start = [0]
    with pytest.raises(InvalidProblemError, match=r"\[0\] is not hashable: use a tuple"):
        solve(problem, engine, backend=backend)


@engines_for(graph("SG"), backends=["python"])
@pytest.mark.parametrize(("given", "message"), [([[0]], "use a tuple"), (None, "return or yield")])
def test_bad_successors_are_explained(engine, backend, given, message):
    problem = graph("SA AG")
    problem.successors = lambda state: given
    with pytest.raises(InvalidProblemError, match=message):
        solve(problem, engine, backend=backend)


@engines_for(graph("SG2", ahead={}, behind={}))
@pytest.mark.parametrize("estimate", [0.0, 0.5])
def test_large_whole_costs_stay_exact_beside_a_float_heuristic(engine, backend, estimate):
    edges = {("S", "G"): 10**12 + 2, ("S", "A"): 1, ("A", "G"): 10**12}
    problem = Graph(edges, ahead={"S": estimate, "A": estimate, "G": 0.0}, behind={"S": 0.0})
    result = solve(problem, engine, backend=backend)
    assert result.cost == 10**12 + 1 or not result.optimal


@every_backend
@pytest.mark.parametrize("primitive", ["breadth_first", "best_first"])
def test_a_path_is_read_though_the_time_has_run_out(primitive, backend, monkeypatch):
    paths = []

    class Late(Engine):
        backend = "any"

        def search(self, run, /):
            if primitive == "best_first":
                (search := run.best_first()).expand(1000)
            else:
                search = run.breadth_first(keep_paths=True)
                while search.depth < 1000:
                    search.advance()
            monkeypatch.setattr("statesearch.budgets.budget.perf_counter", lambda: 1e18)
            paths.append(search.path_to(1000))
            run.give_up()

    problem = make_problem(start=0, goal=1000, successors=lambda n: [n + 1])
    solve(problem, Late(), backend=backend, limits=Limits(seconds=600))
    assert paths == [list(range(1001))]
