"""What a memory limit counts from one search to the next, and what the machine allows."""

import subprocess
import sys
from io import StringIO

import pytest

from statesearch import Limits, PatternDatabase, Reason, make_problem, solve
from statesearch.budgets import memory

MIB = 1 << 20
ON_LINUX = pytest.mark.skipif(sys.platform != "linux", reason="it is about Linux")

PEAK = """
import sys
from statesearch.cli.main import main
from statesearch.budgets.memory import peak_bytes
try:
    main()
finally:
    print(peak_bytes())
"""


@ON_LINUX
def test_many_cases_take_no_more_memory_than_one(tmp_path, cli):
    case = cli("generate", "hanoi", "--discs", 20, "--seed", 1).stdout.partition("\n")[2]

    def peak(cases):
        (tmp_path / "cases").write_text(f"{cases}\n{case * cases}")
        options = ["--pegs", "4", "--engine", "astar", "--memory-limit", "16M"]
        command = [sys.executable, "-c", PEAK, "solve", "hanoi", *options, tmp_path / "cases"]
        done = subprocess.run(command, capture_output=True, text=True, timeout=120, check=False)
        assert done.stderr.count("memory") >= cases
        return int(done.stdout.split()[-1])

    assert peak(5) < peak(1) + 12 * MIB


def guided_by_a_table(size):
    line = make_problem(start=0, goal=0, undirected=True, successors=lambda n: [1 - n])
    table = PatternDatabase(line, entries=size, entry=int)
    return make_problem(start=1, goal=0, successors=line.successors, heuristic=table), table


def test_a_table_counts_once_in_each_search_that_reads_it():
    problem, _ = guided_by_a_table(8 * MIB)
    tight, ample = Limits(memory_bytes=4 * MIB), Limits(memory_bytes=14 * MIB)
    for _ in range(2):
        assert solve(problem, "astar", limits=tight).reason is Reason.MEMORY
        assert solve(problem, "astar", limits=ample).cost == 1
        assert solve(problem, "bfs", limits=tight).cost == 1


def test_what_the_user_allocates_between_searches_does_not_count():
    problem, table = guided_by_a_table(8 * MIB)
    limits = Limits(memory_bytes=4 * MIB)
    assert solve(problem, "bfs", limits=limits).cost == 1
    held = b"x" * 16 * MIB, table.table
    assert solve(problem, "astar", limits=limits).cost == 1
    del held


@pytest.mark.parametrize(
    ("own", "top", "limit", "held", "unlimited"),
    [
        ("0::/job/step\n", "", "memory.max", "anon", "max"),
        ("5:cpu:/\n4:memory:/job/step\n", "/memory", "memory.limit_in_bytes", "total_rss", 2**63),
    ],
    ids=["version 2", "version 1"],
)
@pytest.mark.parametrize("limited", ["", "/job", "/job/step"])
def test_the_limit_of_the_own_control_group_or_any_above_it_binds(
    monkeypatch, own, top, limit, held, unlimited, limited
):
    files = {"/proc/self/cgroup": own}
    for group in ("", "/job", "/job/step"):
        files[f"/sys/fs/cgroup{top}{group}/{limit}"] = 5000 if group == limited else unlimited
        files[f"/sys/fs/cgroup{top}{group}/memory.stat"] = f"file 7\n{held} 2000"

    def pretend(name, **_):
        if name not in files:
            raise FileNotFoundError(name)
        return StringIO(f"{files[name]}".rstrip() + "\n")

    monkeypatch.setattr(memory, "open", pretend, raising=False)
    assert memory.available_bytes() == 3000
