"""Small files like the public ones, with answers from a plain breadth-first search."""

from collections import Counter
from random import Random

import pytest

from bundled_tiles.puzzle import Tiles
from plugins.tiles.tests.test_rules import both_goals, distances
from statesearch import Source, census, solve


def source_of(boards):
    return Source(text="\n".join(" ".join(map(str, board)) for board in boards))


@both_goals
def test_a_file_of_fifteen_puzzles_gives_the_least_moves(goal):
    least = dict(Random(1).sample(list(distances(4, 4, goal).items()), 20))
    problems = Tiles(goal=goal, heuristic="manhattan").read(source_of(least))
    assert [solve(problem).cost for problem in problems] == list(least.values())


@pytest.mark.parametrize("jobs", [1, 3])
def test_a_census_has_the_layers_of_the_oracle(jobs):
    [problem] = Tiles(size="2x4").read(source_of([range(8)]))
    layers = list(Counter(distances(2, 4, "blank-first").values()).values())
    assert census(problem, jobs=jobs).layers == layers
