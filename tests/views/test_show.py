import re
from xml.etree import ElementTree

import pytest

from statesearch import (
    InvalidProblemError,
    Limits,
    Shape,
    census,
    load_problem,
    make_problem,
    show,
    solve,
)


def onward(n):
    return [n + 1]


def labels(svg):
    return [text.text for text in ElementTree.fromstring(svg).findall("{*}text")]


def test_the_start_is_shown_unless_a_state_is_given():
    problem = load_problem("tiles", "1 0 2 3 4 5 6 7 8")
    *_, goal = solve(problem).path
    assert re.findall(r"\d", str(show(problem))) == list("12345678")
    assert str(show(problem)) == str(show(problem, problem.start)) != str(show(problem, goal))
    assert str(show(make_problem(starts=[1, 2], successors=onward), None)) == "None"


@pytest.mark.parametrize("puzzle", ["hanoi", "tiles", "pancake", "grid", "rushhour"])
def test_a_bundled_problem_displays_its_start(puzzle):
    problem = load_problem(puzzle)
    assert repr(problem).endswith(str(show(problem)))
    shapes = [*problem.picture(problem.start), *getattr(problem, "backdrop", list)()]
    assert len(ElementTree.fromstring(problem._repr_html_()).findall("{*}rect")) == len(shapes)


def test_labels_and_states_stay_text():
    plain = make_problem(start="<b>&", successors=list)
    assert show(plain)._repr_html_() == "<pre>&lt;b&gt;&amp;</pre>"
    drawn = make_problem(
        start="<b>&", successors=list, picture=lambda s: [Shape(x=0, y=0, width=4, label=s)]
    )
    assert labels(show(drawn)._repr_html_()) == ["<b>&"]
    assert "<svg" in drawn._repr_html_()
    assert "<b>" not in drawn._repr_html_()


def test_a_picture_of_something_else_is_refused():
    with pytest.raises(InvalidProblemError, match="must give a list of Shapes"):
        show(make_problem(start=0, successors=onward, picture=str))


def test_a_made_problem_names_only_what_it_was_given():
    assert repr(make_problem(start=1, goal=9, successors=onward)) == (
        "<Problem from 1 to 9: successors>"
    )
    assert repr(make_problem(starts=[1, 2], is_goal=bool, moves=list, key=abs)) == (
        "<Problem from 2 starts: is_goal, key, moves>"
    )


def test_a_stopped_result_says_why_and_what_it_proved():
    result = solve(make_problem(start=0, goal=9, successors=onward), max_cost=4)
    assert repr(result).startswith("<Result: stopped, reason=cost, lower_bound=5 (")
    assert "by the cost limit.</b> Any solution costs at least 5." in result._repr_html_()


def test_a_census_shows_its_layers_and_whether_they_are_all():
    clock = census(make_problem(start=0, successors=lambda n: ((n + 1) % 6, (n - 1) % 6)))
    assert repr(clock) == "<Census: 6 states, radius 3, width 2; layers=[1, 2, 2, 1]>"
    assert re.findall(r"<td>(\d)</td><td><div", clock._repr_html_()) == list("1221")
    endless = census(make_problem(start=0, successors=onward), limits=Limits(expansions=1000))
    for text in repr(endless), endless._repr_html_():
        assert "stopped by the expansion limit; so far" in text
        assert text.count("<tr>") < 300
