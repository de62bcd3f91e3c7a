import pytest

import statesearch
from bundled_sokoban.formats import read_levels
from bundled_sokoban.lurd import read_steps
from bundled_sokoban.puzzle import Sokoban

LEVEL = "  ####\n###  #\n#@$ .#\n#  *##\n#####\n"


def read(text):
    return [vars(level) for level in read_levels(statesearch.Source("in.txt", text=text))]


@pytest.mark.parametrize(
    "text",
    [
        "\ufeff" + LEVEL.replace("\n", " \t\r\n").rstrip(),
        LEVEL.replace(" ", "-"),
        LEVEL.replace(" ", "_"),
        LEVEL.replace("@", "p").replace("$", "b").replace("*", "B"),
        "2-4#|3#2-#|#@$-.#|#2-*2#|5#",
        "2-2(2#)\n3#2-#|#@$-.#|\n#2-*2#\n5#",
        f"; A set #1\n\nLevel 1\n'Title'\n{LEVEL}Title: #1\nAuthor: b@b.b\n",
        f"# My levels\n#1\n{LEVEL}#2 is to come\n\n##########\n\n***\n-----\n",
        f"1\n{LEVEL}; 1\nSolution\nRR\n",
        f"{LEVEL}Comment:\n####\n#@$#\nComment-End:\n",
        LEVEL.replace("\n", " ; a row\n"),
    ],
)
def test_a_level_reads_the_same_however_it_is_published(text):
    assert read(text) == read(LEVEL)


def test_levels_of_one_line_need_nothing_between_them():
    assert len(read("5#|#@$.#|5#\n" * 500)) == 500


def test_a_title_or_a_blank_line_parts_levels():
    assert len(read(f"{LEVEL}\n{LEVEL}; 3\n{LEVEL}Level 4\n{LEVEL}#5\n{LEVEL}")) == 5


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("Just words", "in.txt: there is no case"),
        (LEVEL.replace("@", " "), "in.txt:1: case 1: there is no player"),
        (LEVEL.replace("#  *", "#@ *"), "in.txt:4: case 1: there is a second player, in column 2"),
        (LEVEL.replace(".#", "."), "in.txt:3: case 1: the wall is open"),
        (LEVEL.replace("#@", " @"), "in.txt:3: case 1: the wall is open"),
        (LEVEL.removesuffix("#####\n"), "in.txt:4: case 1: the wall is open"),
        (f"{LEVEL}\n{LEVEL.replace('.', '$')}", r"in.txt:7: case 2: .*\(boxes: 3, targets: 1\)"),
        (LEVEL.replace("$", "x"), "in.txt:3: case 1: 'x' is not a square"),
        (LEVEL.replace("$ ", "$\t"), r"in.txt:3: case 1: '\\t' is not a square \(use spaces\)"),
        ("5#|#@$.#)|5#", "in.txt:1: case 1: this row is too long, or has a misplaced"),
        ("999(999(999#))|#@#", "in.txt:1: case 1: this row is too long"),
        ("101#|#@#", "at most 100 rows and columns"),
        ("60#|#@57-#|50(#58-#|)60#", "at most 2,000 squares of floor"),
    ],
)
def test_a_bad_level_gets_one_clear_line(text, message):
    with pytest.raises(statesearch.InputError, match=message):
        read(text)


@pytest.mark.parametrize(
    ("text", "cost"), [("7#|#@$.#*#|7#", 1), ("7#|#@-.#$#|7#", None), ("3#|#@#|3#", 0)]
)
def test_a_box_that_is_walled_off_matters_only_off_its_target(text, cost):
    [problem] = Sokoban().read(statesearch.Source(text=text))
    assert statesearch.solve(problem).cost == cost


def test_lurd_may_have_runs_groups_and_spaces():
    assert "".join(step[0] for step in read_steps("2(u2R) 10dL")) == "urrurr" + "d" * 10 + "l"


@pytest.mark.parametrize("text", ["left", "lux", "2(l", "l)", "l2", "0l", "9999(9999l)"])
def test_other_text_is_left_whole(text):
    assert read_steps(text) == [text]
