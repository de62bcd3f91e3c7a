"""Boards as other programs write them, and the options that settle a doubt."""

import re

import pytest
from hypothesis import given, settings, strategies as st

import statesearch
from bundled_rushhour.puzzle import RushHour


def read(text, **options):
    return RushHour(**options).read(statesearch.Source("in.txt", text=text))


def covered(problem):
    """Return the red car's cells and the set of all vehicles' cells, whatever their labels."""
    board = problem.board(problem.start)
    cells = [tuple(i for i in range(36) if board[i] == v.label) for v in problem.vehicles]
    assert "x" not in board
    return cells[0], set(cells)


def board(*rows):
    return "".join(row.ljust(6, ".") for row in rows).ljust(36, ".")


@st.composite
def fleets(draw):
    """Draw each vehicle's cells, the red car's first. No other lies along its row."""
    column = draw(st.integers(0, 4))
    fleet = [(12 + column, 13 + column)]
    shapes = st.tuples(st.integers(0, 35), st.sampled_from([1, 6]), st.integers(2, 3))
    for first, step, length in draw(st.lists(shapes, min_size=4, max_size=12)):
        cells = tuple(range(first, first + step * length, step))
        fits = cells[-1] < 36 if step == 6 else first // 6 == cells[-1] // 6 != 2
        if fits and not set(cells) & set(sum(fleet, ())):
            fleet.append(cells)
    return fleet


def rows(cells, between=""):
    return [between.join(cells[first : first + 6]) for first in range(0, 36, 6)]


LAYOUTS = [
    "".join,
    " ".join,
    lambda cells: f"12 {''.join(cells)} 345",
    lambda cells: "/".join(rows(cells)),
    lambda cells: "\n".join(rows(cells)),
    lambda cells: "\n".join(rows(cells, ";")),
    lambda cells: "\n".join(["# a board", "6", *rows(cells, " ")]),
    lambda cells: "\n".join(["6 6 7", *rows(cells)]),
    lambda cells: "\n".join(["6x6", *(str(list(row)) + "," for row in rows(cells))]),
]
REDS = st.sampled_from("AaXxRr")
LABELS = st.sampled_from(["BCDEFGHIJKLM", "bcdefghijklm", "BbCcDdEeFfGg", "123456789BCD"])


@settings(derandomize=True, max_examples=150, deadline=None)
@given(fleets(), REDS, LABELS, st.sampled_from(".o-_0"), st.sampled_from(["", "2\n"]))
def test_every_layout_of_cells_reads_back(fleet, red, labels, empty, count):
    cells = [empty] * 36
    for label, spots in zip(red + labels, fleet, strict=False):
        for spot in spots:
            cells[spot] = label
    for layout in LAYOUTS:
        problems = read(count + f"{layout(cells)}\n" * 2)
        assert list(map(covered, problems)) == [(fleet[0], set(fleet))] * 2
    assert covered(read(RushHour().write(problems))[0]) == (fleet[0], set(fleet))


@settings(derandomize=True, max_examples=100, deadline=None)
@given(
    fleets(),
    REDS,
    st.sampled_from(["car orientation row col length", "ID Direction Y X Size"]),
    st.permutations(range(5)),
    st.integers(0, 1),
    st.sampled_from(",; \t"),
)
def test_every_list_of_cars_reads_back(fleet, red, header, order, origin, between):
    table = [header.split()]
    for label, cells in zip(red + "OBCDEFGHIJKL", fleet, strict=False):
        way = "H" if cells[1] - cells[0] == 1 else "vertical"
        table.append([label, way, cells[0] // 6 + origin, cells[0] % 6 + origin, len(cells)])
    text = "".join(between.join(str(line[i]) for i in order) + "\n" for line in table) * 2
    spots = [divmod(cell, 6) for cell in sum(fleet, ())]
    options = {}
    if (0 if origin == 0 else 5) not in sum(spots, ()):
        with pytest.raises(statesearch.InputError, match="--origin 0 or --origin 1"):
            read(text)
        options = {"origin": origin}
    assert list(map(covered, read(text, **options))) == [(fleet[0], set(fleet))] * 2


@pytest.mark.parametrize(
    "text",
    [
        board("", "", "AA.RR"),
        board("", "", "XX.rr"),
        board("AA", "", "xx"),
        board("RR", "", "ZZ"),
        board("XX", "", "AA"),
        board("oo", "", "AA"),
        board("xxww", "", "aa"),
    ],
)
def test_each_option_that_an_error_offers_gives_a_reading_of_its_own(text):
    with pytest.raises(statesearch.InputError, match="could be") as refusal:
        read(text)
    readings = set()
    for name, value in re.findall(r"--([\w-]+) (\w+)", str(refusal.value)):
        [problem] = read(text, **{name.replace("-", "_"): value})
        readings.add((problem.vehicles[0].label, problem.board(problem.start)))
    assert len(readings) == 2


@pytest.mark.parametrize(
    ("text", "offered"),
    [
        (board("AA", "", "ZZ"), ["A", "Z"]),
        (board("AA", "", "", "RR"), ["A", "R"]),
        (board("AA", "..R", "..R"), ["A"]),
        (board("RR"), ["R"]),
        (board("", "", "11.22"), ["1", "2"]),
    ],
)
def test_a_red_car_in_doubt_needs_the_option(text, offered):
    with pytest.raises(statesearch.InputError, match=r"in\.txt:2: case 2: .* could be") as refusal:
        read(f"{board('', '', 'AA')}\n{text}")
    assert re.findall(r"--red (\w)", str(refusal.value)) == offered
    assert [read(text, red=red)[0].vehicles[0].label for red in offered] == offered


def test_with_no_usual_letter_the_only_car_along_the_third_row_is_red():
    assert read(board("11", "", "22"))[0].vehicles[0].label == "2"


def test_moves_name_the_letters_of_the_file():
    [problem] = read(board("AA", "", "rr"))
    moves = {problem.move_name(problem.start, to) for to in problem.successors(problem.start)}
    assert moves == {f"{label}+{cells}" for label in "AR" for cells in range(1, 5)}
    assert problem.starting_at(problem.start).vehicles[0].label == "R"


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("7 7\n", "7 by 7, but only six by six"),
        ("AA.....\n" * 7, "found 7 .only six by six"),
        ("3\n" + board("AA"), "3 is neither the number of boards, 1"),
        ("Level 1\n" + board("AA"), "if it is a title, put # before it"),
        ("car,dir,row,col,len\nX,H,2.0,0.5,2", "col must be a whole number"),
        ("X,H,2,0,2", "needs a header"),
        ("car,row,col,length\n", "one column for orientation"),
        ("car,dir,row,col,len\nX,H,2,0,2\nB,V,1,1,2", "in.txt:3: .*B overlaps X"),
        ("car,dir,row,col,len\nX,H,5,8,2", "only six by six"),
        ("car,dir,row,col,len\nA,H,2,0,2\nX,H,3,0,2", "--red X"),
    ],
)
def test_an_error_names_the_real_cause(text, cause):
    with pytest.raises(statesearch.InputError, match=cause):
        read(text)
