import re
from types import SimpleNamespace

import pytest

from statesearch import Shape, Source, load_registry, make_problem
from statesearch.views.terminal.board import Board
from statesearch.views.terminal.canvas import Screen

ASCII = Screen(unicode=False)


def draw(problem, state, screen=None):
    return Board(problem, screen or Screen()).lines(state)


def drawn(picture, backdrop=None):
    return SimpleNamespace(
        start=0, is_goal=bool, successors=list, picture=picture, backdrop=backdrop
    )


def bundled(name, text=None, **options):
    puzzle = load_registry().puzzle(name)(**options)
    return puzzle.example() if text is None else puzzle.read(Source(text=text))[0]


def test_neighbours_of_one_colour_are_told_apart():
    pair = drawn(lambda _: [Shape(x=0, y=0, label="1"), Shape(x=1, y=0, label="12")])
    assert draw(pair, 0, ASCII) == ["+----++----+", "| 1  || 12 |", "+----++----+"]
    assert draw(pair, 0, ASCII._replace(rows=1)) == ["[1=][12]"]


def test_unlabelled_colours_differ_without_colour():
    pair = drawn(lambda _: [Shape(x=0, y=0, colour="red"), Shape(x=1, y=0, colour="blue")])
    middle = draw(pair, 0)[1]
    assert middle[:6] != middle[6:]


@pytest.mark.parametrize(("bits", "code"), [(24, "48;2;255;0;0m"), (8, "48;5;196m")])
def test_colours_are_written_as_the_terminal_knows_them(bits, code):
    red = drawn(lambda _: [Shape(x=0, y=0, colour="#ff0000")])
    assert code in draw(red, 0, Screen(colour_bits=bits))[0]


def test_escapes_in_labels_and_states_stay_text():
    labelled = drawn(lambda _: [Shape(x=0, y=0, width=9, label="\x1b[2J")])
    assert "\\x1b[2J" in draw(labelled, 0)[0]
    plain = make_problem(start="a\nb\x1b", goal="", successors=list)
    assert draw(plain, plain.start) == ["a", "b\\x1b"]


def test_wide_characters_take_two_columns():
    assert draw(drawn(lambda _: [Shape(x=0, y=0, width=3, label="車")]), 0) == ["[=車=]"]


@pytest.mark.parametrize("pegs", [3, 4])
def test_fifteen_discs_fit_in_eighty_columns(pegs):
    problem = bundled("hanoi", pegs=pegs, discs=15)
    lines = draw(problem, problem.start)
    assert max(map(len, lines)) <= 80
    assert re.findall(r"\d+", " ".join(lines)) == [*map(str, [*range(1, 16), *range(1, pegs + 1)])]


def test_a_large_board_is_a_window_round_what_moved():
    problem = drawn(
        lambda n: [Shape(x=0, y=0, label="A"), Shape(x=300, y=400 + n, label="B")],
        lambda: [Shape(x=0, y=0, width=512, height=512)],
    )
    lines = Board(problem, Screen(columns=40, rows=10)).lines(1, before=0)
    assert (len(lines), lines[4].index("B")) == (10, 19)
    assert lines[-1] == "(x 290 to 310 of 512, y 397 to 405 of 512)"


def test_pancakes_show_the_sizes_as_written():
    problem = bundled("pancake", "30 1.5 7")
    assert re.findall(r"[\d.]+", " ".join(draw(problem, problem.start))) == ["30", "1.5", "7"]


def test_a_map_is_drawn_cell_for_cell():
    problem = bundled("grid")
    lines = draw(problem, problem.start, ASCII._replace(rows=8))
    cells = "".join(line.ljust(24)[::2] for line in lines)
    assert cells[1:-1] == problem.terrain.letters[1:-1].replace("@", "#").replace("T", "%")
    assert cells[0] + cells[-1] == "@G"
