"""The layouts in which people keep boards."""

import json
import re
from itertools import chain
from pathlib import Path
from random import Random

import pytest
from hypothesis import given, strategies as st

from bundled_tiles.puzzle import Tiles
from plugins.tiles.tests.test_formats import EIGHT, boards
from statesearch import InputError, Source, solve
from tests.damage import assert_survives_damage, damaged

README = (Path(__file__).parents[1] / "README.md").read_text(encoding="utf-8")
TABLE = README[README.index("| Layout |") :].split("\n\n")[0].splitlines()[2:]
BLOCK, LINE = "1 4 2\n3 0 5\n6 7 8\n", "1 4 2 3 0 5 6 7 8\n"


def line(tiles, between=" ", blank="0", width=0):
    return between.join(str(tile or blank).rjust(width) for tile in tiles)


def rows(tiles):
    width = {6: 2, 9: 3, 12: 4, 16: 4, 25: 5}[len(tiles)]
    return [tiles[first : first + width] for first in range(0, len(tiles), width)]


def block(tiles, **style):
    return "\n".join(line(row, **style) for row in rows(tiles))


def size(tiles, between):
    return f"{len(rows(tiles))}{between}{len(rows(tiles)[0])}"


def each(write, header=""):
    return lambda cases: header + "\n".join(write(n, tiles) for n, tiles in enumerate(cases, 1))


LAYOUTS = {
    "lines": each(lambda _, t: line(t)),
    "blocks": each(lambda _, t: block(t)),
    "x": each(lambda _, t: line(t, blank="x")),
    "minus one": each(lambda _, t: line(t, blank="-1")),
    "top number": each(lambda _, t: block(t, blank=len(t)) + "\n"),
    "spaces": each(lambda _, t: block(t, blank=" ", width=2) + "\n"),
    "empty cell": each(lambda _, t: line(t, ",", blank="")),
    "empty cell in rows": each(lambda _, t: block(t, between="\t", blank="")),
    "comments": each(lambda _, t: block(t).replace("\n", " # a row\n"), "# boards\n"),
    "semicolons": each(lambda _, t: line(t, ";"), "One;Two;Three\n"),
    "quoted": each(lambda n, t: f'{n},"{line(t, ",")}",40', "id,board,length\n"),
    "side": each(lambda _, t: f"{len(rows(t))}\n{block(t)}"),
    "size of two numbers": each(lambda _, t: f"{size(t, ' ')}\n{block(t)}"),
    "size with x": each(lambda _, t: f"{size(t, 'x')}\n{line(t)}"),
    "size with spaces": each(lambda _, t: f"{size(t, ' x ')}\n{block(t)}"),
    "count": lambda cases: f"{len(cases)}\n" + "\n\n".join(map(block, cases)),
    "numbers": each(lambda n, t: f"{30 + n} {line(t)}"),
    "lengths": each(lambda n, t: f"{line(t)} {40 + n}"),
    "both": each(lambda n, t: f"{n}. {line(t)} {40 + n}"),
    "python": each(lambda _, t: f"board = {tuple(t)}"),
    "captions": each(lambda n, t: f"Puzzle {n}\n{block(t)}"),
    "json": json.dumps,
    "nested": lambda cases: json.dumps([rows(tiles) for tiles in cases]),
    "indented": lambda cases: json.dumps({"boards": cases}, indent=2),
    "indented names": lambda cases: json.dumps([{"board": tiles} for tiles in cases], indent=2),
    "digits": each(lambda _, t: line(t, "")),
    "rows of digits": each(lambda _, t: block(t, between="")),
    "goals": each(lambda _, t: block(t) + "\n"),
    "goals with labels": each(lambda n, t: f"{'Start' if n % 2 else 'Goal'}:\n{block(t)}"),
}


@pytest.mark.parametrize("row", TABLE)
def test_each_example_on_the_page_is_two_moves_from_its_goal(row):
    example, options = re.fullmatch(r"\|.*?\| `(.*?)` \|(.*)\|", row).groups()
    puzzle = Tiles(**dict(re.findall(r"--(\w+) (\w+)", options)))
    problems = puzzle.read(Source(text=example.replace("⏎", "\n")))
    assert {solve(problem).cost for problem in problems} == {2}


@pytest.mark.parametrize("layout", LAYOUTS)
@given(seed=st.integers(0, 11))
def test_random_boards_are_read_back_and_damage_is_never_misread(layout, seed):
    random = Random(seed)
    cells = random.choice((6, 9, 12) if "size" in layout else (9, 16, 25))
    cells = 9 if "digits" in layout else cells
    cases = [random.sample(range(cells), cells) for _ in range(random.choice((2, 4, 6)))]
    text, has_goals = LAYOUTS[layout](cases), "goals" in layout
    puzzle = Tiles(goal="next" if has_goals else "blank-first", heuristic="manhattan")

    def numbers(text):
        return [int(word) for word in re.findall(r"\d" if "digits" in layout else r"\d+", text)]

    def read(text):
        problems = puzzle.read(Source(text=text))
        return [p.encoding.unpack(b) for p in problems for b in (p.start, p.goal)[: 1 + has_goals]]

    def as_written(other, found):
        """The boards are whole ones, in the order of the text, and no board's worth is left."""
        if numbers(other) == [3, 2, *chain(*found)]:
            return True  # a size line has replaced a lost row, and the file is still a good one
        written = iter(numbers(other))
        is_in_order = all(tile in written for tiles in found for tile in tiles if tile)
        left = len(numbers(other)) - len(found) * len(numbers(text)) / len(cases)
        return is_in_order and left < cells / 2 and all(tiles in cases for tiles in found)

    has_gaps = layout.startswith(("spaces", "empty"))  # where a new mark would move the blank
    characters = "123789y" if has_gaps else "0123789 ,xy-"
    assert_survives_damage(
        text, cases, read=read, as_written=as_written, random=random, characters=characters
    )


@pytest.mark.parametrize(
    "text",
    [
        "Caf\udce9 boards\n\n```\n1.0 4.0 2.0 3.0 0.0 5.0 6.0 7.0 8.0\n```\n",
        "+---+---+---+\n| 1 | 4 | 2 |\n| 3 |   | 5 |\n| 6 | 7 | 8 |\n+---+---+---+\n",
        ",1,4,2,,\n,,,,,\n,3,,5,,\n,6,7,8,,\n",
        "142\n3 5\n678\n",
        "142/305/678",
        "np.array([[1, 4, 2],\n       [3, 0, 5],\n       [6, 7, 8]])\n",
        "board = [\n  1, 4, 2,\n  3, 0, 5,\n  6, 7, 8,\n]\n",
        "0,1,4,2,3,,5,6,7,8,2",
    ],
)
def test_a_board_reads_the_same_however_it_was_saved(text):
    assert boards(text) == [EIGHT]


def test_a_row_of_two_numbers_is_told_from_a_size_line():
    assert boards("3 2\n1 0\n2 3\n4 5\n") == [[1, 0, 2, 3, 4, 5]]
    assert boards("3 2\n1 0\n4 5\n2 3\n", size="3x2") == [[1, 0, 4, 5, 2, 3]]
    assert boards("3 2\n1 0\n4 5\n2 3\n1 0\n4 5\n", size="3x2")[0] == [3, 2, 1, 0, 4, 5]
    twice = "3 2\n3 2\n0 1\n4 5\n3 2\n2 3\n1 4\n5 0\n"
    assert boards(twice) == [[3, 2, 0, 1, 4, 5], [2, 3, 1, 4, 5, 0]]
    with pytest.raises(InputError, match="case 3: a row or a size line is lost"):
        boards(twice + "3 2\n1 4\n5 0\n")
    assert boards("  2 3\n1 4 5\n6 7 8\n") == [[0, 2, 3, 1, 4, 5, 6, 7, 8]]


@pytest.mark.parametrize(
    ("text", "advice", "options", "tiles"),
    [
        ("8 1 4 2 3 0 5 6 7 8", "--extra first.*--extra last", {"extra": "first"}, EIGHT),
        ("9 1 4 2 3 0 5 6 7 8", "10 cells.*--size.*--extra first", {"extra": "first"}, EIGHT),
        ("2 3\n1 0 2 3 4 5", "--size", {"size": "2x3"}, [1, 0, 2, 3, 4, 5]),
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
        ("1142305678", "10 numbers are not a square board"),
        ("1,4,2,3,,5,6,7,0", "empty cell. appears twice"),
        (",1,4,2,3,5,6,7,8,", "8 numbers are not a square board"),
        ("1 4 2\n3 5\n6 7 8", "in:2: .*rows of 3, not '3 5'"),
        ("4\n" + BLOCK, "in:1: .*neither the size, 3x3, nor the count of cases, 1"),
        ("1 142305678\n2 1 4 2 3 0 5 6 7 7", "in:2: .*7 appears twice"),
        (f"{LINE}{LINE}12 {LINE}", "in:3: case 3: expected a line of 9 numbers, not .12 1 4"),
        ("[[1, 4, 2, 3, 0, 5, 6, 7, 8], [1, 4, 2, 3, 5, 6, 7, 8]]", "case 2: 8 numbers"),
        (f"1 {LINE}total {'99 ' * 9}", "in:2: case 2: "),
        (f"{LINE.strip()} {LINE}", "a line of 16 numbers.*a second board"),
        ("1,4,2,3,0,5,6,7,8,\n1,4,2,3,5,6,7,8,", "in:2: case 2: this board lacks a cell"),
        (f"{BLOCK}\n 1  4  2\n 3  5\n 6  7  8", "in:5: case 2: this board lacks a cell"),
        ("17x2\n" + "0 1\n" * 17, "in 1 to 16 rows"),
        (f"#DIV/0!,4,2,3,0,5,6,7,8\n{LINE}", "in:1: case 1: .*DIV"),
        (f"{LINE}#N/A,4,2,3,0,5,6,7,8", "in:2: case 2: "),
        ("1," * 1000, "at most 256 cells"),
    ],
)
def test_an_error_names_the_cause(text, cause):
    with pytest.raises(InputError, match=cause):
        boards(text)


@pytest.mark.parametrize(
    "text",
    [
        f"{LINE}hello\n{LINE}",
        f"{LINE}1 4 2 3 0 5 6 7\n{LINE}",
        f"{BLOCK}1 4 2\n3 3 5\n6 7 8\n{BLOCK}",
        f"{BLOCK}\n1 4 2\n6 7 8\n\n{BLOCK}",
        f"{BLOCK}1 4 2\n3 5\n6 7 8\n{BLOCK}",
        f"{BLOCK}\nhello\n\n{BLOCK}",
        f"3\n{BLOCK}\n3\n1 4 2\n{BLOCK}\n3\n{BLOCK}",
    ],
)
def test_a_bad_board_leaves_the_others_their_numbers(text):
    cases = Tiles().read(Source(text=text))
    assert (len(cases), [*map(cases.is_good, (1, 2, 3))]) == (3, [True, False, True])
    assert cases[2].encoding.unpack(cases[2].start) == EIGHT


@pytest.mark.parametrize(
    ("text", "extra"),
    [
        ("3 1 4 2 0 5 6 7 8", "first"),  # instance 3 has lost its tile 3
        ("12 1 4 3 0 5 6 7 8 2", "both"),  # the length is the tile that was lost
        ("1 0 2 3 4 5 6 7 8 9\n9 1 0 2 3 4 5 6 7 8", None),  # 2x5 boards
        (f"11 {LINE.strip()} 2\n12 1 4 3 0 5 6 7 8 2", None),
        (f"{BLOCK * 100}8 {LINE}", None),
    ],
)
def test_another_column_is_never_taken_for_a_tile(text, extra):
    with pytest.raises(InputError, match="--extra"):
        Tiles(goal="blank-first", extra=extra).read(Source(text=text))[-1]


def test_no_case_is_read_after_a_block_whose_end_is_unclear():
    cases = Tiles().read(Source("in", text=f"{BLOCK}1 4 2\n6 7 8\n{BLOCK * 3}"))
    assert cases.is_good(1)
    with pytest.raises(InputError, match="in:4: the end of this bad board is unclear"):
        cases.choose([3])


def answers(text, **options):
    """Return the length for each of the first four cases, or None where it is refused."""
    puzzle = Tiles(**{"goal": "blank-last", "heuristic": "manhattan"} | options)
    cases = puzzle.read(Source(text=text))
    return [solve(cases[n]).cost if cases.is_good(n + 1) else None for n in range(4)]


TWO_AND_THREE = "\n1 2 3\n4 5 6\n0 7 8\n\n1 2 3\n0 5 6\n4 7 8\n"


@pytest.mark.parametrize("size", [None, "3x3"])
@pytest.mark.parametrize(
    ("text", "lengths"),
    [
        (f"4 5 6\n7 0 8\n{TWO_AND_THREE}", [None, 2, 3, None]),
        (f"1 2 3\n4 5 6\n7 0 8\n7 0 8\n{TWO_AND_THREE}", [None, 2, 3, None]),
        (f"23\n456\n708\n{TWO_AND_THREE.replace(' ', '')}", [None, 2, 3, None]),
        (f"1 2 3\n\n4 5 6\n7 0 8\n{TWO_AND_THREE}", [1, 2, 3, None]),
        ("1 2 3\n4 5 6\n\n7 0 8\n1 2 3\n4 5 6\n0 7 8\n", [1, 2, None, None]),
        ("123\n456\n708\n708\n123\n456\n078\n", [1, None, None, None]),
        ("123456708\n12345\n123056478\n023156478\n", [1, None, 3, 4]),
        ("1234\n123456708\n123456078\n", [None] * 4),
        ("Case 1\n123456708\nCase 2\n1\nCase 3\n123456078\n", [1, None, 2, None]),
        ("id,board\n1,\n2,123456708\n3,123456078\n", [None] * 4),
        ("1\n123456708\n2\n123456x78\n", [1, 2, None, None]),
        ("4\n123456708\n12\n123056478\n023156478\n", [1, None, 3, 4]),
        ("id,board\n1,123456708\n2,\n3,123456078\n", [1, None, 2, None]),
        ("id,board\n1,123456708\n2,\n3,\n4,123456078\n", [1, None, None, 2]),
        ("123456708\n1\n123456078\n", [1, None, 2, None]),
        (f"1 2 3\n4 5 6\n7 0 8\n\n1\n{TWO_AND_THREE}", [1, None, 2, 3]),
        (f"8 puzzle\n{TWO_AND_THREE}8 Puzzle\n123456708", [2, 3, 1, None]),
    ],
)
def test_a_case_is_the_one_written_under_its_number(text, lengths, size):
    assert answers(text, size=size) == lengths


@pytest.mark.parametrize("layout", ["", "\n", "Puzzle {n}\n", "\nPuzzle {n}\n", "{side}\n"])
@pytest.mark.parametrize(("side", "between"), [(3, ""), (3, " "), (4, " ")])
def test_a_damaged_block_never_changes_another_case(layout, side, between):
    random, puzzle = Random(1), Tiles(goal="blank-first", heuristic="manhattan")
    for _ in range(100):
        first = rows(random.sample(range(side**2), side**2))  # shared rows make good splices
        cases = [[*chain(*first)], *([*chain(*random.sample(first, side))] for _ in range(3))]
        cases[random.randrange(4)] = random.sample(range(side**2), side**2)
        blocks = [block(tiles, between=between) + "\n" for tiles in cases]
        bad = random.randrange(4)
        blocks[bad] = damaged(blocks[bad], random, "0139y \n")
        text = "".join(layout.format(n=n, side=side) + one for n, one in enumerate(blocks, 1))
        try:
            found = puzzle.read(Source(text=text))
        except InputError:
            continue
        for n in range(len(found)):
            if n != bad and found.is_good(n + 1):
                assert [found[n].encoding.unpack(found[n].start)] == cases[n : n + 1], text


@pytest.mark.parametrize("row", ["1 2\n4 5 3", "4 3\n1 2 5", "12\n453"])
def test_a_first_row_that_lacks_its_blank_is_no_size_line(row):
    with pytest.raises(InputError, match=r"in:1: case 1: a 3x3 board has rows of 3, not"):
        boards(f"{row}\n7 8 6\n")


def test_a_goal_is_never_taken_from_beyond_a_heading_or_an_empty_line():
    one, two, goal = "123456708\n", "123456078\n", "123456780\n"
    for text in (
        f"Case 1\n{one}Case 2\n{two}",
        f"{one}\n{two}{goal}\n{one}{goal}",
        f"{one}{two}{goal}",
    ):
        with pytest.raises(InputError, match="no goal"):
            Tiles(goal="next").read(Source(text=text))
    for text in (
        f"{one}\n{goal}\n{two}\n{goal}\n",
        f"{one}\n{goal}\n\n{two}\n{goal}",
        " ".join(f"{one[:9]}{goal}{two[:9]}{goal}"),
        f"Case 1\n{one}{goal}Case 2\n{two}{goal}",
        f"Start 1\n{one}\nGoal 1\n{goal}Start 2\n{two}\nGoal 2\n{goal}",
        f"3\n{one}3\n{goal}3\n{two}3\n{goal}",
    ):
        assert answers(text, goal="next") == [1, 2, None, None]


@pytest.mark.parametrize("indent", [None, 2])
def test_named_lists_of_rows_are_read_with_any_indent(indent):
    case = {"start": rows(EIGHT), "goal": rows([*range(9)])}
    assert answers(json.dumps([case] * 4, indent=indent), goal="next") == [2] * 4
