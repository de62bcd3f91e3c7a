import pytest

import statesearch
from bundled_hanoi.puzzle import Hanoi
from plugins.hanoi.tests import oracle

GOOD = "2\n2 2 1\n0\n0\n0\n0\n2 2 1\n"  # two discs on three pegs, in seven lines


def read(text, pegs=3):
    return list(Hanoi(pegs=pegs).read(statesearch.Source("in.txt", text=text)))


def error_of(text, pegs=3):
    with pytest.raises(statesearch.InputError) as raised:
        read(text, pegs)
    return str(raised.value)


@pytest.mark.parametrize("separator", [" ", "\t", "\r\n", "\n\n"])
def test_line_breaks_do_not_matter(separator):
    [problem] = read(separator.join(["1", *GOOD.split()]))
    assert statesearch.solve(problem, "bfs").cost == 3


def test_the_judges_limits_are_not_ours():
    tower = oracle.position_of([0] * 13, 3)
    assert len(read(oracle.judge_text([(tower, tower)] * 51))) == 51


@pytest.mark.parametrize(
    ("case", "line", "cause"),
    [
        ("2\n1 2\n0\n0\n0\n0\n2 2 1", 12, "disc 1 is missing from the start"),
        ("2\n2 2 1\n0\n0\n0\n0\n1 1", 15, "disc 2 is missing from the goal"),
        ("2\n2 2 1\n1 1\n0\n0\n0\n2 2 1", 11, "disc 1 is repeated"),
        (
            "2\n2 3 1\n0\n0\n0\n0\n2 2 1",
            10,
            "a disc on peg 1 of the start must be at most 2, not 3",
        ),
        ("2\n2 2 0\n0\n0\n0\n0\n2 2 1", 10, "must be at least 1, not 0"),
        ("2\n2 1 2\n0\n0\n0\n0\n2 2 1", 10, "disc 2 lies on the smaller disc 1"),
        ("2\n2 2 1\n0\n0\n0\n0\n2 2", 15, "announces 2 discs, but has 1"),
        ("2 2 2 1 0 0 0 0 2 2", 9, "the file ends"),
        ("2\n2 2 1\n0\n0\n1 2\n0\n2 1", 15, "the file ends"),
        ("2\n2,,1\n0\n0\n0\n0\n2,2,1", 10, "an empty cell"),
        ("2\n2 two 1", 10, "found 'two'"),
        ("2\n-1", 10, "at least 0"),
        ("-2", 9, "at least 1"),
        ("10001", 9, "at most 10,000"),
    ],
)
def test_bad_input_names_file_line_case_and_cause(case, line, cause):
    message = error_of(f"2\n{GOOD}{case}")
    assert message.startswith(f"in.txt:{line}: case 2: ")
    assert cause in message
    assert "\n" not in message


@pytest.mark.parametrize(
    ("text", "cause"), [("100001", "at most 100,000"), ("x", "found"), ("0 1", "goes on")]
)
def test_a_bad_number_of_cases_is_refused(text, cause):
    message = error_of(text)
    assert message.startswith("in.txt:1: ")
    assert cause in message


@pytest.mark.parametrize("pegs", [2, 4, 7])
def test_the_wrong_number_of_pegs_suggests_the_right_one(pegs):
    assert error_of("1\n" + GOOD, pegs).endswith("(try --pegs 3)")


def test_a_long_file_gets_a_suggestion_only_if_all_of_it_fits():
    text = "300\n" + (GOOD + " " * 1000) * 300
    assert error_of(text, pegs=4).endswith("(try --pegs 3)")
    assert "(try" not in error_of(text + "x", pegs=4)


def test_each_of_many_discs_is_on_its_peg():
    places = [disc * disc % 7 for disc in range(301)]
    start = oracle.position_of(places, 7)
    [problem] = read(oracle.judge_text([(start, start)]), pegs=7)
    assert problem.encoding.unpack(problem.start) == places
