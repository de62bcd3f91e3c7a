"""The textbook heuristics and boards of a given depth, against a plain breadth-first search."""

from random import Random

import pytest

from bundled_tiles.puzzle import Tiles
from plugins.tiles.tests.test_rules import both_goals, distances, problem_of
from statesearch import InputError, solve
from tests.engines.contract import needs_native

WEAKEST_FIRST = ("misplaced", "manhattan", "linear-conflict")


@pytest.mark.parametrize(
    ("tiles", "estimates"),
    [
        ((7, 2, 4, 5, 0, 6, 8, 3, 1), (8, 18, 18)),  # Russell and Norvig's board: 8 and 18
        ((0, 2, 1, 3, 4, 5, 6, 7, 8), (2, 2, 4)),
        ((0, 1, 2, 5, 4, 3, 6, 7, 8), (2, 4, 8)),  # three pairs conflict, but only two tiles leave
        ((0, 7, 2, 3, 4, 5, 6, 1, 8), (2, 4, 8)),
    ],
)
def test_known_estimates(tiles, estimates):
    problems = [problem_of(tiles, 3, 3, heuristic=name) for name in WEAKEST_FIRST]
    assert tuple(problem.heuristic(problem.start) for problem in problems) == estimates


@both_goals
@pytest.mark.parametrize("shape", [(1, 4), (2, 3), (4, 2), (3, 3)])
def test_each_is_consistent_and_between_the_last_and_the_true_distance(shape, goal):
    exact = distances(*shape, goal)
    problems = [problem_of(max(exact), *shape, goal=goal, heuristic=h) for h in WEAKEST_FIRST]
    for tiles in list(exact)[:: 1 + len(exact) // 400]:
        board = problems[0].encoding.pack(tiles)
        chain = [*(problem.heuristic(board) for problem in problems), exact[tiles]]
        assert chain == sorted(chain)
        for problem in problems:
            assert problem.heuristic_to_start(problem.start) == 0
            for estimate in problem.heuristic, problem.heuristic_to_start:
                here = estimate(board)
                assert all(abs(here - estimate(b)) <= 1 for b in problem.successors(board))


@both_goals
@pytest.mark.parametrize(("shape", "depth"), [((3, 3), 0), ((3, 3), 14), ((2, 3), 21), ((1, 4), 3)])
def test_generated_boards_have_the_depth(shape, depth, goal):
    puzzle, random = Tiles(size="{}x{}".format(*shape), goal=goal, depth=depth), Random(1)
    for problem in (puzzle.generate(random) for _ in range(10)):
        assert distances(*shape, goal)[tuple(problem.encoding.unpack(problem.start))] == depth


@needs_native
def test_boards_beyond_those_listed_have_the_depth(monkeypatch):
    monkeypatch.setattr("bundled_tiles.depths._MOST_LISTED", 50)
    puzzle, random = Tiles(size="3x4", depth=23), Random(1)
    assert [solve(puzzle.generate(random), "bidirectional").cost for _ in range(5)] == [23] * 5


@pytest.mark.parametrize("depth", [22, 500])
def test_a_depth_that_no_board_has_is_refused(depth):
    hardest = max(distances(2, 3, "blank-first").values())
    with pytest.raises(InputError, match=f"the hardest need {hardest}"):
        Tiles(size="2x3", depth=depth).generate(Random(1))
