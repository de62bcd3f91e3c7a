"""Rules compile wherever a notebook defines them, and wherever it sends them."""

import json
import subprocess
import sys

import pytest

pytest.importorskip("IPython")

CLASSES = """
import dataclasses, typing
import attrs, cloudpickle, statesearch

@dataclasses.dataclass(frozen=True, order=True)
class Record:
    x: int
    y: int = 0

class Named(typing.NamedTuple):
    x: int
    y: int = 0

@attrs.frozen
class Attributed:
    x: int
    y: int = 0

def problem_of(rule, start=1, goal=100):
    return statesearch.make_problem(start=start, goal=goal, successors=rule)

def over(cls):
    return problem_of(lambda s: [cls(s.x + 1), cls(2 * s.x)], cls(1), cls(100))

problems = {cls.__name__: over(cls) for cls in (Record, Named, Attributed)}
found = {}
"""
RULE = "def rule(n):\n    return [n + 1, {} * n]\nproblems[{!r}] = problem_of(rule)\n"
CELLS = [
    CLASSES,
    "%%time\n\n" + RULE.format(2, "time"),
    "%%time\n" + RULE.format(3, "time again") + "rule\n",
    "%%capture\n" + RULE.format(4, "capture"),
    "%%prun -q\n" + RULE.format(5, "prun"),
    "%%capture\n%%time\n%pwd\n" + RULE.format(6, "nested"),
    "%time problems['line'] = problem_of(lambda n:  [n + 1, 7 * n])",
    "%timeit -n1 -r1 problems['timeit'] = problem_of(lambda n: [n + 1, 8 * n])",
    "%run -i script.py",
    "found['here'] = [statesearch.why_not_compiled(p) for p in problems.values()]",
    "copied = cloudpickle.dumps(problems)",
    "found['copied'] = list(map(statesearch.why_not_compiled, cloudpickle.loads(copied).values()))",
    "found['shared'] = statesearch.compare(problems, ['bfs'], share_process=True).rows()",
    "found['own'] = statesearch.compare([problems['time'], problems['Record']], ['bfs']).rows()",
    "found['costs'] = [statesearch.solve(p, backend='python').cost for p in problems.values()]",
]
DRIVER = """
import json, sys
from IPython.core.interactiveshell import InteractiveShell

shell = InteractiveShell.instance(ipython_dir=".")
for cell in json.load(sys.stdin):
    shell.run_cell(cell).raise_error()
with open("found.json", "w") as file:
    json.dump(shell.user_ns["found"], file, default=str)
"""


@pytest.fixture(scope="module")
def found(tmp_path_factory):
    folder = tmp_path_factory.mktemp("notebook")
    (folder / "script.py").write_text(RULE.format(9, "run"))
    command = [sys.executable, "-c", DRIVER]
    subprocess.run(command, input=json.dumps(CELLS), text=True, cwd=folder, check=True)
    return json.loads((folder / "found.json").read_text())


@pytest.mark.parametrize("where", ["here", "copied"])
def test_rules_under_magics_compile(found, where):
    assert found[where] == [None] * 11


def test_workers_compile_a_notebooks_rules(found):
    assert [row["backend"] for row in found["shared"] + found["own"]] == ["native"] * 13
    assert [row["cost"] for row in found["shared"]] == found["costs"]


def test_workers_leave_out_asserts_as_their_parent_does(tmp_path):
    (tmp_path / "script.py").write_text(
        "import statesearch\n"
        "def rule(n):\n"
        "    steps = [n + 1, 2 * n]\n"
        "    assert steps.pop()\n"
        "    return steps\n"
        "problem = statesearch.make_problem(start=1, goal=64, successors=rule)\n"
        "[row] = statesearch.compare(problem, ['bfs']).rows()\n"
        "print(row['cost'], row['backend'])\n"
    )
    said = subprocess.check_output([sys.executable, "-O", "script.py"], cwd=tmp_path, text=True)
    assert said.split() == ["6", "native"]
