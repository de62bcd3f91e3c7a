"""Solutions as other solvers print them."""

import re
from pathlib import Path

import pytest
from hypothesis import given, settings, strategies as st

from bundled_grid.puzzle import Grid
from bundled_hanoi.puzzle import Hanoi
from bundled_pancake.puzzle import Pancake
from bundled_rushhour.puzzle import RushHour
from bundled_sokoban.puzzle import Sokoban
from bundled_tiles.puzzle import Tiles
from statesearch import InputError, Source, load_problem, make_problem, solve
from tests.damage import assert_survives_damage
from tests.verdicts.judging import verdicts

STEPS = {"up": (0, 1), "right": (1, 0), "down": (0, -1), "left": (-1, 0)}


def walk(goal, steps=STEPS):
    def moves(at):
        ahead = {name: (at[0] + x, at[1] + y) for name, (x, y) in steps.items()}
        return [(to, 1, name) for name, to in ahead.items() if max(map(abs, to)) < 4]

    return make_problem(start=(0, 0), goal=goal, moves=moves)


def outcomes(problems, text, **options):
    return [verdict.outcome for verdict in verdicts(problems, text, **options)]


def table_in_the_docs(heading):
    page = (Path(__file__).parents[2] / "docs" / "commands.md").read_text(encoding="utf-8")
    rows = page.split(f"| {heading} |")[1].split("\n\n")[0].splitlines()[2:]
    cells = [row.split("|")[1:-1] for row in rows]
    return [(row[0].strip(), text) for row in cells for text in re.findall("`(.*?)`", row[-1])]


@pytest.mark.parametrize(("layout", "example"), table_in_the_docs("Layout"))
def test_each_layout_in_the_docs_is_read(layout, example):
    problems = [walk((1, 1))] * (2 if layout == "Several cases" else 1)
    text = example.replace(" / ", "\n").replace("/ ", "\n")
    assert outcomes(problems, text) == ["right"] * len(problems)
    assert "wrong" in outcomes(problems, text.replace("up", "down", 1))


@pytest.mark.parametrize(("name", "example"), table_in_the_docs("Puzzle"))
def test_each_notation_in_the_docs_is_read(name, example, tmp_path):
    (tmp_path / "a.map").write_text("type octile\nheight 2\nwidth 3\nmap\n..@\n@..\n")
    (tmp_path / "a.scen").write_text("version 1\n0 a.map 3 2 0 0 2 1 3\n")
    puzzle, problem = {
        "Hanoi": (Hanoi, lambda: load_problem("hanoi", pegs=3, discs=2)),
        "Tiles": (Tiles, lambda: load_problem("tiles", "1 4 2 3 0 5 6 7 8", goal="blank-first")),
        "Pancakes": (Pancake, lambda: load_problem("pancake", "3 1 2")),
        "Rush Hour": (RushHour, lambda: load_problem("rushhour", "." * 10 + "B.AA..B" + "." * 19)),
        "Grids": (Grid, lambda: Grid().read(Source(tmp_path / "a.scen"))[0]),
    }[name]
    assert outcomes([problem()], example, puzzle=puzzle) == ["right"]


@pytest.mark.parametrize(
    ("text", "line", "cause"),
    [
        ("up right\nTotal: 3", 2, "cost 2, not 3"),
        ("3 moves\nup right", 1, "cost 2, not 3"),
        ("Solution (3 steps): up right", 1, "cost 2, not 3"),
        ("Solution in 3 steps:\nup right", 1, "cost 2, not 3"),
        ("up right\n2 moves, 1 push", 2, "a total of push cannot be checked"),
        ("up right\nTime: 1 left", 2, "'time:', is illegal or not understood"),
        ("Found by BFS in 3 moves with 7 threads:\nup right", 1, "cost 2, not 3"),
        ("No solution:\nup right", 1, "'No solution:', is illegal or not understood"),
        ("up right\n\nleft (2 moves)", 3, "not reached after 3 moves"),
        ("Solution:\nup, jump, right", 2, "move 2, 'jump', is illegal"),
        ("3: up right", 1, "'3: up right', is illegal or not understood"),
        ("Moves: 2", 1, "there are no moves"),
        ("No solution", 1, "there is a solution"),
        pytest.param("up\ndown\n" * 10**5, 10003, "moves too many", id="endless"),
    ],
)
def test_a_fault_is_named_with_its_line(text, line, cause):
    [verdict] = verdicts([walk((1, 1))], text)
    assert (verdict.outcome, verdict.line) == ("wrong", line)
    assert cause in verdict.explanation


BOARDS = {
    Tiles: ("tiles", "1 2 3 4 0 5 7 8 6", {"goal": "blank-last"}),
    Pancake: ("pancake", "3 1 2", {}),
    RushHour: ("rushhour", "." * 10 + "B.AA..B" + "." * 19, {}),
    Sokoban: ("sokoban", "6#|#@-$.#|6#", {}),
}
RIGHT = {
    Tiles: (
        *("RD\nDepth: 2", "RD\nDone", "RD 2", "2 RD", "RD (2)", "RD\n[2]", "right down (2)"),
        "right\ndown\nSolution length: 2\nExpanded 5 nodes in 0.01 seconds",
        *("Move tile 5 left\nMove tile 6 up", "Move blank right\nMove blank down"),
        *("Move left\nMove up", "Move 5 left, move 6 up", "5 6 (2)"),
    ),
    Pancake: ("Flip top 3\nFlip top 2", "3 2 (2)"),
    RushHour: (
        *("Move B up 1\nMove A right 4", "B-1 A+4 2"),
        *("B-1 A+4\nMoves: 2\nSteps: 5", "B-1 A+4\nSolved in 2 steps"),
    ),
    Sokoban: ("rR (2/1)", "rR 2/1", "rR 2", "Move right\nMove right"),
}


def verdict_on(puzzle, text):
    name, board, options = BOARDS[puzzle]
    [verdict] = verdicts([load_problem(name, board, **options)], text, puzzle=puzzle)
    return verdict


@pytest.mark.parametrize(("puzzle", "text"), [(p, text) for p in RIGHT for text in RIGHT[p]])
def test_what_other_solvers_print_is_right(puzzle, text):
    assert verdict_on(puzzle, text).outcome == "right"


@pytest.mark.parametrize(
    ("puzzle", "text", "line", "cause"),
    [
        (Tiles, "RD\nDepth: 3", 2, "not 3"),
        (Tiles, "RD\nBye", 2, "is illegal or not understood"),
        (Tiles, "RD\nSolution length: 2\nBye", 3, "is illegal or not understood"),
        (Tiles, "RD (2 moves)\nBye", 2, "is illegal or not understood"),
        (Tiles, "right\nMoves: 2\ndown", 2, "moves so far cannot be checked"),
        *((Tiles, text, 1, "not 3") for text in ("RD 3", "3 RD", "right down (3)")),
        (Tiles, "5 6 2", 1, "move 3, '2'"),
        (Tiles, "RD\nUD", 1, "too long by 2"),
        (Tiles, "RD\nUR", 2, "move 4, 'r', is illegal"),
        (Tiles, "Move blank left\nMove blank up", 2, "not reached"),
        (Tiles, "Move 5, move 6 2", 1, "move 3, '2'"),
        (Pancake, "3 2 2", 1, "not reached"),
        (RushHour, "B-1 A+4\nSteps: 4", 2, "steps is 5, not 4"),
        (Sokoban, "rR 4/2", 1, "not 4"),
        (Sokoban, "rR (2/2)", 1, "pushes is 1, not 2"),
    ],
)
def test_the_line_at_fault_is_blamed(puzzle, text, line, cause):
    verdict = verdict_on(puzzle, text)
    assert (verdict.outcome, verdict.line) == ("wrong", line)
    assert cause in verdict.explanation


def tiles(*boards):
    return [load_problem("tiles", board, goal="blank-last") for board in boards]


@pytest.mark.parametrize(
    ("text", "outcome"), [("1 R", "right"), ("1 left", "wrong"), ("Move tile 1 left", "wrong")]
)
def test_a_wrong_tile_is_not_taken_for_a_total(text, outcome):
    assert outcomes(tiles("123456708"), text, puzzle=Tiles) == [outcome]


@pytest.mark.parametrize("only", [None, [1], [2], [3]])
@pytest.mark.parametrize(
    "text",
    [
        *("RD\nR\n0", "RD 2\nR 1\n0", "Answers for 3 boards:\nRD\nR\n0"),
        "8-puzzle results\n\nCase 1: RD\nCase 2: R\nCase 3: 0",
    ],
)
def test_a_file_that_answers_every_case_is_read_as_such(text, only):
    problems = tiles("123405786", "123456708", "123456780")
    assert set(outcomes(problems, text, puzzle=Tiles, only=only)) == {"right"}


def test_a_total_is_not_dropped_with_a_title():
    assert "wrong" in outcomes([walk((0, 1))] * 2, "Found in 5 moves:\nup\nup")


def test_a_run_of_letters_may_be_wrapped_unless_its_lines_may_be_moves():
    assert outcomes(tiles("023156478"), "DD\nRR", puzzle=Tiles) == ["right"]
    problem = walk((2, 1), {"N": (0, 1), "E": (1, 0)})
    assert outcomes([problem], "NE\nE") + outcomes([problem], "NEE") == ["wrong", "right"]
    assert outcomes([problem], "UR\nR", puzzle=Grid) == ["wrong"]


def test_a_line_that_splits_in_two_ways_is_refused():
    problem = walk((1, 2), STEPS | {"up right": (1, 1)})
    assert outcomes([problem], "up\nup right") == ["right"]
    with pytest.raises(InputError, match=r"out:1: case 1: .* two ways"):
        verdicts([problem], "up up right")


@pytest.mark.parametrize(
    ("names", "right", "wrong"),
    [
        (("↑", "→"), "↑ →", "↑ → →"),
        (("R'", "R"), "['R', \"R'\"]", "R R"),
        (("1 step", "2 steps"), "1 step\n2 steps", "1 step\n2 steps\n2 steps"),
    ],
)
def test_a_move_is_never_taken_for_a_separator_or_a_total(names, right, wrong):
    problem = walk((1, 1), dict(zip(names, [(0, 1), (1, 0)], strict=True)))
    assert outcomes([problem], right) + outcomes([problem], wrong) == ["right", "wrong"]


@pytest.mark.parametrize(
    ("text", "outcome"),
    [
        *((text, "right") for text in ("2\n3 2\n1\n2\n0", "2\n3\n2\n\n1\n2\n\n0", "3 2\n2\n0")),
        *((text, "wrong") for text in ("2\n1\n0", "2\n3 2\n2\n0", "3 2\n3\n0", "3 2 2\n2\n0")),
    ],
)
def test_flips_are_told_from_costs(text, outcome):
    problems = [load_problem("pancake", stack) for stack in ("3 1 2", "2 1 3", "1 2 3")]
    assert max(outcomes(problems, text, puzzle=Pancake)) == outcome


@pytest.mark.parametrize("text", ["U 1", "UR", "1 left\n1 right", "4 up\n1 right"])
def test_tiles_keep_to_one_notation(text):
    problem = load_problem("tiles", "1 4 2 3 0 5 6 7 8", goal="blank-first")
    assert outcomes([problem], text, puzzle=Tiles) == ["wrong"]


@pytest.mark.parametrize(
    ("text", "outcome"),
    [
        ("up\nup", "right"),
        ("1\nup\n2\nup\nup\n?", "right"),
        ("junk\nup up\nleft", "right"),
        ("Case 1: up\nCase 2: up up\nCase 3: left", "right"),
        ("up\nup\nup", "wrong"),
    ],
)
def test_a_file_may_answer_every_case_or_the_chosen_ones(text, outcome):
    assert outcomes([walk((0, 1)), walk((0, 2)), walk((1, 0))], text, only=[2]) == [outcome]


def test_one_move_of_a_list_is_not_taken_for_the_answer_to_a_chosen_case():
    with pytest.raises(InputError, match="two ways"):
        verdicts([walk((0, 1))] * 2, "up\nup", only=[1])
    for text in "up\n-1", "up\n0", "Case 1: up\nCase 2: up", "1\nup\n1\nup":
        assert outcomes([walk((0, 1))] * 2, text, only=[1]) == ["right"]


@pytest.mark.parametrize("text", ["3\nup up", "3 moves\nup up", "up up\n3", "up up\nTotal: 3"])
@pytest.mark.parametrize("case", [1, 2])
def test_a_wrong_total_is_not_taken_for_the_answer_to_another_case(text, case):
    assert outcomes([walk((0, 2))] * 2, text, only=[case]) == ["wrong"]


@pytest.mark.parametrize(
    ("numbers", "wrong"), [((1, 2), 0), ((0, 1), 0), ((2, 1), 2), ((1, 1), 1), ((1, 3), 1)]
)
def test_a_heading_must_name_its_own_case(numbers, wrong):
    text = "Case {}: up right\nCase {}: up up".format(*numbers)
    assert outcomes([walk((1, 1)), walk((0, 2))], text).count("wrong") == wrong


def test_numbering_may_run_on_from_one_case_to_the_next():
    text = "1. up\n2. right\n\n3. up\n4. up"
    assert outcomes([walk((1, 1)), walk((0, 2))], text) == ["right", "right"]


@pytest.mark.parametrize(
    ("text", "outcome"), [("(3)\n(2)", "right"), ("(1) (3) (2)", "wrong"), ("[1]\n3 2", "wrong")]
)
def test_a_flip_in_brackets_is_not_taken_for_numbering(text, outcome):
    assert outcomes([load_problem("pancake", "3 1 2")], text, puzzle=Pancake) == [outcome]


def test_a_heading_may_give_numbers_that_are_no_totals():
    problem, text = load_problem("hanoi", pegs=3, discs=2), "For {} disks on 3 pegs:\nAB AC BC"
    assert outcomes([problem], text.format(2), puzzle=Hanoi) == ["right"]
    assert outcomes([problem], text.format(3), puzzle=Hanoi) == ["wrong"]


NAMES = st.sampled_from(["-1", "0", "1", "2", "+5", "1.5", "?", "1 2", "2 moves", "1. a", "Case 1"])


@settings(max_examples=60, derandomize=True, deadline=None)
@given(
    st.lists(NAMES, min_size=3, max_size=3, unique=True),
    st.lists(st.integers(1, 3), min_size=3, max_size=3),
    st.lists(st.integers(-1, 7), min_size=1, max_size=4),
)
def test_what_solve_prints_is_right_whatever_the_moves_are_called(names, costs, goals):
    def moves(at):
        return zip([at + 1, at + 2, at + 3], costs, names, strict=True) if at < 9 else []

    problems = [make_problem(start=0, goal=goal, moves=moves) for goal in goals]
    answers = [[r.cost, *r.moves] if r.cost is not None else [-1] for r in map(solve, problems)]
    text = "".join(f"{line}\n" for answer in answers for line in answer)
    assert outcomes(problems, text) == ["right"] * len(goals)


LISTS = (
    *(separator.join for separator in ("\n", " ", ", ", ";", " -> ")),
    str,
    lambda moves: "\n".join(f"{n}. {move.title()}" for n, move in enumerate(moves, 1)),
)
FRAMES = (
    *("{n}\n{moves}\n", "{moves}\n{n}\n", "{moves}\n\n", "Case {case}:\n{moves}\n"),
    *("Solution: {moves}\nTotal: {n}\n", "{n} moves\n{moves}\n", "{moves}\nMoves: {n}\n"),
)
PATHS = st.lists(st.sampled_from(["up", "right"]), min_size=1, max_size=3)


@settings(max_examples=60, derandomize=True, deadline=None)
@given(
    st.lists(PATHS, min_size=1, max_size=3),
    st.sampled_from(LISTS),
    st.sampled_from(FRAMES),
    st.randoms(use_true_random=True),
)
def test_a_damaged_solution_is_right_only_if_it_still_has_its_moves(paths, write, frame, random):
    problems = [walk((path.count("right"), path.count("up"))) for path in paths]
    cases = (frame.format(case=c, n=len(p), moves=write(p)) for c, p in enumerate(paths, 1))

    def read(text):
        if set(outcomes(problems, text)) != {"right"}:
            raise InputError("wrong")
        return [move for path in paths for move in path]

    def as_written(text, moves):
        return re.findall("up|right", text.lower()) == moves

    moves = [move for path in paths for move in path]
    options = {"read": read, "as_written": as_written, "random": random, "times": 8}
    assert_survives_damage("".join(cases), moves, characters="x7 ,", **options)
