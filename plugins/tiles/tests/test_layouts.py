"""The layouts in which people keep boards, and the goals that they mean."""

import json
from random import Random

import pytest

from bundled_tiles.puzzle import Tiles
from plugins.tiles.tests.test_formats import EIGHT, boards
from statesearch import InputError, Source, solve


def line(tiles, between=" ", blank="0"):
    return between.join(str(tile or blank) for tile in tiles)


def rows(tiles):
    side = round(len(tiles) ** 0.5)
    return [tiles[first : first + side] for first in range(0, len(tiles), side)]


def block(tiles, **style):
    return "\n".join(line(row, **style) for row in rows(tiles))


def each(write, header=""):
    return lambda cases: header + "\n".join(write(n, tiles) for n, tiles in enumerate(cases, 1))


LAYOUTS = {
    "x": each(lambda _, t: line(t, blank="x")),
    "underscore": each(lambda _, t: block(t, blank="_")),
    "comments": each(lambda _, t: block(t).replace("\n", " # a row\n"), "# 3 boards\n"),
    "semicolons": each(lambda _, t: line(t, ";"), "Cell 1;Cell 2;Cell 3\n"),
    "quoted": each(lambda n, t: f'{n},"{line(t, ",")}",40', "id,board,length\n"),
    "side": each(lambda _, t: f"{len(rows(t))}\n{block(t)}"),
    "size": each(lambda _, t: "{0} {0}\n{1}".format(len(rows(t)), block(t))),
    "size with x": each(lambda _, t: "{0}x{0}\n{1}".format(len(rows(t)), line(t))),
    "count": lambda cases: f"{len(cases)}\n" + "\n\n".join(map(block, cases)),
    "numbers": each(lambda n, t: f"{20 + n} {line(t)}"),
    "lengths": each(lambda n, t: f"{line(t)} {40 + n}"),
    "both": each(lambda n, t: f"{n}. {line(t)} {40 + n}"),
    "python": each(lambda _, t: f"board = {tuple(t)}"),
    "captions": each(lambda n, t: f"Puzzle {n}\n{block(t)}"),
    "json": json.dumps,
    "nested": lambda cases: json.dumps([rows(tiles) for tiles in cases]),
    "indented": lambda cases: json.dumps({"boards": cases}, indent=2),
    "digits": each(lambda _, t: line(t, "" if len(t) == 9 else " ")),
    "rows of digits": each(lambda _, t: block(t, between="" if len(t) == 9 else " ")),
}


@pytest.mark.parametrize("layout", LAYOUTS)
def test_random_boards_are_read_back_from_every_layout(layout):
    random = Random(layout)
    for cells in (9, 16, 25) * 10:
        cases = [random.sample(range(cells), cells) for _ in range(random.randint(2, 7))]
        assert boards(LAYOUTS[layout](cases)) == cases


@pytest.mark.parametrize(
    ("text", "advice", "options", "tiles"),
    [
        ("8 1 4 2 3 0 5 6 7 8", "--extra first.*--extra last", {"extra": "first"}, EIGHT),
        ("9 1 4 2 3 0 5 6 7 8", "--size 2x5.*--extra first", {"extra": "first"}, EIGHT),
        ("2 3\n1 0 2 3 4 5", "--size 2x3.*--size 3x2", {"size": "2x3"}, [1, 0, 2, 3, 4, 5]),
    ],
)
def test_a_doubt_is_named_and_its_advice_works(text, advice, options, tiles):
    with pytest.raises(InputError, match=advice):
        boards(text)
    assert boards(text, **options) == [tiles]


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("142305677", "7 appears twice"),
        ("1,4,2,3,,5,6,7,8", "empty cell"),
        ("4\n1 4 2\n3 0 5\n6 7 8", "in:1: 4 is neither the size"),
        ("start: 142305678\ngoal: 123456780", "in:2: .*--goal"),
        ("1 142305678\n2 1 4 2 3 0 5 6 7 7", "in:2: .*7 appears twice"),
    ],
)
def test_an_error_names_the_cause(text, cause):
    with pytest.raises(InputError, match=cause):
        boards(text)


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
    with pytest.raises(InputError, match=f"in:2: .*--goal {rival} or --goal blank-first"):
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
        ("123456870", None),  # which has no solution on the toy either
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
    assert refused <= 2


def test_what_generate_writes_is_never_in_doubt():
    puzzle, random = Tiles(size="3x3"), Random(0)
    near_the_toy = Tiles(goal="blank-first").read(Source(text="123456708"))
    for problem in near_the_toy + [puzzle.generate(random) for _ in range(50)]:
        assert puzzle.read(Source(text=puzzle.write([problem])))[0].start == problem.start
