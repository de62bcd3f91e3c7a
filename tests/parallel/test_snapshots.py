"""A worker solves the problem as it was when the call was made."""

import json
import os
import subprocess
import sys
from importlib import import_module
from pathlib import Path

import pytest

from statesearch import UnsupportedProblemError, compare, make_problem

# The cost of the problem is 12 divided by the stride, which is 1 until a test changes it.
RULES = """
import dataclasses, enum, functools, os, pathlib, threading, typing
STRIDE, WALL = [1], object()
CELLS = {}

class Kind(enum.Enum):
    ONLY = 1
    def __init__(self, value):
        self.size = value

class Pair(typing.NamedTuple):
    kind: Kind = Kind.ONLY

@dataclasses.dataclass(frozen=True)
class Rules:
    pair: Pair = Pair()
    factor = 1
    @functools.cached_property
    def unit(self):
        return self.pair.kind.size
    def stride(self):
        return self.factor * self.unit

def helper(default=1):
    return default

@functools.cache
def cached(n):
    return STRIDE[0] if n <= 0 else cached(n - 1)

def steps(n):
    stride = cached(2) * helper() * Rules().stride() * int(os.getenv("STRIDE", 1))
    return [] if CELLS.get(n, WALL) is not WALL else [n + stride]

settings = functools.cache(lambda: {"stride": 1})

@functools.cache
def log():
    return open(os.devnull, "a")

def steps_by_settings(n):
    print(n, file=log())
    return [n + settings()["stride"]]

def steps_by_file(n):
    return [n + int(pathlib.Path("stride.txt").read_text())]

class Guarded:
    def __init__(self):
        self.lock, self.stride = threading.Lock(), 1
        self.log = open(os.devnull, "a")

GUARDED = Guarded()

def guarded_steps(n):
    with GUARDED.lock:
        return [n + GUARDED.stride * STRIDE[0]]
"""


@pytest.fixture
def rules(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.syspath_prepend(tmp_path)
    monkeypatch.setenv("PYTHONDONTWRITEBYTECODE", "1")
    monkeypatch.setattr(sys, "dont_write_bytecode", True)
    Path("striding.py").write_text(RULES)
    yield import_module("striding")
    del sys.modules["striding"]


def line(steps):
    return make_problem(start=0, goal=12, successors=steps)


def outcomes(problems, **options):
    trials = compare(problems, ["bfs"], **options).trials
    return [trial.reason or trial.cost for trial in trials]


def test_each_problem_of_a_generator_has_the_world_that_it_was_yielded_in(rules, monkeypatch):
    def problems():
        for owner, name, value in [
            (rules, "STRIDE", [2]),
            (rules, "helper", lambda: 3),
            (rules.helper, "__defaults__", (4,)),
            (rules.Rules, "factor", 6),
            (rules.Rules, "stride", lambda self: 12),
            (rules.Kind.ONLY, "size", 2),
            (rules, "CELLS", {0: rules.WALL}),
        ]:
            with monkeypatch.context() as patch:
                patch.setattr(owner, name, value)
                yield line(rules.steps)

    assert outcomes(problems(), share_process=True) == [6, 4, 3, 2, 1, 6, 12]


def test_what_changes_during_the_runs_changes_nothing(rules, monkeypatch):
    def meddle(trial):
        rules.STRIDE[0] = 3
        monkeypatch.setenv("STRIDE", "2")
        Path("striding.py").write_text(RULES.replace("n + stride", "n + 4"))

    assert outcomes(line(rules.steps), repeat=3, on_trial=meddle) == [12] * 3


def test_a_file_is_read_in_the_same_folder_and_an_edit_to_it_fails_the_run(rules, tmp_path):
    Path("stride.txt").write_text("2")
    Path("other").mkdir()
    Path("other/stride.txt").write_text("3")
    problem = line(rules.steps_by_file)
    assert outcomes(problem, repeat=3, on_trial=lambda _: os.chdir(tmp_path / "other")) == [6] * 3
    edited = outcomes(problem, repeat=2, on_trial=lambda _: Path("stride.txt").write_text("4"))
    assert edited == [4, "changed"]


def test_what_cannot_be_pickled_is_imported_and_checked(rules):
    rules.STRIDE[0] = 2
    assert outcomes(line(rules.guarded_steps)) == [6]
    rules.GUARDED.stride = 3
    assert outcomes(line(rules.guarded_steps)) == ["changed"]


SCRIPT = """
import functools, os, sys, statesearch, striding

class Level:
    stride = 1
    def steps(self, n):
        return [n + level().stride]

@functools.cache
def level():
    return Level()

class Move: pass
class Leap(Move):
    stride = 4

def deep(n, depth=2000):
    return deep(n, depth - 1) if depth else [n + 6]

if __name__ == "__main__":
    striding.settings()["stride"], level().stride = 2, 3
    striding.log()
    sys.setrecursionlimit(5000)
    by_subclass = lambda n: [n + move.stride for move in Move.__subclasses__()]
    rules = striding.steps_by_settings, level().steps, by_subclass, deep
    problems = [statesearch.make_problem(start=0, goal=12, successors=steps) for steps in rules]
    print(*(trial.cost for trial in statesearch.compare(problems, ["bfs"]).trials))
"""


def test_a_worker_has_cached_values_and_subclasses_and_the_recursion_limit(rules):
    Path("script.py").write_text(SCRIPT)
    output = subprocess.check_output([sys.executable, "script.py"], text=True)
    assert output.split() == ["6", "4", "3", "2"]


class Word:
    def __init__(self, text, spelling=tuple):
        self.text, self.length = text, len(text)
        self.kept = hash(spelling([text, len(text)]))

    def __hash__(self):
        return self.kept

    def __eq__(self, other):
        return self.text == other.text


def test_a_kept_hash_is_taken_again_or_refused():
    def words(spelling):
        return make_problem(
            start=Word("", spelling),
            goals=[Word("aaa", spelling), Word("b", spelling)],
            successors=lambda word: [Word(word.text + "a", spelling)] * (word.length < 5),
        )

    assert outcomes(words(tuple)) == [3]
    with pytest.raises(UnsupportedProblemError, match="keeps its hash in kept"):
        outcomes(words(str))


PLUGIN = """
import pathlib, statesearch, striding
class Line:
    def read(self, source):
        file = pathlib.Path("stride.txt")
        striding.STRIDE[0] = int(file.read_text())
        file.write_text("3")
        return [statesearch.make_problem(start=0, goal=12, successors=striding.steps)] * 2
@statesearch.hookimpl
def statesearch_register(registry):
    registry.add_puzzle("line", Line)
"""


@pytest.mark.parametrize("command", ["solve line --jobs 2", "compare line --engines bfs"])
def test_a_command_s_workers_solve_what_it_read(rules, cli, tmp_path, command):
    Path("line.py").write_text(PLUGIN)
    Path("stride.txt").write_text("2")
    done = cli("--plugin", "line.py", *command.split(), "--json", env={"PYTHONPATH": str(tmp_path)})
    assert [json.loads(row)["cost"] for row in done.stdout.splitlines()] == [6, 6]
