"""Records, enums and overloaded operators."""

from collections import namedtuple
from dataclasses import dataclass, field, replace
from enum import Enum, Flag, IntEnum
from functools import cached_property, total_ordering
from typing import NamedTuple

import attrs

from tests.compiler.cases import ALL, on

Plain = namedtuple("Plain", "x y", defaults=[0])


class Point(NamedTuple):
    x: int
    y: int

    def __add__(self, other):
        return Point(self.x + other[0], self.y + other[1])


@dataclass(frozen=True, order=True)
class Node:
    place: int
    note: str = field(default="", compare=False)

    def describe(self):
        return self.place


@dataclass(frozen=True)
class Child(Node):
    def describe(self):
        return -super().describe()


@dataclass(frozen=True, slots=True)
class Sorted:
    items: tuple = field(default_factory=tuple)

    def __post_init__(self):
        object.__setattr__(self, "items", tuple(sorted(self.items)))


@dataclass
class Mutable:
    items: list = field(default_factory=list)


@attrs.frozen
class Converted:
    size: int = attrs.field(converter=abs, validator=attrs.validators.lt(9))


@attrs.frozen
class Tank:
    level: int
    spare: int = 0


@total_ordering
class Residue:
    modulus = 5

    def __init__(self, n):
        self.n = n

    def __eq__(self, other):
        if not isinstance(other, Residue):
            return NotImplemented
        return (self.n - other.n) % self.modulus == 0

    def __hash__(self):
        return self.n % self.modulus

    def __lt__(self, other):
        return hash(self) < hash(other)

    def __radd__(self, other):
        return Residue(self.n + other)

    def __len__(self):
        return self.n % self.modulus

    @cached_property
    def square(self):
        return self.n**2


class Ring(tuple):
    def __getitem__(self, i):
        return tuple.__getitem__(self, i % len(self))


class Backwards(int):
    def __lt__(self, other):
        return int(self) > int(other)


class Bare:
    def __getattr__(self, name):
        return name


class Turn(Enum):
    NONE = 0
    LEFT = 1
    PORT = 1
    RIGHT = 2


class Level(IntEnum):
    LOW = 0
    HIGH = 1


class Tile(str, Enum):
    WALL = "#"


class Keys(Flag):
    A = 1
    B = 2


@on(Point(1, 2), Plain(1, 2), (1, 2))
def own_addition(state):
    total = state
    total += (1, 1)
    return state + state, (0,) + state, state * 2, total


@on(Point(1, 2), Plain(1, 2), (1, 2), Plain(2))
def named_tuple_is_a_tuple(state):
    return state == (1, 2), state in {Plain(1, 2)}, state[:], tuple(state), state < (2, 0)


@on((Point(1, 2), (1, 2), Plain(1, 2)), ((1, 0), (True, False)))
def equal_values_keep_their_types(state):
    return state[::-1], frozenset(state)


@on(Point(1, 2), Plain(3), refused="_asdict is not compiled")
def named_tuple_methods(state):
    return state._replace(y=9), state._make((4, 5)), tuple(state._asdict().items())


@on(Point(1, 2), Plain(3), (1, 2), None)
def same_field_in_other_classes(state):
    return state.x


@on(Node(1, "a"), Node(2), Child(1))
def field_left_out_of_comparison(state):
    return state == Node(1, "b"), state in {Node(1)}, replace(state, place=5)


@on(Node(1, "z"), Node(3), (1,))
def dataclass_order(state):
    return state <= Node(1, "a"), max(state, Node(2))


@on(Node(1), Child(1))
def overriding(state):
    return state.describe(), isinstance(state, Node), type(state) is Node


@on((2, 1), ())
def post_init_runs(state):
    return Sorted(state), replace(Sorted(), items=state)


@on(1, 2)
def frozen_refuses_assignment(state):
    node = Node(0)
    node.place = state
    return node


@on(1, 2)
def mutable_record_aliases(state):
    a, b = Mutable(), Mutable()
    c = replace(a)
    c.items.append(state)
    return tuple(a.items), tuple(b.items), a == c


@on(-3, 3, 9, refused="does more than fill its fields")
def converters_and_validators(state):
    return Converted(state)


@on(Tank(1), Tank(2, 3))
def evolve(state):
    return attrs.evolve(state, spare=7), state == Tank(1), state == (1, 0)


@on(1, 6, 2)
def own_equality(state):
    a, b = Residue(state), Residue(1)
    return a == b, a != b, a == 1, (a,) == (b,), a in [b], len({a, b}), {b: 1}.get(a)


@on((4, 6), (1, 6), handed_over=ALL)
def own_order(state):
    a, b = map(Residue, state)
    return a < b, a > b, a >= b, sorted([a, b])[0].n


@on(0, 4)
def reflected_operator_and_length(state):
    return 1 + Residue(state), bool(Residue(state)), sum([Residue(state)])


@on(2, 3)
def cached_attribute(state):
    r = Residue(state)
    first = r.square
    r.n += 1
    return first, r.square


@on(2, 7, handed_over=ALL)
def instance_shadows_class(state):
    r = Residue(9)
    r.modulus = state
    return len(r), Residue.modulus


@on(Ring((1, 2)), (1, 2), handed_over=[0])
def tuple_subclass(state):
    return tuple(state), state[5]


@on((Backwards(1), Backwards(2)), (1, 2), handed_over=[0])
def int_subclass(state):
    return state[0] < state[1], min(state), state[0] + 0


@on(0, 1, refused="has its own __getattr__")
def identity_equality_and_getattr(state):
    a = Bare()
    return a == a, a == Bare(), a.anything


@on(Turn.NONE, Turn.PORT)
def enum_is_not_its_value(state):
    return state == 1, bool(state), state.name, state.value, state is Turn.LEFT


@on(0, 1, True, 2.0, 3)
def enum_lookup(state):
    return Turn(state), Turn["PORT"], tuple(Turn), len(Turn)


@on(Turn.LEFT, Level.LOW)
def enum_has_no_order(state):
    return state < state


@on(Level.LOW, Level.HIGH)
def int_enum_is_an_int(state):
    return state == 1, bool(state), state + 0, "ab"[state], state in {1}, max(state, 0)


@on(Tile.WALL, "#")
def string_enum(state):
    return state == "#", state in "#.", state + "", f"{state}", state in {"#"}


@on(Keys.A, Keys(0), Keys.A | Keys.B)
def flags(state):
    return state | Keys.B, Keys.A in state, bool(state & Keys.B), ~state


@on(Point(0, 2), Plain(0, 2), Child(4), Turn.LEFT, 1)
def match_records(state):
    match state:
        case Point(0, y) | Node(place=y):
            return y
        case (_, _):
            return "pair"
        case Turn.LEFT:
            return "left"
    return None
