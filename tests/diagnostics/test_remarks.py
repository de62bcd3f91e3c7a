import pytest

from statesearch import make_problem, replace, solve
from statesearch.jit import Rules
from statesearch.support.notices import notices_to
from tests.engines.contract import every_backend
from tests.graphs import kernel_of


def heard(problem, *engine, **options):
    notices = []
    with notices_to(notices.append):
        return solve(problem, *engine, **options), notices


class Line:
    start = 0

    def is_goal(self, n):
        return n == 3

    def successors(self, n):
        return [n + 1]

    def heuristic(self, n):
        return 0

    def kernel(self):
        return kernel_of(Line(), int, int, max_neighbours=1)


class Bolder(Line):
    def heuristic(self, n):
        return 99


def step(n):
    yield n + 1


def nothing(n):
    return 0


def overridden(problem):
    problem.heuristic = lambda n: 99
    return problem


@pytest.mark.parametrize("problem", [Bolder(), overridden(Line())])
def test_a_heuristic_that_the_kernel_ignores_is_noticed_and_not_held_against_the_path(problem):
    result, [notice] = heard(problem, "astar")
    assert result.optimal
    assert "replace(problem, heuristic=...)" in notice
    assert heard(problem, "bfs")[1] == []
    assert "too high" in heard(problem, "astar", backend="python")[1][0]


def test_a_heuristic_set_on_a_jit_problem_is_noticed():
    pytest.importorskip("numba")
    problem = Rules(successors=step, heuristic=nothing, max_successors=1).problem(start=0, goal=3)
    assert heard(problem, "astar")[1] == []
    assert "replace(problem" in heard(overridden(problem), "astar")[1][0]


def test_a_replaced_or_inherited_heuristic_gets_no_notice():
    assert heard(replace(Line(), heuristic=lambda n: 3 - n), "astar")[1] == []
    assert heard(type("Same", (Line,), {})(), "astar")[1] == []


def cube(bits=14, **options):
    rules = {"successors": lambda n: [n ^ 1 << bit for bit in range(bits)]}
    return make_problem(start=0, **rules | {"goal": 2**bits - 1} | options)


@every_backend
def test_a_long_search_over_reversible_moves_gets_the_hint(backend):
    _, [notice] = heard(cube(), backend=backend)
    assert "say undirected=True" in notice


@pytest.mark.parametrize(
    "problem",
    [
        cube(8),
        cube(undirected=True),
        cube(successors=lambda n: [n | 1 << bit for bit in range(14)]),
        cube(cost=lambda a, b: 1 + (a < b)),
        replace(cube(), goals=[2**14 - 1, -1]),
    ],
)
def test_no_hint_is_given_where_it_would_be_false_or_idle(problem):
    assert heard(problem, "dijkstra")[1] == []
