"""The goals that files are solved for, and when a file is doubted."""

from random import Random

import pytest

from bundled_tiles.puzzle import Tiles
from plugins.tiles.tests.test_layouts import line
from statesearch import InputError, Source, solve


def test_the_snail_winds_inwards():
    snail = "1 2 3 4 12 13 14 5 11 0 15 6 10 9 8 7\n123804765"
    assert all(p.start == p.goal for p in Tiles(goal="snail").read(Source(text=snail)))


@pytest.mark.parametrize("blank", range(6))
def test_any_board_can_be_the_goal(blank):
    random, tiles = Random(blank), [3, 1, 5, 2, 4]
    tiles.insert(blank, 0)
    heuristic = "linear-conflict" if blank in (1, 4) else "patterns"
    puzzle = Tiles(size="2x3", goal=line(tiles), heuristic=heuristic)
    for problem in (puzzle.generate(random) for _ in range(10)):
        assert problem.encoding.unpack(problem.goal) == tiles
        assert solve(problem).cost == solve(problem, engine="bfs").cost >= 0


@pytest.mark.parametrize(
    ("text", "rival"),
    [
        ("123456708", "blank-last"),
        ("8672543x1", "blank-last"),
        ("3\n867254301", "blank-last"),
        ("283164705", "snail"),
        ("1 2 3 4 5 6 7 8 9 10 11 12 13 14 0 15", "blank-last"),
        ("1 2 3 4 5 6 7 8 9 10 11 12 13 15 14 0", "blank-last"),  # Loyd's, with no solution
        ("13 14 15 7 11 12 9 5 6 0 2 1 4 8 10 3\n" * 8, "blank-last"),  # far from every goal
    ],
)
def test_a_file_that_seems_meant_for_another_goal_needs_the_option(text, rival):
    source = Source("in", text=f"# a comment\n{text}")
    with pytest.raises(InputError, match=f"in:[23]: .*--goal {rival} or --goal blank-first"):
        Tiles().read(source)
    assert len({Tiles(goal=goal).read(source)[0].goal for goal in (rival, "blank-first")}) == 2


@pytest.mark.parametrize(
    ("text", "cost"),
    [
        ("142305678", 2),
        ("1423x5678", 2),
        ("3\n142305678", 2),
        ("13 14 15 7 11 12 9 5 6 0 2 1 4 8 10 3", None),
        ("021345678", None),
        ("0 2 1 3 4 5 6 7 8 9 10 11 12 13 14 15", None),
    ],
)
def test_any_other_file_gets_the_default_goal(text, cost):
    assert solve(Tiles().read(Source(text=text))[0]).cost == cost


@pytest.mark.parametrize(("cells", "count"), [(4, 1), (9, 1), (9, 2), (9, 5), (16, 1), (16, 3)])
def test_random_boards_are_hardly_ever_refused(cells, count):
    random, refused = Random(0), 0
    for _ in range(200):
        text = "\n".join(line(random.sample(range(cells), cells)) for _ in range(count))
        try:
            Tiles(heuristic="manhattan").read(Source(text=text))
        except InputError as error:
            refused += "--goal" in str(error)
    assert refused <= 12


def test_what_generate_writes_is_never_in_doubt():
    puzzle, random = Tiles(size="3x3"), Random(0)
    near_the_toy = Tiles(goal="blank-first").read(Source(text="123456708"))
    for problem in [*near_the_toy, *(puzzle.generate(random) for _ in range(50))]:
        assert puzzle.read(Source(text=puzzle.write([problem])))[0].start == problem.start


def test_every_board_a_few_moves_from_the_toys_goal_is_doubted():
    for depth in range(8):
        puzzle = Tiles(size="3x3", goal="blank-last", depth=depth)
        text = puzzle.write([puzzle.generate(Random(depth))])
        with pytest.raises(InputError, match="--goal blank-last"):
            Tiles().read(Source(text=text))


def test_korfs_hundred_are_not_doubted_together_or_alone(shared_data):
    text = (shared_data / "tiles" / "korf100.txt").read_text()
    for part in (text, *text.splitlines()):
        assert len(Tiles(heuristic="manhattan").read(Source(text=part))) == len(part.splitlines())


@pytest.mark.parametrize("text", ["123456708\nbad\n123456078", "Start: 142305678\nGoal: 123456780"])
def test_choosing_a_case_settles_no_doubt(cli, text):
    done = cli("solve", "tiles", "--case", 1, stdin=text)
    assert (done.returncode, done.stdout, "--goal" in done.stderr) == (2, "", True)


def test_an_unsolvable_board_gets_no_notice(cli):
    done = cli("solve", "tiles", "--heuristic", "manhattan", stdin=line([0, 2, 1, *range(3, 16)]))
    assert (done.returncode, done.stdout, done.stderr) == (0, "-1\n", "")


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("142305678", "in:1: case 1: no goal of the same size"),
        ("142305678\n0 1 2 3", "in:1: case 1: no goal of the same size"),
        ("Start: 142305678\nStart: 142305678\nGoal: 012345678", "in:1: case 1: no goal"),
        ("Goal:\n012345678\nStart:\n142305678", "in:2: .*its start first"),
        ("Final state\n012345678\nPuzzle\n142305678", "in:2: .*its start first"),
        ("The goal\n012345678\n142305678", "in:2: .*its start first"),
        ("goal,start\n[0, 1, 2, 3],[1, 0, 2, 3]", "its start first"),
    ],
)
def test_each_start_needs_its_goal(text, cause):
    with pytest.raises(InputError, match=cause):
        list(Tiles(goal="next").read(Source("in", text=text)))


def test_the_puzzle_passes_its_check_with_goals_in_the_file(cli, tmp_path):
    (file := tmp_path / "pairs.txt").write_text("2x3\n1 2 3\n4 0 5\n\n1 0 3\n4 2 5\n")
    assert cli("check", "tiles", "--goal", "next").returncode == 0
    assert cli("check", "tiles", file, "--goal", "next", "--size", "2x3").returncode == 0
