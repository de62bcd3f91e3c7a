"""Solutions that are offered on the way, and what becomes of them at a limit."""

import json
import subprocess
import sys
from itertools import pairwise

import attrs
import pytest

from statesearch import (
    Engine,
    InvalidProblemError,
    Limits,
    Reason,
    Solution,
    Status,
    make_problem,
    solve,
)
from statesearch.backends import switch
from statesearch.budgets import budget
from tests.engines.contract import every_backend, needs_native
from tests.graphs import graph

ROUTES = graph("SA2 AB2 BG2 SG7 SC4 CG5")


@attrs.frozen
class Offering(Engine):
    """Proves a bound, offers some paths, and then expands for ever or gives up."""

    paths: tuple
    bound: int = 4
    gives_up: bool = False

    def search(self, run, /):
        run.prove(self.bound)
        for path in self.paths:
            run.count(1, 1)
            run.offer(Solution(path=path))
        while not self.gives_up:
            run.count(run.tick(), 0)
        run.give_up("that is all")


def offered(*paths, max_cost=None, **options):
    return solve(ROUTES, Offering(paths, **options), limits=Limits(expansions=9), max_cost=max_cost)


def test_a_limit_gives_the_cheapest_offer():
    result = offered("SCG", "SG", "SCG")
    assert (result.status, result.reason) == (Status.SOLVED, Reason.EXPANSIONS)
    assert (result.cost, result.lower_bound, result.optimal) == (7, 4, False)
    assert list(result.path) == ["S", "G"]
    assert [(step.cost, step.expanded) for step in result.improvements] == [(9, 1), (7, 2)]
    assert result.stats.largest_frontier is None
    assert (
        "stopped by the expansion limit"
        in solve(ROUTES, Offering(("SG",)), limits=Limits(expansions=9), path=False)._repr_html_()
    )


def test_giving_up_keeps_the_offer_too():
    result = offered("SG", gives_up=True)
    assert (result.cost, result.reason) == (7, Reason.GAVE_UP)


def test_an_offer_that_meets_the_bound_is_optimal():
    result = offered("SABG", bound=6)
    assert (result.optimal, result.reason) == (True, None)


def test_an_offer_past_the_cost_limit_is_no_answer():
    assert offered("SG", max_cost=6).status is Status.STOPPED


def test_an_illegal_offer_is_refused():
    with pytest.raises(InvalidProblemError, match="moves from 'S' to 'B'"):
        offered("SBG")


def pancakes():
    """Each of the 14 neighbours is a gap, and a flip removes at most one."""
    stack = (5, 12, 3, 9, 1, 14, 7, 11, 2, 13, 6, 10, 4, 8)

    def half_the_gaps(s):
        return (sum(abs(s[i] - s[i + 1]) > 1 for i in range(13)) + (s[13] != 14)) // 2

    return make_problem(
        start=stack,
        goal=tuple(sorted(stack)),
        successors=lambda s: [s[:n][::-1] + s[n:] for n in range(2, 15)],
        heuristic=half_the_gaps,
    )


@every_backend
def test_progress_shows_the_cost_and_the_bound_closing_in(backend, monkeypatch):
    monkeypatch.setattr(budget, "_REPORT_SECONDS", 0)
    seen, limits = [], Limits(expansions=2000)
    result = solve(pancakes(), "anytime", backend=backend, limits=limits, on_progress=seen.append)
    assert (seen[0].best_cost, seen[-1].best_cost) == (None, result.cost)
    assert seen[0].lower_bound < seen[-1].lower_bound <= 14 <= result.cost
    for before, after in pairwise(result.improvements):
        assert before.cost > after.cost
        assert before.expanded < after.expanded


@needs_native
def test_a_path_survives_the_switch_to_compiled_rules(monkeypatch):
    def stop_at_once(switch, kernel, begin_again=switch.Switch._begin_again):
        begin_again(switch, kernel)
        switch._run.budget.limits = Limits(expansions=1)

    monkeypatch.setattr(switch, "_EXPANSIONS_IN_PYTHON", 2000)
    monkeypatch.setattr(switch.Switch, "_begin_again", stop_at_once)
    result = solve(pancakes(), "anytime", limits=Limits(expansions=5000))
    assert (result.stats.backend, result.stats.expanded) == ("native", 1)
    assert (result.status, result.reason) == (Status.SOLVED, Reason.EXPANSIONS)
    assert list(result.path)[-1] == tuple(range(1, 15))
    assert [step.cost for step in result.improvements] == [result.cost]


@needs_native
def test_korfs_boards_through_workers_and_json(shared_data):
    file = shared_data / "tiles" / "korf100.txt"
    command = "solve tiles --engine anytime --heuristic manhattan --expansion-limit 300000"
    done = subprocess.run(
        [sys.executable, "-m", "statesearch", *command.split(), "--jobs", "2", "--json", "-"],
        input="".join(file.read_text().splitlines(keepends=True)[:3]),
        capture_output=True,
        text=True,
        check=True,
    )
    published = map(int, file.with_suffix(".answers").read_text().split()[:3])
    for result, least in zip(map(json.loads, done.stdout.splitlines()), published, strict=True):
        assert (result["status"], result["reason"]) == ("solved", "expansions")
        assert result["lower_bound"] <= least <= result["cost"]
        assert result["improvements"][-1]["cost"] == result["cost"]


def overrated(moves, goal, guess):
    return make_problem(start=0, goal=goal, moves=moves, heuristic=guess, admissible=False)


@every_backend
def test_an_inadmissible_heuristic_leaves_the_proof_to_the_costs(backend):
    roads = [{2: 9, 1: 1}, {2: 1}, {}]
    problem = overrated(lambda n: roads[n], 2, lambda n: 0 if n == 2 else 20)
    result = solve(problem, "anytime", backend=backend)
    assert (result.cost, result.optimal, result.reason) == (2, True, None)


@every_backend
def test_an_inadmissible_heuristic_goes_on_improving_until_the_limit(backend):
    def moves(n):
        """The negative states are an endless maze of cheap moves, so nothing is ever proved."""
        return [(2, 900), (1, 100), (-1, 1)] if n == 0 else [(2, 100)] if n == 1 else [(n - 1, 0)]

    problem = overrated(moves, 2, lambda n: 0 if n == 2 else 10_000 if n == 1 else 10**9)
    result = solve(problem, "anytime", backend=backend, limits=Limits(expansions=2000))
    assert [step.cost for step in result.improvements] == [900, 200]
    assert (result.optimal, result.lower_bound, result.reason) == (False, 1, Reason.EXPANSIONS)
