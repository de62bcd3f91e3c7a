"""The commands say what is not proved, and what cannot be right."""

import pytest

GRAPH = """
import attrs, statesearch
from decimal import Decimal

@attrs.frozen
class Graph:
    def read(self, source):
        edges = {"S": {"A": COST, "G": 3 * COST}, "A": {"G": COST}, "G": {}}
        problem = statesearch.make_problem(
            start="S", goal="G", successors=lambda s: list(edges[s]),
            cost=lambda s, t: edges[s][t], heuristic=lambda s: 0,
        )
        yield statesearch.replace(problem, **MORE)

@statesearch.hookimpl
def statesearch_register(registry):
    registry.add_puzzle("graph", Graph)
"""


@pytest.fixture
def graph(run, tmp_path):
    """Run a command on a graph whose cheapest path is two moves of the given cost."""

    def invoke(command, *options, cost="1", more="", stdin=""):
        (tmp_path / "graph.py").write_text(f"{GRAPH}\nCOST = {cost}\nMORE = dict({more})")
        (empty := tmp_path / "empty.txt").touch()
        return run(
            "--plugin", tmp_path / "graph.py", command, "graph", empty, *options, stdin=stdin
        )

    return invoke


@pytest.mark.parametrize("lie", ["solvable=False", "heuristic=lambda s: 9 * (s == 'A')"])
def test_a_legal_solution_that_the_search_rules_out_fails_the_check(graph, lie):
    done = graph("verify", "-", more=lie, stdin="2\n-> A\n-> G\n")
    assert done.returncode == 1
    assert "legal, at cost 2, but the search says" in done.stdout


def test_a_cost_of_thousands_of_digits_is_printed_and_verified(graph):
    solved = graph("solve", "--moves", cost="10**5000")
    assert solved.stdout == "2" + "0" * 5000 + "\n-> A\n-> G\n"
    assert graph("verify", "-", cost="10**5000", stdin=solved.stdout).returncode == 0
    assert "2" + "0" * 5000 in graph("compare", "--engines", "dijkstra", cost="10**5000").stdout


def test_decimal_costs_keep_every_digit(graph, tmp_path):
    cost, least = f"Decimal('1.{'0' * 40}1')", f"2.{'0' * 40}2"
    assert graph("verify", "-", cost=cost, stdin=f"{least}\n-> A\n-> G").returncode == 0
    assert graph("verify", "-", cost=cost, stdin=f"2.{3:041}\n-> A\n-> G").returncode == 1
    assert f"too long by 0.{'9' * 40}8" in graph("verify", "-", cost=cost, stdin="-> G").stdout
    options = ("--engines", "dijkstra", "--out", tmp_path / "runs.jsonl")
    assert f" {least} " in graph("compare", *options, cost=cost).stdout
    resumed = graph("compare", *options, "--repeat", 2, "--json", cost=cost)
    assert (resumed.returncode, resumed.stdout.count(f'"cost": "{least}"')) == (0, 2)


def test_a_state_of_thousands_of_digits_is_named_by_a_worker(run, plugin):
    huge = plugin("Count.move_name = lambda self, a, b: str(10**5000)")
    done = run("--plugin", huge, "solve", "count", "--moves", "--jobs", 2, stdin="1\n0\n")
    assert done.stdout == "1\n1" + "0" * 5000 + "\n0\n"


@pytest.mark.parametrize("command", ["solve", "solve --jobs 2", "replay"])
def test_an_answer_that_is_not_proved_least_says_so(run, command, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    name, *options = command.split()
    boards = "8 0 6 5 4 7 2 3 1\n" * 2  # one of the two hardest, at 31 moves (Reinefeld, 1993)
    done = run(name, "tiles", "--engine", "astar:weight=5", *options, stdin=boards)
    told, bound = done.stderr.splitlines()[0].split("; any solution costs at least ")
    assert told.startswith("case 1: astar:weight=5 has not proved that")
    assert (done.returncode, 0 < int(bound) <= 31) == (0, True)


def test_a_proved_answer_needs_no_notice(graph):
    assert graph("solve").stderr == ""


@pytest.mark.parametrize("command", ["solve", "solve --json", "solve --jobs 2", "replay", "watch"])
def test_a_refuted_answer_does_not_exit_with_0(graph, command, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    done = graph(*command.split(), more="heuristic=lambda s: 9 * (s == 'A')")
    assert done.returncode == 1
    assert "heuristic('A') is 9" in done.stderr


def test_an_answer_that_was_not_meant_to_be_least_exits_with_0(graph):
    done = graph("solve", more="heuristic=lambda s: 9 * (s == 'A'), admissible=False")
    assert (done.returncode, done.stdout) == (0, "3\n")


@pytest.mark.parametrize("command", ["solve", "count", "census", "replay"])
def test_a_false_promise_prints_no_answer(graph, command, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    done = graph(command, more="undirected=True, heuristic=None", cost="1")
    if command == "count":  # with costs, it does not search backward
        assert (done.returncode, done.stdout) == (0, "1\n")
    else:
        assert (done.returncode, done.stdout) == (2, "")
        assert "undirected" in done.stderr
