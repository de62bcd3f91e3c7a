"""What makes two objects one, and changes that hide behind a class or a function."""

import builtins
from collections import defaultdict
from copy import deepcopy
from dataclasses import dataclass, field
from enum import Enum
from functools import cache, singledispatch
from typing import ClassVar, NamedTuple

from tests.compiler.cases import ALL, on

GROUPS = defaultdict(list)
TICKETS = iter(range(10**6))


class Never:
    def __init__(self, n):
        self.n = n

    def __eq__(self, other):
        return False

    def __hash__(self):
        return 0


@dataclass(frozen=True)
class Tagged:
    n: int
    tag: int = field(compare=False)

    def __hash__(self):
        return hash((self.n, self.tag))


@dataclass
class Counted:
    n: int
    made: ClassVar[list] = []

    def __post_init__(self):
        type(self).made.append(self.n)


class Span(NamedTuple):
    low: int
    high: int

    def __reversed__(self):
        return iter(range(self.high, self.low, -1))


class Odd:
    def __init__(self, n):
        self.n = n

    def __len__(self):
        return self.n

    def __bool__(self):
        return self.n

    def __add__(self, other):
        return self.decline()

    def decline(self):
        return NotImplemented


class Suit(Enum):
    HEART = 1
    SPADE = 2

    @classmethod
    def count(cls):
        return next(TICKETS)


@singledispatch
def describe(x):
    return "any"


describe.register(int, lambda x: "int")


@cache
def table(n):
    return {"rows": [[n]]}


def sorted(items):
    return builtins.sorted(items, reverse=True)


@on(0, 1, 2, 3, handed_over=ALL)
def unequal_to_itself(state):
    x = Never(state)
    if state < 2:
        return x == x if state else x != x
    return x in [x] if state == 2 else 1 if x == x else 0


@on(0, 1)
def hash_sees_more_than_equality(state):
    return len({Tagged(0, 0), Tagged(0, state)})


@on(0, 1, refused="it changes an object that outlives the rule")
def constructor_counts_instances(state):
    return len(Counted(state).made)


@on(Span(0, 3), (0, 3), handed_over=[0])
def own_reversal(state):
    return tuple(reversed(state))


@on(-1, True, 2)
def length_must_be_a_size(state):
    return len(Odd(state))


@on(1, True, False)
def truth_must_be_a_bool(state):
    return 1 if Odd(state) else 0


@on(1)
def helper_declines_an_operator(state):
    return Odd(state) + 1 is NotImplemented


@on(Suit.HEART, Suit.HEART, refused="it advances an iterator that outlives the rule")
def class_method_with_a_built_in_name(state):
    return type(state).count()


@on(1, "a", refused="dispatch is not compiled")
def dispatch_on_type(state):
    return describe(state)


@on(1, 1, handed_over=ALL)
def changes_deep_in_a_cached_value(state):
    table(state)["rows"][0] += [0]
    return len(table(state)["rows"][0])


@on(1, 1, refused="it changes an object that outlives the rule")
def changes_a_default_of_the_world(state):
    GROUPS[state].append(0)
    return len(GROUPS[state])


@on(1, 2, handed_over=ALL)
def walks_an_iterator_of_the_world(state):
    for ticket in TICKETS:
        return ticket + state
    return None


@on((1, 2, 3))
def module_hides_a_built_in(state):
    return tuple(sorted(state))


@on(1, 2)
def deep_copy_of_shared_rows(state):
    rows = deepcopy([[0]] * 2)
    rows[0].append(state)
    return tuple(rows[1])
