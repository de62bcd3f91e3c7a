"""The rarer layouts, and moves as other programs print them."""

from contextlib import nullcontext

import pytest
from hypothesis import given, settings, strategies as st

from bundled_hanoi.puzzle import Hanoi
from statesearch import InputError, Limits, Registry, Source
from statesearch.cases.setup import Setup
from statesearch.verdicts.written_solutions import verify_cases


def read(lines, style="{}", separator=" ", **options):
    text = "\n".join(style.format(separator.join(map(str, line))) for line in lines)
    problems = Hanoi(**options).read(Source(text=text))
    return [(p.encoding.pegs, *map(p.encoding.unpack, (p.start, p.goal))) for p in problems]


def peg_lines(places, pegs):
    discs = range(len(places), 0, -1)
    stacks = ([d for d in discs if places[d - 1] == peg] for peg in range(pegs))
    return [[len(stack), *stack] for stack in stacks]


@settings(derandomize=True, max_examples=60, deadline=None)
@given(st.data(), st.integers(3, 5), st.integers(1, 6))
def test_every_layout_is_read_back(data, pegs, discs):
    places = st.lists(st.integers(0, pegs - 1), min_size=discs, max_size=discs)
    start, goal, last = data.draw(places), data.draw(places), [pegs - 1] * discs
    style = data.draw(st.sampled_from(["{}", "[{}]", "{} # note", "{},,"]))
    separator = data.draw(st.sampled_from([" ", "\t", ", ", ";"]))
    first, second = peg_lines(start, pegs), peg_lines(goal, pegs)
    rows, pair = [[peg + 1 for peg in end] for end in (start, goal)], (pegs, start, goal)
    for form, lines, expected in [
        ("hanoi4b", [[1], [discs], *first, *second], [pair]),
        ("hanoi4b", [[discs], *first, *second], [pair]),
        ("hanoi4", [[1], [discs], *first], [(pegs, start, last)]),
        ("hanoi4", [[discs], *first], [(pegs, start, last)]),
        ("hanoi4b", [[discs]], [(pegs, [0] * discs, last)]),
        ("positions", [[discs, pegs], *rows] * 2, [pair] * 2),
        ("positions", [[discs, pegs], *rows, [0, 0]], [pair]),
        ("positions", [[discs], *rows] * 2 + [[0]], [pair] * 2),
    ]:
        assert read(lines, style, separator, pegs=pegs, format=form) == expected


CASE = [[2], [2, 2, 1], [0], [0], [0], [0], [2, 2, 1]]


def test_a_judges_file_that_has_lost_lines_is_an_error():
    lines = [[2], *CASE, *CASE]
    cut = [lines[:end] for end in range(2, len(lines))]
    for damaged in cut + [lines[:lost] + lines[lost + 1 :] for lost in range(len(lines))]:
        with pytest.raises(InputError):
            read(damaged, pegs=3)


@pytest.mark.parametrize(
    ("lines", "form", "cause"),
    [
        ([[1], [2], [1, 2], [0]], "hanoi4b", "the file ends where"),
        (CASE, "hanoi4b", r"\(try --pegs 3\)"),
        ([*CASE, [0], [2, 1]], "hanoi4b", ":9: .*announces 2 discs, but has 1"),
        ([[2], [1, 2], [3, 3], [0]], "hanoi4b", r"\(try --format positions\)"),
        ([[2], [1, 2], [3, 5], [0]], "positions", r"\(try --pegs 5\)"),
        ([[2], [1, 2], [3, 3]], "positions", "end with a 0"),
        ([[2], [1, 2], [3, 3], [0], [2]], "positions", "end with a 0"),
    ],
)
def test_an_error_names_the_cause_in_the_layout_of_the_file(lines, form, cause):
    with pytest.raises(InputError, match=cause):
        read(lines, format=form)


@pytest.mark.parametrize(
    ("lines", "form"), [([[5]], "hanoi4b"), ([[2], [1, 2], [3, 3], [0]], "positions")]
)
def test_a_file_that_does_not_show_its_pegs_needs_the_option(lines, form):
    with pytest.raises(InputError, match=r":1: .*--pegs 3, --pegs 4"):
        read(lines, format=form)
    assert [read(lines, format=form, pegs=pegs)[0][0] for pegs in (3, 4)] == [3, 4]


def judge(text):
    registry = Registry()
    registry.add_puzzle("hanoi", Hanoi)
    setup = Setup(registry, "hanoi", {"pegs": 3, "discs": 2})
    [verdict] = verify_cases(
        setup, Source(), Source("out", text=text), Limits(), lambda _: nullcontext()
    )
    return verdict


@pytest.mark.parametrize("pegs", ["123", "012", "ABC", ["left", "middle", "right"]])
@pytest.mark.parametrize(
    "form",
    [
        *("{a} {b}", "{a} -> {b}", "{a}-->{b}", "{a}→{b}", "({a}, {b})", "{a} to {b}"),
        *("{n}. {a} -> {b}", "{n}) {a} {b}", "{n} {a} {b}", "{d} {a} {b}", "Disk {d}: {a} -> {b}"),
        "Move disk {d} from rod {a} to rod {b}",
        "Step {n}: Move disc {d} from peg {a} to peg {b}.",
        "Move {n}: disk {d} from {a} to {b}",
        "Disk {d} moved from {a} to {b}",
        "Move the top disk from tower {a} to tower {b}",
        "move {d} from {a} to {b}",
    ],
)
def test_moves_are_read_as_programs_print_them(form, pegs):
    moves = [(1, 1, 0, 1), (2, 2, 0, 2), (3, 1, 1, 2)]
    text = "".join(form.format(n=n, d=d, a=pegs[a], b=pegs[b]) + "\n" for n, d, a, b in moves)
    for whole in text, f"3\n{text}", f"{text}3", f"The moves are:\n{text}Total moves: 3":
        assert judge(whole).outcome == "right"


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("A B\nmove disk 1 from A to C\nB C", "out:2: case 1: move 2 names disc 1, but the top"),
        ("A B\n7 A C\nB C", "names disc 7"),
        ("A B\nA -> B", "out:2: case 1: move 2, '1 2', is illegal"),
        ("C -> B", "is illegal"),
        ("A -> D", "'A -> D', is illegal"),
        ("A B\nA C\nB C\nTotal moves: 4", "cost 3, not 4"),
        ("A B\nA C\nB C\n4", "cost 3, not 4"),
    ],
)
def test_a_wrong_list_of_moves_is_still_wrong(text, cause):
    verdict = judge(text)
    assert verdict.outcome == "wrong"
    assert cause in verdict.explanation
