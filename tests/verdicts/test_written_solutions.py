"""Judging written solutions."""

from fractions import Fraction

import pytest

from statesearch import Limits, make_problem, replace
from tests.verdicts.judging import verdicts


def counting(goal=4, **members):
    problem = make_problem(
        start=1, goal=goal, successors=lambda n: {n + 1, 2 * n} if n < 20 else (), **members
    )
    return replace(problem, move_name=lambda n, after: f"To {after}")


def judge(text, problem=None, limits=None):
    [verdict] = verdicts([problem or counting()], text, limits=limits)
    return verdict


@pytest.mark.parametrize(
    "text", ["2\nTo 2\nTo 4\n", "\ufeff\r\n 2 \r\n\r\nto\t2\r\nTO  4", "To 2\nTo 4"]
)
def test_a_shortest_solution_is_accepted_as_people_type_it(text):
    assert judge(text).outcome == "right"


@pytest.mark.parametrize(
    ("text", "line", "words"),
    [
        ("2\nTo 2\n\nTo 5\n", 4, "move 2, 'To 5', is illegal (legal moves: To 3, To 4)"),
        ("3\nTo 2\nTo 3\nTo 4\n", 1, "too long by 1"),
        ("\n2\nTo 2\nTo 3\nTo 4\n", 2, "cost 3, not 2 as claimed"),
        ("1\nTo 2\n", 2, "goal is not reached after 1 move"),
        pytest.param("x " * 10**5, 1, "is illegal", id="a huge move"),
        ("2\n", 1, "there are no moves"),
        ("-1\n", 1, "there is a solution, of cost 2"),
        ("?\n", 1, "no answer"),
    ],
)
def test_each_fault_is_named_with_its_line(text, line, words):
    verdict = judge(text)
    assert (verdict.outcome, verdict.line) == ("wrong", line)
    assert words in verdict.explanation


def test_a_claim_of_no_solution_needs_a_proof():
    assert judge("-1", counting(goal=0)).outcome == "right"
    assert judge("-1", counting(goal=0), Limits(expansions=2)).outcome == "unproved"


def test_a_stopped_search_does_not_prove_a_solution_shortest():
    assert judge("2\nTo 2\nTo 4", limits=Limits(expansions=0)).outcome == "unproved"


@pytest.mark.parametrize(("cost", "written"), [(Fraction(1, 3), "2/3"), (1 / 3, "0.6666666667")])
def test_costs_are_read_as_they_are_printed(cost, written):
    assert judge(f"{written}\nTo 2\nTo 4", counting(cost=lambda a, b: cost)).outcome == "right"


@pytest.mark.parametrize("written", ["9" * 400, "1e999"], ids=["digits", "exponent"])
def test_a_cost_beyond_every_float_is_wrong(written):
    verdict = judge(f"{written}\nTo 2\nTo 4", counting(cost=lambda a, b: 0.5))
    assert (verdict.outcome, verdict.line) == ("wrong", 1)


def test_moves_that_share_a_name_are_read_in_the_cheapest_way():
    roads = {"S": [("A", 1, "go"), ("B", 2, "go")], "A": [("G", 5, "go")], "B": [("G", 1, "go")]}
    problem = make_problem(start="S", goal="G", moves=lambda town: roads.get(town, ()))
    assert judge("3\ngo\ngo", problem).outcome == "right"


@pytest.mark.parametrize("step", [1.9142135624, Fraction(19142135624, 10**10)])
def test_a_cost_is_right_if_it_is_right_to_its_digits(step):
    problem = counting(cost=lambda a, b: step)  # two moves cost 3.8284271248
    right = ["3.828427", "3.82843", "3.82842", "3.83", "3.82", "3.8", "4", "3.83e0"]
    wrong = ["3.84", "3.81", "3.820", "3.830", "3.9", "4.0", "3", "0e9", "-3.8", "7/2"]
    assert [
        c for c in right + wrong if judge(f"{c}\nTo 2\nTo 4", problem).outcome == "right"
    ] == right


def test_a_sum_that_falls_short_of_a_digit_is_not_cut_to_the_one_below():
    problem = counting(cost=lambda a, b: {2: 0.7, 4: 0.1}.get(b, 9))
    assert judge("0.7\nTo 2\nTo 4", problem).outcome == "wrong"


def test_moves_may_be_numbered():
    assert judge("2\n1. To 2\nStep 2: To 4").outcome == "right"


@pytest.mark.parametrize(("toll", "extra"), [(1e15, 1), (1e12, 0.1), (1.0, 1e-13)])
def test_a_path_that_is_dearer_only_in_its_last_digits_is_too_long(toll, extra):
    problem = counting(cost=lambda n, after: toll if n == 1 else extra)
    assert judge("To 2\nTo 4", problem).outcome == "right"
    assert "too long" in judge("To 2\nTo 3\nTo 4", problem).explanation
