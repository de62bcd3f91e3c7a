from itertools import permutations
from math import factorial
from random import Random

import pytest

from bundled_pancake.problem import PancakeProblem
from statesearch.testing.kernel_calls import KernelCaller
from tests.kernels import successors_of


@pytest.mark.parametrize("size", range(1, 17))
def test_kernel_agrees_with_python(size):
    random = Random(size)
    stacks = [bytes(random.sample(range(size), size)) for _ in range(70)]
    problem = PancakeProblem(stacks[0])
    stacks += [problem.goal, *problem.successors(problem.goal)]
    kernel = problem.kernel()
    struct = KernelCaller.at(kernel.address)
    words = list(map(kernel.pack, stacks))
    for name in ("is_goal", "heuristic", "heuristic_to_start"):
        assert struct.values(name, words) == list(map(getattr(problem, name), stacks))
    for stack, found in zip(stacks, successors_of(struct, words), strict=True):
        assert list(map(kernel.unpack, found)) == problem.successors(stack)


@pytest.mark.parametrize("size", range(1, 9))
def test_rank_is_a_bijection(size):
    kernel = PancakeProblem(bytes(range(size))).kernel()
    words = [kernel.pack(bytes(stack)) for stack in permutations(range(size))]
    ranks = KernelCaller.at(kernel.address).values("rank", words)
    assert sorted(ranks) == list(range(factorial(size)))


@pytest.mark.parametrize("size", range(1, 17))
def test_unrank_is_the_inverse_of_rank(size):
    kernel = PancakeProblem(bytes(range(size))).kernel()
    struct, random = KernelCaller.at(kernel.address), Random(size)
    assert struct.bound == factorial(size)
    ranks = [0, struct.bound - 1, *(random.randrange(struct.bound) for _ in range(500))]
    words = struct.values("unrank", ranks)
    assert all(sorted(kernel.unpack(word)) == list(range(size)) for word in words)
    assert struct.values("rank", words) == ranks
