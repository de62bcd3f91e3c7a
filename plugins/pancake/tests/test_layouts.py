"""The layouts in which people keep stacks."""

import json
from random import Random

import pytest

import statesearch
from bundled_pancake.puzzle import Pancake
from statesearch import InputError, Source


def read(text, **options):
    problems = Pancake(**options).read(Source("in", text=text))
    return [[size + 1 for size in problem.start] for problem in problems]


def each(form, between=" ", header=""):
    return lambda stacks: (
        header
        + "\n".join(
            form.format(number=number, height=len(stack), stack=between.join(map(str, stack)))
            for number, stack in enumerate(stacks, 1)
        )
    )


LAYOUTS = {
    "comments": each("{stack} # case;{number},0"),
    "semicolons": each("{stack}", ";", "size 1;size 2\n"),
    "quoted": each('"{stack}"', '","'),
    "heights": each("{height}\n{stack}"),
    "count": lambda stacks: f"{len(stacks)}\n" + each("{height}\n{stack}")(stacks),
    "numbers": each("{number} {stack}"),
    "labels": each("Case {number}: {stack}"),
    "header": each("9{number},{stack},77", ",", "id,stack,length\n"),
    "python": each("stack = [{stack}]", ", "),
    "json": json.dumps,
    "indented": lambda stacks: json.dumps(stacks, indent=2),
}


@pytest.mark.parametrize("layout", LAYOUTS)
def test_random_stacks_are_read_back_from_every_layout(layout):
    random = Random(layout)
    for height in (2, 3, 5, 16, 100) * 4:
        stacks = [random.sample(range(1, height + 1), height) for _ in range(random.randint(2, 6))]
        assert read(LAYOUTS[layout](stacks)) == stacks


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
        ("2 1\n2\n1 2", 2, {"size": 2}, [[2, 1], [1, 2]]),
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
        ("2\n2 1\n1 2", [[2, 1], [1, 2]]),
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
