"""Every registered engine, on each of its backends, against an oracle."""

import pytest
from hypothesis import given, settings, strategies as st

from statesearch import Limits, Status, solve
from tests.engines.contract import (
    BUILT_IN,
    REGISTRY,
    assert_solves,
    engines_for,
    every_backend,
    runs_on,
    suits,
)
from tests.graphs import COSTS, Plain, graph, graphs, grid, least_cost

any_graph = st.sampled_from(list(COSTS)).flatmap(graphs)


@every_backend
@pytest.mark.parametrize("costs", COSTS)
def test_engines_agree_with_the_oracle(costs, backend):
    tried = set()
    names = [name for name in REGISTRY.engines if runs_on(name, backend)]

    @settings(max_examples=50)
    @given(graphs(costs), st.integers(0, 5))
    def check(problem, expansions):
        least = least_cost(problem)
        for name in (name for name in names if suits(name, problem)):
            tried.add(name)
            assert_solves(problem, least, name, backend)
            assert_solves(problem, least, name, backend, path=False)
            cut = solve(problem, name, backend=backend, limits=Limits(expansions=expansions))
            assert cut.stats.expanded <= expansions
            assert cut.lower_bound <= least + 1e-9
        assert_solves(problem, least, "auto", backend, exact=True)

    check()
    assert tried >= set(BUILT_IN).intersection(names) - (set() if costs == "unit" else {"bfs"})


@pytest.mark.parametrize("name", BUILT_IN)
def test_built_in_engines_suit_the_shared_problems(name):
    assert all(suits(name, problem) for problem in (graph("SG"), grid(2), Plain()))


@engines_for(graph("SA2 AB2 BG2 SG7"))
def test_length_counts_moves_even_without_a_path(engine, backend):
    result = assert_solves(graph("SA2 AB2 BG2 SG7"), 6, engine, backend, path=False)
    assert (result.cost, result.length) in {(6, 3), (7, 1)}


@every_backend
@given(any_graph, st.sampled_from([2, 1.5, 10, 0.5, 0]), st.booleans())
def test_weighted_astar_is_within_its_factor(backend, problem, weight, path):
    least = least_cost(problem)
    engine = f"astar:weight={weight}"
    result = assert_solves(problem, least, engine, backend, path=path, exact=weight <= 1)
    assert result.status is not Status.STOPPED
    assert (result.cost or 0) <= max(1, weight) * least + 1e-9


@every_backend
def test_weighted_astar_does_not_call_a_dearer_path_optimal(backend):
    result = solve(graph("SA AG2 SG4", ahead={"A": 2}), "astar:weight=2", backend=backend)
    assert (result.cost, result.optimal) == (4, False)


@pytest.mark.parametrize(
    ("text", "options", "engine"),
    [
        ("SG", {}, "astar"),
        ("SG", {"ahead": None}, "bidirectional"),
        ("SG", {"ahead": None, "reversible": False}, "bfs"),
        ("SG2", {"ahead": None, "reversible": False}, "dijkstra"),
    ],
)
def test_auto_uses_what_the_problem_offers(text, options, engine):
    assert solve(graph(text, behind=None, **options)).stats.engine == engine


def test_auto_takes_the_first_preference_that_exists_and_is_exact():
    problem = graph("SG")
    problem.preferred_engines = ("absent", "astar:weight=2", "dijkstra", "bfs")
    assert solve(problem).stats.engine == "dijkstra"
