import random
from itertools import groupby

import pytest

from statesearch import InputError, Source


@pytest.mark.parametrize("line_end", ["\n", "\r\n", "\r"])
def test_blocks_are_the_runs_of_lines_that_are_not_blank(line_end):
    rng = random.Random(0)
    for _ in range(300):
        lines = rng.choices(["", " ", "\t ", "a", "  b c ", "1"], k=rng.randrange(9))
        runs = groupby(enumerate(lines, 1), key=lambda pair: bool(pair[1].strip()))
        expected = [list(run) for is_filled, run in runs if is_filled]
        blocks = list(Source(text=line_end.join(lines)).blocks())
        assert [list(enumerate(b.text.split("\n"), b.line)) for b in blocks] == expected
        assert [[tokens.line for tokens in b.lines()] for b in blocks] == [
            [number for number, _ in run] for run in expected
        ]


def test_errors_in_a_block_name_the_file_and_its_lines():
    _, block = Source("in.txt", text="1\n\n\n2\nx\n").blocks()
    assert str(block.error("bad", case=2)) == "in.txt:4: case 2: bad"
    tokens = block.tokens()
    assert tokens.integer("a size") == 2
    with pytest.raises(InputError, match=r"in\.txt:5: expected a size"):
        tokens.integer("a size")
    with pytest.raises(InputError, match=r"in\.txt:5: the block ends where a name"):
        tokens.word("a name")


def test_a_block_shares_the_files_that_its_source_depends_on():
    source = Source("in.txt", text="a")
    assert next(source.blocks()).beside("map") is source.beside("map")


@pytest.mark.parametrize("text", [" #\n. ", " #\n. \n", " #\r\n. \r\n", "\n  \n #\n. \n\n   "])
def test_a_grid_keeps_its_spaces(text):
    assert Source(text=text).grid("#. ") == [" #", ". "]


def test_short_rows_are_filled_out_if_there_is_a_pad():
    assert Source(text="  #\n#\n####\n").grid("# ", pad="-") == ["  #-", "#---", "####"]


@pytest.mark.parametrize(
    ("text", "pad", "message"),
    [
        ("\n##\n#\n", None, ":3: this row has 1 character, but the first has 2"),
        ("\n\n##\n#x\n", None, ":4: column 2 has 'x', which is not one of '#.'"),
        ("##\n\n##", ".", ":2: there is an empty line inside"),
        (" \n", None, ": the file ends where a grid should be"),
        ("#" * 6000 + "\n#" * 6000, ".", ":1: the grid has more than 33,554,432 cells"),
    ],
    ids=range(5),
)
def test_a_bad_grid_is_refused_at_its_line(text, pad, message):
    with pytest.raises(InputError, match=f"<text>{message}"):
        Source(text=text).grid("#.", pad=pad)


def test_a_grid_in_a_block_names_the_line_of_the_file():
    _, block = Source(text="#\n\n##\n#").blocks()
    with pytest.raises(InputError, match="<text>:4: this row"):
        block.grid()
