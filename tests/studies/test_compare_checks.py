"""What a comparison checks before its runs, and after them."""

import pytest

from statesearch import Comparison, InputError, Limits, Trial, compare, make_problem
from statesearch.solving.engine_choice import Chooser


def comparison_of(*fields):
    common = {"case": 1, "repeat": 1, "engine": "e", "backend": "python", "status": "solved"}
    trials = [Trial(**common | own) for own in fields]
    return Comparison(trials, {}, Limits(), {trial.label: "" for trial in trials})


@pytest.mark.parametrize("claim", [{"status": "stopped"}, {"cost": 9}])
def test_a_lower_bound_above_a_solution_is_a_disagreement(claim):
    found = {"label": "a", "cost": 4}
    assert comparison_of(found, {"label": "b", "lower_bound": 5, **claim}).disagreements == (
        "case 1: a found a cost of 4, but b says that any solution costs at least 5",
    )
    assert not comparison_of(found, {"label": "b", "lower_bound": 4, **claim}).disagreements


@pytest.mark.parametrize(
    ("claim", "status"),
    [({"status": "unsolvable"}, "failed"), ({"cost": 9, "optimal": True}, "solved")],
)
def test_a_refuted_claim_is_withdrawn(claim, status):
    found, refuted = comparison_of(
        {"label": "a", "cost": 4, "optimal": True}, {"label": "b", **claim}
    ).rows()
    assert (refuted["status"], refuted["optimal"], refuted["reason"]) == (
        status,
        False,
        "contradicted",
    )
    assert found["optimal"]


@pytest.mark.parametrize(("engines", "most_asked"), [(["bfs", "dijkstra"], 0), (None, 25)])
def test_too_many_runs_are_refused_as_soon_as_that_is_certain(monkeypatch, engines, most_asked):
    asked, objection = [], Chooser.objection
    monkeypatch.setattr(
        Chooser, "objection", lambda *both, **named: asked.append(1) or objection(*both, **named)
    )
    problem = make_problem(start=0, goal=1, successors=lambda n: [n + 1], undirected=True)
    with pytest.raises(InputError, match="the most is 100,000"):
        compare([problem] * 10, engines, repeat=10_000)
    assert len(asked) <= most_asked
