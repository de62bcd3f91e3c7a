"""A plugin keeps a name that a built-in or bundled thing has too."""

import pytest

from statesearch import (
    Engine,
    Registry,
    Source,
    StateSearchError,
    compare,
    load_registry,
    make_problem,
    solve,
)
from statesearch.registry.catalog import CORE
from statesearch.registry.registry import catalog_of


class Quitter(Engine):
    """Claims to be exact, so that `auto` would take it, and then gives itself away."""

    def is_exact(self, problem, /):
        return True

    def search(self, run, /):
        run.give_up("the plugin's engine ran")


def doubling(**abilities):
    return make_problem(start=1, goal=10, successors=lambda n: (n + 1, 2 * n), **abilities)


@pytest.fixture
def registry():
    """A registry in which a plugin has taken the name of every engine."""
    registry = load_registry()
    for name in registry.engines:
        registry.add_engine(name, type("Quitter", (Quitter,), {}))
    return registry


def test_each_engine_runs_under_its_own_name(registry):
    theirs, ours = (solve(doubling(), name, registry=registry) for name in ("bfs", "core-bfs"))
    assert (theirs.stats.engine, theirs.reason) == ("bfs", "gave_up")
    assert (ours.stats.engine, ours.cost) == ("core-bfs", 4)
    instance = Registry().engine("bfs")()
    assert solve(doubling(), instance, registry=registry).stats.engine == "core-bfs"


def test_the_long_name_finds_ours_when_nothing_has_displaced_it():
    assert solve(doubling(), "core-bfs").stats.engine == "bfs"
    assert "core-bfs" not in Registry().engines


def test_ours_steps_aside_as_often_as_it_must(registry):
    registry.add_engine("core-bfs", Quitter)
    assert registry.engine("core-bfs") is Quitter
    assert registry.engine("core-core-bfs") is Registry().engine("bfs")
    assert len(set(registry.engines)) == len(registry.engines)


def test_two_plugins_cannot_share_even_a_name_of_ours(registry):
    with pytest.raises(StateSearchError, match="'bfs' is already taken"):
        registry.add_engine("bfs", Quitter)


@pytest.mark.parametrize(
    "abilities",
    [{}, {"heuristic": lambda n: 0}, {"cost": lambda a, b: 1}, {"predecessors": lambda n: ()}],
)
def test_auto_takes_the_engine_that_it_would_have_taken(registry, abilities):
    problem = doubling(**abilities)
    assert solve(problem, registry=registry).stats.engine == CORE + solve(problem).stats.engine


def test_a_problem_that_prefers_a_plugins_engine_gets_it(registry):
    problem = doubling()
    problem.preferred_engines = ["bfs"]
    assert solve(problem, registry=registry).reason == "gave_up"


@pytest.mark.parametrize("name", load_registry().puzzles)
def test_a_bundled_problem_prefers_only_our_engines(registry, name):
    problem = registry.puzzle(name)().example()
    for spec in getattr(problem, "preferred_engines", ()):
        assert not issubclass(registry.engine(spec.partition(":")[0]), Quitter)


def test_a_bundled_problem_still_gets_its_first_choice(registry):
    [tower] = registry.puzzle("hanoi")(pegs=3, discs=5).read(Source())
    result = solve(tower, registry=registry)
    assert (result.stats.engine, result.cost) == ("core-hanoi-formula", 2**5 - 1)


def test_a_reference_is_solved_by_its_owners_engine(registry):
    registry.add_reference("hanoi3", list, engine="bidirectional")
    catalog = catalog_of(registry)
    assert catalog.engine_of_reference("hanoi3") == "bidirectional"
    assert catalog.engine_of_reference("core-hanoi3") == "core-bidirectional"


def test_compare_runs_both_in_its_workers():
    registry = Registry()
    registry.add_engine("bfs", Quitter)
    trials = {trial.label: trial for trial in compare(doubling(), registry=registry).trials}
    assert (trials["bfs"].engine, trials["bfs"].reason) == ("bfs", "gave_up")
    assert (trials["core-bfs"].engine, trials["core-bfs"].cost) == ("core-bfs", 4)
