"""The replay command and the notebook hook, short of a browser."""

import pickle

import attrs
import pytest

from statesearch import InvalidProblemError, Shape, Source, load_registry, make_problem, solve
from statesearch.views.pages.replay.page import replay_page


@attrs.frozen
class Walk:
    start = 0
    picture: object = None
    backdrop: object = None

    def is_goal(self, state):
        return state == 3

    def successors(self, state):
        return [state + 1]


def test_the_chosen_case_is_written_and_named(cli, tmp_path):
    done = cli("replay", "pancake", "--case", 2, stdin="2 1 3\n1 3 2\n", cwd=tmp_path)
    assert (done.returncode, done.stdout) == (0, "replay.html\n")
    page = (tmp_path / "replay.html").read_text(encoding="utf-8")
    assert "Pancake, case 2" in page
    assert "3 moves, proved shortest" in page


@pytest.mark.parametrize(
    ("arguments", "stdin", "code", "message"),
    [
        ("hanoi --pegs 3 --discs 64", "", 2, "solve --moves"),
        ("hanoi --discs 9 --engine bfs --expansion-limit 5", "", 3, "expansion limit"),
        ("hanoi --discs 3 --case 2", "", 2, "there is no case 2: it has 1 case"),
        ("hanoi --discs 3 --out input.txt", "", 2, "must end in .html"),
        ("hanoi --discs 3 --out absent/page.html", "", 2, "there is no folder"),
        ("rushhour", "ooooooooooooAAoxoooooooooooooooooooo\n", 0, "there is no solution"),
    ],
)
def test_without_a_replay_there_is_one_line_and_no_page(
    cli, tmp_path, arguments, stdin, code, message
):
    done = cli("replay", *arguments.split(), stdin=stdin, cwd=tmp_path)
    [line] = done.stderr.splitlines()
    assert message in line
    assert (done.returncode, done.stdout) == (code, "")
    assert not list(tmp_path.iterdir())


def test_an_unproved_solution_is_not_called_shortest():
    page = replay_page(Walk(), attrs.evolve(solve(Walk()), optimal=False), "Walk")
    assert "a better solution may exist" in page
    assert "shortest" not in page


@pytest.mark.parametrize(
    ("picture", "message"),
    [
        (None, r"picture\(0\) must give a list of Shapes, but gave None"),
        ([(1, 2)], r"but gave \(1, 2\)"),
        (Shape(x=0, y=0), "must give a list of Shapes"),
        ([Shape(x=0, y=0, key="a"), Shape(x=1, y=0, key="a")], "the key 'a' twice"),
        ([Shape(x=0, y=0, key=[1])], "not hashable"),
    ],
)
def test_a_faulty_picture_is_explained(picture, message):
    problem = Walk(lambda state: picture)
    with pytest.raises(InvalidProblemError, match=message):
        replay_page(problem, solve(problem), "Walk")


def test_a_faulty_backdrop_is_explained():
    problem = Walk(lambda state: [], lambda: "wall")
    with pytest.raises(InvalidProblemError, match=r"backdrop\(\) must give .* 'wall'"):
        replay_page(problem, solve(problem), "Walk")


def test_a_notebook_gets_the_verdict_without_a_path_or_past_the_limit():
    [tower] = load_registry().puzzle("hanoi")(pegs=3, discs=64).read(Source())
    assert "Solved at cost" in solve(tower)._repr_html_()
    assert "Solved at cost" in solve(Walk(), path=False)._repr_html_()
    stuck = make_problem(start=0, goal=1, successors=lambda n: ())
    assert "Unsolvable" in solve(stuck)._repr_html_()


def test_a_result_pickles_compares_and_prints_without_its_problem():
    result = solve(make_problem(start=0, goal=2, successors=lambda n: [n + 1]))
    assert result._repr_html_().startswith("<iframe")
    copy = pickle.loads(pickle.dumps(result))
    assert (copy, repr(copy)) == (result, repr(result))
    assert not [name for name in attrs.asdict(result) if "problem" in name]
