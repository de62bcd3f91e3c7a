"""How each built-in or library function is translated, if it is not in the prelude."""

import ast
import copy
import dataclasses
import functools
import heapq
import operator
import sys
import typing
from collections import Counter, defaultdict, deque
from functools import partial

import attrs

from statesearch.compiler import state_table
from statesearch.compiler.front import members, prelude
from statesearch.compiler.front.iteration import (
    collected,
    is_lazy,
    iterate,
    known_items,
    listed,
    make_range,
    read_ahead_of_consumer,
)
from statesearch.compiler.front.library import LOWERINGS, ask, known, lowers
from statesearch.compiler.front.methods import require_type, update
from statesearch.compiler.front.operators import (
    BINARY,
    COMPARISONS,
    as_bool,
    binary,
    branch_on_truth,
    compare,
    folded,
    is_instance,
    length,
    python_operator,
    subscript,
    unary,
)
from statesearch.compiler.front.records import spread
from statesearch.compiler.front.scopes import parameters_of
from statesearch.compiler.front.translator import Arguments, Named, Translator
from statesearch.compiler.front.values import (
    Closure,
    Method,
    Partial,
    Starred,
    Super,
    kind_of,
    unset,
)
from statesearch.compiler.ir import Constant, Effect, Value
from statesearch.compiler.layouts import (
    MISSING,
    class_member,
    is_generated,
    own_method,
    why_not_copied,
)
from statesearch.compiler.machine import address_of


def _make_getter(getter: type, t: Translator, keys: Arguments, keywords: Named) -> Value:
    given = [known(t, key) for key in keys]
    if keywords or not given or (getter is operator.attrgetter and {*map(type, given)} != {str}):
        t.fail()
    return Constant(getter(*given))


def _make_partial(t: Translator, arguments: Arguments, keywords: Named) -> Value:
    if not arguments or isinstance(arguments[0], Starred):
        t.refuse("partial is not compiled with these arguments")
    function, *given = (
        Starred(listed(t, a.value)) if isinstance(a, Starred) else a for a in arguments
    )
    if not isinstance(function, Closure | Partial | Method):
        require_type(t, function, lambda cls: class_member(cls, "__call__") is not MISSING)
    return Partial(function, given, keywords)


def _primitive(changes: bool, t: Translator, arguments: Arguments, keywords: Named) -> Value:
    name, rest = known(t, arguments[0]), arguments[1:]
    if name == "unset":
        return t.emit("move", unset(), effect=Effect.NONE)
    if name == "is_unset":
        return as_bool(t, lambda join: t.branch_if_is(rest[0], unset().value, False, join))
    return t.change(name, *rest) if changes else t.emit(name, *rest)


def _extreme(step: str, t: Translator, arguments: Arguments, keywords: Named) -> Value:
    key = keywords.get("key")
    if isinstance(key, Constant) and key.value is None:
        key = None
    rest = {name: value for name, value in keywords.items() if name != "key"}
    if not arguments or (rest and (len(arguments) != 1 or isinstance(arguments[0], Starred))):
        t.fail()
    if any(isinstance(argument, Starred) for argument in arguments):
        parts = [a.value if isinstance(a, Starred) else t.make_tuple([a]) for a in arguments]
        items = listed(t, t.call(Constant(prelude.chain), parts))
        t.fail_if_is(length(t, items), 1)  # one argument would be an iterable
        t.fail_if_is(length(t, items), 0)
    elif len(arguments) == 1:
        items = arguments[0]  # type: ignore[assignment]
    elif not keywords:
        function = min if step == "least" else max
        return folded(function, *arguments) or functools.reduce(partial(t.emit, step), arguments)
    else:
        items = t.make_tuple(arguments)  # type: ignore[assignment]
    if key is None:
        return t.call(Constant(prelude.extreme), [Constant(step), items], rest)
    return t.call(Constant(prelude.extreme_by_key), [Constant(step), items, key], rest)


def _make_dict(t: Translator, arguments: Arguments, keywords: Named) -> Value:
    if len(arguments) > 1:
        t.fail()
    sources = spread(t, arguments, 1)
    result = t.new(dict, *(source for source in sources if not is_lazy(source)))
    for source in filter(is_lazy, sources):
        update(t, result, source)
    for name, value in keywords.items():
        t.change("setitem", result, Constant(name), value)
    return result


LOWERINGS[prelude.primitive] = partial(_primitive, False)
LOWERINGS[prelude.changing] = partial(_primitive, True)
LOWERINGS[prelude.hand_over] = lambda t, arguments, keywords: t.fail()
lowers(prelude.read_ahead)(read_ahead_of_consumer)
LOWERINGS[min] = partial(_extreme, "least")
LOWERINGS[max] = partial(_extreme, "greatest")
LOWERINGS[dict] = _make_dict
LOWERINGS[partial] = _make_partial
for _getter in (operator.itemgetter, operator.attrgetter):
    LOWERINGS[_getter] = partial(_make_getter, _getter)
LOWERINGS[dataclasses.replace] = partial(members.replace_in_record, dataclasses.is_dataclass)
LOWERINGS[attrs.evolve] = partial(members.replace_in_record, attrs.has)
if sys.version_info >= (3, 13):
    LOWERINGS[copy.replace] = partial(
        members.replace_in_record, lambda cls: is_generated(class_member(cls, "__replace__"))
    )
for _name in BINARY.values():
    lowers(python_operator(_name))(lambda t, a, b, *, name=_name: binary(t, name, a, b))
for _op, _name in COMPARISONS.items():
    lowers(python_operator(_name))(lambda t, a, b, *, op=_op: compare(t, op(), a, b))
for _name in ("neg", "pos", "invert", "abs"):
    lowers(python_operator(_name))(lambda t, a, *, name=_name: unary(t, name, a))
lowers(heapq.heappop)(lambda t, heap: t.change("heappop", heap))
lowers(heapq.heappush)(lambda t, heap, item: t.change("heappush", heap, item))
lowers(heapq.heapify)(lambda t, heap: t.change("heapify", heap))
lowers(abs)(lambda t, x: unary(t, "abs", x))
lowers(len)(length)
lowers(type)(members.type_of)
lowers(isinstance)(lambda t, value, classes: is_instance(t, value, known(t, classes)))
lowers(getattr)(lambda t, value, name: members.attribute(t, value, known(t, name)))
lowers(operator.getitem)(subscript)
lowers(operator.contains)(lambda t, a, b: compare(t, ast.In(), b, a))
lowers(operator.truth)(lambda t, a: t.call(Constant(bool), [a]))
lowers(operator.not_)(lambda t, a: as_bool(t, lambda join: branch_on_truth(t, a, True, join)))
lowers(operator.index)(lambda t, a: folded(operator.index, a) or t.emit("as_index", a, kind=int))
lowers(typing.cast, by_name=("typ", "val"))(lambda t, typ, val: val)
lowers(object.__init__)(lambda t, self: Constant(None))


@lowers(bool)
def _bool(t: Translator, x: Value | None = None) -> Value:
    return as_bool(t, lambda join: branch_on_truth(t, x or Constant(False), False, join))


@lowers(range, arity=2)
def _range(
    t: Translator, first: Value, second: Value | None = None, step: Value | None = None
) -> Value:
    return make_range(t, [bound for bound in (first, second, step) if bound])


@lowers(complex, by_name=("real", "imag"))
def _complex(t: Translator, real: Value, imag: Value | None = None) -> Value:
    if imag is None:
        return ask(t, complex, [real], {})
    return folded(complex, real, imag) or t.emit("complex", real, imag, ask=complex)


@lowers(list)
def _list(t: Translator, source: Value | None = None) -> Value:
    return listed(t, source) if source else t.new(list)


@lowers(tuple)
def _tuple(t: Translator, source: Value | None = None) -> Value:
    if source is None or kind_of(source) is tuple:
        return source or Constant(())
    if (items := known_items(source)) is not None and not own_method(
        kind_of(source) or object, "__iter__"
    ):
        return t.make_tuple(items)
    return t.emit("tuple", collected(t, source), kind=tuple)


@lowers(set)
def _set(t: Translator, source: Value | None = None) -> Value:
    if source is None or not is_lazy(source):
        return t.new(set, source)
    result = t.new(set)
    iterate(t, source, t.consumer(lambda item: t.change("set_add", result, item)))
    return result


@lowers(frozenset)
def _frozenset(t: Translator, source: Value | None = None) -> Value:
    if source is None:
        return t.new(frozenset)
    return t.emit("frozenset", _set(t, source) if is_lazy(source) else source, kind=frozenset)


@lowers(deque, by_name=["iterable"])
def _deque(t: Translator, iterable: Value | None = None) -> Value:
    return t.new(deque, iterable and collected(t, iterable))


def _lower_bytes(kind: type) -> None:
    @lowers(kind, arity=1, by_name=("source", "encoding"))
    def lower(t: Translator, source: Value | None = None, encoding: Value | None = None) -> Value:
        given = [collected(t, source or Constant(())), *filter(None, [encoding])]
        return t.emit(kind.__name__, *given, ask=kind, kind=kind, is_fresh=True)


_lower_bytes(bytes)
_lower_bytes(bytearray)


@lowers(Counter)
def _counter(t: Translator, source: Value | None = None) -> Value:
    return t.emit(
        "counter", *([collected(t, source)] if source else []), kind=Counter, is_fresh=True
    )


@lowers(defaultdict, arity=1)
def _defaultdict(t: Translator, factory: Value, source: Value | None = None) -> Value:
    if isinstance(factory, Constant):
        if not (callable(factory.value) or factory.value is None):
            t.fail()
        default = t.world.default_of(defaultdict(factory.value))
    else:
        match getattr(factory, "definition", None):
            case ast.Lambda(spec, ast.Constant(value)) if not parameters_of(spec):
                default = value
            case _:
                t.refuse("a defaultdict's factory must be a built-in type or give a constant")
    given = collected(t, source) if source else unset()
    return t.emit("dict", given, Constant(1), Constant(default), kind=defaultdict, is_fresh=True)


@lowers(sum, by_name=["start"])
def _sum(t: Translator, iterable: Value, start: Value | None = None) -> Value:
    if start and kind_of(start) is list and is_lazy(iterable):
        return t.call(Constant(prelude.concatenation), [iterable, start])
    is_estimate = [Constant(True)] * t.role.startswith("heuristic")
    return t.emit("sum", collected(t, iterable), start or Constant(0), *is_estimate, ask=sum)


@lowers(next)
def _next(t: Translator, iterator: Value, default: Value | None = None) -> Value:
    if isinstance(iterator, Constant):
        t.refuse_side_effect("it advances an iterator that outlives the rule")
    if not is_lazy(iterator):
        t.refuse("next is applied to something that may not be a new iterator")
    return t.call(Constant(prelude.next_), [iterator, *filter(None, [default])])


@lowers(setattr)
def _setattr(t: Translator, target: Value, name: Value, value: Value) -> Value:
    members.set_attribute(t, target, known(t, name), value)
    return Constant(None)


@lowers(object.__setattr__)
def _force_attribute(t: Translator, target: Value, name: Value, value: Value) -> Value:
    members.set_attribute(t, target, known(t, name), value, force=True)
    return Constant(None)


@lowers(hash)
def _hash(t: Translator, value: Value) -> Value:
    """Our own hash will do within `__hash__`, where only equality of hashes can be seen."""
    return (
        t.emit("hash", value, kind=int) if t.role == "__hash__" else t.emit("ask", value, ask=hash)
    )


@lowers(super, arity=2)
def _super(t: Translator, cls: Value | None = None, receiver: Value | None = None) -> Value:
    spec = getattr(t.scope.definition, "args", None)
    if cls is None and spec and (positional := [*spec.posonlyargs, *spec.args]):
        receiver = t.load(positional[0].arg)
    if receiver is None:
        t.refuse("super is not compiled here")
    return Super(known(t, cls or t.load("__class__")), receiver)


def _copied(t: Translator, op: str, value: Value) -> Value:
    t.program.dispatched.add("__init__")  # which every class has, so every class is looked at
    for layout in t.world.layouts.values():
        if cause := why_not_copied(layout.cls, deeply=op == "deepcopy"):
            t.refuse(cause)
    return t.emit(op, value, kind=kind_of(value), is_fresh=True)


lowers(copy.copy)(lambda t, x: _copied(t, "shallow_copy", x))
lowers(copy.deepcopy)(lambda t, x: _copied(t, "deepcopy", x))


@lowers(state_table.look_up)
def _look_up(t: Translator, table: Value, state: Value, fields_of: Value) -> Value:
    return t.emit("look_up", *_place_of_table(t, table), state)


@lowers(state_table.byte_at)
def _byte_at(t: Translator, table: Value, index: Value) -> Value:
    return t.emit("byte_at", *_place_of_table(t, table), index, kind=int)


def _place_of_table(t: Translator, table: Value) -> list[Value]:
    """The table is not imported. It belongs to a heuristic, which outlives the search."""
    assert isinstance(table, Constant)
    return [Constant(address_of(table.value)), Constant(len(table.value))]
