"""Values that exist only while compiling, beside the registers and constants of the code."""

import ast
from collections.abc import Callable, Collection, Sequence
from sys import getsizeof
from typing import Any, NamedTuple

from statesearch.compiler.ir import Constant, Edge, Instruction, Register, Value
from statesearch.compiler.layouts import Layout
from statesearch.compiler.machine import ABSENT

_SIMPLE = frozenset((int, str, bool, float, complex, bytes, type(None), range))
UNKNOWN = Value()  # a caught exception, or what a generator has returned
_LARGEST_PLAIN = 1024  # in parts, and in the bytes of each


class Variable:
    """A local variable of one call."""


class Tuple(Value):
    """A tuple or frozen record whose items are known. If it is only taken apart, it is never made.

    `made` is the whole, or None if an item cannot be held at run time.
    """

    def __init__(self, items: Sequence[Value], layout: Layout | None, made: Value | None) -> None:
        self.items, self.layout, self.made = items, layout, made

    @property
    def is_sequence(self) -> bool:
        return self.layout is None or self.layout.is_tuple


class View(Value):
    """The keys, values or items of a small dict of the world."""

    def __init__(self, items: Sequence[Value], made: Register) -> None:
        self.items, self.made = items, made


class Range(Value):
    """A range, whose bounds have been checked to be ints."""

    def __init__(self, start: Value, stop: Value, step: Value, made: Register | None) -> None:
        self.start, self.stop, self.step, self.made = start, stop, step, made


class Consumer(NamedTuple):
    """The body of a loop, which is translated wherever an item is given.

    It may change the variables in `assigned`. `weight` is roughly how much code it makes.
    """

    take: Callable[[Value], None]
    assigned: Collection[Variable] = ()
    weight: int = 2


class Iterator(Value):
    """A lazy iterator, which can be run once. `loops` are those within which it was made.

    It may know a quicker way to fill a new list, which it `gathers`.
    """

    def __init__(self, run: Callable[[Consumer], None], loops: tuple[object, ...]) -> None:
        self.run, self.loops = run, loops
        self.checks: list[tuple[Instruction, Register]] = []  # on each source, with its size
        self.gathers: Callable[[Value], object] | None = None
        self.source: Value | None = None  # if it is just `iter(source)`
        self.spent = Variable()  # it is in the environment once the iterator has been run


class Closure(Value):
    """A function: its syntax tree, and the scope in which its free names are found."""

    def __init__(
        self, definition: ast.FunctionDef | ast.Lambda, scope: Any, defaults: dict[str, Value]
    ) -> None:
        self.definition, self.scope, self.defaults = definition, scope, defaults


class Partial(Value):
    """A function with some of its arguments, such as a bound method."""

    def __init__(
        self, function: Value, arguments: Sequence[Value], keywords: dict[str, Value] | None = None
    ) -> None:
        self.function, self.arguments, self.keywords = function, arguments, keywords or {}


class Method(Value):
    """A method of an object whose class will be known only at run time."""

    def __init__(self, receiver: Value, name: str) -> None:
        self.receiver, self.name = receiver, name


class Super(Value):
    """What `super()` gives."""

    def __init__(self, cls: type, receiver: Value) -> None:
        self.cls, self.receiver = cls, receiver


class Starred(Value):
    """An argument `*value` of a length that is not known."""

    def __init__(self, value: Value) -> None:
        self.value = value


class Keywords(Value):
    """A parameter `**keywords`, which can only be passed on."""

    def __init__(self, values: dict[str, Value]) -> None:
        self.values = values


class Choice(Value):
    """One of several values that cannot share a register. `selector` holds its place.

    If they are functions of the world, they can share one after all, which `inputs` would fill.
    """

    def __init__(
        self, selector: Register, options: Sequence[Value], inputs: Sequence[tuple[Edge, Value]]
    ) -> None:
        self.selector, self.options, self.inputs = selector, options, inputs
        self.register: Register | None = None


def unset() -> Constant:
    """Return the value of a variable that has none, or of an argument that is left out."""
    return Constant(ABSENT)


def is_unset(value: Value) -> bool:
    return isinstance(value, Constant) and value.value is ABSENT


def is_plain(item: object) -> bool:
    """Say whether an object is small, of built-in types, and immutable all the way down."""
    parts: list[Any] = [item]
    for part in parts:  # the list grows as it is read
        kind = type(part)
        if kind in (tuple, frozenset) and len(part) <= 64 and len(parts) <= _LARGEST_PLAIN:
            parts += part
        elif kind not in _SIMPLE or part != part or getsizeof(part) > _LARGEST_PLAIN:
            return False  # NaN is never held
    return True


def plain_values(values: Sequence[Value]) -> list[Any] | None:
    """Return the objects, if all the values are plain constants."""
    objects = []
    for value in values:
        if not (isinstance(value, Constant) and is_plain(value.value)):
            return None
        objects.append(value.value)
    return objects


def are_same(one: Value, other: Value) -> bool:
    """Say whether two values are certainly one."""
    if one is other:
        return True
    if not (isinstance(one, Constant) and isinstance(other, Constant)):
        return False
    a, b = one.value, other.value
    return a is b or (type(a) is type(b) and type(a) in (int, str) and a == b)


def kind_of(value: Value) -> type | None:
    """Return the exact type of a value, if it is known."""
    if isinstance(value, Constant):
        return type(value.value)
    if isinstance(value, Tuple):
        return value.layout.cls if value.layout else tuple
    if isinstance(value, Range) and value.made:
        return range
    return value.kind if isinstance(value, Register) else None
