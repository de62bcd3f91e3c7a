"""No search reads the names of moves, but an error in one is still the rule's error."""

from typing import NamedTuple

import pytest

from statesearch import make_problem, solve

NAMES = dict.fromkeys(set(range(2000)) - {1234}, "step")


class Cell(NamedTuple):
    x: int


def by_a_missing_key(n):
    yield n + 1, 1, f"take {NAMES[n]}"


def by_a_division(n):
    return [(n + 1, 1, f"{1 // (n - 1234)}")]


def by_a_specification(n):
    yield n + 1, 1, f"{(None if n == 1234 else n):3}"


def by_too_many_digits(n):
    name = "to " + str(1 << 20_000 * (n == 1234))
    yield n + 1, 1, name


@pytest.mark.parametrize(
    ("moves", "error"),
    [
        (by_a_missing_key, KeyError),
        (by_a_division, ZeroDivisionError),
        (by_a_specification, TypeError),
        (by_too_many_digits, ValueError),
    ],
)
def test_an_error_in_a_name_is_raised(moves, error):
    with pytest.raises(error):
        solve(make_problem(start=0, goal=-1, moves=moves), "bfs", backend="native", max_cost=1500)


def test_names_that_cannot_fail_keep_a_search_native():
    def moves(cell):
        yield Cell(cell.x + 1), 1, f"from {cell} by {max(cell.x, 1) / 2!r}"
        yield Cell(cell.x + 2), 3, "leave {}".format(cell)  # noqa: UP032

    result = solve(make_problem(start=Cell(0), goal=Cell(500), moves=moves), backend="native")
    assert (result.cost, result.stats.backend) == (500, "native")
