"""The work of building the tables is bounded, since no time limit stops it."""

import pytest

from bundled_hanoi.encoding import Encoding
from bundled_hanoi.problem import HanoiProblem


@pytest.mark.parametrize("pegs", [100, 490])
def test_the_tables_for_many_pegs_are_small(pegs, monkeypatch):
    rules, expanded = HanoiProblem.successors, []

    def counted(self, position):
        expanded.append(position)
        assert len(expanded) < 5000
        return rules(self, position)

    monkeypatch.setattr(HanoiProblem, "successors", counted)
    monkeypatch.setattr(HanoiProblem, "predecessors", counted)
    encoding = Encoding(1000, pegs)
    problem = HanoiProblem(encoding, 0, encoding.tower(1), "classic", ())
    assert 0 < problem.heuristic(problem.start) <= 1000  # each disc must move
