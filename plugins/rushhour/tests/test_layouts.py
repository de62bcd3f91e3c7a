"""Boards as other programs write them, and the options that settle a doubt."""

import json
import re
from pathlib import Path
from random import Random

import pytest
from hypothesis import assume, given, settings, strategies as st

import statesearch
from bundled_rushhour.puzzle import RushHour
from tests.damage import assert_survives_damage

PAGE = (Path(__file__).parents[1] / "README.md").read_text(encoding="utf-8")
TABLE = PAGE.partition("| Layout | Example |\n|---|---|\n")[2].partition("\n\n")[0]


def read(text, **options):
    return list(RushHour(**options).read(statesearch.Source("in.txt", text=text)))


def grid(problem):
    board = problem.board(problem.start)
    return board.split() if " " in board else list(board)


def covered(problem):
    """Return the red car's cells and the set of all vehicles' cells, whatever their labels."""
    marks = grid(problem)
    cells = [tuple(i for i in range(36) if marks[i] == v.label) for v in problem.vehicles]
    assert "x" not in marks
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
NAMED_LAYOUTS = [" ".join, lambda cells: "\n".join(rows(cells, ","))]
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
        with pytest.raises(statesearch.InputError, match=r"--origin 0.*--origin 1"):
            read(text)
        options = {"origin": origin}
    assert list(map(covered, read(text, **options))) == [(fleet[0], set(fleet))] * 2


@pytest.mark.parametrize("row", TABLE.split("\n"))
def test_every_layout_on_the_page_is_the_same_board(row):
    [problem] = read(row.split("`")[1].replace("⏎", "\n"))
    assert covered(problem) == ((12, 13), {(12, 13), (10, 16)})


def draw(cars):
    """Return the 36 marks of cars, each a name and its cells."""
    return [next((name for name, cells in cars if at in cells), "o") for at in range(36)]


def by_length(name, cells):
    return [name, "H" if cells[1] - cells[0] == 1 else "V", *divmod(cells[0], 6), len(cells)]


def by_ends(name, cells):
    return [name, *divmod(cells[0], 6), *divmod(cells[-1], 6)]


def as_csv(table):
    return "".join(",".join(map(str, line)) + "\n" for line in table)


def as_json(cars):
    keys = ["id", "dir", "y", "x", "len"]
    objects = [json.dumps(dict(zip(keys, by_length(*car), strict=True))) for car in cars]
    return "[\n" + ",\n".join(objects) + "\n]\n"


def lists_as_written(text, boards):
    """Each line with a number in it is a car of the one board, and there is no other car."""
    cars = []
    for line in text.splitlines():
        name, *rest = re.findall(r"\w+", re.sub(r'"[^"]*" *:', "", line)) or [""]
        if len(numbers := [int(word) for word in rest if word.isdigit()]) == 3:
            row, column, length = numbers
            down = rest[0] == "V"
            numbers[2:] = row + down * (length - 1), column + (not down) * (length - 1)
        if numbers:
            first, last = sorted([6 * numbers[0] + numbers[1], 6 * numbers[2] + numbers[3]])
            cars.append((name, range(first, last + 1, 1 if numbers[0] == numbers[2] else 6)))
    return boards == [draw(cars)]


NAMES = ["red", "10", "T1", "B", "blue", "11", "C", "T2", "van", "12", "D", "T3", "E"]
LISTS = [
    lambda cars: "car,dir,row,col,len\n" + as_csv(by_length(*car) for car in cars),
    lambda cars: "car,y1,x1,y2,x2\n" + as_csv(by_ends(*car) for car in cars),
    lambda cars: as_csv(by_length(*car) for car in cars),
    lambda cars: as_csv(by_ends(*car) for car in cars),
    as_json,
]


@settings(derandomize=True, max_examples=25, deadline=None)
@given(fleets(), st.integers().map(Random))
def test_a_damaged_list_is_refused_or_read_as_written(fleet, random):
    assume(fleet[0][0] != 14 and min(fleet)[0] < 12)  # or two orders of the columns may fit
    cars = list(zip([name for name in NAMES if not name.isdigit()], fleet, strict=False))
    for layout in LISTS:
        assert_survives_damage(
            layout(cars),
            [draw(cars)],
            read=lambda text: list(map(grid, read(text, origin=0, red="red"))),
            as_written=lists_as_written,
            random=random,
            characters="0125HV, q",
        )


def cells_as_written(text, boards):
    """Apart from titles, the marks of the text are those of the boards, in order."""
    title = r"^.*(Puz|zle).*$"
    index, total = r"^[\d, ]+(\. )?(?=\S{36})", r"(?<=\S{36})[, ][\d, ]+$"
    text = re.sub(f"(?m){title}|{index}|{total}", "", text)
    spellings = (text, re.sub(r"(?<![^\s,])(\.\.|0)(?=[\s,])", ".", text))
    marks = [re.sub(r"[\s,/]", "", each).replace(".", "o").upper() for each in spellings]
    return "".join(map("".join, boards)).upper() in marks


@settings(derandomize=True, max_examples=25, deadline=None)
@given(st.lists(fleets(), min_size=1, max_size=3), st.integers().map(Random))
def test_damaged_cells_are_refused_or_read_as_written(several, random):
    for names, layouts in [("ABCDEFGHIJKLM", LAYOUTS[:6]), (NAMES, NAMED_LAYOUTS)]:
        boards = [draw(list(zip(names, fleet, strict=False))) for fleet in several]
        for layout in layouts:
            above = random.choice(["", "\n", "Puzzle one\n"])
            dotted = [["." if mark == "o" else mark for mark in marks] for marks in boards]
            assert_survives_damage(
                "".join(f"{above}{layout(cells)}\n".replace(";", ",") for cells in dotted),
                boards,
                read=lambda text: list(map(grid, read(text))),
                as_written=cells_as_written,
                random=random,
                characters="ABx.o, ",
                times=10,
            )


def test_long_names_are_kept_in_moves_pictures_and_files(cli, tmp_path):
    cells = draw([("red", (12, 13)), ("T1", (10, 16)), ("10", (3, 4))])
    [problem] = read(text := "\n".join(rows(cells, ",")))
    assert {shape.label for shape in problem.picture(problem.start)} == {"red", "T1", "10"}
    assert grid(read(RushHour().write([problem]))[0]) == cells
    assert grid(problem.starting_at(problem.start)) == cells
    (file := tmp_path / "board.csv").write_text(text)
    (moves := tmp_path / "moves.txt").write_text("10-2\nT1-1\nred+4\n")
    assert "case 1: legal" in cli("verify", "rushhour", file, moves).stdout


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
        board("XX", "xx", "aa"),
    ],
)
def test_each_option_that_an_error_offers_gives_a_reading_of_its_own(text):
    with pytest.raises(statesearch.InputError, match="may be") as refusal:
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
    with pytest.raises(statesearch.InputError, match=r"in\.txt:2: case 2: .* may be") as refusal:
        read(f"{board('', '', 'AA')}\n{text}")
    assert re.findall(r"--red (\w)", str(refusal.value)) == offered
    assert [read(text, red=red)[0].vehicles[0].label for red in offered] == offered


def test_with_no_usual_letter_the_only_car_along_the_third_row_is_red():
    assert read(board("11", "", "22"))[0].vehicles[0].label == "2"


@pytest.mark.parametrize("empty", "o.")
def test_in_foglemans_format_the_small_x_is_a_wall_whatever_its_shape(empty):
    text = board("xx", "XX", "AA").replace(".", empty)
    assert grid(read(text)[0]) == list(text.replace(".", "o"))
    with pytest.raises(statesearch.InputError, match="X has only one cell"):
        read(text.replace("XX", "X" + empty))


def test_the_option_makes_the_small_x_a_vehicle_among_small_letters():
    [problem] = read(board("xx", "XX", "aa"), letter_x="vehicle")
    assert "".join(grid(problem)) == board("XX", "xx", "AA").replace(".", "o")


@pytest.mark.parametrize(("red", "labels"), [("1", "1 B K"), ("B", "B 10 19"), ("T1", "T1 10 19")])
def test_vehicles_10_to_19_take_letters_unless_that_would_confuse(red, labels):
    text = " ".join(draw([(red, (12, 13)), ("10", (0, 1)), ("19", (4, 10))]))
    assert [vehicle.label for vehicle in read(text)[0].vehicles] == labels.split()
    assert covered(read(text, red="10")[0])[0] == (0, 1)


@pytest.mark.parametrize("title", ["Level 1", "Puzzle"])
def test_a_short_title_may_stand_directly_above_a_list(title):
    [problem] = read(f"{title}\nX H 2 0 2\nB V 1 4 2")
    assert covered(problem) == ((12, 13), {(12, 13), (10, 16)})


def test_moves_name_the_letters_of_the_file():
    [problem] = read(board("AA", "", "rr"))
    moves = {problem.move_name(problem.start, to) for to in problem.successors(problem.start)}
    assert moves == {f"{label}+{cells}" for label in "AR" for cells in range(1, 5)}
    assert problem.starting_at(problem.start).vehicles[0].label == "R"


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("7 7\n", "7 by 7, but only six by six"),
        ("AA.....\n" * 7, "found 7: .*only six by six"),
        ("3\n" + board("AA"), "3 is neither the number of boards, 1"),
        ("Level 1: exit on the left\n" + board("AA"), "may give the red car or the exit"),
        (board("AA") + "\nSolved in 1", "in.txt:2: no board follows"),
        ("0 0 0 0 0 -1\n" * 2 + "1 1 0 0 0 0\n" + "0 0 0 0 0 0\n" * 3, "0 and -1 cannot both"),
        ("car,dir,row,col,len\nX,H,2.0,0.5,2", "col must be a whole number"),
        ("X,H,2,0,2\nB,V,1,1,2", "no usual order of columns"),
        ("X,H,2,0,2\nB,V,1,?,2", "in.txt:2: .*not a car"),
        ("A,2,0,2,1\nB,4,2,5,2", "row,col,endrow,endcol .* or car,col,row,endcol,endrow"),
        ("1,2,0,2,1\n2,1,4,2,4", "a list needs a header"),
        ("blue,V,one,4,2\nX,H,2,0,2", "in.txt:1: .*not a car"),
        ("car,dir,row,col,len\nX,H,2,0,", "a cell is empty or missing: 'X H 2 0'"),
        ("car,dir,row,col,len\nX,H,2,0,2 m", "a cell is extra, or not one word: 'X H 2 0 2 m'"),
        ('[{"id": "A",\n"x": }]', "in.txt:2: this is not valid JSON"),
        ('{"size": 6, "cars": []}', "one board's array of objects"),
        ("car,dir,row,col,len,target\nX,H,2,0,2,1", "'target' is not a known column"),
        ("car,row,col,length\n", "exactly one column for orientation"),
        ("car,dir,row,col,len\nX,H,2,0,2\nB,V,1,1,2", "in.txt:3: .*B overlaps X"),
        ("car,dir,row,col,len\nX,H,5,8,2", "only six by six"),
        ("car,dir,row,col,len\nA,H,2,0,2\nX,H,3,0,2", "--red X"),
    ],
)
def test_an_error_names_the_real_cause(text, cause):
    with pytest.raises(statesearch.InputError, match=cause):
        read(text)
