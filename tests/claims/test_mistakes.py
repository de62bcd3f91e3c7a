"""Ordinary mistakes are errors that say what to write, in every question that they would spoil."""

import itertools
from dataclasses import dataclass
from enum import Enum
from functools import cache
from random import Random
from types import SimpleNamespace

import pytest

import statesearch
from statesearch import InvalidProblemError, Status, make_problem, solve
from statesearch.support.notices import notices_to
from tests.engines.contract import needs_native

ROADS = {"S": {"A": 1, "G": 9}, "A": {"G": 2}, "G": {}}
ABOUT_GOALS = (
    solve,
    lambda problem: solve(problem, "dijkstra", path=False),
    statesearch.count_solutions,
    statesearch.all_solutions,
    statesearch.solution_states,
    statesearch.trace,
)
ABOUT_COSTS = (*ABOUT_GOALS, statesearch.distances)
ABOUT_MOVES = (*ABOUT_COSTS, statesearch.census)


def upward(**options):
    return make_problem(start=0, successors=lambda n: [n + 1] * (n < 5), **options)


def square(**options):
    def steps(cell):
        return [c for c in ((cell[0] + 1, cell[1]), (cell[0], cell[1] + 1)) if max(c) < 4]

    return make_problem(**{"start": (0, 0), "successors": steps} | options)


def listing(moves):
    return make_problem(start="S", goal="G", successors=lambda town: moves.get(town, []))


class Box:
    def __init__(self, n):
        self.n = n


@dataclass(frozen=True)
class Crate:
    box: Box


class Roads:
    start = "S"

    def is_goal(self, town):
        return town == "G"

    def successors(self, town):
        return list(ROADS[town])


def roads(**members):
    return type("Roads", (Roads,), members)()


def edges(*triples):
    return make_problem(start=0, goal=2, moves=lambda n: [e for e in triples if e[0] == n])


def with_zip():
    steps = zip((1, 0), (0, 1), strict=True)
    return square(goal=(2, 2), successors=lambda c: [(c[0] + x, c[1] + y) for x, y in steps])


def with_own_seen_set():
    seen = set()

    def successors(n):
        fresh = [m for m in (n + 1, n + 2) if m <= 6 and m not in seen]
        seen.update(fresh)
        return fresh

    return make_problem(start=0, goal=6, successors=successors)


def with_shallow_copy():
    def successors(piles):
        for a, b in itertools.permutations(range(2)):
            if piles[a]:
                after = piles.copy()
                after[b].append(after[a].pop())
                yield after

    def key(piles):
        return tuple(map(tuple, piles))

    return make_problem(start=[[1, 2, 3], []], goal=[[3], [1, 2]], successors=successors, key=key)


def with_walls_in_a_map():
    walls = map(int, "3")
    return make_problem(start=0, goal=5, successors=lambda n: [n + 1] * (n < 5 and n not in walls))


def with_exits_in_a_level():
    level, tests = SimpleNamespace(exits=map(int, "4")), []
    return upward(is_goal=lambda n: tests.append(n) or n in level.exits)


class Walker:
    start = 0

    def __init__(self):
        self.strides = iter([1, 2])

    def is_goal(self, n):
        return n == 5

    def successors(self, n):
        return self.ahead(n)

    def ahead(self, n):
        return [n + stride for stride in self.strides]


MOVES = {
    "as moves instead": lambda: listing({"S": [("A", 1)], "A": [("G", 1)]}),
    r"gives \('A', 'east', 1\)": lambda: listing(
        {"S": [("A", "east", 1)], "A": [("G", "east", 1)]}
    ),
    r"gives \(2, 'G'\)": lambda: listing({"S": [(2, "G")]}),
    r"\(here, there, weight\)": lambda: edges((0, 1, 1), (1, 2, 1)),
    r"gives \(0, 1, 7\)": lambda: edges((0, 1, 7), (0, 2, 5)),
    "as successors instead": lambda: make_problem(
        start=(0, 0), goal=(1, 1), moves=lambda at: {(0, 0): [(0, 1), (1, 0)]}.get(at, [])
    ),
    "reads level.exits": with_exits_in_a_level,
    "Box has no __eq__": lambda: make_problem(
        start=Box(0), goal=Box(2), successors=lambda box: [Box((box.n + 1) % 3)]
    ),
    "Box has no __eq__, so": lambda: make_problem(
        start=Crate(Box(0)), goal=None, successors=lambda c: [Crate(Box(1 - c.box.n))]
    ),
    "Box has no __eq__, so a": lambda: make_problem(
        start=0, goal=None, successors=lambda s: [(Box(0), 1)] * (s == 0)
    ),
    "reads steps, which is an iterator": with_zip,
    "reads walls": with_walls_in_a_map,
    "ahead reads self.strides": Walker,
    "own set of the states seen": with_own_seen_set,
    "shallow copy": with_shallow_copy,
}
COSTS = {
    "dict of numbers": lambda: make_problem(start="S", goal="G", successors=lambda t: ROADS[t]),
    "dict of numbers, but": lambda: make_problem(
        start="S", goal="G", successors=ROADS.get, key=str.lower
    ),
    "method costs": lambda: roads(costs=lambda self, a, b: ROADS[a][b]),
    "method path_cost": lambda: roads(path_cost=lambda self, c, a, action, b: c + ROADS[a][b]),
    "method action_cost": lambda: roads(action_cost=lambda self, a, action, b: ROADS[a][b]),
    "method distance_between": lambda: roads(distance_between=lambda self, a, b: ROADS[a][b]),
    "method cost_fn": lambda: roads(cost_fn=staticmethod(cache(lambda a, b: ROADS[a][b]))),
    "method getEdgeCost": lambda: roads(getEdgeCost=lambda self, a, b: ROADS[a][b]),
}
GOALS = {
    "write goals=": lambda: upward(goal=frozenset({3, 4})),
    "write is_goal=": lambda: upward(goal=lambda n: n == 3),
    "write goal=": lambda: square(goals=(3, 2)),
    "taken for several states": lambda: make_problem(
        start="ab", goals="ba", successors=lambda s: [s[::-1]]
    ),
    "goal '5' can equal no state": lambda: upward(goal="5"),
    r"goal \('3', '3'\) can equal": lambda: square(goal=("3", "3")),
    "goal 'ba' can equal": lambda: make_problem(
        start=("a", "b"), goal="ba", successors=lambda s: [s[::-1]]
    ),
    "only a part of a state": lambda: make_problem(
        start=(0, 0, "N"), goal=(2, 0), successors=lambda s: [(min(s[0] + 1, 3), 0, "E")]
    ),
    "reads exits": lambda: (lambda exits: upward(is_goal=lambda n: n in exits))(map(int, "4")),
    "solvable is False": lambda: upward(goal=4, solvable=False),
}


@pytest.mark.parametrize(
    ("words", "make", "questions"),
    [
        pytest.param(words, make, questions, id=words)
        for table, questions in ((MOVES, ABOUT_MOVES), (COSTS, ABOUT_COSTS), (GOALS, ABOUT_GOALS))
        for words, make in table.items()
    ],
)
def test_a_mistake_is_named(words, make, questions):
    for ask in questions:
        with pytest.raises(InvalidProblemError, match=words):
            ask(make())


@needs_native
@pytest.mark.parametrize(
    "words", ["as moves instead", "dict of numbers", "method costs", "write goals=", "write goal="]
)
def test_a_mistake_is_named_when_the_rules_are_compiled(words):
    with pytest.raises(InvalidProblemError, match=words):
        solve((MOVES | COSTS | GOALS)[words](), backend="native", path=False)


@pytest.mark.parametrize("ask", [solve, statesearch.count_solutions])
def test_costs_that_differ_from_1_only_far_from_the_start_are_seen_on_the_path(ask):
    class Field:
        start, goal = (0, 0), (30, 30)

        def successors(self, cell):
            return [(cell[0] + 1, cell[1]), (cell[0], cell[1] + 1)]

        def edge_cost(self, cell, other):
            return 9 if sum(other) > 40 else 1

    with pytest.raises(InvalidProblemError, match="method edge_cost"):
        ask(Field())


def test_an_iterator_is_named_even_if_an_earlier_search_emptied_it():
    problem = with_zip()
    for _ in range(2):
        with pytest.raises(InvalidProblemError, match="reads steps"):
            solve(problem)


@pytest.mark.parametrize("has_goal_test", [False, True])
def test_goals_that_can_be_listed_only_once_are_refused(has_goal_test):
    class Ring:
        start, undirected = 0, True
        ends = iter([3])

        def goals(self):
            yield from Ring.ends

        def successors(self, n):
            return (n + 1) % 9, (n - 1) % 9

    if has_goal_test:
        Ring.is_goal = lambda self, n: n == 3
    with pytest.raises(InvalidProblemError, match=r"goals.* iterator"):
        solve(Ring())


def test_a_plain_set_as_the_goal_is_refused_unless_a_key_makes_it_a_state():
    with pytest.raises(InvalidProblemError, match="write goals="):
        upward(goal={1, 2})
    sets = make_problem(start={1}, goal={1, 2}, successors=lambda s: [s | {2}], key=frozenset)
    assert solve(sets).cost == 1


Light = Enum("Light", "RED GREEN BLUE")
A, B = Box(0), Box(1)


@pytest.mark.parametrize(
    "problem",
    [
        *(upward(goal=goal) for goal in (9, -1, None, "nowhere")),
        *(square(goal=goal) for goal in ((9, 9), -1, "exit")),
        make_problem(start=frozenset(), goal=frozenset({1, 2}), successors=lambda s: [s | {1}]),
        make_problem(start=((0, 0), 0), goal=((1, 1), 0), successors=lambda s: [(s[0], 1)]),
        make_problem(start=0, goal=(5, 5), successors=lambda _: [(1, 2)]),
        make_problem(start=(), goal=((), 2), successors=lambda s: [(s, 1)] * (len(str(s)) < 12)),
        make_problem(start=(1, 2, 3), goal=(1, 2), successors=lambda s: [s[1:]]),
        make_problem(start=-1, goal=(5, 5), successors=lambda s: [(0, 0), (0, 1)] * (s == -1)),
        make_problem(start=("a", "b"), goals=["win", "draw"], successors=lambda s: [s[::-1]]),
        make_problem(start="cat", goal="cats", successors=lambda word: [word[::-1]]),
        make_problem(start=Light.RED, goal=Light.BLUE, successors=lambda _: [Light.GREEN]),
        make_problem(start=A, goal=Box(2), successors=lambda box: [B if box is A else A]),
        make_problem(start=0, goal=2, successors=lambda n: [n ^ 1], undirected=True),
        make_problem(start=0, goal=2, moves=lambda n: [(n, 1, 7)] * (n == 0)),
    ],
)
def test_a_problem_that_is_truly_unsolvable_is_called_so(problem):
    notices = []
    with notices_to(notices.append):
        assert (solve(problem).status, notices) == (Status.UNSOLVABLE, [])


@pytest.mark.parametrize(
    "members",
    [
        {"costs": ROADS},
        {"costs": property(lambda self: 1 // 0)},
        {"costs": lambda self, a, b: ROADS[a][b], "cost": None},
        {"step_cost": lambda self, a, b: 1},
        {"path_cost": lambda self, c, a, action, b: c + 1},
        {"path_cost": lambda self, path: len(path)},
        {"compute_cost": lambda self, path: path.pop()},
        dict.fromkeys(("calculate_cost", "heuristic"), lambda self, town: 0),
        {"weight": lambda self, item: 5},
        {
            "move_cost": lambda self, a, b: ROADS[a][b],
            "successors": lambda self, a: [b for b in ROADS[a] if self.move_cost(a, b) < 10],
        },
        *(
            {"successors": lambda self, town, value=value: dict.fromkeys(ROADS[town], value)}
            for value in (None, 1, "north", False)
        ),
    ],
)
def test_helpers_tables_and_honest_dicts_are_no_ignored_costs(members):
    result = solve(roads(**members))
    assert (result.cost, result.optimal) == (1, True)


def test_rules_may_count_with_an_iterator_or_fill_a_cache_from_one():
    calls, pending, strides, random = itertools.count(), iter([1, 2]), [], Random(0)
    serial = iter(range(10**9))

    def successors(n):
        next(calls), next(serial)
        strides.extend(pending)
        return [n + stride for stride in random.sample(strides, 2)]

    result = solve(make_problem(start=0, goal=9, successors=cache(lambda n: successors(n))))
    assert (result.cost, result.optimal) == (5, True)
    assert solve(make_problem(start=0, goal=9, successors=successors)).optimal


def test_a_cached_generator_is_named_even_if_an_earlier_search_emptied_it():
    problem = make_problem(start=0, goal=3, successors=cache(lambda n: (n + k for k in (1, 2))))
    for words in "and then", "the same iterator":
        with pytest.raises(InvalidProblemError, match=words):
            solve(problem)


def test_costs_and_estimates_may_be_off_by_their_rounding():
    random, parts = Random(0), [0.1, 0.2, 0.3]
    problem = make_problem(
        start=0,
        goal=30,
        moves=lambda n: [(n + 1, sum(random.sample(parts, 3)))],
        heuristic=lambda n: 0.6 * 30 - sum([0.6] * n),
    )
    assert solve(problem).optimal
    assert statesearch.count_solutions(problem) == 1


def test_a_problem_may_say_that_its_dict_of_costs_is_not_to_be_read():
    weighted = make_problem(
        start="S", goal="G", successors=ROADS.get, cost=lambda a, b: ROADS[a][b]
    )
    assert solve(statesearch.replace(weighted, cost=None)).cost == 1


def test_rules_may_fail_on_states_that_the_search_never_expands():
    roads = {"S": {"A": 1, "G": 3, "X": 1}, "A": {"G": 1}}
    guess = {"S": 2, "A": 1, "G": 0, "X": 50}
    problem = make_problem(start="S", goal="G", moves=roads.__getitem__, heuristic=guess.get)
    assert solve(problem).optimal
