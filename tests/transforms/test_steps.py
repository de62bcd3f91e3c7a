"""Problems that are searched by long moves, and shown by single steps."""

import pytest

from statesearch import InvalidProblemError, Steps, make_problem, replace, solve
from statesearch.play.game import Game
from statesearch.transforms.steps import in_steps


def strides(name="on on", step_cost=1):
    return make_problem(
        start=0,
        goal=4,
        moves=lambda n: [(n + 2, 2, name)] * (n < 4),
        steps=Steps(
            moves=lambda n: [(n + 1, step_cost, "on"), (n - 1, step_cost, "back")],
            split=str.split,
            join=" ".join,
        ),
    )


def test_a_result_is_split_into_its_steps():
    result = in_steps(problem := strides(), solve(problem))
    assert (result.cost, result.length, result.optimal) == (4, 4, True)
    assert (list(result.path), list(result.moves)) == ([0, 1, 2, 3, 4], ["on"] * 4)


@pytest.mark.parametrize(
    ("problem", "cause"),
    [
        (strides("on up"), "the step 'up', which steps.moves does not allow from 1"),
        (strides("on back"), "but their steps do not"),
        (strides(step_cost=2), "at cost 4, but their steps do not"),
    ],
)
def test_steps_that_do_not_add_up_to_the_moves_are_refused(problem, cause):
    with pytest.raises(InvalidProblemError, match=cause):
        in_steps(problem, solve(problem))


def test_a_game_is_played_by_steps_and_searched_by_moves():
    game = Game(strides(), solve)
    for _ in range(2):
        game.make(game.legal_moves()["back"])
    assert (game.plan().moves_left, game.plan().result.stats.expanded) == (6, 3)


def test_steps_go_with_the_moves_and_their_costs():
    assert replace(strides(), start=2).steps
    assert not replace(strides(), successors=lambda n: [n + 1]).steps
    assert not replace(strides(), cost=lambda a, b: 3).steps


def test_steps_must_be_steps():
    with pytest.raises(InvalidProblemError, match=r"must be a statesearch\.Steps"):
        replace(strides(), steps=len)


def test_a_puzzle_without_steps_has_no_one_line_form(cli):
    done = cli("solve", "hanoi", "--discs", 2, "--one-line")
    assert (done.returncode, "(use --moves)" in done.stderr) == (2, True)
