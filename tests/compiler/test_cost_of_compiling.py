"""Compiling obeys the limits, and never stops a search that Python would have finished."""

import math
import subprocess
import sys

import pytest

from statesearch import Limits, make_problem, solve, why_not_compiled
from statesearch.backends import switch
from tests.engines.contract import needs_native

pytestmark = needs_native

WITHIN_A_LIMIT = """
import sys
from statesearch import Limits, make_problem, solve
from statesearch.backends import switch

switch._SECONDS_IN_PYTHON, switch._LEAST_PATIENCE_SECONDS = 0, 100
WORLD = [1] * 4_000_000

def large_world(n):
    return [n + WORLD[n]]

def much_garbage(n):
    return [n + sum([1 for i in range(40_000 * (n == 50)) if [i] * 100][:0], 1)]

def small(n):
    return [n + 1]

rule, megabytes = globals()[sys.argv[1]], int(sys.argv[2])
problem = make_problem(start=0, goal=100, successors=rule)
print(solve(problem, "bfs", limits=Limits(memory_bytes=megabytes << 20)).cost)
"""


@pytest.mark.parametrize("arguments", ["large_world 16", "much_garbage 16", "small 2"])
def test_memory_that_only_compiled_rules_need_stops_no_search(arguments, tmp_path):
    (script := tmp_path / "search.py").write_text(WITHIN_A_LIMIT)
    said = subprocess.check_output([sys.executable, script, *arguments.split()], text=True)
    assert said == "100\n"


@pytest.fixture
def doubling(tmp_path):
    """Give a problem whose rule, written in line, makes 2**30 calls but no instruction."""
    lines = ["def f0():\n    return 1\n"]
    lines += [f"def f{n + 1}():\n    return f{n}() and f{n}()\n" for n in range(30)]
    lines += ["def successors(n):\n    return [n + 1 if n >= 0 else f30()]\n"]
    (path := tmp_path / "doubling.py").write_text("".join(lines))
    exec(compile(path.read_text(), path, "exec"), names := {})
    return make_problem(start=0, goal=9, successors=names["successors"])


def test_calls_that_multiply_are_refused(doubling):
    assert "too long" in why_not_compiled(doubling)


def test_the_front_end_gives_up_when_the_search_loses_patience(doubling, monkeypatch):
    monkeypatch.setattr(switch, "_SECONDS_IN_PYTHON", 0)
    monkeypatch.setattr(switch, "_LEAST_PATIENCE_SECONDS", 1e-9)
    monkeypatch.setattr(switch.Switch, "_stay_in_python", lambda *_: pytest.fail("it went on"))
    assert solve(doubling).cost == 9


def test_a_short_time_limit_shortens_the_patience(monkeypatch):
    def compiled(run, *, may_go_back, patience):
        patiences.append(patience)

    patiences = []
    monkeypatch.setattr(switch, "compiled", compiled)
    monkeypatch.setattr(switch, "_EXPANSIONS_IN_PYTHON", 0)
    problem = make_problem(start=0, goal=9, successors=lambda n: [n + 1])
    solve(problem, limits=Limits(seconds=40, expansions=100))
    assert patiences == [5]


def test_huge_constants_are_not_worked_out_while_compiling():
    def successors(n):
        if n < 0:
            yield (999**999) ** 999 + pow(3, 10**10) + math.factorial(10**8)
            yield math.comb(10**9, 10**8) + len("ab".center(10**11)) + round(1, -(10**9))
        yield n + 1

    assert solve(make_problem(start=0, goal=9, successors=successors), backend="native").cost == 9
