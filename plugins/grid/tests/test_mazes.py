import re
from pathlib import Path

import pytest
from hypothesis import given, settings, strategies as st

import statesearch
from bundled_grid.puzzle import Grid
from plugins.grid.tests import oracle
from plugins.grid.tests.test_scenarios import MAP
from tests.damage import assert_survives_damage

README = (Path(__file__).parents[1] / "README.md").read_text()
LAYOUTS = re.findall(r"^\|.*\| `(.*⏎.*?)` \|(?: `(.*)`)? \|$", README, re.MULTILINE)


def read(text, **options):
    return Grid(**{"neighbours": 4, **options}).read(statesearch.Source("in.txt", text=text))


def costs(text, **options):
    return [statesearch.solve(problem).cost for problem in read(text, **options)]


def test_every_layout_of_the_page_is_read(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("pond.map").write_text(MAP)
    assert len(LAYOUTS) == README.count("` | |\n") + README.count("` | `--")
    for example, words in LAYOUTS:
        options = dict(re.findall(r"--(\w+) (\S+)", words))
        assert costs(example.replace("⏎", "\n"), **options) == [4], example


@pytest.mark.parametrize(
    "text",
    [
        "  S#E \n  ...\n",
        "# Caf\udce9 maze\n\nS█E\n___\n",
        '"S#E",,\n"...",,\n,,\n',
        "2,3,\nS,#,E\n.,.,.\n",
        "#,#,#,#,#\n#,S,#,E,#\n#,,,,#\n",
        "[\n['S', '#', 'E'],\n['.', '.', '.']\n]\n",
        "S#E\n   #\n",
        "```text\nS#E\n...\n```\n",
        " \n  ##### \n  #S#E# \n  #   # \n  ##### \n \n",
        "[['S', '#', 'E'],\n ['.', '.', '.']]\n",
        "1\n\nS#E\n...\n",
        "3x2\nSXE\n---\n",
    ],
)
def test_a_maze_reads_the_same_however_it_was_saved(text):
    assert costs(text) == [4]


def test_mazes_follow_each_other_and_a_bad_one_spares_the_rest():
    text = "3\n1 3\nS.E\n1 3\nS?E\n2 2\nS#\n#E\n"
    chosen = read(text).choose([1, 3])
    assert [statesearch.solve(problem).cost for problem in chosen.values()] == [2, None]
    with pytest.raises(statesearch.InputError, match=r"^in\.txt:5: case 2: .*'\?ES'"):
        list(read(text))


@pytest.mark.parametrize(
    ("text", "error"),
    [
        ("S01\n10E\n", ":1: .*'01ES'.*--walls"),
        ("S#*\n..E\n", ":1: .*--walls"),
        ("S.G\n..E\n", ":1: .*--ends SE or --ends SG"),
        ("S..\n...\n", ":1: .*start and goal are unknown.*--ends"),
        ("%P %\n%..%\n", r":1: .*'\.' marks the goal.* not 2 times"),
        ("\nS..\n.E\n", ":2: .*line 3 has 2 cells, but the first has 3"),
        ("3 3\nS..\n..E\n", ":2: .*2 by 3, not 3 by 3"),
        ("2\n1 3\nS.E\n", ":3: .*after 1 of its mazes, but claims 2"),
        ("S.E\n1 3\n", ":2: .*claims more"),
        ("S.E\n1 3\n1 3\nS.E\n", ":3: a maze should be here"),
        ("S #\n  E\n", ":1: .*blank columns"),
        ("S#E\n   \n", ":1: .*only a margin"),
        (",,\nS,#,E\n", ":2: .*only a margin"),
        ("  S#E\n  # #\n", ":1: .*only a margin"),
        ("#S \n##\n#E\n", ":1: .*only a margin"),
        ("a.b.c\nS.#.E\n", ":1: .*walls are unknown"),
        ("S. .\n...E\n", ":1: .*spaces or empty cells"),
        ("S" + "." * 4095 + "E", ":1: .*at most 4,096 columns"),
        ("S\n" + ".\n" * 4095 + "E", ":1: .*at most 4,096 rows"),
        ("Only a title\n", ": there is no case"),
    ],
    ids=lambda value: repr(value[:20]),
)
def test_a_doubtful_or_bad_maze_names_its_line_and_cause(text, error):
    with pytest.raises(statesearch.InputError, match=rf"^in\.txt{error}"):
        list(read(text))


def test_a_row_of_numbers_does_not_make_a_scenario():
    assert costs("[[2, 1, 3, 0, 0, 0],\n [0, 0, 0, 1, 1, 1]]", walls="1", ends="23") == [4]


@pytest.mark.parametrize("text", ["S#E\n\n...\n", "...\n\nS#E\n"])
@pytest.mark.parametrize("case", [1, 2])
def test_no_half_of_a_maze_that_a_blank_line_cuts_can_be_chosen(text, case):
    with pytest.raises(statesearch.InputError, match="blank line inside the maze"):
        read(text).choose([case])


def test_the_moves_of_a_maze_are_not_guessed():
    with pytest.raises(statesearch.InputError, match=r"--neighbours 4.*--neighbours 8"):
        list(read("S.\n.E\n", neighbours=None))
    assert costs("S.\n.E\n", neighbours=8) == [pytest.approx(2**0.5)]


def test_a_maze_is_written_with_the_marks_that_read_it():
    puzzle = Grid(neighbours=4, walls="~+", ends="P.")
    problems = puzzle.read(statesearch.Source(text="P+.\nooo\n\n.~P\n"))
    assert puzzle.write(list(problems)) == "P~.\n___\n\n.~P\n"


def plain(problem):
    """Draw a problem with @ for walls."""
    cells = list(problem.terrain.letters)
    cells[problem.start], cells[problem.goal] = "SG"
    return re.findall("." * problem.terrain.width, "".join(cells))


@pytest.mark.parametrize("marks", ["#.SE", "*-AB", "X_sg", "% P."])
@pytest.mark.parametrize("separator", ["", ",", "\t"])
@given(random=st.randoms(use_true_random=True), has_sizes=st.booleans())
@settings(max_examples=10)
def test_a_damaged_maze_is_refused_or_read_as_written(marks, separator, random, has_sizes):
    def draw():
        cells = random.choices("@..", k=random.randint(2, 3) * (width := random.randint(2, 5)))
        start, goal = random.sample(range(len(cells)), 2)
        cells[start], cells[goal] = "SG"
        return [f"@@{row}@" for row in re.findall("." * width, "".join(cells))]

    def write(rows):
        lines = [separator.join(row.translate(str.maketrans("@.SG", marks))) for row in rows]
        return "\n".join([f"{len(rows)} {len(rows[0])}"] * has_sizes + lines) + "\n"

    def as_written(text, found):
        lines = [line for line in text.splitlines() if not re.fullmatch(r"[\d ]*", line)]
        cells = [line.split(separator) if separator else line for line in lines]
        written = ["".join(cell or marks[1] for cell in row).rstrip(marks[1]) for row in cells]
        rows = [row.translate(str.maketrans("@.SG", marks)) for maze in found for row in maze]
        return [row.rstrip(marks[1]) for row in rows] == written

    mazes = [draw() for _ in range(random.randint(1, 3))]
    text = "\n".join(map(write, mazes))
    assert_survives_damage(
        text,
        mazes,
        read=lambda text: list(map(plain, read(text))),
        as_written=as_written,
        random=random,
        characters=marks + "?7",
    )
    for rows, cost in zip(mazes, costs(text), strict=True):
        cells = oracle.open_cells(rows)
        places = {letter: place for place, letter in cells.items()}
        assert cost == oracle.distances_from(cells, places["S"], 4).get(places["G"])
