from random import Random

import pytest

from bundled_tiles.puzzle import Tiles
from statesearch import InputError, Source

EIGHT = [1, 4, 2, 3, 0, 5, 6, 7, 8]
UPPER_ROWS = "4 5 6 7\n8 9 10 11\n12 13 14 15\n"


def boards(text, **options):
    options = {"goal": "blank-first"} | options
    return [p.encoding.unpack(p.start) for p in Tiles(**options).read(Source("in", text=text))]


@pytest.mark.parametrize("size", [None, "3X3", " 3 × 3 "])
@pytest.mark.parametrize(
    "text",
    [
        "1 4 2 3 0 5 6 7 8\n",
        "1,4,2, 3,0,5, 6,7,8\r\n",
        "1 4 2\n3 0 5\n6 7 8\n",
        "1\t4\t2\r\n3 0 5\r\n6 7 8\r\n\r\n",
        "1,4,2,\n\n3,0,5,\n\n6,7,8\n\n",
    ],
)
def test_lines_and_blocks_read_alike(text, size):
    assert boards("\ufeff" + (text * 100).strip(), size=size) == [EIGHT] * 100


def test_the_numbers_tell_a_small_board_from_a_row():
    assert boards("0 1 2 3\n" * 4) == [[0, 1, 2, 3]] * 4
    assert boards("0 1 2 3\n" + UPPER_ROWS) == [list(range(16))]
    assert boards(f"0 1 2 3\n\n{UPPER_ROWS}3 2 1 0") == [[0, 1, 2, 3], [*range(4, 16), 3, 2, 1, 0]]


@pytest.mark.parametrize(
    ("text", "size", "message"),
    [
        ("\n", None, "no case"),
        ("0 1 2 3 4 5", None, "in:1: case 1: 6 numbers.*--size"),
        ("0 1 2 3\n0 1 1 3", None, "in:2: case 2: 1 appears twice"),
        (f"0 5 6 7\n{UPPER_ROWS[8:]}1 2 3 4\n1 2 3 4", None, "in:5: the end"),  # a doubled row
        ("1 2 3 5", None, "1 to 3 or 0 for the blank, but found '5'"),
        ("0 1 y 3", None, "in:1: case 1: expected a tile"),
        ("0 1 -2 3", None, "found '-2'"),
        ("0 1 2\n3 4 5", None, "in:2: .*ends after row 2.*--size"),
        ("0 1 2\n3 4 5\n6 7", None, "in:3: .*rows of 3, not '6 7'"),
        ("0 1\n2 3\n4 5", "2x3", "in:1: .*rows of 3"),
        ("0 " * 300, None, "at most 256 cells"),
        ("0", "1x1", "2 to 256 cells"),
        ("0", "17x16", "2 to 256 cells"),
        ("0", "four", "as in 3x4"),
    ],
)
def test_bad_input_says_where_and_why(text, size, message):
    with pytest.raises(InputError, match=message):
        boards(text, size=size)


@pytest.mark.parametrize("goal", ["blank-last", "next"])
@pytest.mark.parametrize("size", [None, "1x2", "9x1", "2x2", "3x4", "16x16"])
def test_generated_boards_are_solvable_and_read_back(size, goal):
    puzzle, random = Tiles(size=size, goal=goal), Random(1)
    made = [puzzle.generate(random) for _ in range(20)]
    read = puzzle.read(Source(text=puzzle.write(made)))
    assert [(p.start, p.goal) for p in read] == [(p.start, p.goal) for p in made]
    assert all(p.solvable for p in read)


def test_the_command_takes_every_option(cli):
    options = ("--size", "2X3", "--goal", "blank-last", "--heuristic", "patterns", "--moves")
    done = cli("solve", "tiles", *options, stdin="1 2 0\n4 5 3\n2 1 3 4 5 0\n")
    assert (done.returncode, done.stdout) == (0, "1\n3 up\n-1\n")
