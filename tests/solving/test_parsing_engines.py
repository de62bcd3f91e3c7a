"""Engines that are asked for by name again and again."""

from statesearch import Engine, Registry
from statesearch.solving.engine_choice import parse_engine


class Mine(Engine):
    def search(self, run, /):
        return None


def test_an_outside_engine_is_made_for_each_search():
    registry = Registry()
    registry.add_engine("mine", Mine)
    assert parse_engine("mine", registry)[1] is not parse_engine("mine", registry)[1]


def test_a_name_may_be_taken_over_after_it_was_used():
    registry = Registry()
    assert not isinstance(parse_engine("bfs", registry)[1], Mine)
    registry.add_engine("bfs", Mine)
    assert isinstance(parse_engine("bfs", registry)[1], Mine)
