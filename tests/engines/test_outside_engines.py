"""A stranger's engine has all that a built-in one has."""

import ast
import re
import shutil
import sys
from heapq import heappop, heappush
from itertools import count
from math import inf
from pathlib import Path

import networkx as nx
import pytest
from hypothesis import given, strategies as st

import statesearch
from statesearch import (
    Abilities,
    Engine,
    InputError,
    InvalidProblemError,
    Limits,
    Reason,
    Registry,
    Solution,
    StateSearchError,
    Status,
    UnsupportedProblemError,
    load_problem,
    load_registry,
    make_problem,
    replace,
    solve,
    trace,
)
from statesearch.backends import switch
from tests.engines.contract import needs_native
from tests.test_reference import members_of_run

ENGINES = Path(statesearch.__file__).with_name("engines")
REGISTER = """

import statesearch

@statesearch.hookimpl
def statesearch_register(registry):
    registry.add_engine("copy", AStar)
"""


def steps(at):
    x, y = at
    return [
        (x + dx, y + dy) for dx, dy in ((1, 0), (0, 1), (-1, 0), (0, -1)) if within(x + dx, y + dy)
    ]


def within(x, y):
    return 0 <= x < 9 and 0 <= y < 9


def lattice(**members):
    return make_problem(
        **{
            "start": (0, 0),
            "goal": (8, 5),
            "successors": steps,
            "undirected": True,
            "heuristic": lambda at: abs(8 - at[0]) + abs(5 - at[1]),
            "heuristic_to_start": lambda at: at[0] + at[1],
        }
        | members
    )


def engine_of(search, **declared):
    return type("Mine", (Engine,), {"search": lambda _, run: search(run), **declared})()


def work(result):
    stats = result.stats
    return result.path, result.optimal, stats.backend, stats.expanded, stats.generated


def uniform_cost(run):
    order = count()
    queue, closed = [(0, next(order), [run.problem.start])], set()
    while queue:
        g, _, path = heappop(queue)
        if path[-1] not in closed:
            closed.add(path[-1])
            run.prove(g)
            if run.problem.is_goal(path[-1]):
                return Solution(path=path, cost=g)
            for successor, cost in run.expand(path[-1]):
                if not run.cut(g + cost):
                    heappush(queue, (g + cost, next(order), [*path, successor]))
    return None


# What the built-in engines use.


def test_the_built_in_engines_use_only_members_of_a_run_that_the_manual_lists():
    used = {
        node.attr
        for file in ENGINES.glob("*.py")
        for node in ast.walk(ast.parse(file.read_text("utf-8")))
        if isinstance(node, ast.Attribute) and ast.unparse(node.value) in ("run", "self._run")
    }
    assert "best_first" in used
    assert used - members_of_run() == set()


@needs_native
@pytest.mark.parametrize(
    "problem", [lattice(), load_problem("pancake", "3 1 4 2 6 5")], ids=["rules", "kernel"]
)
def test_a_copy_of_astar_runs_natively_as_a_plugin(problem, tmp_path):
    file = tmp_path / "copy.py"
    file.write_text((ENGINES / "astar.py").read_text("utf-8") + REGISTER, "utf-8")
    copied = solve(problem, "copy", backend="native", registry=load_registry([file]))
    assert copied.stats.backend == "native"
    assert work(copied) == work(solve(problem, "astar", backend="native"))


@needs_native
def test_every_engine_does_the_same_from_another_package(tmp_path, monkeypatch):
    shutil.copytree(ENGINES, tmp_path / "strangers")
    monkeypatch.syspath_prepend(tmp_path)
    registry = Registry()
    for name in Registry().engines:
        own = registry.engine(name)
        module = own.__module__.replace("statesearch.engines", "strangers")
        registry.add_engine(f"my-{name}", f"{module}:{own.__name__}")
        problem = lattice(goal=(3, 2), heuristic=lambda at: abs(3 - at[0]))
        theirs = solve(problem, f"my-{name}", backend="native", registry=registry)
        assert module in sys.modules
        assert work(theirs) == work(solve(problem, name, backend="native"))


# A textbook engine.


@st.composite
def multigraphs(draw):
    node = st.integers(0, 6)
    edges = draw(st.lists(st.tuples(node, node, st.integers(0, 4)), max_size=20))
    return edges, draw(st.lists(node, min_size=1, max_size=3)), draw(node)


@pytest.mark.parametrize("form", ["moves", "cost", "unit", "key"])
@given(case=multigraphs(), max_cost=st.sampled_from([None, 2]))
def test_expand_is_all_that_a_textbook_engine_needs(form, case, max_cost):
    edges, starts, goal = case
    graph = nx.MultiDiGraph()
    graph.add_nodes_from(range(7))
    graph.add_weighted_edges_from((a, b, 1 if form == "unit" else w) for a, b, w in edges)
    least = nx.multi_source_dijkstra_path_length(graph, set(starts)).get(goal, inf)
    rules = {"moves": lambda n: [(b, w) for a, b, w in edges if a == n]}
    if form in ("cost", "unit"):
        rules = {"successors": graph.successors}
    if form == "cost":
        rules["cost"] = lambda a, b: min(edge["weight"] for edge in graph[a][b].values())
    problem = make_problem(starts=starts, goal=goal, key=str if form == "key" else None, **rules)
    result = solve(problem, engine_of(uniform_cost, exact=True), max_cost=max_cost)
    if least < inf and least <= (max_cost or inf):
        assert (result.cost, result.optimal) == (least, True)
    else:
        assert result.status is Status.STOPPED or least == inf
        assert (result.cost, result.lower_bound <= least) == (None, True)


def test_expand_counts_obeys_limits_and_is_traced():
    line = make_problem(start=0, goal=9, successors=lambda n: [n + 1, n + 1])
    stopped = solve(line, engine_of(uniform_cost), limits=Limits(expansions=4))
    stats = stopped.stats
    assert (stopped.reason, stats.expanded, stats.generated) == (Reason.EXPANSIONS, 4, 8)
    traced = trace(line, engine_of(uniform_cost)).steps
    assert [(step.state, step.g) for step in traced] == [(n, n) for n in range(9)]


def test_expand_goes_backward_at_the_cost_of_the_move_forward():
    seen = []
    line = make_problem(
        start=0, goal=2, moves=lambda n: {n + 1: 10 + n}, predecessors=lambda n: [n - 1]
    )
    solve(line, engine_of(lambda run: seen.append(run.expand(2, backward=True))))
    assert seen == [[(1, 11)]]


@pytest.mark.parametrize(
    "members",
    [{}, {"key": lambda self, n: n}, {"starts": [0, 1], "start": None}, {"admissible": False}],
    ids=["moves", "key", "starts", "inadmissible"],
)
@pytest.mark.parametrize("change", [lambda p: p, lambda p: replace(p, heuristic=lambda n: 0)])
def test_an_engine_reaches_the_users_own_members(members, change):
    class Line:
        start, goal, title = 0, "its own", "a line"

        def is_goal(self, n):
            return n == 3

        def moves(self, n):
            return [(n + 1, 2)]

        def estimate(self, n):
            return 3 - n

    def search(run):
        [(state, _), *_] = run.expand(run.problem.start)
        problem = run.problem
        seen.extend([problem.goal, problem.title, problem.estimate(run.original_state(state))])
        run.give_up()

    seen = []
    solve(change(type("Line", (Line,), members)()), engine_of(search))
    assert seen == ["its own", "a line", 3 if "starts" in members else 2]


class Road:
    start, bound, starts = "a", 7, "its own"

    def successors(self, town):
        return [chr(ord(town) + 1)]

    def is_goal(self, town):
        return town == "k"

    def key(self, town):
        return town

    def distance(self):
        return ord("k") - ord(self.start)


def test_members_that_only_share_a_name_with_ours_are_shown_as_they_are():
    seen = []
    solve(Road(), engine_of(lambda run: seen.extend([run.problem.bound, run.problem.starts])))
    assert seen == [7, "its own"]


@pytest.mark.parametrize(
    "change", [{"start": "c"}, {"goal": "d"}, {"successors": list}, {"cost": lambda a, b: 2}]
)
def test_members_that_knew_another_puzzle_are_not_shown(change):
    seen = []
    peek = engine_of(lambda run: seen.append(hasattr(run.problem, "distance")))
    solve(Road(), peek)
    solve(replace(Road(), **change), peek)
    assert seen == [True, False]


def test_a_lazy_path_is_read_at_leisure():
    def search(run):
        def path():
            yield (state := 0)
            while state < 9:
                [(state, _)] = run.expand(state)
                yield state

        return Solution(cost=9, length=9, path=path)

    line = make_problem(start=0, goal=9, successors=lambda n: [n + 1])
    assert list(solve(line, engine_of(search), limits=Limits(expansions=5)).path) == [*range(10)]


# What an engine declares.


@pytest.mark.parametrize(
    ("need", "words"),
    [
        ("heuristic", r"needs a heuristic: give the problem heuristic\(\)"),
        ("heuristic_to_start", r"give the problem heuristic_to_start\(\)"),
        ("way_back", r"needs to search backward: give the problem predecessors\(\)"),
        ("unit_costs", "counts moves, but the problem has costs"),
    ],
)
def test_a_need_that_is_not_met_is_an_objection(need, words):
    line = make_problem(start=0, goal=2, moves=lambda n: {n + 1: 1})
    engine = engine_of(uniform_cost, needs=[need])
    with pytest.raises(UnsupportedProblemError, match=words):
        solve(line, engine)
    assert re.search(words, engine.objection(line, Abilities(line)))
    assert solve(lattice(), engine).cost == 13


def test_a_misspelt_need_is_an_error():
    with pytest.raises(StateSearchError, match="cannot need 'heuristics'"):
        solve(lattice(), engine_of(uniform_cost, needs=["heuristics"]))


@pytest.mark.parametrize("backend", ["python", "any"])
def test_an_engine_that_uses_no_heuristic_is_shown_none_and_keeps_its_proofs(backend):
    def search(run):
        assert run.abilities.heuristic is run.abilities.heuristic_to_start is None
        return uniform_cost(run)

    blind = engine_of(search, exact=True, uses_heuristic=False, backend=backend)
    assert solve(lattice(admissible=False), blind).optimal
    assert not solve(lattice(admissible=False), engine_of(uniform_cost, exact=True)).optimal


def test_only_an_exhaustive_engine_proves_unsolvable_with_an_inadmissible_heuristic():
    walled = lattice(goal=(9, 9), admissible=False)
    assert solve(walled, engine_of(uniform_cost)).reason is Reason.GAVE_UP
    assert solve(walled, engine_of(uniform_cost, exhaustive=True)).status is Status.UNSOLVABLE


def test_an_engine_on_any_backend_cannot_overlook_a_start():
    twice = replace(lattice(), starts=[(0, 0), (8, 4)])
    with pytest.raises(AttributeError, match=r"run\.starts"):
        solve(twice, engine_of(uniform_cost, backend="any"))


# Opening a primitive.


@pytest.mark.parametrize("backend", ["python", pytest.param("native", marks=needs_native)])
@pytest.mark.parametrize(
    ("opening", "error", "words"),
    [
        (lambda run: run.best_first(5), InputError, "roots must be a collection"),
        (lambda run: run.depth_first([[0, 0]]), InvalidProblemError, "not hashable"),
        (lambda run: run.best_first(weights=(1, 1)), InputError, "three numbers"),
        (lambda run: run.best_first(weights=(1, -1, 0)), InputError, "three numbers"),
        (lambda run: run.best_first(weights=(0.5, 1, 0)), InputError, "three numbers"),
        (lambda run: run.best_first(weights=(1, inf - inf, 0)), InputError, "three numbers"),
        (lambda run: run.best_first(tie_break="last"), InputError, "tie_break cannot be 'last'"),
        (lambda run: run.breadth_first(backward=True), InputError, "must list way_back"),
        (lambda run: run.two_queues(backward=True), InputError, "must list way_back"),
    ],
)
def test_a_primitive_is_opened_only_with_valid_arguments(opening, error, words, backend):
    with pytest.raises(error, match=words):
        solve(lattice(), engine_of(opening, backend="any"), backend=backend)


@pytest.mark.parametrize(
    ("members", "words"),
    [({"undirected": False}, "predecessors"), ({"is_goal": bool}, r"goals\(\)")],
)
def test_a_backward_search_says_what_the_problem_lacks(members, words):
    with pytest.raises(UnsupportedProblemError, match=words):
        solve(replace(lattice(), **members), engine_of(lambda r: r.shortest_paths(backward=True)))


@pytest.mark.parametrize("backend", ["python", pytest.param("native", marks=needs_native)])
def test_with_a_key_a_root_may_be_one_of_the_users_own_states(backend):
    def search(run):
        layers = run.breadth_first([(0, 1), *run.starts])
        layers.advance()
        seen.extend(map(run.original_state, layers.sample(9)))
        run.give_up()

    seen = []
    solve(lattice(key=sum), engine_of(search, backend="any"), backend=backend)
    assert list(map(sum, seen)) == [2]


# The switch between backends.


def stubborn(run):
    search = run.best_first()
    while True:
        try:
            if goal := search.advance_to_goal():
                run.offer(Solution(path=search.path_to(*goal)))
                return
        except Exception:
            run.give_up("a signal was swallowed")


@needs_native
def test_each_attempt_has_a_fresh_run_and_no_signal_is_swallowed(monkeypatch):
    def search(run):
        runs.append(run)
        assert (run.expanded, hasattr(run, "mine")) == (0, False)
        run.mine = True
        return stubborn(run)

    monkeypatch.setattr(switch, "_EXPANSIONS_IN_PYTHON", 3)
    runs, engine = [], engine_of(search, backend="any")
    assert solve(lattice(), engine).cost == 13
    assert [run.backend for run in runs] == ["python", "native"]
    runs.clear()
    assert solve(lattice(cost=lambda a, b: 2**51), engine).cost == 13 * 2**51
    assert [run.backend for run in runs] == ["python", "native", "python"]
    assert solve(lattice(), engine, limits=Limits(expansions=2)).reason is Reason.EXPANSIONS


@needs_native
def test_a_search_that_is_kept_from_an_earlier_run_is_refused(monkeypatch):
    def search(run):
        kept.append(run.best_first())
        kept[0].expand(1)
        run.best_first().expand(100)

    monkeypatch.setattr(switch, "_EXPANSIONS_IN_PYTHON", 3)
    kept = []
    with pytest.raises(InputError, match="open a new search"):
        solve(lattice(), engine_of(search, backend="any"))
