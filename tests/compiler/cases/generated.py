"""Faults that generated programs found, each reduced to a few lines."""

from dataclasses import dataclass
from functools import lru_cache

from tests.compiler.cases import ALL, on

MIXED = frozenset([1, 0j, "a", 2.5, (1, 2), None])


@dataclass(frozen=True)
class Node:
    x: int


@lru_cache(maxsize=2)
def boxed(n):
    return Node(n)


@lru_cache(maxsize=None)
def mixed_without(n):
    rest = set(MIXED)
    rest.discard(n)
    return frozenset(rest)


@on(0, 1, 2)
def copy_of_a_set_of_the_world_is_kept(state):
    return mixed_without(state)


@on(0, 1, 2, 3, handed_over=ALL)
def bounded_cache_forgets_an_object(state):
    first = boxed(0)
    for n in range(state):
        boxed(n + 1)
    return first is boxed(0)
