"""Moves described in words."""

from itertools import pairwise

import pytest

from statesearch import make_problem, replace, solve
from statesearch.model.model import model_of
from statesearch.testing import check_problem
from statesearch.transforms.steps import by_steps, in_steps


def words_of(problem):
    in_words = by_steps(model := model_of(problem)).describe_move
    path = in_steps(model, solve(problem)).path
    return in_words and [in_words(*move) for move in pairwise(path)]


def counting(**more):
    return make_problem(start=0, goal=2, successors=lambda n: [min(n + 1, 3)], **more)


class Undescribed:
    start = 0

    def is_goal(self, n):
        return n == 1

    def successors(self, n):
        return [1]

    describe_move = "the author's own"


class Described(Undescribed):
    def describe_move(self, n, successor):
        return f"Go to {successor}"


def test_a_method_is_read_and_other_data_is_left_alone():
    assert words_of(Undescribed()) is None
    assert words_of(Described()) == words_of(replace(Described(), start=0)) == ["Go to 1"]


def test_words_leave_the_names_alone_and_go_with_the_moves():
    problem = counting(describe_move=lambda a, b: f"{a} to {b}")
    assert list(solve(problem).moves) == ["-> 1", "-> 2"]
    assert words_of(replace(problem, goal=1)) == ["0 to 1"]
    assert words_of(replace(problem, successors=lambda n: [2])) is None


def test_check_finds_words_that_are_not_text():
    with pytest.raises(AssertionError, match="is None, not text"):
        check_problem(counting(describe_move=lambda a, b: None))


@pytest.mark.parametrize(
    ("arguments", "text", "words"),
    [
        ("hanoi --pegs 3 --discs 1", "", ["Disc 1 from peg 1 to peg 3"]),
        ("pancake", "3 2 1 4\n", ["Flip the top 3 pancakes"]),
        ("tiles", "1 0 2 3 4 5 6 7 8\n", ["Slide tile 1 right"]),
        ("rushhour", "o" * 12 + "AAoooo" + "o" * 18 + "\n", ["Slide A right 4 squares"]),
        ("sokoban", "######\n#@ $.#\n######\n", ["Walk right", "Push the box right"]),
        ("grid", "version 1\n0 two.map 2 2 0 0 1 1 2\n", ["Go right", "Go down"]),
    ],
)
def test_each_bundled_puzzle_has_words_in_its_replay(cli, tmp_path, arguments, text, words):
    (case := tmp_path / "case.txt").write_text(text)
    (tmp_path / "two.map").write_text("type octile\nheight 2\nwidth 2\nmap\n..\n@.\n")
    page = tmp_path / "page.html"
    ran = cli("replay", *arguments.split(), *[case] * bool(text), "--out", page)
    assert ran.returncode == 0, ran.stderr
    for each in words:
        assert f'"{each}"' in page.read_text(encoding="utf-8")
