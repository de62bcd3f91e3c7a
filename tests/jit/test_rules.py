import copy
import os
import runpy
import subprocess
import sys
from math import inf

import cloudpickle
import pytest

import statesearch
from statesearch import InvalidProblemError, jit
from statesearch.backends import is_native_built
from statesearch.support.notices import notices_to

pytest.importorskip("numba")
pytestmark = [
    pytest.mark.skipif(not is_native_built(), reason="needs the native backend"),
    pytest.mark.slow,
]

MASK = 2**64 - 1
NEIGHBOURS = ((1, 2), (0,), (0, 1, 3))


def rotate(x, by=7):
    return (x << by | x >> 64 - by) & MASK


def idioms(x, which, table):
    quotient, rest = divmod(x, -7)
    total = 0
    for i, item in enumerate(table):
        total += i * item
    for other in NEIGHBOURS[x % 3]:
        total ^= other
    values = (
        x & -x,
        x >> 1,
        rotate(x),
        ~x,
        x - 1,
        quotient,
        rest,
        total,
        x.bit_count() + x.bit_length(),
        min(x, -1, 4) + max(x, 1),
        abs(-x) * 3,
        -1 < x <= 2**63,
        x in table or not x,
        sum(table) + int(x % 8 / 2),
        sum(x >> i & 1 for i in range(64) if i % 3),
        max(x ^ item for item in table) + min(table),
        any(x == item for item in table) + 2 * all(x & bit for bit in (1, 4)),
    )
    yield values[which] & MASK


def walk(state, fault, table):
    if state == 3:
        if fault == 1:
            yield int(table[state])
        elif fault == 2:
            yield 1 // (state - 3)
        elif fault == 3:
            yield from (0, 1, 2)
        elif fault == 4:
            yield state - 4
        elif fault == 5:
            yield state << 64
        elif fault == 6:
            raise ValueError(f"no {state}")
        elif fault == 7:
            yield state << 200 >> 200
    if state >= 9:
        return
    yield state + 1


def back(state, fault, table):
    if state:
        yield state - 1


def toll(state, successor, fault, table):
    return table[0] * successor


def remaining(state, fault, table):
    return inf if state > 9 else 9 - state


ONE_STEP = jit.Rules(successors=idioms, max_successors=1)
WALK = jit.Rules(
    successors=walk, max_successors=2, predecessors=back, cost=toll, heuristic=remaining
)


def walking(fault=0, table=(2,)):
    return WALK.problem(start=0, goal=9, parameters=(fault, table))


@pytest.mark.parametrize("x", [0, 5, 2**63 - 1, 2**63, 2**63 + 12345, MASK])
def test_compiled_arithmetic_is_pythons(x):
    table = (-3, MASK, 5)
    for which in range(17):
        [expected] = idioms(x, which, table)
        problem = ONE_STEP.problem(start=x, goal=expected, parameters=(which, table))
        limits = statesearch.Limits(expansions=2)
        result = statesearch.solve(problem, "bfs", backend="native", path=False, limits=limits)
        assert result.cost == (expected != x), which


@pytest.mark.parametrize("engine", ["astar", "dijkstra"])
def test_whole_costs_come_back_as_ints_even_after_pickling(engine):
    problem = cloudpickle.loads(cloudpickle.dumps(walking()))
    assert repr(statesearch.solve(problem, engine, backend="native").cost) == "90"


def test_float_parameters_give_float_costs():
    assert statesearch.solve(walking(table=[1.5]), backend="native").cost == 67.5


@pytest.mark.parametrize("backend", ["native", "python"])
@pytest.mark.parametrize(
    ("fault", "message"),
    [
        (1, "raised IndexError"),
        (2, "raised ZeroDivisionError"),
        (3, "yields more than max_successors=2"),
        (4, "yields -1"),
        (5, f"yields {3 << 64}"),
        (6, "raised ValueError: no 3"),
    ],
)
def test_a_faulty_rule_is_named_and_harms_no_later_search(backend, fault, message):
    with pytest.raises(InvalidProblemError, match=rf"walk\(3\) {message}"):
        statesearch.solve(walking(fault), backend=backend)
    assert statesearch.solve(walking(), backend=backend).cost == 90


def test_overflow_is_an_error():
    with pytest.raises(InvalidProblemError, match="too large for compiled code at the state 3"):
        statesearch.solve(walking(7), backend="native")


def wordy(state):
    yield int(str(state))


def halves(state):
    yield state / 2


@pytest.mark.parametrize("rule", [wordy, halves])
def test_what_cannot_be_compiled_is_named_with_its_line(rule):
    line = rule.__code__.co_firstlineno + 1
    with pytest.raises(InvalidProblemError, match=f":{line}: cannot compile {rule.__name__}"):
        jit.Rules(successors=rule, max_successors=1).problem(start=4, goal=1).kernel()


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("yield {s: 1}[s]", "is not supported"),
        ("yield missing", "missing is not defined"),
        ("yield 'one'", "is not a number"),
        (f"yield {2**127}", "needs more than 127 bits"),
        ("TABLE[0] = s; yield s", "may not change `TABLE`"),
        ("return [s]", "`yield` each state"),
        ("yield from helper(s)", "themselves may yield"),
        ("yield helper(s, s)", "too many positional arguments"),
    ],
)
def test_a_refusal_gives_its_cause(line, cause, tmp_path):
    text = f"TABLE = [1, 2]\ndef helper(s): yield s\ndef step(s): {line}\n"
    (file := tmp_path / "refused.py").write_text(text)
    rules = jit.Rules(successors=runpy.run_path(str(file))["step"], max_successors=1)
    with pytest.raises(InvalidProblemError, match=f"cannot compile .*{cause}"):
        rules.problem(start=0, goal=1).kernel()


@pytest.mark.parametrize("lack", ["Numba", "source"])
def test_python_takes_over_with_one_notice(lack, monkeypatch):
    if lack == "Numba":
        monkeypatch.setitem(sys.modules, "numba", None)
    exec("def step(n): yield n + 1", scope := {})
    problem = jit.Rules(successors=scope["step"], max_successors=1).problem(start=0, goal=3)
    with notices_to((heard := []).append):
        result = statesearch.solve(problem)
    assert (result.cost, result.stats.backend) == (3, "python")
    assert [lack in message for message in heard] == [True]


def test_a_rule_that_was_edited_after_import_runs_as_python_has_it(tmp_path):
    text = "def step(s):\n    if s % 7:\n        yield s + 1\n"
    (file := tmp_path / "edited.py").write_text(text)
    rules = jit.Rules(successors=runpy.run_path(str(file))["step"], max_successors=1)
    file.write_text(text.replace("if s", "if not s"))
    with notices_to((heard := []).append):
        assert statesearch.solve(rules.problem(start=1, goal=5)).cost == 4
    assert "edited after it was imported" in heard[0]


@pytest.mark.parametrize("copied", [lambda rules: rules, copy.deepcopy])
def test_rules_are_compiled_again_when_what_a_helper_reads_changes(copied):
    strides = [2]

    def ahead(n):
        return n + strides[0]

    def step(n):
        yield ahead(n)

    problem = copied(jit.Rules(successors=step, max_successors=1)).problem(start=0, goal=10)
    assert statesearch.solve(problem, backend="native").cost == 5
    strides[0] = 5
    assert statesearch.solve(problem, backend="native").cost == 2


def run_script(folder, stride, cache, **settings):
    """Return a script's cost or error, and whether it left the cache as it was."""
    (script := folder / "script.py").write_text(
        f"import statesearch.jit\nSTRIDES = {(stride,) * 9}\ndef step(n): yield n + STRIDES[n]\n"
        "rules = statesearch.jit.Rules(successors=step, max_successors=1)\n"
        "try: print(statesearch.solve(rules.problem(start=0, goal=10), backend='native').cost)\n"
        "except statesearch.InvalidProblemError as error: print(error)"
    )

    def dates():
        return {file: file.stat().st_mtime_ns for file in cache.glob("jit/*")}

    before, env = dates(), os.environ | {"STATESEARCH_CACHE": str(cache)} | settings
    output = subprocess.check_output([sys.executable, script], env=env, text=True)
    return output.strip(), dates() == before


def test_the_cache_is_used_but_never_stale_or_damaged_and_never_needed(tmp_path):
    assert run_script(tmp_path, 2, tmp_path) == ("5", False)
    assert run_script(tmp_path, 2, tmp_path) == ("5", True)
    for file in tmp_path.glob("jit/**/*successors*"):
        data = file.read_bytes()
        file.write_bytes(data[:1024] + bytes(512) + data[1536:])
    assert run_script(tmp_path, 2, tmp_path) == ("5", False)
    assert run_script(tmp_path, 2, tmp_path, NUMBA_OPT="1") == ("5", False)
    assert run_script(tmp_path, 5, tmp_path) == ("2", False)
    assert run_script(tmp_path, 10, tmp_path / "script.py")[0] == "1"


@pytest.mark.skipif(sys.platform == "win32", reason="Windows has no such modes")
def test_code_that_another_user_could_have_written_is_not_loaded(tmp_path):
    assert run_script(tmp_path, 2, tmp_path) == ("5", False)
    for path in (tmp_path / "jit", next(tmp_path.glob("jit/*successors*"))):
        path.chmod(0o777)
        assert run_script(tmp_path, 2, tmp_path) == ("5", False)
        assert not path.stat().st_mode & 0o077


def test_no_setting_of_numba_drops_the_check_of_an_index(tmp_path):
    output, _ = run_script(tmp_path, 9, tmp_path, NUMBA_BOUNDSCHECK="0", NUMBA_DISABLE_JIT="1")
    assert "step(9) raised IndexError" in output
