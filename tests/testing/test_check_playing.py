from itertools import count

import pytest

from statesearch import Shape, load_registry, make_problem
from statesearch.testing import check_problem
from tests.graphs import with_members


def line(start=0, goal=3, step=1, cost=None, behind=None, **members):
    problem = make_problem(
        start=start,
        goal=goal,
        successors=lambda n: [n + step] * (n < 3),
        cost=cost,
        heuristic_to_start=behind,
    )
    return with_members(problem, **members)


def dot(key=None):
    return Shape(x=0, y=0, key=key)


def moved_in_place():
    problem = line(starting_at=lambda n: vars(problem).update(start=n) or problem)
    return problem


KEYS = count()
PLANTED = {
    "picture gave None: return a list": line(picture=lambda n: None),
    "gave (0, 0), which is not a Shape": line(picture=lambda n: [(n, 0)]),
    "two shapes with the key 2": line(picture=lambda n: [dot(n), dot(2)]),
    "the key [0] is not hashable": line(picture=lambda n: [dot([n])]),
    "other shapes when it was called again": line(picture=lambda n: [dot(next(KEYS))]),
    "picture(3) raised ZeroDivisionError": line(picture=lambda n: [dot(1 / (3 - n))]),
    "backdrop gave 'x', which": line(backdrop=lambda: "x"),
    "starting_at(1) starts at 0": line(starting_at=lambda n: line()),
    "changed the problem itself": moved_in_place(),
    "has other goals": line(starting_at=lambda n: line(n, goal=9)),
    "has other moves": line(starting_at=lambda n: line(n, step=2)),
    "has other costs": line(starting_at=lambda n: line(n, cost=lambda *_: 2)),
    "keeps the old heuristic_to_start": line(starting_at=lambda n: line(n, behind=abs)),
}


@pytest.mark.parametrize("words", PLANTED)
def test_a_planted_fault_is_named(words):
    with pytest.raises(AssertionError) as caught:
        check_problem(PLANTED[words])
    assert words in str(caught.value)


def test_shapes_without_keys_may_repeat():
    report = check_problem(line(picture=lambda n: [dot(), dot()], starting_at=line))
    assert "proved   picture gives shapes" in str(report)
    assert "proved   starting_at changes only the start" in str(report)


@pytest.mark.parametrize("name", ["hanoi", "tiles", "pancake", "rushhour", "grid"])
def test_the_bundled_puzzles_pass(name):
    report = check_problem(load_registry().puzzle(name)().example(), states=50)
    assert all(member in str(report) for member in ("picture gives", "backdrop gives", "only the"))
