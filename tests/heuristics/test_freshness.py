"""A table is believed only for what it was built from, and a search knows that it read one."""

import ctypes
import sys
from concurrent.futures import ThreadPoolExecutor
from importlib import import_module

import pytest

from statesearch import PatternDatabase, make_problem, max_of, pattern_heuristic, replace, solve
from statesearch.backends.run_search import run_search
from statesearch.budgets.budget import Budget
from statesearch.heuristics.pattern_heuristic import PatternHeuristic
from statesearch.model.model import model_of
from statesearch.provenance import survey
from tests.compiler.searching import listening
from tests.engines.contract import needs_native

SIZE, GOAL, WALL = 240, 100, 90  # the wall is far from the first moves that a table makes
BACKENDS = ["python", pytest.param("native", marks=needs_native)]


def as_pattern(problem, key=None):
    return pattern_heuristic(problem, lambda n: n, cache_key=key)


def as_database(problem, key=None, **options):
    return PatternDatabase(problem, entries=SIZE, entry=int, key=key, **options)


each_kind = pytest.mark.parametrize("make", [as_pattern, as_database])


def ring(is_open):
    def steps(n):
        return [m for m in ((n - 1) % SIZE, (n + 1) % SIZE) if is_open(m) and is_open(n)]

    return make_problem(start=0, goal=GOAL, successors=steps, undirected=True)


@pytest.fixture(autouse=True)
def cache(tmp_path, monkeypatch):
    monkeypatch.setenv("STATESEARCH_CACHE", str(tmp_path / "cache"))
    return tmp_path / "cache"


@pytest.fixture
def builds(monkeypatch):
    made = []
    for cls in (PatternHeuristic, PatternDatabase):
        monkeypatch.setattr(cls, "_build", lambda t, build=cls._build: made.append(t) or build(t))
    return made


@each_kind
@pytest.mark.parametrize("backend", BACKENDS)
@pytest.mark.parametrize("key", [None, "ring"])
def test_a_table_follows_the_world_from_search_to_search(make, backend, key, builds):
    walls = {WALL}
    plain = ring(lambda n: n not in walls)
    problem = replace(plain, heuristic=make(plain, key))
    assert [solve(problem, "astar", backend=backend).cost for _ in "12"] == [SIZE - GOAL] * 2
    assert len(builds) == 1
    walls.clear()
    assert solve(problem, "astar", backend=backend).cost == GOAL
    assert len(builds) == 2


@each_kind
def test_a_call_outside_a_search_sees_a_change(make):
    walls = {WALL}
    heuristic = make(ring(lambda n: n not in walls))
    assert heuristic(0) == SIZE - GOAL
    walls.clear()
    assert heuristic(0) == GOAL


@each_kind
def test_a_file_serves_every_start_but_no_edited_helper(make, builds, tmp_path, monkeypatch):
    monkeypatch.syspath_prepend(tmp_path)
    monkeypatch.setattr(sys, "dont_write_bytecode", True)

    def estimate(wall, start):
        (tmp_path / "ring_walls.py").write_text(f"def is_open(n): return n != {wall}")
        helper = import_module("ring_walls")
        del sys.modules["ring_walls"]
        return make(replace(ring(lambda n: helper.is_open(n)), start=start), "ring")(start)

    assert (estimate(20, 0), estimate(20, 1), len(builds)) == (140, 141, 1)
    assert (estimate(220, 0), len(builds)) == (100, 2)


@each_kind
def test_a_file_that_lacks_the_start_is_not_believed(make):
    def estimate(start):
        rules = {"successors": lambda n: [n - 1] * (n > 0), "predecessors": lambda n: []}
        return make(make_problem(start=start, goal=0, **rules), "line")(start)

    assert (estimate(3), estimate(9)) == (3, 9)


@each_kind
def test_a_class_may_change_its_goal_and_hold_its_own_table(make, builds):
    class Ring:
        start, goal, undirected = 0, 5, True

        def successors(self, n):
            return [(n - 1) % SIZE, (n + 1) % SIZE]

    problem = Ring()
    problem.heuristic = make(problem)
    assert [solve(problem, "astar").cost for _ in "12"] == [5, 5]
    assert len(builds) == 1
    problem.goal = SIZE - 7
    result = solve(problem, "astar")
    assert (result.cost, result.stats.expanded) == (7, 7)


@each_kind
def test_rules_that_count_or_remember_are_not_built_again(make, builds):
    calls, known = [], {}
    plain = ring(lambda n: calls.append(n) or known.setdefault(n, n != WALL))
    problem = replace(plain, heuristic=make(plain))
    assert [solve(problem, "astar").cost for _ in "123"] == [SIZE - GOAL] * 3
    assert len(builds) == 1


def test_a_count_that_the_rules_read_causes_no_building(builds):
    calls = 0

    def is_open(n):
        nonlocal calls
        calls += 1
        assert calls < 10**6
        return n != WALL

    plain = ring(is_open)
    problem = replace(plain, heuristic=pattern_heuristic(plain, lambda state: state))
    assert [solve(problem, "astar").cost for _ in "123"] == [SIZE - GOAL] * 3
    assert len(builds) == 1


def test_an_entry_added_to_a_dict_that_the_rules_also_fill_is_a_change():
    terrain, end = {}, 2000

    def steps(n):
        terrain.setdefault(n, "plain")
        return [n + 1] * (n < end) + [end] * (n == 0 and "tunnel" in terrain)

    plain = make_problem(start=0, goal=end, successors=steps)
    heuristic = pattern_heuristic(plain, lambda n: n)
    assert heuristic(0) == end
    terrain["tunnel"] = True
    result = solve(replace(plain, heuristic=heuristic))
    assert (result.cost, result.optimal, heuristic(0)) == (1, True, 1)


@each_kind
def test_a_world_that_cannot_be_seen_is_built_once_for_each_search(make, builds, cache):
    wall = ctypes.pointer(ctypes.c_int(WALL))
    plain = ring(lambda n: n != wall[0])
    problem = replace(plain, heuristic=make(plain, "ring"))
    with listening() as heard:
        assert solve(problem, "astar").cost == SIZE - GOAL
        wall[0] = -1
        assert solve(problem, "astar").cost == GOAL
    assert len(builds) == 2
    assert "built anew for each search" in heard[0]
    assert not cache.exists()


@each_kind
def test_searches_in_threads_share_one_table_and_check_it_once_each(make, builds, monkeypatch):
    plain, checks = ring(lambda n: True), []
    problem = replace(plain, heuristic=make(plain))
    solve(problem, "astar")
    take = survey.Survey
    monkeypatch.setattr(survey, "Survey", lambda *a, **k: checks.append(1) or take(*a, **k))
    with ThreadPoolExecutor(4) as pool:
        assert {r.cost for r in pool.map(lambda _: solve(problem, "astar"), range(8))} == {GOAL}
    assert (len(builds), len(checks)) == (1, 8)


def test_a_database_is_built_again_at_the_address_that_kernels_know():
    walls = {WALL}
    database = as_database(ring(lambda n: n not in walls))
    first = ctypes.c_uint8.from_address(database.address)
    assert first.value == SIZE - GOAL
    walls.clear()
    assert (database.address, first.value) == (ctypes.addressof(first), GOAL)


WRAPPERS = {
    "bare": lambda table: table,
    "combined": lambda table: max_of(lambda n: 0, table),
    "in a lambda": lambda table: lambda n: table(n),
    "in a list": lambda table: lambda n, tables=(table,): max(each(n) for each in tables),
}


def rests_on_projection(heuristic, backend):
    model = model_of(replace(ring(lambda n: True), heuristic=heuristic))
    options = {"activity": "", "backend": backend, "uses": ("heuristic", "is_goal")}
    ending = run_search(lambda run: run.best_first().advance_to_goal(), model, Budget(), **options)
    assert ending.run.backend == backend
    return ending.run.rests_on_projection


@each_kind
@pytest.mark.parametrize("backend", BACKENDS)
@pytest.mark.parametrize("wrapper", WRAPPERS)
def test_every_search_that_reads_a_table_rests_on_its_projection(make, backend, wrapper):
    heuristic = WRAPPERS[wrapper](make(ring(lambda n: True)))
    assert [rests_on_projection(heuristic, backend) for _ in "12"] == [True, True]


@pytest.mark.parametrize("backend", BACKENDS)
def test_a_proved_table_is_not_doubted(backend, monkeypatch):
    monkeypatch.delattr(survey, "Survey")
    assert not rests_on_projection(as_database(ring(lambda n: True), proved=True), backend)
