"""A result can be pickled and copied, even if its path is worked out on demand."""

import copy
import pickle
from itertools import count, islice
from threading import Lock

import pytest

from statesearch import Engine, Solution, load_registry, make_problem, solve

duplicating = pytest.mark.parametrize(
    "duplicate", [copy.copy, copy.deepcopy, lambda result: pickle.loads(pickle.dumps(result))]
)


def solved_by(path, length):
    class Counting(Engine):
        def search(self, run, /):
            return Solution(cost=length, length=length, path=path)

    return solve(make_problem(start=0, goal=length, successors=lambda n: [n + 1]), Counting())


@duplicating
def test_a_tower_of_64_discs_stays_lazy(duplicate):
    result = solve(load_registry().puzzle("hanoi")(discs=64, pegs=3).example())
    twin = duplicate(duplicate(result))
    assert twin.cost == 2**64 - 1
    assert list(islice(twin.moves, 9)) == list(islice(result.moves, 9))
    assert list(islice(twin.path, 9)) == list(islice(result.path, 9))


@duplicating
def test_a_path_from_a_lambda_stays_lazy(duplicate):
    twin = duplicate(solved_by(lambda: islice(count(), 2**62 + 1), 2**62))
    assert list(islice(twin.moves, 2)) == ["-> 1", "-> 2"]


@duplicating
def test_a_path_whose_function_cannot_be_pickled_is_written_out(duplicate):
    lock = Lock()
    twin = duplicate(solved_by(lambda: lock and range(3), 2))
    assert (list(twin.path), list(twin.moves)) == ([0, 1, 2], ["-> 1", "-> 2"])
