from enum import Enum

import pytest

from statesearch import InvalidProblemError, Status, make_problem, replace, solve
from statesearch.jit import Rules
from statesearch.support.notices import notices_to
from tests.graphs import kernel_of

ROADS = {"S": {"A": 1, "G": 9}, "A": {"G": 2}, "G": {}}


def heard(problem, *engine, **options):
    notices = []
    with notices_to(notices.append):
        return solve(problem, *engine, **options), notices


def upward(**options):
    return make_problem(start=0, successors=lambda n: [n + 1] * (n < 5), **options)


class Box:
    def __init__(self, n):
        self.n = n


class Roads:
    start = "S"

    def is_goal(self, town):
        return town == "G"

    def successors(self, town):
        return list(ROADS[town])


def roads(**members):
    return type("Roads", (Roads,), members)()


UNSOLVED = {
    "as moves instead": make_problem(
        start="S", goal="G", successors=lambda town: ROADS.get(town, {}).items()
    ),
    "gives ((0, 1), 2.5)": make_problem(
        start=(0, 0), goal=(0, 1), successors=lambda at: [((0, 1), 2.5)] * (at == (0, 0))
    ),
    "goals=": upward(goal=frozenset({3, 4})),
    "is_goal=": upward(goal=lambda n: n == 3),
    "Box has no __eq__": make_problem(
        start=Box(0), goal=Box(2), successors=lambda box: [Box(box.n + 1)] * (box.n < 3)
    ),
    "leave out undirected": make_problem(
        start="S", goal="G", successors={"S": "AB", "A": "G", "B": "", "G": ""}.get, undirected=True
    ),
}


@pytest.mark.parametrize("words", UNSOLVED)
def test_a_mistake_that_makes_a_problem_unsolvable_is_named(words):
    result, [notice] = heard(UNSOLVED[words])
    assert result.status is Status.UNSOLVABLE
    assert words in notice


def test_a_plain_set_as_the_goal_is_refused_unless_a_key_makes_it_a_state():
    with pytest.raises(InvalidProblemError, match="write goals="):
        upward(goal={1, 2})
    sets = make_problem(start={1}, goal={1, 2}, successors=lambda s: [s | {2}], key=frozenset)
    assert solve(sets).cost == 1


Light = Enum("Light", "RED GREEN BLUE")


@pytest.mark.parametrize(
    "problem",
    [
        upward(goal=9),
        make_problem(start=frozenset(), goal=frozenset({1, 2}), successors=lambda s: [s | {1}]),
        make_problem(start=(0, 0), goal=(5, 5), successors=lambda at: [(at[0], 1)]),
        make_problem(start=((0, 0), 0), goal=((1, 1), 0), successors=lambda s: [(s[0], 1)]),
        make_problem(start=0, goal=(5, 5), successors=lambda _: [(1, 2)]),
        make_problem(start=Light.RED, goal=Light.BLUE, successors=lambda _: [Light.GREEN]),
        make_problem(start=0, goal=2, successors=lambda n: [n ^ 1], undirected=True),
        make_problem(start=0, goal=2, successors={0: [1], 1: [0]}.__getitem__, undirected=True),
    ],
)
def test_a_problem_that_is_truly_unsolvable_gets_no_notice(problem):
    result, notices = heard(problem, "bfs")
    assert (result.status, notices) == (Status.UNSOLVABLE, [])


@pytest.mark.parametrize("options", [{}, {"key": str.lower}])
def test_costs_in_a_dict_of_successors_are_noticed(options):
    result, [notice] = heard(make_problem(start="S", goal="G", successors=ROADS.get, **options))
    assert result.cost == 1
    assert "as moves instead" in notice


def test_costs_in_a_dict_are_noticed_without_a_path_or_a_further_call():
    calls = []
    problem = make_problem(start="S", goal="G", successors=lambda s: calls.append(s) or ROADS[s])
    _, [notice] = heard(problem, path=False, backend="python")
    assert "as moves instead" in notice
    assert calls == ["S"]


def test_a_method_spelt_costs_is_noticed():
    result, [notice] = heard(roads(costs=lambda self, a, b: ROADS[a][b]))
    assert result.cost == 1
    assert "cost(self, state, successor)" in notice


@pytest.mark.parametrize(
    "members",
    [
        {"costs": ROADS},
        {"costs": property(lambda self: 1 // 0)},
        {"costs": lambda self, a: ROADS[a], "cost": lambda self, a, b: self.costs(a)[b]},
        {"successors": ROADS.get, "cost": lambda self, a, b: ROADS[a][b]},
        *(
            {"successors": lambda self, town, value=value: dict.fromkeys(ROADS[town], value)}
            for value in (None, 1, "north", False)
        ),
    ],
)
def test_tables_of_costs_and_honest_dicts_get_no_notice(members):
    assert heard(roads(**members))[1] == []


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


def test_a_long_search_over_reversible_moves_gets_the_hint():
    _, [notice] = heard(cube())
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
