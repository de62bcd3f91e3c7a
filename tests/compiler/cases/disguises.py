"""Code that is not what it seems: hooks, descriptors, hidden state, and errors in odd places."""

import math
from abc import ABC, abstractmethod
from collections import Counter, UserList, defaultdict
from copy import copy, deepcopy
from dataclasses import dataclass, replace
from enum import Enum, Flag, IntEnum
from functools import cache, cached_property
from itertools import islice, product
from typing import NamedTuple, Protocol, runtime_checkable

from tests.compiler.cases import ALL, on

NANS = (0.0, math.nan)
ROW = [1, 2]
LISTED = UserList([1, 2])


class Step(NamedTuple):
    x: int
    y: int

    @cache
    def __add__(self, other):
        return Step(self.x + other.x, self.y + other.y)


class Doubling:
    def __get__(self, instance, owner):
        return instance.hidden

    def __set__(self, instance, value):
        instance.hidden = 2 * value


class Gauge:
    level = Doubling()

    def __init__(self, level):
        self.hidden = 0
        self.level = level


@dataclass(frozen=True)
class Cell:
    n: int

    def bump(self):
        object.__setattr__(self, "n", self.n + 1)

    @cached_property
    def notes(self):
        return []

    @cached_property
    def square(self):
        return self.n**2


class Undeclared(Cell):
    def __post_init__(self):
        self.bump()


class Tally:
    def __init__(self, n):
        self.n = n

    @cached_property
    def square(self):
        return self.n**2

    def __iter__(self):
        self.n += 1
        yield self.n
        self.n += 1
        yield self.n


class Square:
    def __init__(self, n):
        self.n = n

    @cached_property
    def area(self):
        return self.n**2


class Base:
    def __init__(self, n):
        self.n = n

    def __eq__(self, other):
        return self.n == other.n

    def name(self):
        return "base"

    @classmethod
    def title(cls):
        return cls.__name__


class Left(Base):
    def name(self):
        return "left " + super().name()

    @classmethod
    def title(cls):
        return "the " + super().title()


class Right(Base):
    def __eq__(self, other):
        return False

    def name(self):
        return "right " + super().name()


class Both(Left, Right):
    pass


class Abstract(ABC):
    @abstractmethod
    def size(self): ...


class Evenness(type):
    def __instancecheck__(cls, instance):
        return instance % 2 == 0


class Even(metaclass=Evenness):
    pass


@runtime_checkable
class HasN(Protocol):
    n: int


class Shelf(Enum):
    TOP = [1]
    BOTTOM = [2]


class Coin(IntEnum):
    def __new__(cls, value, worth):
        member = int.__new__(cls, worth)
        member._value_ = value
        return member

    DIME = 1, 10


class Door(Flag):
    RED = 1
    BLUE = 2


@cache
def size(items):
    return len(items)


async def later(x):
    return x


def paths(n):
    if not n:
        yield []
        return
    for path in paths(n - 1):
        for turn in "lr":
            path.append(turn)
            yield path
            path.pop()


@on(Step(1, 2), handed_over=ALL)
def cached_operator(state):
    return state + state


@on(1, 2, refused="is a descriptor")
def descriptor(state):
    gauge = Gauge(state)
    return gauge.level, gauge.hidden


@on(1, 2, refused="only within a constructor")
def frozen_record_is_forced(state):
    cell = Cell(state)
    cell.bump()
    return cell.n


@on(1, 2)
def post_init_that_nothing_calls(state):
    return Undeclared(state).n


@on(1, 2)
def cached_property_of_a_frozen_record(state):
    return Cell(state).square


@on(1, 2, handed_over=ALL)
def cached_property_holds_a_list(state):
    cell = Cell(state)
    cell.notes.append(state)
    return len(cell.notes)


@on(2, 3, refused="which of its cached properties have been read")
def copy_keeps_a_cached_property(state):
    old = Square(state)
    area = old.area
    new = copy(old)
    new.n += 1
    return area, new.area


@on(0, 1, refused="Tally.__iter__ changes an object")
def own_iterator_is_lazy(state):
    tally = [Tally(0), Tally(5)][state]
    return tuple(tally.n for _ in tally)


@on(0, 1, 2)
def super_in_a_chain(state):
    return [Base(0), Left(0), Right(0)][state].name(), Left.title(), Both(0).name()


@on(0, 1)
def super_in_a_diamond(state):
    return [Left(0), Both(0)][state].name()


@on(0, 1, handed_over=[0])
def subclass_is_asked_first(state):
    return Base(state) == Right(0)


@on(0)
def abstract_class(state):
    Abstract()
    return state


@on(1, 2, refused="has its own way of telling its instances")
def own_instance_check(state):
    return isinstance(state, Even)


@on(1, Cell(1), refused="has its own way of telling its instances")
def protocol_with_data(state):
    return isinstance(state, HasN)


@on(0, handed_over=ALL)
def sequence_of_another_kind(state):
    match LISTED:
        case [_, _]:
            return "pair"
    return None


@on(Shelf.TOP, Shelf.BOTTOM, handed_over=ALL)
def value_of_an_enum_is_changed(state):
    state.value.append(0)
    return state.value.pop()


@on(Coin.DIME)
def int_enum_differs_from_its_value(state):
    return state in {10}, state in {1}, state.value


@on(Door.RED, Door.BLUE)
def constant_flags(state):
    return state in Door.RED | Door.BLUE, Door.RED & state, ~Door.RED


@on(0, 1, refused="NaN is not compiled")
def nan_in_the_world(state):
    x = NANS[state]
    return "wall" if x != x else "floor"


@on([ROW], [[1, 2]])
def identity_of_a_list_in_a_state(state):
    return state[0] is ROW


@on([[0]] * 2, [[0], [0]])
def deep_copy_keeps_aliases(state):
    rows = deepcopy(state)
    rows[0][0] = 1
    return rows[1][0]


@on(0, 1, 2, 3, handed_over=[1, 2, 3])
def recursive_generator_changes_what_it_gave(state):
    return tuple("".join(path) for path in paths(state))


@on(0, 2)
def zip_stops_before_its_second_source(state):
    log = []

    def produce():
        for i in range(5):
            log.append(i)
            yield i

    return tuple(zip(range(state), produce())), len(log)


@on((), (1,))
def stop_iteration_cannot_leave_a_generator(state):
    try:
        return tuple(next(iter(state)) for _ in range(2))
    except StopIteration:
        return None


@on((), (1,))
def stop_iteration_is_caught(state):
    try:
        return next(x for x in state)
    except StopIteration:
        return None


@on(0, 1)
def message_of_an_error_fails(state):
    try:
        raise ValueError(1 // state)
    except ValueError:
        return "value"
    except ZeroDivisionError:
        return "zero"


@on("a", handed_over=ALL)
def keywords_are_added_to_a_counter(state):
    counts = Counter(state)
    counts.update(a=2)
    return counts["a"]


@on(0, 1)
def dict_is_no_counter(state):
    return [Counter("a"), {"a": 1}][state].total()


@on("aa", ("a",), frozenset("a"))
def method_of_another_type(state):
    return str.count(state, "a")


@on(frozenset([1]))
def union_of_any_number(state):
    return state.union(*[{n} for n in state]), frozenset.union(state, {2})


@on(1, 1.5)
def slice_of_an_iterator_by_a_float(state):
    return tuple(islice("abc", state))


@on(0)
def default_of_several_arguments(state):
    return max(state, 1, default=2)


@on(0)
def cached_function_of_a_list(state):
    return size(ROW)


@on(Step(1, 2))
def named_tuple_is_no_dataclass(state):
    return replace(state, x=0)


@on((1,), (2,))
def chain_goes_on_from_a_list(state):
    return 1 in [1] == list(state)


@on(0, refused="later is asynchronous")
def coroutine(state):
    waiting = later(state)
    waiting.close()
    return waiting == state


@on(0, 1, 2)
def function_may_be_unset(state):
    if state == 1:
        f = abs
    elif state == 2:
        f = len
    return f is abs


@on((1, 2, 1), ())
def result_of_a_change_is_none(state):
    seen, order = set(), []
    return tuple(x for x in state if not (x in seen or seen.add(x) or order.append(x)))


@on(*range(8), refused="a defaultdict's factory")
def calls_that_python_refuses(state):
    match state:
        case 0:
            return int.missing
        case 1:
            return tuple(product("ab", repeat=-1))
        case 2:
            return defaultdict(3)[0]
        case 3:
            return defaultdict(lambda x: 0)[0]
        case 4:
            return tuple(reversed("a", "b"))
        case 5:
            return Cell(0).missing
        case 6:
            return {}.update({}, {})
    return state
