"""The rarer layouts, and moves as other programs print them."""

import os
import re
from contextlib import nullcontext, suppress
from functools import partial
from itertools import chain
from pathlib import Path
from random import Random

import pytest
from hypothesis import given, settings, strategies as st

from bundled_hanoi.puzzle import Hanoi
from plugins.hanoi.tests import oracle
from statesearch import InputError, Limits, Registry, Source, solve
from statesearch.cases.setup import Setup
from statesearch.verdicts.written_solutions import verify_cases
from tests.damage import assert_survives_damage


def cases_in(text, **options):
    return Hanoi(**options).read(Source(text=text))


def values_of(problems):
    return [(p.encoding.pegs, *map(p.encoding.unpack, (p.start, p.goal))) for p in problems]


def read(text, **options):
    return values_of(cases_in(text.replace("/", "\n"), **options))


def text_of(lines, style="{}", separator=" "):
    return "".join(style.format(separator.join(map(str, line))) + "\n" for line in lines)


def peg_lines(places, pegs):
    return [[len(stack), *stack] for stack in oracle.position_of(places, pegs)]


def layouts_of(cases, form, pegs):
    """Give the lines of these cases in every layout of the format that can hold them."""
    rows = [[[peg + 1 for peg in end] for end in ends] for _, *ends in cases]
    if form == "positions":
        lines = [
            [line for ends, case in zip(rows, cases, strict=True) for line in (head(case), *ends)]
            for head in (lambda case: [len(case[1]), case[0]], lambda case: [len(case[1])])
        ]
        yield from (one + ending for one in lines for ending in ([], [[0]], [[0, 0]]))
    else:
        ends = slice(1, 3 if form == "hanoi4b" else 2)
        bodies = [
            [[len(case[1])], *(line for end in case[ends] for line in peg_lines(end, pegs))]
            for case in cases
        ]
        yield [[len(cases)], *chain(*bodies)]
        if len(cases) == 1:
            yield from (bodies[0], bodies[0][1:])
    if len(cases) == 1 and set(cases[0][2]) == {pegs - 1}:
        if form != "positions":
            yield peg_lines(cases[0][1], pegs)
        if set(cases[0][1]) == {0}:
            yield [[len(cases[0][1])]]


@settings(derandomize=True, max_examples=100, deadline=None)
@given(st.integers(0, 1 << 32), st.sampled_from(["hanoi4b", "hanoi4", "positions"]))
def test_every_layout_is_read_back_and_survives_damage(seed, form):
    random, cases = Random(seed), []
    pegs = random.randint(2, 5)
    for _ in range(random.choice([1, 1, 2, 4])):
        discs = random.randint(1, 6)
        start, goal = (
            random.choice([[peg] * discs, *[random.choices(range(pegs), k=discs)] * 2])
            for peg in (0, pegs - 1)
        )
        cases.append((pegs, start, [pegs - 1] * discs if form == "hanoi4" else goal))

    def as_written(text, found):
        numbers = list(map(int, text.split()))
        return any(numbers == list(chain(*lines)) for lines in layouts_of(found, form, pegs))

    read_back = partial(read, pegs=pegs, format=form)
    for lines in layouts_of(cases, form, pegs):
        title = random.choice(["", "Towers of Hanoi\n\n", "\ufeffa,b,c\r\n"])
        style = random.choice(["{}", "[{}]", "{} # note", "{},,\n,,", '"{}.0"'])
        assert read_back(title + text_of(lines, style, random.choice(" \t,;"))) == cases
        assert_survives_damage(
            text_of(lines),
            cases,
            read=read_back,
            as_written=as_written,
            random=random,
            characters="0123 x",
            times=8,
        )


def test_the_layouts_in_the_readme_take_the_moves_that_it_says():
    page = (Path(__file__).parents[1] / "README.md").read_text("utf-8")
    table = page[page.index("| Layout |") :].split("\n\n")[0].splitlines()[2:]
    assert table
    for row in table:
        forms, example, moves = row.split("|")[2:5]
        for form in re.findall(r"`(\w+)`", forms) or ["hanoi4b", "hanoi4", "positions"]:
            [problem] = cases_in(example.strip(" `").replace("/", "\n"), pegs=3, format=form)
            assert solve(problem).cost == int(moves), row


CASE = "2/2 2 1/0/0/0/0/2 2 1/"


def test_a_judges_file_that_has_lost_lines_is_an_error():
    lines = f"2/{CASE}{CASE}".split("/")[:-1]
    cut = [lines[:end] for end in range(2, len(lines))]
    for damaged in cut + [lines[:lost] + lines[lost + 1 :] for lost in range(len(lines))]:
        with pytest.raises(InputError):
            read("/".join(damaged), pegs=3)


@pytest.mark.parametrize(
    ("text", "form", "cause"),
    [
        ("1/2/1 2/0", "hanoi4b", "the file ends where"),
        (CASE, "hanoi4b", r"\(try --pegs 3\)"),
        (CASE + "0/2 1", "hanoi4b", ":9: .*announces 2 discs, but has 1"),
        ("2 2 1/0/0/0/1 1", "hanoi4b", "--pegs 4 a case takes 8 peg lines, not 5$"),
        ("1/1 1/0/0/0/0/0/0/1 1/" * 2, "hanoi4b", r"\(give the number of cases first\)"),
        ("2 1/4 3/5/6", "hanoi4b", ":1: .*announces 2 discs, but has 1"),
        ("#/[[2, 1], [], [], []]", "hanoi4b", ":2: lists are not read"),
        (f"2/{CASE}{CASE[:-2]}x", "hanoi4b", r"\(try --pegs 3\)"),
        ("Pegs: 3/5", "hanoi4b", ":1: this may be a size or a title"),
        ("Disks 7/3", "hanoi4b", ":1: this may be a size or a title"),
        ("cases 2/1/1 1/0/0/0", "hanoi4", ":1: this may be a size or a title"),
        ("2 1 2/0/0/0", "hanoi4b", ":1: .*lies on the smaller disc"),
        ("2/1 2/3 3/0", "hanoi4b", r"\(try --format positions\)"),
        ("2/1 2/3 5/0", "positions", ":3: .*goal peg of disc 2 must be at most 4"),
        ("3 3/1 2/3 3 3/1 3/1/2", "positions", ":2: case 1: the line needs 3 words, not 2"),
        ("2/1 2/3 3/0/2", "positions", ":4: "),
    ],
)
def test_an_error_names_the_cause_in_the_layout_of_the_file(text, form, cause):
    with pytest.raises(InputError, match=cause):
        read(text, format=form, pegs=4)


@pytest.mark.parametrize(
    ("text", "form"), [("5", "hanoi4b"), ("2/1 2/3 3/0", "positions"), ("1/1/3", "positions")]
)
def test_a_file_that_does_not_show_its_pegs_needs_the_option(text, form):
    with pytest.raises(InputError, match=r":1: .*--pegs 3 or another"):
        read(text, format=form)
    assert [read(text, format=form, pegs=pegs)[0][0] for pegs in (4, 5)] == [4, 5]


def test_positions_that_use_the_fourth_peg_take_the_default_pegs():
    assert read("1/1/3/1/2/4/0", format="positions") == [(4, [0], [2]), (4, [1], [3])]


def test_positions_whose_lines_leave_out_the_pegs_are_not_read_across_those_lines():
    text = "1/3/1/2/1 3/2 2/0"  # also two cases of one disc on three pegs
    assert read(text, format="positions", pegs=3) == [(3, [2], [0]), (3, [0, 2], [1, 1])]
    with pytest.raises(InputError, match="give --pegs"):
        read(text, format="positions")


@settings(derandomize=True, max_examples=300, deadline=None)
@given(st.integers(0, 1 << 32))
def test_a_judges_file_is_read_whatever_its_line_breaks(seed):
    random = Random(seed)
    sizes = random.choices([1, 2, 3, 12], k=random.choice([1, 1, 2, 3]))
    cases = [(4, *(random.choices(range(4), k=discs) for _ in range(2))) for discs in sizes]
    words = chain(*next(layouts_of(cases, "hanoi4b", 4)))
    separators = random.choice([" ", "/", " /", "  /", " //"])
    assert read("".join(f"{word}{random.choice(separators)}" for word in words)) == cases


@pytest.mark.parametrize(
    ("text", "form", "good"),
    [
        (f"3/{CASE}2/2 2 x/0/0/0/0/2 2 1/{CASE}", "hanoi4b", [1, 3]),
        (f"3/{CASE}2/1 2/0/0/0/0/2 2 1/{CASE}", "hanoi4b", [1, 3]),
        (f"3/{CASE}2/2 1 2/0/0/0/0/2 2 1/{CASE}".replace("/", " "), "hanoi4b", [1, 3]),
        (f"3/{CASE}2/1 2/0/0/0/0/2 2 1/{CASE}".replace("/", " "), "hanoi4b", [1]),
        (f"3/{CASE}2/2 2/0/0/0/0/2 2 1/{CASE}", "hanoi4b", [1, 3]),
        (f"3/{CASE}2/2 2 1/x/0/0/0/2 2 1/{CASE}", "hanoi4b", [1, 3]),
        (f"3/{CASE[2:]}{CASE}2/2 2 1/1/0/0/0/2 2 1", "hanoi4b", []),
        (f"3/{CASE}{CASE[2:]}2/2 2 1/0/0/0/0/2/{CASE}", "hanoi4b", [1]),
        (f"3/{CASE}2/2 2 1/0/0/0/2 2 1/{CASE}", "hanoi4b", [1, 3]),
        (f"3/{CASE}2/2 2 1/0/0/0/0/2 2 1/0/{CASE}", "hanoi4b", [1, 3]),
        (f"3/{CASE}{CASE}", "hanoi4b", [1, 2]),
        ("1/2/2 2 1/0/0/2 2 1/0/0", "hanoi4", []),
        ("2 3/1 1/3 3/2 3/1 9/3 3/2 3/1 1/3 3", "positions", [1, 3]),
        ("2/1 1/3 3/2/1 9/3 3/2/1 1/3 3/0", "positions", [1, 3]),
        ("2 3/1 1/3 3/2 3/1 1/3/2 3/1 1/3 3", "positions", [1]),
        ("2 3/1 1/3 3/3 3/2 3/1 1/1 9/2 3/1 1/3 3", "positions", [1]),
        ("2/1 1/3 3/2/1 1 7/3 3", "positions", [1]),
        ("2 3 1 1 3/2 3 1 1 3 3", "positions", []),
    ],
)
def test_a_case_of_a_bad_file_can_be_chosen_only_if_its_place_is_sure(text, form, good):
    chosen = {}
    for case in 1, 2, 3:
        with suppress(InputError):
            cases = cases_in(text.replace("/", "\n"), pegs=3, format=form)
            chosen[case] = values_of(cases.choose([case]).values())
    assert chosen == {case: [(3, [0, 0], [2, 2])] for case in good}


@pytest.mark.parametrize(("file", "text"), [([], "5"), (["-"], "5"), (["-"], "")])
def test_discs_do_not_hide_the_input(cli, file, text):
    done = cli("solve", "hanoi", "--discs", 2, *file, stdin=text)
    assert (done.returncode, done.stdout, "one or the other" in done.stderr) == (2, "", True)


def test_discs_do_not_wait_for_a_silent_pipe(monkeypatch):
    reader, writer = os.pipe()
    with open(reader) as stdin, open(writer, "w"):
        monkeypatch.setattr("sys.stdin", stdin)
        assert len(Hanoi(discs=2).read(Source())) == 1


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
