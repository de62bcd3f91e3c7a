import ctypes
from ctypes import c_double, c_size_t, c_uint8, c_uint32, c_uint64, c_void_p
from itertools import permutations
from math import factorial
from random import Random

import pytest

from statesearch_pancake.problem import PancakeProblem

Mapping = ctypes.CFUNCTYPE(ctypes.c_int, c_void_p, c_void_p, c_size_t, c_void_p)
Neighbours = ctypes.CFUNCTYPE(ctypes.c_int, c_void_p, c_void_p, c_size_t, *[c_void_p] * 3)


class Struct(ctypes.Structure):
    _fields_ = (
        *((name, c_uint32) for name in ("version", "words", "max_neighbours", "flags")),
        ("bound", c_uint64),
        ("context", c_void_p),
        ("successors", Neighbours),
        ("is_goal", Mapping),
        ("predecessors", Neighbours),
        *((name, Mapping) for name in ("heuristic", "heuristic_to_start", "rank", "unrank")),
    )

    def call(self, name, values, kind=c_uint64):
        given, out = (c_uint64 * len(values))(*values), (kind * len(values))()
        assert getattr(self, name)(self.context, given, len(values), out) == 1
        return list(out)


@pytest.mark.parametrize("size", range(1, 17))
def test_kernel_agrees_with_python(size):
    random = Random(size)
    stacks = [bytes(random.sample(range(size), size)) for _ in range(70)]
    problem = PancakeProblem(stacks[0])
    stacks += [problem.goal, *problem.successors(problem.goal)]
    kernel = problem.kernel()
    struct = Struct.from_address(kernel.address)
    words, count = list(map(kernel.pack, stacks)), len(stacks)
    for name in ("is_goal", "heuristic", "heuristic_to_start"):
        kind = c_uint8 if name == "is_goal" else c_double
        assert struct.call(name, words, kind) == list(map(getattr(problem, name), stacks))
    out, ends = (c_uint64 * (count * struct.max_neighbours))(), (c_uint32 * count)()
    struct.successors(struct.context, (c_uint64 * count)(*words), count, out, ends, None)
    for stack, begin, end in zip(stacks, [0, *ends], ends, strict=False):
        assert list(map(kernel.unpack, out[begin:end])) == problem.successors(stack)


@pytest.mark.parametrize("size", range(1, 9))
def test_rank_is_a_bijection(size):
    kernel = PancakeProblem(bytes(range(size))).kernel()
    words = [kernel.pack(bytes(stack)) for stack in permutations(range(size))]
    ranks = Struct.from_address(kernel.address).call("rank", words)
    assert sorted(ranks) == list(range(factorial(size)))


@pytest.mark.parametrize("size", range(1, 17))
def test_unrank_is_the_inverse_of_rank(size):
    kernel = PancakeProblem(bytes(range(size))).kernel()
    struct, random = Struct.from_address(kernel.address), Random(size)
    assert struct.bound == factorial(size)
    ranks = [0, struct.bound - 1, *(random.randrange(struct.bound) for _ in range(500))]
    words = struct.call("unrank", ranks)
    assert all(sorted(kernel.unpack(word)) == list(range(size)) for word in words)
    assert struct.call("rank", words) == ranks
