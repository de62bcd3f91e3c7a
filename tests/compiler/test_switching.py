"""When rules are compiled, when they are left to Python, and what the user hears of it."""

import linecache
import random
import subprocess
import sys
import traceback
from concurrent.futures import ThreadPoolExecutor
from fractions import Fraction
from math import comb

import pytest

from statesearch import (
    InvalidProblemError,
    Limits,
    Source,
    Status,
    UnsupportedProblemError,
    census,
    compare,
    count_solutions,
    distances,
    load_registry,
    make_problem,
    solve,
    why_not_compiled,
)
from statesearch.backends import switch
from statesearch.budgets.budget import Budget
from statesearch.runs.run import Run, current_run
from statesearch.testing import check_problem
from tests.compiler.searching import lattice, listening, place_of
from tests.engines.contract import needs_native

pytestmark = needs_native

DOUBLING = """\
import statesearch

def successors(n):
    return [n + 1, 2 * n]

problem = statesearch.make_problem(start=1, goal=10, successors=successors)
"""
PLUGIN = """
class Doubling(statesearch.Puzzle):
    def read(self, source):
        return [statesearch.replace(problem, goal=int(source.text))]

@statesearch.hookimpl
def statesearch_register(registry):
    registry.add_puzzle("doubling", Doubling)
"""


@pytest.fixture
def eager(monkeypatch):
    """Make `auto` compile at its first batch."""
    monkeypatch.setattr(switch, "_SECONDS_IN_PYTHON", 0)
    monkeypatch.setattr(switch, "_EXPANSIONS_IN_PYTHON", 0)


def python(program, *, stdin=None):
    arguments = ["-c", program] if stdin is None else ["-"]
    done = subprocess.run(
        [sys.executable, *arguments], input=stdin, capture_output=True, text=True, timeout=60
    )
    assert done.returncode == 0, done.stderr
    return done.stdout


def noisy(at):
    print(end="")
    return at == (9, 9)


@pytest.mark.parametrize("engine", ["bfs", "dijkstra"])
@pytest.mark.parametrize("after", [0, 1, 57, 399, 10_000])
def test_the_statistics_are_those_of_one_search_wherever_it_switches(engine, after, monkeypatch):
    monkeypatch.setattr(switch, "_EXPANSIONS_IN_PYTHON", after)
    result = solve(lattice(20, goal=(-1, -1)), engine, limits=Limits(expansions=10**6))
    assert result.status is Status.UNSOLVABLE
    assert (result.stats.expanded, result.stats.generated) == (21 * 21, 2 * 20 * 21)
    assert result.stats.backend == ("native" if after < 21 * 21 else "python")


def test_every_question_survives_a_switch(monkeypatch):
    monkeypatch.setattr(switch, "_SECONDS_IN_PYTHON", 0.001)
    result, counted = solve(lattice(150)), census(lattice(150))
    assert (result.cost, result.optimal, result.stats.backend) == (300, True, "native")
    assert list(counted.layers) == [*range(1, 152), *range(150, 0, -1)]
    assert counted.stats.backend == "native"
    assert count_solutions(lattice(80)) == comb(160, 80)
    assert dict(distances(lattice(80))) == {(x, y): x + y for x in range(81) for y in range(81)}


def test_an_inexact_engine_switches_by_its_work_and_not_by_the_clock(monkeypatch):
    monkeypatch.setattr(switch, "_SECONDS_IN_PYTHON", 0)
    problem = lattice(30, heuristic=lambda at: 0)
    assert solve(problem, "astar").stats.backend == "native"
    assert solve(problem, "astar:weight=2").stats.backend == "python"


def test_an_exception_is_pythons_own(eager):
    def successors(n):
        return [n + 1 + 0 // (n - 500)]

    for backend in "auto", "native":
        with pytest.raises(ZeroDivisionError) as caught:
            solve(make_problem(start=0, goal=900, successors=successors), backend=backend)
        frame, line = list(traceback.walk_tb(caught.tb))[-1]
        assert (line, frame.f_locals) == (successors.__code__.co_firstlineno + 1, {"n": 500})
        assert caught.value.__context__ is None


def test_rules_with_side_effects_run_in_python_once_for_each_use(eager, capsys, untested):
    calls, seen, draws, twin = 0, [], random.Random(1), random.Random(1)

    def counts(n):
        nonlocal calls
        calls += 1
        return [n + 1]

    def appends(n):
        seen.append(n)
        return [n + 1]

    def prints(n):
        print(n)
        return [n + 1]

    def rolls(n):
        draws.random()
        return [n + 1]

    for rule in counts, appends, prints, rolls:
        problem = make_problem(start=0, goal=50, successors=rule)
        result = solve(problem, path=False)
        assert (result.cost, result.stats.backend) == (50, "python")
        assert why_not_compiled(problem).startswith((place_of(rule, 1), place_of(rule, 2)))
    twice = [*range(50)] * 2  # in the search, and in the replay of its path
    assert (calls, seen) == (100, twice)
    assert capsys.readouterr().out.split() == list(map(str, twice))
    assert draws.random() == [twin.random() for _ in range(101)][-1]


def test_a_side_effect_in_a_rare_branch_is_not_lost(eager, untested):
    seen = []

    def successors(n):
        if n == 400:
            seen.append(n)
        return [n + 1]

    assert solve(make_problem(start=0, goal=500, successors=successors), path=False).cost == 500
    assert seen == [400, 400]  # in the search, and in the replay of its path


def test_native_refuses_with_the_file_line_and_construct():
    with pytest.raises(UnsupportedProblemError) as caught:
        solve(lattice(9, is_goal=noisy), backend="native")
    assert place_of(noisy, 1) in str(caught.value)
    assert "print" in str(caught.value).partition(place_of(noisy, 1))[2]


def test_only_the_roles_that_an_engine_uses_must_compile():
    problem = lattice(9, heuristic=noisy)
    assert solve(problem, "bfs", backend="native").cost == 18
    assert why_not_compiled(problem).startswith(place_of(noisy, 1))


def test_check_says_what_compiles_and_finds_no_fault_in_it():
    assert "the rules run natively" in str(check_problem(lattice(9)))
    report = str(check_problem(lattice(9, is_goal=noisy)))
    assert f"not compiled: {place_of(noisy, 1)}" in report
    assert report.endswith("no fault found")
    assert why_not_compiled(load_registry().puzzle("hanoi")().example()) is None


def test_a_long_search_in_python_says_why_once(eager, monkeypatch):
    with listening() as notices:
        solve(lattice(9, is_goal=noisy))
        assert notices == []
        monkeypatch.setattr(switch, "_SECONDS_BEFORE_NOTICE", 0)
        solve(lattice(9, is_goal=noisy), backend="python")
        assert notices == []
        solve(lattice(9, is_goal=noisy))
    [notice] = notices
    assert place_of(noisy, 1) in notice


@pytest.mark.parametrize(
    "cost", [lambda a, b: Fraction(1, 3), lambda a, b: 2**52 + 1, lambda a, b: 10**30 + a[0]]
)
def test_costs_that_a_float_cannot_hold_stay_exact(cost, eager):
    result = solve(lattice(9, cost=cost))
    assert (result.cost, result.stats.backend) == (
        9 * cost((0, 0), 0) + sum(cost((x, 9), 0) for x in range(9)),
        "python",
    )


def with_wrong_world(monkeypatch, table, wrong):
    """Let the compiler see a table with other contents, as if it had a fault."""
    from statesearch.compiler.linking import Linked

    def link(self, *arguments, link=Linked.__init__, right=tuple(table)):
        table[:] = wrong
        link(self, *arguments)
        table[:] = right

    monkeypatch.setattr(Linked, "__init__", link)


@pytest.mark.parametrize("backend", ["auto", "native"])
@pytest.mark.parametrize("at", [0, 41, 42])
def test_a_difference_from_python_is_told_and_searched_again(at, backend, eager, monkeypatch):
    steps = [1] * 100
    with_wrong_world(monkeypatch, steps, [1 + 5 * (n == at) for n in range(100)])
    problem = make_problem(start=0, goal=60, successors=lambda n: [n + steps[n]])
    with listening() as notices:
        result = solve(problem, backend=backend)
    assert (result.cost, result.optimal, result.stats.backend) == (60, True, "python")
    assert result.stats.expanded == 60
    [notice] = notices
    assert "again in Python" in notice


def test_a_heuristic_that_differs_leaves_no_bound_behind(eager, monkeypatch):
    estimates = [0] * 100
    with_wrong_world(monkeypatch, estimates, [0] * 9 + [500] * 91)
    problem = make_problem(
        start=0, goal=99, successors=lambda n: [n + 1], heuristic=lambda n: estimates[n]
    )
    with listening():
        assert solve(problem, limits=Limits(expansions=50)).lower_bound <= 99


def test_a_path_that_the_rules_themselves_spoil_is_their_error(eager):
    problem = lattice(9, predecessors=lambda at: [(0, 0)])
    with listening() as notices, pytest.raises(InvalidProblemError, match="predecessors"):
        solve(problem, "bidirectional")
    assert notices == []


@pytest.mark.parametrize("stage", ["linking.optimise", "audit.Audit._compare"])
@pytest.mark.parametrize("fault", [TypeError, ImportError, AssertionError])
def test_a_fault_in_the_compiler_leaves_the_search_in_python(stage, fault, eager, monkeypatch):
    def broken(*_):
        raise fault("broken")

    monkeypatch.setattr(f"statesearch.compiler.{stage}", broken)
    monkeypatch.setattr(switch, "_SECONDS_BEFORE_NOTICE", 0)
    with listening() as notices:
        result = solve(lattice(9))
    assert (result.cost, result.stats.backend) == (18, "python")
    [notice] = notices
    assert f"the compiler failed with {fault.__name__}('broken')" in notice
    with pytest.raises(UnsupportedProblemError, match="the compiler failed"):
        solve(lattice(9), backend="native")


@pytest.mark.parametrize(
    ("missing", "words"),
    [
        ("compiler.machine._machine", "was not built"),
        ("backends.native._primitives", "was not built"),
        ("compiler.front.calls", "cannot be loaded"),
    ],
)
def test_without_a_part_of_the_build_the_search_runs_in_python(missing, words, tmp_path):
    (file := tmp_path / "doubling.py").write_text(DOUBLING)
    said = python(
        f"import sys, runpy; sys.modules['statesearch.{missing}'] = None\n"
        "import statesearch as s, statesearch.backends.switch as w; w._SECONDS_IN_PYTHON = 0\n"
        f"problem = runpy.run_path({str(file)!r})['problem']; result = s.solve(problem)\n"
        "print(result.cost, result.stats.backend, s.why_not_compiled(problem))"
    )
    assert said.startswith("4 python ")
    assert words in said


def test_threads_each_compile_and_search(eager):
    shared = lattice(60)
    problems = [shared, *map(lattice, range(50, 55)), shared, shared]
    with ThreadPoolExecutor(4) as pool:
        results = list(pool.map(solve, problems))
        found = distances(shared)
        costs = list(pool.map(lambda x: [found[x, y] for y in range(61)], range(61)))
    assert [result.cost for result in results] == [120, 100, 102, 104, 106, 108, 120, 120]
    assert {result.stats.backend for result in results} == {"native"}
    assert costs == [list(range(x, x + 61)) for x in range(61)]


def test_the_world_is_read_afresh_for_each_search():
    walls = set()
    problem = make_problem(
        start=0, goal=6, successors=lambda n: [m for m in (n + 1, n + 3) if m not in walls]
    )
    assert solve(problem, backend="native").cost == 2
    walls.add(3)
    assert solve(problem, backend="native").cost == 4


def test_a_rule_whose_assert_pytest_rewrote_compiles():
    def successors(n):
        assert n < 30, "too far"
        return [n + 1]

    assert solve(make_problem(start=0, goal=20, successors=successors), backend="native").cost == 20
    with pytest.raises(AssertionError, match="too far"):
        solve(make_problem(start=0, goal=40, successors=successors), backend="native")


def test_a_notebooks_cell_compiles(monkeypatch):
    name, names = "<ipython-input-1-0123456789ab>", {}
    monkeypatch.setitem(linecache.cache, name, (0, None, DOUBLING.splitlines(True), name))
    exec(compile(DOUBLING, name, "exec"), names)
    assert solve(names["problem"], backend="native").cost == 4


def test_a_plugins_rules_compile(cli, tmp_path):
    (file := tmp_path / "doubling.py").write_text(DOUBLING + PLUGIN)
    done = cli("--plugin", file, "solve", "doubling", "--backend", "native", stdin="10")
    assert (done.stdout, done.stderr) == ("4\n", "")


def test_rules_without_source_run_in_python():
    program = f"{DOUBLING}\nstatesearch.solve(problem, 'bfs')\n"
    program += "statesearch.backends.switch._SECONDS_IN_PYTHON = 0\n"
    program += "print(statesearch.solve(problem).cost, statesearch.why_not_compiled(problem))"
    missing = "the source of successors is missing"
    assert python("", stdin=program).startswith(f"4 <stdin>:3: {missing}")
    assert python(program).startswith((f"4 <string>:3: {missing}", "4 None"))  # later ones keep it


def test_small_searches_and_the_main_job_never_import_the_compiler():
    said = python(
        "import sys, statesearch\n"
        "statesearch.solve(statesearch.load_registry().puzzle('hanoi')().example(), 'bfs')\n"
        "print('statesearch.backends.switch' in sys.modules)\n"
        f"{DOUBLING}statesearch.solve(problem, limits=statesearch.Limits(expansions=99))\n"
        "print('statesearch.compiler' in sys.modules)"
    )
    assert said.split() == ["False", "False"]


def test_compare_compiles_before_the_first_state():
    comparison = compare(lattice(9), ["bfs"], vary={"backend": ["auto", "python"]})
    compiled, plain = comparison.trials
    assert (compiled.backend, plain.backend) == ("native", "python")
    assert compiled.cost == plain.cost == 18
    assert compiled.prepare_seconds > 0


def test_what_a_measured_search_abandons_counts_as_preparing(monkeypatch):
    def next_attempt(run, next_attempt=Run.next_attempt):
        clock[0] += 7 * (run.backend == "native")
        return next_attempt(run)

    clock = [0.0]
    monkeypatch.setattr("statesearch.budgets.budget.perf_counter", lambda: clock[0])
    monkeypatch.setattr(Run, "next_attempt", next_attempt)
    with switch.compiling_first():
        stats = solve(lattice(9, cost=lambda a, b: 2**52 + 1)).stats
    assert (stats.backend, stats.seconds, stats.prepare_seconds) == ("python", 0, 7)


def test_compare_leaves_out_the_native_backend_for_rules_that_do_not_compile():
    vary = {"backend": ["auto", "native"]}
    comparison = compare(lattice(9, is_goal=noisy), ["bfs"], vary=vary)
    assert [(trial.backend, trial.cost) for trial in comparison.trials] == [("python", 18)]
    assert place_of(noisy, 1) in comparison.left_out["bfs backend=native"]


def test_a_puzzle_too_large_for_its_kernel_has_its_rules_compiled():
    [tower] = load_registry().puzzle("hanoi")(discs=33).read(Source())
    limits = Limits(expansions=2000)
    native, plain = (solve(tower, "bfs", backend=b, limits=limits) for b in ("native", "python"))
    assert native.stats.backend == "native"
    assert (native.lower_bound, native.stats.generated) == (
        plain.lower_bound,
        plain.stats.generated,
    )


def test_compiled_rules_that_prove_slower_are_given_up(monkeypatch):
    """The clock is made to say that Python took no time, and the compiled rules an hour."""

    def clock(budget):
        run = current_run.get()
        return 0 if run is None or not run.expanded else 1e-3 if run.kernel is None else 3600

    monkeypatch.setattr(Budget, "seconds", property(clock))
    backends, begin_again = [], switch.Switch._begin_again
    monkeypatch.setattr(
        switch.Switch,
        "_begin_again",
        lambda switch, kernel: (begin_again(switch, kernel), backends.append(switch._run.backend)),
    )
    monkeypatch.setattr(switch, "_SECONDS_IN_PYTHON", 1e-4)
    result = solve(make_problem(start=0, goal=500, successors=lambda n: [n + 1]))
    assert (result.cost, result.stats.backend, backends) == (500, "python", ["native", "python"])
