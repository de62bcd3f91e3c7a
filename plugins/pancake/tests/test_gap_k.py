"""GAP-k, against the oracle's gaps and distances."""

from random import Random

import pytest

from bundled_pancake.puzzle import Pancake
from plugins.pancake.tests import oracle
from statesearch import Source
from statesearch.testing.kernel_calls import KernelCaller
from tests.engines.contract import needs_native


@pytest.mark.parametrize("k", [1, 2, 3, 6, 9])
def test_gap_k_is_admissible_and_consistent_both_ways(k):
    [problem] = Pancake(gap=k).read(Source(text="3 5 1 4 0 2"))
    ways = (problem.heuristic, problem.goal), (problem.heuristic_to_start, problem.start)
    for estimate, target in ways:
        for stack, distance in oracle.distances_from(tuple(target)).items():
            here = estimate(bytes(stack))
            assert here == oracle.gaps(stack, tuple(target), k) <= distance
            assert all(here - estimate(bytes(oracle.flip(stack, n))) <= 1 for n in range(2, 7))


@needs_native
@pytest.mark.parametrize("k", [1, 3, 15, 16, 100])
@pytest.mark.parametrize("size", [1, 2, 10, 15, 16])
def test_the_kernel_counts_the_same_gaps(size, k):
    random = Random(size)
    problem = Pancake(size=size, gap=k).generate(random)
    stacks = [bytes(random.sample(range(size), size)) for _ in range(70)]
    kernel = problem.starting_at(problem.start).kernel()
    for name, target in ("heuristic", problem.goal), ("heuristic_to_start", problem.start):
        found = KernelCaller.at(kernel.address).values(name, list(map(kernel.pack, stacks)))
        assert found == [oracle.gaps(tuple(stack), tuple(target), k) for stack in stacks]
