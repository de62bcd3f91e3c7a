"""Small files like the public ones, with the oracle's answers."""

from collections import Counter

import pytest

from bundled_pancake.puzzle import Pancake
from plugins.pancake.tests import oracle
from statesearch import Source, census, solve
from tests.engines.contract import needs_native


def read(stacks):
    text = "\n".join(" ".join(map(str, stack)) for stack in stacks)
    return Pancake().read(Source(text=text))


@needs_native
@pytest.mark.usefixtures("patient")
def test_a_file_of_mixed_stacks_begins_only_the_tall_ones_in_python():
    stacks, flips = [], (3, 7, 5, 11)
    for size in (11, 16, 17, 30):
        stack = goal = tuple(range(1, size + 1))
        for count in flips:
            stack = oracle.flip(stack, count)
        assert oracle.gaps(stack, goal) == len(flips)  # a flip closes one gap at most
        stacks.append(stack)
    results = list(map(solve, read(stacks)))
    assert [result.cost for result in results] == [len(flips)] * 4
    assert [result.stats.backend for result in results] == ["native"] * 2 + ["python"] * 2


def test_a_census_has_the_layers_of_the_oracle():
    stack = tuple(range(1, 8))
    [problem] = read([stack])
    layers = list(Counter(oracle.distances_from(stack).values()).values())
    assert census(problem).layers == census(problem, jobs=3).layers == layers
