"""`compare`, and `solve --jobs`."""

import csv
import json
import subprocess
import sys
import time

import psutil
import pytest

PLUGIN = '''
import os, time, attrs, statesearch

@attrs.frozen
class Count:
    """Count up to each number. 13 kills the process, and 99 waits for a file."""
    boast: int = statesearch.option(0, changes_answers=False)
    step: int = 1

    def read(self, source):
        for line in source.lines():
            yield self.problem(line.integer("a goal"))

    def problem(self, goal):
        def successors(n):
            if goal == 13:
                os._exit(1)
            while goal == 99 and not os.path.exists("go"):
                open("waiting", "w").close()
                time.sleep(0.01)
            return (n + self.step, 2 * n)

        boast = lambda n: self.boast * (n == 3)
        return statesearch.make_problem(start=1, goal=goal, successors=successors, heuristic=boast)

@statesearch.hookimpl
def statesearch_register(registry):
    registry.add_puzzle("count", Count)
'''


@pytest.fixture
def count(cli, tmp_path):
    (tmp_path / "count.py").write_text(PLUGIN)

    def run(command, goals, *options):
        return cli("--plugin", "count.py", command, "count", *options, stdin=goals, cwd=tmp_path)

    return run


def test_rows_come_in_input_order_with_the_fields_of_solve(count):
    done = count("compare", "10\n4\n", "--engines", "bfs,astar:weight=2", "--json", "--jobs", 2)
    rows = [json.loads(line) for line in done.stdout.splitlines()]
    assert [(row["case"], row["engine"], row["cost"]) for row in rows] == [
        (1, "bfs", 4),
        (1, "astar:weight=2", 4),
        (2, "bfs", 2),
        (2, "astar:weight=2", 2),
    ]
    assert rows[0].keys() > {*json.loads(count("solve", "4", "--json").stdout), "peak_bytes"}
    assert (done.returncode, done.stderr) == (0, "Each run had a time limit of 10 s.\n")


def test_an_option_may_change_the_answer_unless_it_says_that_it_does_not(count):
    done = count("compare", "6", "--engines", "astar", "--vary", "step=1,2", "--csv", "--jobs", 2)
    rows = list(csv.DictReader(done.stdout.splitlines()))
    assert [(row["label"], row["cost"]) for row in rows] == [
        ("astar step=1", "3"),
        ("astar step=2", "2"),
    ]
    assert done.returncode == 0
    done = count("compare", "6", "--engines", "astar", "--vary", "boast=0,9", "--jobs", 2)
    assert done.returncode == 1
    assert "DISAGREEMENT on case 1" in done.stdout


def test_killed_and_run_again_it_makes_each_run_once_and_leaves_no_process(count, tmp_path):
    (tmp_path / "goals.txt").write_text("4\n99\n8\n")
    options = ("goals.txt", "--engines", "bfs", "--out", "runs.jsonl", "--time-limit", "100")
    command = [sys.executable, "-m", "statesearch", "--plugin", "count.py", "compare", "count"]
    with subprocess.Popen([*command, *options], cwd=tmp_path) as first:
        while first.poll() is None and not (tmp_path / "waiting").exists():
            time.sleep(0.01)
        [worker] = psutil.Process(first.pid).children()
        first.kill()
    for _ in range(1000):
        try:
            if worker.status() == psutil.STATUS_ZOMBIE:
                break
        except psutil.NoSuchProcess:
            break
        time.sleep(0.01)
    else:
        pytest.fail("the worker outlived its parent")
    out = tmp_path / "runs.jsonl"
    kept = out.read_text()
    out.write_text(kept + kept[:40])  # as if killed in the middle of a row
    (tmp_path / "go").touch()
    assert count("compare", "", *options).returncode == 0
    assert out.read_text().startswith(kept)
    rows = [json.loads(line) for line in out.read_text().splitlines()]
    assert [(row["case"], row["cost"]) for row in rows] == [(1, 2), (2, 9), (3, 3)]
    assert rows[0].keys() >= {"format_version", "input_hash", "versions", "machine"}


def test_a_refuted_claim_is_withdrawn_from_the_rows_and_stays_so(count):
    options = ("--boast", 9, "--json", "--out", "runs.jsonl")
    for engines in "astar,bfs", "astar":
        done = count("compare", "6\n", "--engines", engines, *options)
        row = json.loads(done.stdout.splitlines()[0])
        assert (done.returncode, row["optimal"], row["reason"]) == (1, False, "contradicted")


def test_a_plot_may_not_overwrite_the_rows(count):
    done = count("compare", "6\n", "--out", "runs.svg", "--plot", "./runs.svg")
    assert (done.returncode, "give two files" in done.stderr) == (2, True)


def test_a_file_of_anything_else_is_refused_and_left_as_it_is(count, tmp_path):
    out = tmp_path / "runs.jsonl"
    options = ("--engines", "bfs", "--out", out)
    count("compare", "4", *options)
    saved = out.read_text()
    for text, goals, more, cause in [
        (saved, "5", (), "other input"),
        (saved, "4", ("--time-limit", 1), "other limits"),
        (saved.replace('version": 1', 'version": 2'), "4", (), "has version 2"),
        ("my notes", "4", (), "not a row"),
    ]:
        out.write_text(text)
        done = count("compare", goals, *options, *more)
        assert (done.returncode, out.read_text()) == (2, text)
        assert cause in done.stderr


def test_solve_with_jobs_keeps_the_order_and_survives_a_dead_worker(count):
    done = count("solve", "10\n13\n2\n4\n", "--jobs", 2, "--moves")
    assert done.stdout.split("\n")[4:] == ["-> 10", "?", "1", "-> 2", "2", "-> 2", "-> 4", ""]
    assert done.returncode == 3
    assert "case 2: the search was lost" in done.stderr


def test_lazy_moves_are_the_same_with_jobs(cli):
    solve = ("solve", "hanoi", "--format", "positions", "--moves")
    done = cli(*solve, "--jobs", 2, stdin="2 3 1 1 3 3\n1 3 2 1\n")
    assert done.stdout == "3\n1 2\n1 3\n2 3\n1\n2 1\n"


def test_a_shared_process_gives_a_table_by_depth_and_is_run_again_for_memory(count, tmp_path):
    options = ("--engines", "bfs", "--out", "runs.jsonl")
    table = ("--by", "depth", "--show", "cost")
    done = count("compare", "4\n8\n3\n", *options, "--share-process", *table)
    assert [line.split() for line in done.stdout.splitlines()[1:3]] == [list("222"), list("313")]
    assert "3 of 3 runs" in count("compare", "4\n8\n3\n", *options, "--share-process").stderr
    done = count("compare", "4\n8\n3\n", *options, "--csv")
    assert all(int(row["peak_bytes"]) for row in csv.DictReader(done.stdout.splitlines()))


def test_a_plot_that_cannot_be_drawn_is_refused_before_any_run(count):
    pytest.importorskip("matplotlib")
    done = count("compare", "13", "--engines", "bfs", "--plot", "a.pdf", "--plot-kind", "scatter")
    assert (done.returncode, done.stdout) == (2, "")
    assert "needs at least two" in done.stderr


def test_by_default_the_table_leaves_out_engines_that_run_out_of_time_but_rows_do_not(cli):
    """Sorting 16 pancakes takes about 15 flips, with 15 to choose from at each."""
    stacks = cli("generate", "pancake", "--cases", 2, "--seed", 1).stdout
    command = ("compare", "pancake", "--time-limit", 0.3, "--share-process", "--jobs", 2)
    done = cli(*command, stdin=stacks)
    rows = {line.split()[0]: line.split()[1] for line in done.stdout.split("\n\n")[0].splitlines()}
    assert (rows["astar"], "bfs" in rows, done.returncode) == ("2/2", False, 3)
    assert "so left out unless named in --engines: bfs, " in done.stdout
    rows = map(json.loads, cli(*command, "--json", stdin=stacks).stdout.splitlines())
    assert [row["status"] for row in rows if row["label"] == "bfs"] == ["stopped"] * 2


def test_a_varied_value_in_quotes_may_hold_commas(cli):
    vary = ("--vary", 'goal="1,2,3,0", "0,1,3,2"', "--share-process", "--json")
    done = cli("compare", "tiles", "--engines", "bfs", *vary, stdin="1 2 3 0")
    rows = [(row["label"], row["cost"]) for row in map(json.loads, done.stdout.splitlines())]
    assert rows == [("bfs goal=1,2,3,0", 0), ("bfs goal=0,1,3,2", 2)]
