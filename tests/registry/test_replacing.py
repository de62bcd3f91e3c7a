"""A plugin's engine replaces a built-in or bundled one of the same name."""

import pytest

from statesearch import (
    Engine,
    Registry,
    StateSearchError,
    compare,
    load_problem,
    load_registry,
    make_problem,
    replace,
    solve,
)
from statesearch.play.game import starting_at
from statesearch.support.notices import notices_to


class Quitter(Engine):
    """Gives itself away if it runs."""

    def search(self, run, /):
        run.give_up("the plugin's engine ran")


class ExactQuitter(Quitter):
    def is_exact(self, problem, /):
        return True


class Objector(ExactQuitter):
    def objection(self, problem, abilities, /):
        return "suits nothing"


def doubling(**abilities):
    return make_problem(start=1, goal=10, successors=lambda n: (n + 1, 2 * n), **abilities)


def all_replaced_by(engine):
    registry = load_registry()
    for name in registry.engines:
        registry.add_engine(name, engine)
    return registry


def test_the_name_goes_to_the_plugin_and_ours_is_no_longer_listed():
    registry = all_replaced_by(Quitter)
    assert registry.engines == load_registry().engines
    result = solve(doubling(), "bfs", registry=registry)
    assert (result.stats.engine, result.reason) == ("bfs", "gave_up")


def test_an_instance_of_ours_is_not_given_the_plugins_name():
    result = solve(doubling(), Registry().engine("bfs")(), registry=all_replaced_by(Quitter))
    assert (result.stats.engine, result.cost) == ("BreadthFirstSearch", 4)


def test_two_plugins_cannot_share_even_a_name_of_ours():
    with pytest.raises(StateSearchError, match="'bfs' is already taken"):
        all_replaced_by(Quitter).add_engine("bfs", Quitter)


def test_auto_takes_a_replacement_that_suits_and_is_exact():
    result = solve(doubling(), registry=all_replaced_by(ExactQuitter))
    assert (result.stats.engine, result.reason) == ("bfs", "gave_up")


@pytest.mark.parametrize("engine", [Quitter, Objector, "no_such_module:Engine"])
@pytest.mark.parametrize("abilities", [{}, {"heuristic": lambda n: 0}, {"cost": lambda a, b: 1}])
def test_auto_falls_back_on_our_dijkstra_if_no_replacement_will_do(engine, abilities):
    with notices_to(lambda _: None):
        result = solve(doubling(**abilities), registry=all_replaced_by(engine))
    assert (result.stats.engine, result.cost, result.optimal) == ("built-in dijkstra", 4, True)


@pytest.mark.parametrize("name", load_registry().puzzles)
def test_a_bundled_problem_is_still_solved_exactly(name):
    problem = load_problem(name, **{"tiles": {"text": "1 2 5 3 4 0 6 7 8"}}.get(name, {}))
    result = solve(problem, registry=all_replaced_by(Quitter))
    assert result.optimal
    assert result.cost == pytest.approx(solve(problem).cost)


def test_auto_passes_over_a_replacement_that_lacks_an_option_of_ours():
    registry, problem, notices = Registry(), doubling(), []
    registry.add_engine("astar", ExactQuitter)
    problem = replace(problem, preferred_engines=["astar:weight=1"])
    with notices_to(notices.append):
        assert solve(problem, registry=registry).cost == 4
    assert "auto passes over astar:weight=1, which a plugin has replaced" in notices[0]


def test_the_game_takes_no_hint_from_an_inexact_replacement():
    problem = replace(doubling(), preferred_engines=["bfs"])
    result = solve(starting_at(problem, 2), registry=all_replaced_by(Quitter))
    assert (result.cost, result.optimal) == (3, True)


def test_the_workers_of_compare_see_the_replacements():
    registry = all_replaced_by(Quitter)
    auto, bfs = compare(doubling(), ["auto", "bfs"], registry=registry).trials
    assert (auto.engine, auto.cost) == ("built-in dijkstra", 4)
    assert (bfs.engine, bfs.reason) == ("bfs", "gave_up")
