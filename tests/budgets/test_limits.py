"""Limits, the guard on the machine's memory, and progress."""

import pytest

from statesearch import InputError, Limits, Reason, Status, solve
from statesearch.support.notices import notices_to
from tests.engines.contract import engines_for
from tests.graphs import Plain

every_engine = engines_for(Plain())
pytestmark = pytest.mark.usefixtures("untested")  # these count the calls of the rules


@pytest.fixture
def problem(monkeypatch):
    """A problem that takes a millisecond an expansion, by the clock that the search reads."""
    plain = Plain()
    monkeypatch.setattr("statesearch.budgets.budget.perf_counter", lambda: plain.expanded / 1000)
    return plain


def stopped(problem, engine, backend, reason, on_progress=None, **limits):
    limits = Limits(**{"expansions": 100_000} | limits)
    result = solve(problem, engine, backend=backend, limits=limits, on_progress=on_progress)
    assert (result.status, result.reason) == (Status.STOPPED, reason)
    assert (result.cost, result.path, result.optimal) == (None, None, False)
    assert result.lower_bound <= problem.least
    assert result.stats.expanded == problem.expanded
    assert result.stats.generated == 4 * problem.expanded
    return result


@every_engine
@pytest.mark.parametrize("expansions", [0, 1, 1000])
def test_the_expansion_limit_is_exact(engine, backend, expansions):
    result = stopped(Plain(), engine, backend, Reason.EXPANSIONS, expansions=expansions)
    assert result.stats.expanded == expansions
    assert result.lower_bound > 0 or expansions < 1000 or engine in ("dfs", "greedy")


@every_engine
def test_the_time_limit_stops_a_search_that_reports_progress(engine, backend, problem):
    reports = []
    result = stopped(problem, engine, backend, Reason.TIME, reports.append, seconds=0.25)
    assert result.stats.seconds == pytest.approx(0.25, abs=0.01)
    first, second = reports
    assert first.activity == engine
    assert 0 < first.expanded < second.expanded <= result.stats.expanded
    assert first.lower_bound <= second.lower_bound <= result.lower_bound


@every_engine
def test_the_memory_limit_counts_what_the_search_adds(engine, backend, problem, monkeypatch):
    monkeypatch.setattr(
        "statesearch.budgets.memory.resident_bytes", lambda: 2**30 + problem.expanded * 2**15
    )
    result = stopped(problem, engine, backend, Reason.MEMORY, memory_bytes=2**23)
    assert 200 < result.stats.expanded < 500


@every_engine
def test_a_search_stops_before_the_machine_is_full(engine, backend, problem, monkeypatch):
    heard = []
    monkeypatch.setattr(
        "statesearch.budgets.memory.resident_bytes", lambda: problem.expanded * 2**20
    )
    monkeypatch.setattr(
        "statesearch.budgets.memory.available_bytes", lambda: (3000 - problem.expanded) * 2**20
    )
    with notices_to(heard.append):
        result = stopped(problem, engine, backend, Reason.MEMORY)
    assert 1000 < result.stats.expanded < 3000
    assert "the search stopped before the machine ran out of memory" in heard


@pytest.mark.parametrize("name", ["seconds", "memory_bytes", "expansions"])
@pytest.mark.parametrize("value", [-1, float("nan"), "3"])
def test_a_limit_is_a_number_of_at_least_zero(name, value):
    with pytest.raises(InputError, match=name):
        Limits(**{name: value})
