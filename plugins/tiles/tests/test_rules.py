"""The rules, heuristics and kernels, against a plain breadth-first search of tuples."""

from functools import cache
from itertools import permutations
from math import factorial
from random import Random

import pytest

from bundled_tiles import references
from bundled_tiles.abstract import PatternProblem
from bundled_tiles.encoding import encoding_of
from bundled_tiles.puzzle import Tiles
from statesearch import PatternDatabase, Source, solve
from statesearch.testing.kernel_calls import KernelCaller
from tests.engines.contract import every_backend, needs_native
from tests.kernels import successors_of

both_goals = pytest.mark.parametrize("goal", ["blank-first", "blank-last"])
HEURISTICS = ("manhattan", "patterns")
WAYS = {
    "up": (1, 0),
    "down": (-1, 0),
    "left": (0, 1),
    "right": (0, -1),
}  # where the tile comes from


def slides(tiles, rows, columns):
    blank = tiles.index(0)
    for way, (down, across) in WAYS.items():
        row, column = blank // columns + down, blank % columns + across
        if 0 <= row < rows and 0 <= column < columns:
            tile = tiles[row * columns + column]
            yield f"{tile} {way}", tuple(0 if t == tile else t or tile for t in tiles)


@cache
def distances(rows, columns, goal, most=21_000):
    tiles = range(1, rows * columns)
    queue = [(0, *tiles) if goal == "blank-first" else (*tiles, 0)]
    found = {queue[0]: 0}
    for board in queue:
        for _, after in slides(board, rows, columns):
            if after not in found and len(found) < most:
                found[after] = found[board] + 1
                queue.append(after)
    return found


def problem_of(tiles, rows, columns, **options):
    text, options = " ".join(map(str, tiles)), {"goal": "blank-first"} | options
    return Tiles(size=f"{rows}x{columns}", **options).read(Source(text=text))[0]


@both_goals
@pytest.mark.parametrize("shape", [(1, 2), (1, 4), (5, 1), (2, 2), (2, 3), (3, 2)])
def test_solvable_exactly_when_the_goal_reaches_the_board(shape, goal):
    for tiles in permutations(range(shape[0] * shape[1])):
        assert problem_of(tiles, *shape, goal=goal).solvable == (tiles in distances(*shape, goal))


@every_backend
@both_goals
@pytest.mark.parametrize("heuristic", HEURISTICS)
@pytest.mark.parametrize("shape", [(1, 2), (5, 1), (2, 2), (2, 3), (3, 2), (3, 3)])
def test_named_moves_are_a_shortest_way_to_the_goal(shape, heuristic, goal, backend):
    exact = distances(*shape, goal)
    for tiles in Random(1).choices(list(exact), k=4):
        result = solve(problem_of(tiles, *shape, goal=goal, heuristic=heuristic), backend=backend)
        assert (result.cost, result.optimal) == (exact[tiles], True)
        for move in result.moves:
            tiles = dict(slides(tiles, *shape))[move]
        assert exact[tiles] == 0


@both_goals
@pytest.mark.parametrize("shape", [(1, 5), (2, 3), (4, 2), (3, 3), (2, 9)])
def test_patterns_lie_between_manhattan_and_the_true_distance(shape, goal):
    exact = distances(*shape, goal)
    weak, strong = (problem_of(min(exact), *shape, goal=goal, heuristic=h) for h in HEURISTICS)
    assert strong.heuristic_to_start is None
    for tiles in list(exact)[:: 1 + len(exact) // 1500]:
        board = weak.encoding.pack(tiles)
        assert weak.heuristic(board) <= strong.heuristic(board) <= exact[tiles]


@needs_native
@pytest.mark.parametrize("shape", [(1, 6), (2, 3), (3, 3), (4, 2), (4, 4)])
def test_both_backends_build_the_same_table(shape):
    abstract = PatternProblem(encoding_of(*shape), (1, 4, 5))
    python, native = (
        PatternDatabase(abstract, entries=abstract.entries, entry=abstract.entry, backend=backend)
        for backend in ("python", "native")
    )
    assert python.table == native.table


@pytest.mark.parametrize("size", ["1x5", "2x3", "4x4", "5x5"])
def test_manhattan_is_consistent_both_ways(size):
    puzzle, random = Tiles(size=size, heuristic="manhattan"), Random(2)
    problem = puzzle.generate(random)
    assert problem.heuristic(problem.goal) == problem.heuristic_to_start(problem.start) == 0
    for board in [puzzle.generate(random).start for _ in range(50)]:
        for estimate in (problem.heuristic, problem.heuristic_to_start):
            assert {abs(estimate(board) - estimate(b)) for b in problem.successors(board)} == {1}


@needs_native
@both_goals
@pytest.mark.parametrize(
    ("size", "heuristic"),
    [(size, "manhattan") for size in ("1x16", "16x1", "3x4", "5x3", "2x8", "4x4")]
    + [(s, h) for s in ("1x16", "2x8", "5x3", "4x4") for h in ("misplaced", "linear-conflict")]
    + [(size, "patterns") for size in ("2x5", "3x3")],
)
def test_kernel_agrees_with_python(size, heuristic, goal):
    puzzle, random = Tiles(size=size, goal=goal, heuristic=heuristic), Random(3)
    problem = puzzle.generate(random)
    boards = [puzzle.generate(random).start for _ in range(300)]
    kernel = problem.kernel()
    rules = KernelCaller.at(kernel.address)
    assert successors_of(rules, boards) == list(map(problem.successors, boards))
    assert rules.values("unrank", rules.values("rank", boards)) == boards
    ends = [0, rules.bound // 2 - 1, rules.bound // 2, rules.bound - 1]
    assert rules.values("rank", rules.values("unrank", ends)) == ends
    if kernel.prepare:
        kernel.prepare("heuristic")
    for name in ("heuristic", "heuristic_to_start"):
        if estimate := getattr(problem, name):
            assert rules.values(name, boards) == list(map(estimate, boards))


@needs_native
@pytest.mark.parametrize("swapped", [{}, {1: 2, 2: 1}])
@pytest.mark.parametrize("shape", [(2, 2), (2, 3), (3, 2), (2, 4)])
def test_ranks_number_the_half_that_holds_the_start(shape, swapped):
    half = [[swapped.get(t, t) for t in tiles] for tiles in distances(*shape, "blank-first")]
    problem = problem_of(half[-1], *shape)
    boards, kernel = list(map(problem.encoding.pack, half)), problem.kernel()
    rules = KernelCaller.at(kernel.address)
    ranks = rules.values("rank", boards)
    assert rules.bound == factorial(len(half[0])) // 2
    assert sorted(ranks) == list(range(rules.bound))
    assert rules.values("unrank", ranks) == boards


@pytest.mark.usefixtures("patient")
def test_a_board_past_sixteen_cells_begins_in_python():
    tiles, distance = list(distances(5, 5, "blank-last", 2000).items())[-1]
    result = solve(problem_of(tiles, 5, 5, goal="blank-last"))
    assert (result.cost, result.stats.backend) == (distance, "python")


@needs_native
def test_references_have_their_published_answers():
    for problem, cost in (*references.tiles8(), *references.tiles15()):
        assert solve(problem).cost == cost


@needs_native
@pytest.mark.slow
def test_korfs_hundred_have_their_published_lengths(shared_data):
    file = shared_data / "tiles" / "korf100.txt"
    problems = Tiles().read(Source(file))
    answers = list(map(int, file.with_suffix(".answers").read_text().split()))
    assert [solve(problem).cost for problem in problems] == answers
    turned = [-tile % 16 for tile in reversed(problems[0].encoding.unpack(problems[0].start))]
    assert solve(problem_of(turned, 4, 4, goal="blank-last")).cost == answers[0]
