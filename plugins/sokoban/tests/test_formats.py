import re
import shlex
from itertools import groupby
from pathlib import Path

import pytest
from hypothesis import given, settings, strategies as st

import statesearch
from bundled_sokoban.lurd import read_steps
from bundled_sokoban.puzzle import Sokoban
from plugins.sokoban.tests import oracle
from tests.damage import assert_survives_damage

LEVEL = "  ####\n###  #\n#@$ .#\n#  *##\n#####\n"
PAGE = (Path(__file__).parents[1] / "README.md").read_text(encoding="utf-8")
TABLE = PAGE.partition("| Layout | Example | Option |\n|---|---|---|\n")[2].partition("\n\n")[0]


def cases(text, **options):
    return Sokoban(**options).read(statesearch.Source("in.txt", text=text))


def picture(problem):
    shapes = [*problem.backdrop(), *problem.picture(problem.start)]
    return {(shape.x + shape.y * 1j, shape.label or "#") for shape in shapes}


def read(text, **options):
    return [picture(problem) for problem in cases(text, **options)]


def runs(text):
    groups = ((mark, len(list(run))) for mark, run in groupby(text.replace(" ", "-")))
    return "".join(f"{count if count > 1 else ''}{mark}" for mark, count in groups)


def cells(text, separator=","):
    return "\n".join(separator.join(row).replace(" ", "") for row in text.splitlines())


def xml(*levels):
    rows = ("".join(f"<L>{row}</L>\n" for row in level.splitlines()) for level in levels)
    body = "".join(f"<Level>\n{level}</Level>\n" for level in rows)
    return f'<?xml version="1.0" encoding="windows-1252"?>\n<Levels>\n{body}</Levels>\n'


@pytest.mark.parametrize("row", TABLE.splitlines())
def test_every_layout_on_the_page_is_read(cli, row):
    _, example, option = (cell.strip(" `") for cell in re.split(r"(?<!\\)\|", row)[1:-1])
    text = example.replace("⏎", "\n").replace("\\|", "|")
    assert cli("solve", "sokoban", *shlex.split(option), stdin=text).stdout == "2\n"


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
        f':: Wall: #  #\n:: "5#|#@$.#|5#"\nDate: 1/2\n\nA & B\n{LEVEL}\nSolution\n2(R)\n[]U',
        f"#########\n# My set #\n#########\n\n### Level 1 ###\n{LEVEL}-----\n",
        f"# \udcc8\udcec\udcff #\n{LEVEL}Author: Zo\udceb\n",
        "".join(f'"{row}",,\n' for row in ["Title", *LEVEL.splitlines(), ""]),
        "".join(f'"{row}","",""\n' for row in LEVEL.splitlines()),
        *(cells(LEVEL, separator) for separator in [",", ", ", ";", "\t"]),
        xml(LEVEL).replace("$", "&#36;").replace("<Levels>", "<Levels>Zo\udceb<!-- <L>#</L> -->"),
    ],
)
def test_a_level_reads_the_same_however_it_is_published(text):
    assert read(text) == read(LEVEL)


def test_levels_of_one_line_need_nothing_between_them():
    assert len(read("5#|#@$.#|5#\n" * 500)) == 500


def test_a_title_or_a_blank_line_parts_levels():
    assert len(read(f"{LEVEL}\n{LEVEL}; 3\n{LEVEL}Level 4\n{LEVEL}#5\n{LEVEL}")) == 5
    assert len(read(f"{LEVEL}-----\n{LEVEL}*****\n{LEVEL}### Level 4 ###\n{LEVEL}")) == 4


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("Just words", "in.txt: there is no case"),
        (LEVEL.replace("@", " "), "in.txt:1: case 1: there is no player"),
        (LEVEL.replace("#  *", "#@ *"), "in.txt:4: case 1: there is a second player, in column 2"),
        (LEVEL.replace(".#", "."), "in.txt:3: case 1: the wall is open"),
        (LEVEL.replace("#@", " @"), "in.txt:3: case 1: the wall is open"),
        (LEVEL.removesuffix("#####\n"), "in.txt:4: case 1: the wall is open"),
        (f"{LEVEL}\n{LEVEL.replace('.', '$')}", "in.txt:7: case 2: boxes and targets .* 3 to 1"),
        (LEVEL.replace("$", "x"), "in.txt:3: case 1: 'x' is not a square"),
        (LEVEL.replace("$ ", "$\t"), r"in.txt:3: case 1: '\\t' is not a square \(use spaces\)"),
        ("5#|#@$.#)|5#", "in.txt:1: case 1: this row is too long, or has a misplaced"),
        ("999(999(999#))|#@#", "in.txt:1: case 1: this row is too long"),
        ("5#x\n2#*2#\n#@$.#\n5#", "in.txt:1: case 1: 'x' is not a square"),
        ("101#|#@#", "at most 100 rows and columns"),
        ("60#|#@57-#|50(#58-#|)60#", "at most 2,000 squares of floor"),
        (LEVEL.replace("@", "&"), "in.txt:3: case 1: '&' is not a square .*--marks"),
        (LEVEL.replace("#", "W"), "in.txt:.*--marks"),
        (LEVEL.replace(".#\n", ".#\n\n"), "in.txt:4: case 1: the level has an empty line"),
        ("#####\n\n#@$.#\n#####", "in.txt:2: case 1: the level has an empty line"),
        ("1,#,#,#\n2,#,@,#\n3,#,#,#", "in.txt:1: case 1: ',' is not a square"),
        (xml(LEVEL, LEVEL.replace("$", "x")), "in.txt:13: case 2: 'x' is not a square"),
        (xml(LEVEL).replace("<Level>", '<Level Height="6">'), "in.txt:4: case 1: .*Height"),
        (xml(LEVEL).replace("</Level>", ""), "in.txt:10: bad XML: mismatched tag"),
        (xml(LEVEL).replace("</Level>", "</Level><L>#</L>"), "in.txt:9: a <Level> or </Level> is"),
        ('<!DOCTYPE a [\n<!ENTITY b "#">]><a>&b;</a>', "in.txt:2: this declares an entity"),
    ],
)
def test_a_bad_level_gets_one_clear_line(text, message):
    with pytest.raises(statesearch.InputError, match=message):
        read(text)


@pytest.mark.parametrize(
    ("text", "cost"),
    [("7#|#@$.#*#|7#", 1), ("7#|#@-.#$#|7#", None), ("3#|#@#|3#", 0), ("5#|*@$.#|5#", 1)],
)
def test_a_box_that_is_walled_off_matters_only_off_its_target(text, cost):
    [problem] = Sokoban().read(statesearch.Source(text=text))
    assert statesearch.solve(problem).cost == cost


@pytest.mark.parametrize(
    "bad",
    [
        "6#|#@o$.#|6#\n",
        "5#|#-$.#|5#\n",
        "Level 2: 5#|#@$.#|5#\n",
        "999(999(999#))|#@#\n",
        "#####\n#@ foo $.#\n#####\n",
        "WWWWW\nWSCTW\nWWWWW\n",
        "#####\n#@$.#\n" + "#   #\n" * 200 + "#####\n",
        LEVEL.replace(".#\n", ".#\n\n"),
        LEVEL.replace(".#\n", ".#\n# note #\n"),
        LEVEL.replace(".#\n", ".#\n  $\n"),
        LEVEL.replace(".#\n", ".7\n"),
    ],
)
def test_a_bad_level_keeps_its_number(bad):
    found = cases(f"{LEVEL}\n{bad}\n{LEVEL}")
    assert [found.is_good(number + 1) for number in range(len(found))] == [True, False, True]


@pytest.mark.parametrize(
    "bad",
    [
        "6#|#-#-#|#2-*2#|#*#2-#|2#3-#|6#",  # all on targets, as in scenery
        "3#2-3#|#-4#-#|#-$2-.-#|#-4#-#|3#2-3#",  # its notches face those of its neighbours
    ],
)
@pytest.mark.parametrize(("bar", "between"), [("|", "\n"), ("\n", "\n\n")])
def test_a_level_with_no_player_stays_apart_from_its_neighbours(bad, bar, between):
    good = "3#2-3#|#-4#-#|#@$2-.-#|#-4#-#|3#2-3#"
    found = cases(between.join([good, bad, good]).replace("|", bar))
    assert [found.is_good(number + 1) for number in range(len(found))] == [True, False, True]


@pytest.mark.parametrize("fault", ["<Level Id='A & B'>", "<Level><L>#</Level>", "<L>", "<Lev"])
def test_levels_before_bad_xml_can_be_chosen(fault):
    found = cases(xml(LEVEL).replace("</Levels>", fault))
    assert (found.is_good(1), found.is_good(2)) == (True, False)
    with pytest.raises(statesearch.InputError, match=r"in\.txt:10: "):
        found.choose()


def test_scenery_does_not_count_toward_the_limits():
    [problem] = cases("60#|#@$.56#|60#|5(#58*#|)40(#58-#|)60#")
    assert statesearch.solve(problem).cost == 1


@pytest.mark.parametrize(
    ("piece", "times", "message"),
    [
        ("100#|#@$.96#|97(100#|)100#\n", 500, "over 5,000,000 squares"),
        ("<a>", 2_000_001, "over 2,000,000 tags"),
        ("#\n\n", 30_001, "30,000 drawings have no player"),
    ],
)
def test_a_file_past_a_limit_is_refused(piece, times, message):
    with pytest.raises(statesearch.InputError, match=message):
        read(piece * times)


def test_marks_must_be_pairs():
    with pytest.raises(statesearch.InputError, match="marks must be like"):
        read(LEVEL, marks="W=wall")


def drawn(level):
    """Return the walls, boxes and player of a level in standard marks, as its picture has them."""
    return {(square, mark) for mark in "#$*@+" for square in oracle.squares(level, mark)}


def expanded(text):
    return re.sub(r"([0-9]+)(.)", lambda run: run[2] * int(run[1]), text).replace("-", " ")


def blocks(text):
    """Return the runs of lines that have walls."""
    return re.findall(r"(?:.*#.*\n)+", text)


# For each layout, how to write levels and how to find them again.
LAYOUTS = {
    "text": (lambda levels: "".join(f"; a title\n\n{level}\n\n" for level in levels), blocks),
    "sok": (
        lambda levels: "".join(f"Title\n{runs(level)}\n\nSolution\nuR\n\n" for level in levels),
        lambda text: blocks(expanded(text)),
    ),
    "one line": (
        lambda levels: "".join(runs(level).replace("\n", "|") + "\n" for level in levels),
        lambda text: [line.replace("|", "\n") for line in expanded(text).splitlines()],
    ),
    "slc": (
        lambda levels: xml(*levels),
        lambda text: ["\n".join(re.findall("<L>(.*)</L>", it)) for it in text.split("<Level>")[1:]],
    ),
    "quoted": (
        lambda levels: "".join(re.sub("(.+)", r'"\1",,', level) + "\n,,\n,,\n" for level in levels),
        lambda text: blocks(re.sub('[",]', "", text)),
    ),
    "cells": (
        lambda levels: "".join(cells(level) + "\n\n\n" for level in levels),
        lambda text: blocks(re.sub("([^,\n]*),", lambda cell: cell[1] or " ", text)),
    ),
}


@pytest.mark.parametrize("layout", LAYOUTS)
@settings(max_examples=10, derandomize=True, deadline=None)
@given(st.randoms(use_true_random=True))
def test_damaged_levels_are_refused_or_read_as_written(layout, random):
    write, find = LAYOUTS[layout]
    levels = [oracle.random_level(random) for _ in range(3)]

    def read_back(text):
        # A box that is walled off on its target is pictured as a wall.
        return [as_scenery(shapes) for shapes in read(text)]

    def as_scenery(shapes):
        return {(square, mark.replace("*", "#")) for square, mark in shapes if mark != "."}

    def as_written(text, found):
        return found == [as_scenery(drawn(level)) for level in find(text) if "##" in level]

    expected = [as_scenery(drawn(level)) for level in levels]
    assert_survives_damage(
        write(levels),
        expected,
        read=read_back,
        as_written=as_written,
        random=random,
        characters="x$@.&",
    )


def test_lurd_may_have_runs_groups_and_spaces():
    assert "".join(step[0] for step in read_steps("2(u2R) 10dL")) == "urrurr" + "d" * 10 + "l"


@pytest.mark.parametrize("text", ["left north", "lux", "2(l", "l)", "l2", "0l", "9999(9999l)"])
def test_other_text_is_left_whole(text):
    assert read_steps(text) == [text]
