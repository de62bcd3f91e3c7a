"""Loops over values, and taking values apart."""

from collections.abc import Callable, Generator, Iterable, Sequence
from contextlib import contextmanager, suppress
from enum import EnumType
from functools import partial
from itertools import takewhile
from operator import is_not
from typing import NamedTuple

from statesearch.compiler.front import prelude
from statesearch.compiler.front.flow import Join, Unreachable
from statesearch.compiler.front.translator import Translator
from statesearch.compiler.front.values import (
    Choice,
    Consumer,
    Iterator,
    Range,
    Tuple,
    View,
    kind_of,
)
from statesearch.compiler.ir import Constant, Effect, Instruction, Register, Value
from statesearch.compiler.layouts import own_method
from statesearch.compiler.machine import EXCEPTIONS

_MOST_UNROLLED = 16
_MOST_UNROLLED_WEIGHT = 360
# The world's sets keep their order.
_LISTED = (tuple, list, str, bytes, range, dict, set, frozenset)


def known_items(value: Value, most: int = 64) -> Sequence[Value] | None:
    """Return what iterating over a value gives, if that is known now and is not much."""
    if isinstance(value, View) or (isinstance(value, Tuple) and value.is_sequence):
        return value.items
    if isinstance(value, Range):
        bounds = [b.value for b in (value.start, value.stop, value.step) if isinstance(b, Constant)]
        value = Constant(range(*bounds)) if len(bounds) == 3 else value
    if not isinstance(value, Constant):
        return None
    item = value.value
    is_record = isinstance(item, tuple) and type(item).__iter__ is tuple.__iter__
    if type(item) is EnumType or ((type(item) in _LISTED or is_record) and len(item) <= most):
        return [Constant(part) for part in item]
    return None


def iterate(t: Translator, value: Value, consumer: Consumer) -> None:
    """Give each item of `value` to `consumer`. Afterwards, control may be unreachable."""
    with suppress(Unreachable):
        if isinstance(value, Choice):
            t.choose(value, lambda option: iterate(t, option, consumer))
        elif isinstance(value, Iterator):
            _spend(t, value)
            value.run(consumer)
        elif (kind := kind_of(value)) not in (None, EnumType) and (
            method := own_method(kind, "__iter__")
        ):
            iterate(t, t.call(Constant(method), [value]), consumer)
        elif (items := known_items(value, _MOST_UNROLLED)) is not None and _unrolls(
            value, items, consumer
        ):
            for item in items:
                consumer.take(item)
        else:
            _loop(t, value, consumer)


def watch(t: Translator, iterator: Iterator, *sources: Value) -> Iterator:
    """Python begins on the sources of an iterator when it is made, and we only when it is run."""
    for source in sources:
        if isinstance(source, Register) and source.kind not in (tuple, list, str):
            check = t.add(Instruction("iterate", [Register(), Register()], [source], detail=True))
            iterator.checks.append((check, t.emit("len", source, effect=Effect.NONE)))
        elif isinstance(source, Constant) and not isinstance(source.value, Iterable):
            t.fail()
    return iterator


def _spend(t: Translator, iterator: Iterator) -> None:
    if iterator.spent in t.variables or iterator.loops != t.loops:
        t.refuse("an iterator is used more than once, or a step at a time")
    t.variables[iterator.spent] = iterator
    for check, size in iterator.checks:
        since = list(takewhile(partial(is_not, check), reversed(t.function.code)))
        if not any(step.edge and step.op != "jump" for step in since):
            check.effect = Effect.NONE  # running the iterator is check enough
        if any(map(_changes, since)):
            is_same, source = Join(), check.args[0]
            test = Instruction("if_is", args=[t.emit("len", source), size], effect=Effect.NONE)
            t.branch(test, True, is_same)
            t.emit("slice", source, Constant(0), Constant(0))  # only a sequence may have grown
            t.land(is_same)


def _changes(step: Instruction) -> bool:
    return step.effect is Effect.CHANGES or step.detail == "in place"


@contextmanager
def _uncaught(t: Translator) -> Generator[None]:
    """Leave any error within to Python, which might never have come so far."""
    outer, raised, done = t.handler, Join(), Join()
    t.handler = raised if outer or t.function.is_subroutine else None
    with suppress(Unreachable):
        yield
    t.handler = None  # nothing catches a state that is handed over
    if raised.arrivals:
        t.jump(done)
        t.land(raised)
        with suppress(Unreachable):
            t.fail()
        t.land(done)
    t.handler = outer
    if t.environment is None:
        raise Unreachable


def ahead(t: Translator, collect: Callable[[], Value]) -> tuple[Value, list[Instruction]]:
    """Collect items that Python might never make. An error, or much work, is left to Python.

    Return the items, and the instructions that limit the work.
    """
    with _uncaught(t):
        begun = t.emit("read_ahead")
        opening, items = t.function.code[-1], collect()
        closing = t.add(Instruction("read_ahead", [Register()], [begun]))
    return items, [opening, closing]


def iterate_ahead(t: Translator, collect: Callable[[], Value], consumer: Consumer) -> None:
    """Collect all the items first. The work is limited only if the consumer may stop early."""
    items, limits = ahead(t, collect)
    first = len(t.function.code)
    iterate(t, items, consumer)
    loop = set(t.function.code[first:])
    if all(edge.label in loop for step in loop for edge in step.edges()):
        for step in limits:
            step.effect = Effect.NONE


def read_ahead(t: Translator, value: Value) -> Value:
    """Collect an iterator that Python might not run to its end. That must not show."""
    if not is_lazy(value):
        return value
    first = len(t.function.code)
    items, _ = ahead(t, lambda: listed(t, value))
    steps = t.function.code[first:]
    made = {out for step in steps if step.is_fresh for out in step.outs}
    is_shared = any(variable in t.variables for variable in t.shared)
    if is_shared or any(_changes(step) and step.args[0] not in made for step in steps):
        t.refuse("an iterator that changes something might be run too far")
    return items


def read_ahead_of_consumer(t: Translator, value: Value) -> Value:
    """Do so in a generator. What its consumer could change meanwhile, the iterator may not read."""
    assert t.scope.consumer is not None
    hidden = {v: t.variables.pop(v) for v in t.scope.consumer.assigned if v in t.variables}
    first = len(t.function.code)
    items = read_ahead(t, value)
    t.variables.update(hidden)
    steps = t.function.code[first:]
    own = {out for step in steps for out in step.outs}
    own |= {to for step in steps for edge in step.edges() for to, _ in edge.moves}
    for register in dict.fromkeys(argument for step in steps for argument in step.args):
        if isinstance(register, Register) and register not in own:
            t.emit("freeze", register)
    return items


def _unrolls(value: Value, items: Sequence[Value], consumer: Consumer) -> bool:
    if len(items) <= 1 or (isinstance(value, Tuple) and value.made is None):
        return True
    if any(isinstance(item, Constant) and callable(item.value) for item in items):
        return True
    most = _MOST_UNROLLED_WEIGHT * (1 + isinstance(value, Tuple))  # that saves making its items
    return len(items) <= _MOST_UNROLLED and len(items) * consumer.weight <= most


class Cursor(NamedTuple):
    """A place in a range or a collection. `opening` is the instruction that began the latter."""

    op: str
    arguments: list[Value]
    position: Register
    opening: Instruction | None = None
    of_world: bool = False


def open_cursor(t: Translator, value: Value) -> Cursor:
    """Prepare to walk a value. A set is refused at run time, unless a pass finds that it may be."""
    position = Register()
    if isinstance(value, Constant) and type(value.value) is EnumType:
        value = Constant(tuple(value.value))
    elif isinstance(value, Constant) and type(value.value) is range:
        value = make_range(
            t, [Constant(getattr(value.value, end)) for end in ("start", "stop", "step")]
        )
    if isinstance(value, Range):
        t.add(Instruction("move", [position], [t.operand(value.start)], Effect.NONE))
        return Cursor("count_up", [value.stop, position, value.step], position)
    walked = Register()
    opening = t.add(Instruction("iterate", [walked, position], [t.operand(value)], detail=False))
    return Cursor("next", [walked, position], position, opening, is_of_world(value))


def copy_of_cursor(t: Translator, cursor: Cursor) -> Cursor:
    """Return a cursor at the same place, which advances by itself."""
    position = t.emit("move", cursor.position, effect=Effect.NONE)
    arguments = [position if part is cursor.position else part for part in cursor.arguments]
    return cursor._replace(arguments=arguments, position=position)


def advance(t: Translator, cursor: Cursor, exhausted: Join) -> Register:
    """Return the next item, or go to `exhausted`."""
    item = Register(None if cursor.opening else int, of_world=cursor.of_world)
    arguments = [t.operand(argument) for argument in cursor.arguments]
    t.branch(
        Instruction(cursor.op, [item, cursor.position], arguments, Effect.NONE), False, exhausted
    )
    return item


def _loop(t: Translator, value: Value, consumer: Consumer) -> None:
    cursor, exhausted = open_cursor(t, value), Join()
    loop = t.begin_loop([*consumer.assigned, *t.shared])
    marker = t.add(
        Instruction("loop", effect=Effect.NONE, detail=(cursor.opening, exhausted.label))
    )
    with suppress(Unreachable):
        consumer.take(advance(t, cursor, exhausted))
    t.end_loop(loop)
    t.function.code.append(Instruction("end_loop", effect=Effect.NONE, detail=marker))
    t.land(exhausted)


def make_range(t: Translator, arguments: Sequence[Value]) -> Range:
    """Return `range(*arguments)`."""
    bounds = [Constant(0), *arguments] if len(arguments) == 1 else list(arguments)
    if len(bounds) == 2:
        bounds.append(Constant(1))
    for place, bound in enumerate(bounds):
        is_known = (
            isinstance(bound, Constant) and type(bound.value) is int and abs(bound.value) < 2**60
        )
        if not is_known or (place == 2 and isinstance(bound, Constant) and not bound.value):
            bounds[place] = t.emit("as_bound", bound, *[Constant(True)] * (place == 2), kind=int)
    start, stop, step = bounds
    return Range(start, stop, step, t.emit("range", *bounds, effect=Effect.NONE, kind=range))


def is_of_world(value: Value) -> bool:
    """Say whether whatever is in this value outlives the rule."""
    return isinstance(value, Constant) or (isinstance(value, Register) and value.of_world)


def is_lazy(value: Value) -> bool:
    """Say whether the machine cannot walk a value by itself."""
    if isinstance(value, Constant):
        return type(value.value) is EnumType
    return isinstance(value, Iterator | Choice) or (
        isinstance(value, Tuple | Range) and not value.made
    )


def listed(t: Translator, value: Value) -> Register:
    """Return a new list of a value's items."""
    if not is_lazy(value):
        return t.new(list, value)
    result = t.new(list)
    if isinstance(value, Iterator) and value.gathers:
        _spend(t, value)
        value.gathers(result)
    else:
        extend(t, result, value)
    return result


def collected(t: Translator, value: Value) -> Value:
    """Return an iterable that the machine can walk: the value, or else a list of its items."""
    if isinstance(value, Choice):  # one option may be a dict, which is more than its keys
        return t.choose(value, partial(collected, t))
    return listed(t, value) if is_lazy(value) else value


def extend(t: Translator, target: Value, source: Value) -> None:
    if is_lazy(source):
        iterate(t, source, t.consumer(lambda item: t.change("append", target, item)))
    else:
        t.change("extend", target, source)


def unpack(t: Translator, value: Value, count: int) -> Sequence[Value]:
    """Return exactly `count` items of a value."""
    if (items := known_items(value)) is not None:
        if len(items) != count:
            t.fail(EXCEPTIONS[ValueError])
        return items
    results = [Register(of_world=is_of_world(value)) for _ in range(count)]
    if is_lazy(value):
        value = t.call(Constant(prelude.first_few), [value, Constant(count + 1)])
    t.add(Instruction("unpack", results, [t.operand(value)]))
    return results
