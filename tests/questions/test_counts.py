"""Counting and listing shortest solutions."""

import json
from itertools import islice
from math import comb

import pytest
from hypothesis import given

from statesearch import (
    Limits,
    Reason,
    Source,
    StoppedError,
    all_solutions,
    count_solutions,
    load_registry,
    make_problem,
)
from tests.engines.contract import every_backend
from tests.graphs import graphs


def shortest_paths(problem):
    paths = [(problem.start,)]
    while paths and not any(problem.is_goal(path[-1]) for path in paths):
        paths = [(*p, s) for p in paths for s in problem.successors(p[-1]) if s not in p]
    return [path for path in paths if problem.is_goal(path[-1])]


def lattice(side):
    def successors(point):
        x, y = point
        return [(x + 1, y), (x + 1, y), (x, y + 1)]  # a successor given twice is one move

    return make_problem(start=(0, 0), goal=(side, side), successors=successors)


@every_backend
@given(problem=graphs("unit"))
def test_any_graph_agrees_with_trying_every_path(backend, problem):
    expected = shortest_paths(problem)
    assert count_solutions(problem, backend=backend) == len(expected)
    assert sorted(all_solutions(problem, backend=backend)) == sorted(expected)


@every_backend
def test_the_published_counts_of_four_peg_towers(backend):
    hanoi = load_registry().puzzle("hanoi")
    towers = [hanoi(discs=discs).read(Source())[0] for discs in range(1, 9)]
    counts = [count_solutions(tower, backend=backend) for tower in towers]
    assert counts == [1, 2, 2, 22, 40, 18, 2468, 11698]


def test_huge_counts_are_exact_and_listing_is_lazy():
    assert count_solutions(lattice(60)) == comb(120, 60)
    assert len(set(islice(all_solutions(lattice(60)), 5))) == 5


def test_a_limit_raises():
    with pytest.raises(StoppedError, match="expansion limit") as stop:
        count_solutions(lattice(60), limits=Limits(expansions=50))
    assert stop.value.reason is Reason.EXPANSIONS


def test_the_command(cli):
    cases = "4 4 1 1 1 1 4 4 4 4\n2 2 1 1 2 2\n9 4" + " 1" * 9 + " 4" * 9
    count = ("count", "hanoi", "--format", "positions", "--expansion-limit", 500)
    done = cli(*count, stdin=cases)
    assert (done.stdout, done.returncode) == ("22\n0\n?\n", 3)
    rows = map(json.loads, cli(*count, "--json", stdin=cases).stdout.splitlines())
    assert [(row["case"], row["cost"], row["solutions"]) for row in rows] == [
        (1, 9, 22),
        (2, None, 0),
        (3, None, None),
    ]
