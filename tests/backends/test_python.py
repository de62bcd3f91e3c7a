"""The Python backend: rules that never end, and rules that change their states."""

from itertools import count, cycle

import pytest

from statesearch import (
    InputError,
    InvalidProblemError,
    Limits,
    Reason,
    StoppedError,
    census,
    count_solutions,
    make_problem,
    replace,
    solve,
)

ONE_WAY = ["bfs", "dijkstra", "astar", "idastar", "beam"]
BRIEF = Limits(seconds=0.02)
endless = pytest.mark.parametrize("given", [count, lambda: cycle((1, 2, 3)), lambda: cycle([0])])


@endless
@pytest.mark.parametrize("engine", [*ONE_WAY, "bidirectional"])
def test_a_limit_stops_an_engine_among_endless_successors(engine, given):
    problem = make_problem(start=0, goal=-1, successors=lambda n: given(), undirected=True)
    assert solve(problem, engine, limits=BRIEF).reason is Reason.TIME


@endless
def test_a_limit_stops_a_census_or_a_count_among_endless_successors(given):
    problem = make_problem(start=0, goal=-1, successors=lambda n: given())
    assert census(problem, limits=BRIEF).reason is Reason.TIME
    with pytest.raises(StoppedError):
        count_solutions(problem, limits=BRIEF)


def test_a_limit_does_not_lose_a_path_that_is_being_named(monkeypatch):
    named = []
    monkeypatch.setattr("statesearch.budgets.budget.perf_counter", lambda: len(named) / 1000)
    problem = make_problem(start=0, goal=5000, successors=lambda n: [n + 1])
    problem = replace(problem, move_name=lambda *move: named.append(move))
    result = solve(problem, limits=Limits(seconds=1))
    assert (result.cost, result.optimal, len(named)) == (5000, True, 5000)


def test_limits_must_be_limits():
    problem = make_problem(start=0, goal=0, successors=lambda n: ())
    for ask in (solve, census, count_solutions):
        with pytest.raises(InputError, match=r"such as Limits\(seconds=3\), not 3"):
            ask(problem, limits=3)


class Counter:
    def __init__(self, value):
        self.cells = [value]


class ComparedCounter(Counter):
    def __eq__(self, other):
        return self.cells == other.cells

    def __hash__(self):
        return hash(self.cells[0])


def returns_it(counter):
    counter.cells[0] += 1
    return [counter]


def yields_it_and_undoes(counter):
    counter.cells[0] += 1
    yield counter
    counter.cells[0] -= 1


@pytest.mark.parametrize("engine", ONE_WAY)
@pytest.mark.parametrize("kind", [Counter, ComparedCounter])
@pytest.mark.parametrize("successors", [returns_it, yields_it_and_undoes])
def test_successors_that_change_their_argument_are_refused(engine, kind, successors):
    problem = make_problem(start=kind(0), is_goal=lambda c: c.cells == [9], successors=successors)
    with pytest.raises(InvalidProblemError, match="changed in place"):
        solve(problem, engine)


@pytest.mark.parametrize("engine", ["bfs", "dijkstra"])
def test_a_change_late_in_the_search_is_not_taken_for_a_dead_end(engine):
    def successors(counter):
        if counter.cells[0] < 500:
            return [ComparedCounter(counter.cells[0] + 1)]
        counter.cells[0] = 3
        return [counter]

    problem = make_problem(start=ComparedCounter(0), is_goal=lambda c: False, successors=successors)
    with pytest.raises(InvalidProblemError, match="changed in place"):
        solve(problem, engine)


def test_an_object_may_be_its_own_successor():
    here, there = Counter(0), Counter(1)
    assert solve(make_problem(start=here, goal=there, successors=lambda _: [here, there])).cost == 1
