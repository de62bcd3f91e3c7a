"""The data model: attributes, constructors, copies, comparisons and patterns of classes."""

import array
import copyreg
from collections import UserList, defaultdict, deque, namedtuple
from collections.abc import Sequence
from copy import copy, deepcopy
from dataclasses import InitVar, dataclass, field, replace
from enum import Enum, IntEnum
from functools import cached_property, total_ordering
from typing import Generic, TypeVar

import attrs

from tests.compiler.cases import ALL, on

T = TypeVar("T")


@dataclass(frozen=True)
class Item:
    name: str


@dataclass(unsafe_hash=True)
class Robot:
    place: int


class Floor(IntEnum):
    LOW = 0
    HIGH = 1


class Shelf(Enum):
    TOP = [1]


KEY, OTHER_KEY, PAIR, SEEN = Item("key"), Item("key"), ("key", 1), {1}
GROUPS = defaultdict(list)


# Identity.


@on(KEY, OTHER_KEY, Item("coin"), None)
def is_an_object_of_the_world(state):
    return state is KEY, Item("key") is state, (state, 1)[0] is state


@on(PAIR, ("coin", 1), handed_over=[0])
def is_a_tuple_of_the_world(state):
    return state is PAIR


@on((Floor.LOW, Floor.LOW), (Floor.LOW, Floor.HIGH), (Floor.LOW, 0))
def is_a_member_of_an_enum_of_ints(state):
    return state[0] is state[1]


@on(SEEN, {1})
def is_a_set_of_the_world(state):
    return state is SEEN, set(state) is state


@on(1)
def new_objects_are_themselves(state):
    one, other = Robot(state), Robot(state)
    return [one][0] is one, one is other, copy(one) is one, deepcopy(KEY) is KEY


@on(1, handed_over=ALL)
def a_set_takes_a_copy_for_the_original(state):
    [first], [second] = {KEY}, {Item("key")}
    return first is KEY, second is KEY


@on(Shelf.TOP, handed_over=ALL)
def value_of_an_enum_is_one_object(state):
    return state.value is state.value


@on((1, 2), handed_over=ALL)
def defaults_are_different_objects(state):
    return GROUPS[state[0]] is GROUPS[state[1]]


# Copies.


@on(3, handed_over=ALL)
def copy_of_defaults_has_no_alias(state):
    rows = deepcopy([GROUPS[state], GROUPS[state + 1]])
    rows[0].append(0)
    return len(rows[1])


@on(1, handed_over=ALL)
def copy_of_a_set_shares_its_element(state):
    robot = Robot(state)
    moved, crew = deepcopy((robot, {robot}))
    moved.place += 1
    return [member.place for member in crew]


@on(1)
def copy_of_keys_that_cannot_change(state):
    return deepcopy({Item("a"): [state], (1, 2): {Item("b")}})


@dataclass
class Registered:
    n: int


copyreg.pickle(Registered, lambda old: (Registered, (old.n + 1,)))


@on(1, refused="copyreg has a way to copy Registered")
def copy_is_registered(state):
    return copy(Registered(state)).n


@dataclass
class Resetting:
    n: int

    __copy__ = staticmethod(lambda old: Resetting(0))


@on(1, refused="Resetting has its own way of being copied")
def copy_hook_is_no_plain_method(state):
    return copy(Resetting(state)).n


# Cached properties.


class Cell:
    def __init__(self, height):
        self.height = height

    @cached_property
    def is_open(self):
        return self.height < 5

    @cached_property
    def notes(self):
        return [self.height]


@attrs.define
class Slotted:
    n: int

    @cached_property
    def share(self):
        return 12 // self.n


@dataclass(frozen=True)
class Bag:
    items: list

    @cached_property
    def size(self):
        return len(self.items)


class Job:
    def __init__(self, *after):
        self.after = after

    @cached_property
    def chains(self):
        return sum(job.chains for job in self.after) or 1


CELLS, JOBS = [Cell(0), Cell(9), Cell(9), Cell(0)], [Job()]
CELLS[2].is_open = True
assert CELLS[3].is_open
CELLS[3].height = 9
for _ in range(60):
    JOBS.append(Job(*JOBS[-2:]))


@on(0, 1, 2, 3)
def held_value_wins(state):
    return CELLS[state].is_open


@on(0, 9)
def assigned_value_wins(state):
    cell = Cell(state)
    cell.is_open = "ajar"
    return cell.is_open


@on(0, 9)
def cached_value_is_one_object(state):
    cell = Cell(state)
    cell.notes.append(1)
    return cell.notes, cell.notes is cell.notes


@on(0, 1, 4)
def slot_is_filled_once(state):
    made = Slotted(state)
    if not state:
        return made.n
    first = made.share
    made.n += 1
    return first, made.share, attrs.evolve(made, n=6).share


@on(Slotted(0), Slotted(3))
def slot_is_not_filled_on_import(state):
    return state.n and state.share


@on(1, handed_over=ALL)
def frozen_instance_goes_stale(state):
    bag = Bag([state])
    before = bag.size
    bag.items.append(0)
    return before, bag.size


@on(Bag([1]), refused="which of its cached properties have been read")
def deep_copy_of_a_frozen_instance_goes_stale(state):
    return deepcopy(state).size


@on(60, 30)
def each_is_worked_out_once(state):
    return JOBS[state].chains


# Constructors and class attributes.


@dataclass(frozen=True)
class Piece:
    x: int
    kind: int = field(init=False, default=3)


class Queen(Piece):
    kind = 9


@dataclass
class Scaled:
    x: int = 1
    scale: InitVar[int] = 1


@dataclass
class Changed:
    x: int = 1
    y: int = field(default=2, kw_only=True)


Changed.__init__.__defaults__, Changed.__init__.__kwdefaults__ = (10,), {"y": 20}
Span = namedtuple("Span", "low high")
Span.__new__.__defaults__ = (7,)


@on(Piece(1), Queen(1))
def default_stays_on_the_class(state):
    return state.kind, Queen(0).kind, state == Piece(1), replace(state, x=2).kind


@on(1)
def defaults_are_the_functions(state):
    return Span(state), Changed(), Changed(state).y


@on(1, refused="does more than fill its fields")
def constructor_takes_what_is_no_field(state):
    return Scaled(state, 2)


class Grounded(Span):
    low = 0


@on(1, refused="it changes how a tuple behaves")
def class_hides_a_field_of_its_tuple(state):
    return Grounded(state).low


class Giving:
    def __init__(self, n):
        return n or None  # noqa: PLE0101


@on(0, 1)
def constructor_gives_a_value(state):
    return Giving(state) is None


@on(0, 5)
def range_in_a_state(state):
    return range(state, 3, 2)


@dataclass
class Box(Generic[T]):
    content: T


IntBox = Box[int]


@on(Box[int](1), Box(2))
def class_with_type_arguments(state):
    return Box[tuple[int, int]]((1, 2)).content, IntBox(1) == state


class OfTheClass:
    def __get__(self, instance, cls):
        cls.reads += 1
        return cls.reads


class Gauge:
    reads, reading = 0, OfTheClass()


@on(1, refused="the descriptor reading of Gauge")
def descriptor_is_read_through_its_class(state):
    return Gauge.reading + state


# Comparisons.


@total_ordering
@dataclass(frozen=True)
class Ranked:
    x: int

    def __lt__(self, other):
        return self.x % 3 < other.x % 3


@on(0, 1, 2, 4)
def order_is_derived(state):
    one, other = Ranked(state), Ranked(1)
    return one > other, one >= other, one <= other, max(one, other)


class Town:
    def __init__(self, name):
        self.name = name

    def __eq__(self, other):
        return self.name == (other.name if isinstance(other, Town) else other)

    def __hash__(self):
        return hash(self.name)


TOLLS = {Town("Ayr"): 1, "Ely": 2, Town((1, 2)): 3}


@on("Ayr", "Ely", (1, 2), "Rye")
def object_equals_its_name(state):
    return TOLLS.get(state), TOLLS.get(Town(state))


class Timed:
    def __init__(self, place, time):
        self.place, self.time = place, time

    def __eq__(self, other):
        return self.place == other.place

    def __hash__(self):
        return hash((self.place, self.time))


@on(1, 3000, handed_over=[1])
def equal_keys_with_other_hashes(state):
    return len({Timed(0, time): time for time in range(state)})


@dataclass(frozen=True)
class Hashed:
    n: int
    tag: int = field(compare=False, hash=True)


@on(1, refused="its field tag is hashed but not compared")
def field_is_hashed_but_not_compared(state):
    return len({Hashed(0, 0), Hashed(0, state)})


@dataclass
class Unique:
    n: int

    def __hash__(self):
        return id(self)


@on(1, handed_over=ALL)
def equal_objects_are_hashed_by_identity(state):
    return len({Unique(state), Unique(state)})


class Declining:
    def __eq__(self, other):
        return NotImplemented

    def __ne__(self, other):
        return not self.__eq__(other)


@on(1, refused="it has its own __ne__")
def negation_of_not_implemented(state):
    return Declining() != state


# Patterns.


class Row(list):
    pass


class Couple(Sequence):
    def __len__(self):
        return 2

    def __getitem__(self, index):
        return (5, 6)[index]


SUBJECTS = [[1, 2], "ab", {1: 2, 3: 4}, KEY, deque([1, 2])]
SUBJECTS += [UserList([1, 2]), Row([1, 2]), array.array("b", [1, 2]), Couple()]


@on(*range(9), handed_over=[5, 6, 7, 8])
def sequence_pattern_meets_any_sequence(state):
    match SUBJECTS[state]:
        case [first, _]:
            return first
    return None


@on(KEY, handed_over=ALL)
def attribute_is_matched_twice(state):
    match state:
        case Item(first, name=second):
            return first, second
    return None
