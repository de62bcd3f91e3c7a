"""The layouts in which people keep stacks."""

import json
import re
from functools import partial
from pathlib import Path
from random import Random

import pytest
from hypothesis import given, settings, strategies as st

import statesearch
from bundled_pancake.puzzle import Pancake
from statesearch import InputError, Source
from tests.damage import assert_survives_damage

README = (Path(__file__).parents[1] / "README.md").read_text("utf-8")


def read(text, **options):
    problems = Pancake(**options).read(Source("in", text=text))
    return [[size + 1 for size in problem.start] for problem in problems]


def table(heading):
    """Return the cells of the README's table whose first column has this heading."""
    rows = README.split(f"\n| {heading} |")[1].split("\n\n")[0].splitlines()[2:]
    return [[cell.strip(" `").replace("⏎", "\n") for cell in row.split("|")[1:-1]] for row in rows]


@pytest.mark.parametrize(("layout", "text", "options"), table("Layout"))
def test_the_layouts_of_the_readme_are_read(layout, text, options):
    assert read(text, **dict(re.findall(r"--(\w+) (\w+)", options))) == [[3, 1, 2], [2, 1]]


@pytest.mark.parametrize(("text", "readings", "options"), table("Input"))
def test_the_doubts_of_the_readme_name_the_options_that_settle_them(text, readings, options):
    flags = {"--burnt": {"burnt": True}, "--no-burnt": {"burnt": False}}
    for option in options.split("`, `"):
        with pytest.raises(InputError, match=option):
            read(text)
        assert read(text, **flags.get(option) or dict([option.removeprefix("--").split()]))


def each(form, between=" ", header=""):
    return lambda stacks: (
        header
        + "\n".join(
            form.format(number=number, height=len(stack), stack=between.join(map(str, stack)))
            for number, stack in enumerate(stacks, 1)
        )
    )


# Each with how to write it, and how many numbers stand before and after a stack on its line.
LAYOUTS = {
    "comments": (each("{stack} # a note"), 0, 0),
    "semicolons": (each("{stack}", ";", "top;next\n"), 0, 0),
    "tabs": (each("{stack}", "\t"), 0, 0),
    "quoted": (each('"{stack}"', '","'), 0, 0),
    "heights": (each("{height}\n{stack}"), 0, 0),
    "count": (lambda stacks: f"{len(stacks)}\n" + each("{stack}")(stacks), 0, 0),
    "count, heights": (lambda stacks: f"{len(stacks)}\n" + each("{height}\n{stack}")(stacks), 0, 0),
    "height column": (each("{height} {stack}"), 1, 0),
    "numbers": (each("{number} {stack}"), 1, 0),
    "labels": (each("Case {number}: {stack}"), 0, 0),
    "header": (each("9{number},{stack},77", ",", "id,stack,length\n"), 1, 1),
    "python": (each("stack = [{stack}]", ", "), 0, 0),
    "json": (json.dumps, 0, 0),
    "indented": (lambda stacks: json.dumps(stacks, indent="\t"), 0, 0),
    "columns": (each("{stack}\n", "\n"), 0, 0),
    "columns, heights": (each("{height}\n{stack}\n", "\n"), 1, 0),
    "digits": (each("{stack}", ""), 0, 0),
}
STACKS = st.integers(4, 9).flatmap(lambda height: st.permutations(range(1, height + 1)))


def written_in(layout, text):
    """Return the numbers of each list, block or line of `text` that has several."""
    if layout in ("json", "indented"):
        parts = re.split(r"[][]", text)
    else:
        parts = re.split(
            r"\n\s*\n" if "columns" in layout else "\n", re.sub("#.*|.*[:=]", "", text)
        )
    number = r"\d" if layout == "digits" else r"\w*\d\w*"
    rows = [re.findall(number, part) for part in parts]
    return [row for row in rows if len(row) > 1]


def ranks(words):
    sizes = list(map(int, words))
    return [sorted(sizes).index(size) + 1 for size in sizes]


@pytest.mark.parametrize("layout", LAYOUTS)
@settings(max_examples=15, derandomize=True, deadline=None)
@given(st.lists(STACKS, min_size=3, max_size=5), st.integers(0, 1000))
def test_stacks_are_read_back_and_a_damaged_file_is_refused_or_read_as_written(
    layout, stacks, seed
):
    write, before, after = LAYOUTS[layout]

    def as_written(text, cases):
        rows = written_in(layout, text)
        tall = [case for case in cases if len(case) > 1]
        return tall == [ranks(row[before : len(row) - after]) for row in rows]

    assert_survives_damage(
        write(stacks),
        stacks,
        read=partial(read, layout="digits" if layout == "digits" else None),
        as_written=as_written,
        random=Random(seed),
        characters="1x",
    )


@pytest.mark.parametrize("layout", [name for name in LAYOUTS if name != "digits"])
def test_the_tallest_stacks_are_read_back(layout):
    stacks = [Random(seed).sample(range(1, 101), 100) for seed in range(3)]
    assert read(LAYOUTS[layout][0](stacks)) == stacks


@pytest.mark.parametrize("layout", [name for name in LAYOUTS if name != "digits"])
def test_a_bad_case_leaves_the_others_their_numbers(layout):
    cases = Pancake().read(Source(text=LAYOUTS[layout][0]([[3, 1, 2], [2, 2, 1], [1, 3, 2]])))
    assert [cases.is_good(number) for number in (1, 2, 3)] == [True, False, True]
    assert list(cases[2].start) == [0, 2, 1]


@pytest.mark.parametrize(
    ("text", "line", "good"),
    [
        ("3 x y\n2 1 3", 1, [False, True]),
        ("4\n2 1 3 4\n4 7\n3 1 2 4\n4\n1 3 2 4", 3, [True, False, False]),
        ("3\n2\n2 1\n3 1 2\n2\n1 2", 4, [True, False, False]),
        ("?\n2 1\n2\n1 2", 1, [False, False]),
        ("3\n2 1 3\n2 1\n3 1 2\n1 2 3", 3, [True, False, True, True]),
        ("2 1\n1 2\n2\n2 1\n1 2\n2 1\n1 2", 3, [True, True, False, True, True, True, True]),
        ("Case 1:\nCase 2:\n2 1", 1, [False, True]),
        ("Case 1:\nCase 2: 2 1", 1, [False, True]),
        ("Case 1:\n2 1\nCase 2:\n\nCase 3:\n2 1\nCase 4:\n", 3, [True, False, True, False]),
    ],
)
def test_a_fault_is_blamed_on_its_own_line(text, line, good):
    cases = Pancake().read(Source("in", text=text))
    assert [cases.is_good(number + 1) for number in range(len(cases))] == good
    with pytest.raises(InputError, match=f"^in:{line}: "):
        cases.choose()


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("3\t\t2", "1: case 1: .*empty cell"),
        ("3\t1\t2\n\t1\t2", "2: case 2: .*empty cell"),
        ("3\n3 1 2\n3\n2 1", "4: case 2: .*height"),
        ("5\n3 1 2\n2 1 3", "1: .*wrong count"),
        ("2 3\n3 1 2\n2 1 3", "1: .*number of stacks"),
        ("12\n" + "312\n" * 12, "1: .*number of stacks"),
        ("3\n2\n0\n1", "1: .*--extra first"),
        ("3 10 30 20\n2 7 5", "1: .*--extra first"),
        ("3\n1 4\n2\n5\n7\n8", "1: case 1: a column has one number"),
        ("31425\n3142x", "2: case 2: expected only digits"),
        ("31425,4\n21345,1", "1: case 1: .*--extra"),
        ("3 1 2\n1 2 3\nTotal: 4 3 5", "3: case 3: .*'Total:'"),
        ("stack: 3 1 2\nflips: 3 2", "2: case 2: .*'flips:'"),
        ("3 1 2: 3 2", "1: case 1: .*'2:'"),
        ("1,5 2,6 0,7", "1: .*decimal mark"),
        ("3 3 1 2\n2 2 1\n7", "3: case 3: .*wrong count"),
        ("1 50 10 20 60 40 30\n2 30 10 20 60 40 50", "1: .*--extra first"),
        ("2\n1\n3\n\n1\n\n2\n4", "7: .*--layout columns"),
        ("2 1 3\n3\n3 1 2\n2\n2 1", "1: .*wrong count or height"),
        ("4\n4\n3 1 2 4\n4\n1 3 2 4", "1: .*wrong count or height"),
        ("1 7e400", "1: case 1: .*exponent"),
        ("id,a,b,c,best\n7,3,1,2,5", "2: .*--extra both"),
    ],
)
def test_a_refusal_names_its_line_and_cause(text, cause):
    with pytest.raises(InputError, match=f"^in:{cause}"):
        read(text)


@pytest.mark.parametrize(
    ("text", "stacks"),
    [
        ("312", [[3, 1, 2]]),
        ("21\n312\n21", [[2, 1], [3, 1, 2], [2, 1]]),
        ("Cases\nCase #1:\n2 1\n\nCase #2:\n\n1 2", [[2, 1], [1, 2]]),
        ('"Stack 1",\n2,1\n"Stack 2",\n,\n1,2', [[2, 1], [1, 2]]),
        ("Case 1:\n2\n1\nCase 2:\n1\n2", [[2, 1], [1, 2]]),
        ("120 300 250", [[1, 3, 2]]),
        ("Input: arr = [3,1,2]", [[3, 1, 2]]),
    ],
)
def test_the_only_layout_that_fits_needs_no_option(text, stacks):
    assert read(text) == stacks


@pytest.mark.parametrize("title", ["Problem set, week 3", "Instance 5, optimal solution"])
def test_a_title_names_no_column(title):
    assert read(f"{title}\n3 1 2") == [[3, 1, 2]]


def test_a_column_that_may_be_pancakes_needs_the_option():
    text = "21 2 1 3\n22 3 1 2"
    with pytest.raises(InputError, match=r"--extra none.*--extra first"):
        read(text)
    assert read(text, extra="first") == read(text, size=3) == [[2, 1, 3], [3, 1, 2]]
    assert read(text, extra="none") == [[4, 2, 1, 3], [4, 3, 1, 2]]


@pytest.mark.parametrize(
    ("text", "line", "options", "stacks"),
    [
        ("\n12 1 2 3\n55 2 1 3", 2, {"extra": "first"}, [[1, 2, 3], [2, 1, 3]]),
        ("12. 2 1 3", 1, {"extra": "first"}, [[2, 1, 3]]),
        ("2 1 3 5", 1, {"extra": "last"}, [[2, 1, 3]]),
        ("1\n2 1", 1, {"size": 2}, [[2, 1]]),
        ("2 1\n7\n1 2", 2, {"extra": "none"}, [[2, 1], [1], [1, 2]]),
        ("2 3\n2 1 3\n1 2 3", 1, {"size": 3}, [[2, 1, 3], [1, 2, 3]]),
    ],
)
def test_a_number_that_may_be_no_pancake_needs_an_option(text, line, options, stacks):
    with pytest.raises(InputError, match=rf"in:{line}: .*--extra none"):
        read(text)
    assert read(text, **options) == stacks
    assert [*map(len, read(text, extra="none"))] == [len(r.split()) for r in text.split("\n") if r]


@pytest.mark.parametrize(
    ("text", "stacks"),
    [
        ("2\n2 1", [[2, 1]]),
        ("1\n2\n2 1", [[2, 1]]),
        ("2\n2 1\n0", [[2, 1]]),
        ("2\n2 1\n1 2", [[2, 1], [1, 2]]),
        ("3\n2 1 3\n1 2 3", [[2, 1, 3], [1, 2, 3]]),
        ("2\n1\n1\n2\n2 1", [[1], [2, 1]]),
        ("1\n2 1\n1 2", [[1], [2, 1], [1, 2]]),
    ],
)
def test_a_number_alone_is_a_height_a_count_or_the_stack_1(text, stacks):
    assert read(text) == stacks


@pytest.mark.parametrize(
    "text", ["0,5;1,5", "3;0,5", "0,5;3", '"0,5",3', '3,"0,5"', "0,125;3", '"0,5";"3"']
)
def test_a_decimal_comma_is_not_taken_for_a_separator(text):
    with pytest.raises(InputError, match="decimal mark"):
        read(text)


def test_a_semicolon_may_end_a_row_of_large_sizes():
    assert statesearch.solve(statesearch.load_problem("pancake", "3,1,200;")).cost == 1


@pytest.mark.parametrize(
    ("text", "stack"),
    [("0.5 2 1", [1, 3, 2]), ("-2 1 0", [1, 3, 2]), ("2 1 5", [2, 1, 3]), ("1 2 4", [1, 2, 3])],
)
def test_a_number_that_can_be_no_instance_number_or_length_is_a_pancake(text, stack):
    assert read(text) == [stack]


@pytest.mark.parametrize("text", ["1 1 2 3 5\n2 1 2 3 4\n3 1 2 3 4", "4 1 2 3 4\n4 2 3 1 5"])
def test_a_last_number_that_may_be_a_pancake_is_not_taken_for_a_length(text):
    with pytest.raises(InputError, match=r"--extra first.*--extra both"):
        read(text)
