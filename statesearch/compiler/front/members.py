"""Attributes, and calls of methods."""

import sys
from collections.abc import Callable
from contextlib import suppress
from enum import Enum, EnumType
from functools import cache, lru_cache, partial
from operator import attrgetter
from types import FunctionType, MemberDescriptorType, ModuleType
from typing import Any

from statesearch.compiler.front.flow import Join, Unreachable
from statesearch.compiler.front.iteration import is_of_world
from statesearch.compiler.front.methods import BUILT_IN_METHODS, call_built_in_method
from statesearch.compiler.front.records import replace_fields, spread
from statesearch.compiler.front.scopes import Scope
from statesearch.compiler.front.translator import CALLS, Arguments, Named, Translator, translates
from statesearch.compiler.front.values import (
    Choice,
    Method,
    Partial,
    Range,
    Starred,
    Super,
    Tuple,
    kind_of,
    unset,
)
from statesearch.compiler.ir import Constant, Effect, Instruction, Register, Value
from statesearch.compiler.layouts import (
    MISSING,
    Layout,
    cached_function,
    class_member,
    is_generated,
    own_method,
)
from statesearch.compiler.machine import TYPE_NUMBERS

CACHED_FUNCTION = type(lru_cache(len))
_FUNCTIONS = (FunctionType, CACHED_FUNCTION)
_LIBRARIES = ("builtins", "itertools", "collections")
_SIZES_OF_ARRAYS = ("shape", "size", "ndim")


def attribute(t: Translator, value: Value, name: str) -> Value:
    """Return `value.name`."""
    if isinstance(value, Choice):
        return t.choose(value, lambda option: attribute(t, option, name))
    if isinstance(value, Constant):
        return _of_constant(t, value, name)
    if isinstance(value, Super):
        return _inherited(t, value, name)
    if isinstance(value, Range) and name in ("start", "stop", "step"):
        return getattr(value, name)  # type: ignore[no-any-return]

    def otherwise() -> Value:
        has_field = any(name in layout.fields for layout in t.world.layouts.values())
        is_method = name in BUILT_IN_METHODS and not has_field
        return Method(value, name) if is_method else _field(t, value, name)

    if any(isinstance(class_member(cls, name), _FUNCTIONS) for cls in _classes_of(t, value, name)):
        return Method(value, name)
    return _by_class(t, value, name, partial(_member, t, value, name), otherwise, with_fields=False)


def _member(t: Translator, instance: Value, name: str, cls: type) -> Value:
    """Return `instance.name`, where its class is known."""
    if _has_field(t, cls, name):
        return _field(t, instance, name)
    if cached_function(cls, name):
        return _cached(t, instance, name, cls)
    return _bound(t, class_member(cls, name), instance, cls, name)


def _cached(t: Translator, instance: Value, name: str, cls: type) -> Value:
    """Return a `cached_property`: the value that the instance holds, or else one that it keeps."""
    layout, function = t.world.layout_of(cls), Constant(cached_function(cls, name))
    if issubclass(cls, Enum):
        return _field(t, instance, name)
    if not isinstance(layout, Layout) or layout.is_tuple:
        t.refuse(f"the cached property {name} of {cls.__name__} is not compiled")
    if t.role == "__hash__":  # where `hash` is not Python's, so its values must not meet Python's
        return t.call(function, [instance])
    place, done = Constant(layout.fields.index(name)), Join()
    held = t.emit("cached", instance, place)
    step = Instruction("if_is", args=[held, t.operand(unset())], effect=Effect.NONE)
    t.branch(step, False, done, held)
    with suppress(Unreachable):
        t.jump(done, t.emit("cache", instance, place, t.call(function, [instance])))
    return t.land_value(done)


def _inherited(t: Translator, proxy: Super, name: str) -> Value:
    """Return `super().name`, which depends on the receiver's own class."""
    receiver = proxy.receiver

    def of_class(cls: type, instance: Value | None = receiver) -> Value:
        if proxy.cls not in cls.__mro__:
            t.fail()
        later = cls.__mro__[cls.__mro__.index(proxy.cls) + 1 :]
        member = next((vars(base)[name] for base in later if name in vars(base)), MISSING)
        if instance is None and not isinstance(member, classmethod | staticmethod):
            t.refuse(f"super().{name} is not compiled for a class")
        return _bound(t, member, instance, cls, name)

    if isinstance(receiver, Constant) and isinstance(receiver.value, type):
        return of_class(receiver.value, None)
    return _by_class(t, receiver, name, of_class, t.fail, with_fields=True)


@translates(CALLS, Method)
def call_method(t: Translator, method: Method, arguments: Arguments, keywords: Named) -> Value:
    """Return `receiver.name(...)`."""
    receiver, name = method.receiver, method.name
    if isinstance(receiver, Choice):
        return t.choose(
            receiver, lambda one: call_method(t, Method(one, name), arguments, keywords)
        )
    if kind_of(receiver) in TYPE_NUMBERS and kind_of(receiver) is not object:
        return call_built_in_method(t, receiver, name, arguments, keywords)
    if isinstance(receiver, Constant | Super):
        return t.call(attribute(t, receiver, name), arguments, keywords)

    def of_class(cls: type) -> Value:
        return t.call(_member(t, receiver, name, cls), arguments, keywords)

    def otherwise() -> Value:
        if name not in BUILT_IN_METHODS and _classes_of(t, receiver, name):
            t.fail()
        return call_built_in_method(t, receiver, name, arguments, keywords)

    return _by_class(t, receiver, name, of_class, otherwise, with_fields=True)


def set_attribute(
    t: Translator, target: Value, name: str, value: Value, *, force: bool = False
) -> None:
    """Do `target.name = value`. With `force`, as `object.__setattr__` does."""
    for cls in _classes_of(t, target, name):
        if isinstance(class_member(cls, name), property):
            t.refuse(f"assigning to the property {name} is not compiled")
    if force and not any(_initialises(scope, target) for scope in t.scope.callers()):
        t.refuse("object.__setattr__ is compiled only within a constructor")
    t.change("set_field", target, value, detail=(name, force))


def _initialises(scope: Scope, target: Value) -> bool:
    is_first = next(iter(scope.arguments.values()), None) is target
    return is_first and isinstance(target, Register) and scope.function.__name__.endswith("init__")


def _classes_of(t: Translator, value: Value, name: str) -> list[type]:
    """Return the classes that the value may have, and that give `name` a meaning of their own."""
    if (kind := kind_of(value)) is not None:
        classes = [] if kind in TYPE_NUMBERS else [kind]
    else:
        t.program.dispatched.add(name)
        classes = [layout.cls for layout in t.world.layouts.values()]
    return [cls for cls in classes if _has_field(t, cls, name) or _is_own(cls, name)]


def _is_own(cls: type, name: str) -> bool:
    author = next((base for base in cls.__mro__ if name in vars(base)), object)
    return author.__module__ not in ("builtins", "enum") and not isinstance(
        vars(author)[name], Enum
    )


def _has_field(t: Translator, cls: type, name: str) -> bool:
    layout = t.world.layout_of(cls)
    is_hidden = isinstance(class_member(cls, name), property) or cached_function(cls, name)
    return isinstance(layout, Layout) and name in layout.fields and not is_hidden


def _by_class(
    t: Translator,
    value: Value,
    name: str,
    of_class: Callable[[type], Value],
    otherwise: Callable[[], Value],
    with_fields: bool,
) -> Value:
    """Translate `of_class` for each class that has this member, and `otherwise` for the rest."""
    classes = _classes_of(t, value, name)
    if kind_of(value) is not None:
        return of_class(classes[0]) if classes else otherwise()
    done = Join()
    for cls in classes:
        layout = t.world.layout_of(cls)
        if layout and (with_fields or not _has_field(t, cls, name)):
            other = Join()
            test = Instruction(
                "if_class", args=[t.operand(value)], effect=Effect.NONE, detail=layout
            )
            t.branch(test, False, other)
            with suppress(Unreachable):
                t.jump(done, of_class(cls))
            t.land(other)
    with suppress(Unreachable):
        if not done.arrivals and not classes:
            return otherwise()
        t.jump(done, otherwise())
    return t.land_value(done)


def _field(t: Translator, value: Value, name: str) -> Value:
    if isinstance(value, Tuple) and value.layout and name in value.layout.fields:
        return value.items[value.layout.fields.index(name)]
    if name == "__class__":
        return type_of(t, value)
    result = t.emit("field", value, detail=name, ask=attrgetter(name))
    result.of_world = is_of_world(value)
    return result


def type_of(t: Translator, value: Value) -> Value:
    if kind := kind_of(value):
        return Constant(kind)
    return t.emit("ask", t.emit("kind", value), ask=t.world.type_of_kind)


def _bound(t: Translator, member: Any, receiver: Value | None, cls: type, name: str) -> Value:
    """Return a class's member as it is seen through an instance, or with None through the class."""
    if member is MISSING:
        t.fail()
    if name in GENERATED and is_generated(member):
        return Partial(Constant(GENERATED[name]), [receiver or Constant(cls), Constant(cls)])
    if isinstance(member, staticmethod):
        return Constant(member.__func__)
    if isinstance(member, classmethod) and isinstance(member.__func__, _FUNCTIONS):
        return Partial(Constant(member.__func__), [Constant(cls)])
    if not hasattr(type(member), "__get__"):
        return Constant(member)
    if receiver is None and type(member).__module__ in (*_LIBRARIES, "_collections", "functools"):
        return Constant(getattr(cls, name))
    if receiver is None or isinstance(member, classmethod):
        t.refuse(f"the descriptor {name} of {cls.__name__} is not compiled")
    if isinstance(member, _FUNCTIONS) or member is object.__init__ or member is object.__setattr__:
        return Partial(Constant(member), [receiver])
    if type(member) is property:
        return t.call(Constant(member.fget), [receiver])
    if name in BUILT_IN_METHODS and isinstance(receiver, Constant):
        return Partial(Constant(member), [receiver])
    return t.refuse(f"the attribute {name} of {cls.__name__} is not compiled")


def _is_settled(item: Any, name: str) -> bool:
    """Say whether an attribute can simply be read now."""
    if isinstance(item, type):
        is_member = type(item) is EnumType and name in item.__members__
        return is_member or name == "__name__" or item.__module__ in _LIBRARIES
    if isinstance(item, Enum):
        return name in ("name", "value") and not _is_own(type(item), name)
    is_array = type(item) is getattr(sys.modules.get("numpy"), "ndarray", None)
    return isinstance(item, ModuleType) or (is_array and name in _SIZES_OF_ARRAYS)


def _of_constant(t: Translator, value: Constant, name: str) -> Value:
    item, cls = value.value, type(value.value)
    if _is_settled(item, name):
        return Constant(getattr(item, name)) if hasattr(item, name) else t.fail()
    if isinstance(item, type):
        return _bound(t, class_member(item, name), None, item, name)
    if cls in TYPE_NUMBERS and cls is not object:
        found = getattr(item, name) if hasattr(item, name) else t.fail()
        return Method(value, name) if callable(found) and name != "__class__" else Constant(found)
    if own_method(cls, "__getattribute__"):
        t.refuse(f"{cls.__name__} has its own __getattribute__")
    member = class_member(cls, name)
    if (
        name == "__class__"
        or type(member).__name__ == "_tuplegetter"
        or isinstance(member, MemberDescriptorType)
    ):
        try:
            return Constant(member.__get__(item, cls))
        except AttributeError:
            if not cached_function(cls, name):
                t.refuse(f"the attribute {name} of {cls.__name__} is not set")
    if not hasattr(type(member), "__set__") and name in getattr(item, "__dict__", ()):
        return Constant(vars(item)[name])
    if member is MISSING and own_method(cls, "__getattr__"):
        t.refuse(f"{cls.__name__} has its own __getattr__")
    if member is MISSING:
        t.refuse(f"{cls.__name__} has no attribute {name}")
    if cached_function(cls, name):
        # Python works it out when a rule first reads it. To a second attempt, it is a constant.
        t.program.has_speculated = t.world.has_unread = True
        if t.world.hands_over_unread:
            t.fail()
        return t.call(Constant(cache(partial(getattr, item))), [Constant(name)])
    return _bound(t, member, value, cls, name)


def replace_in_tuple(t: Translator, arguments: Arguments, keywords: Named) -> Value:
    receiver, cls = arguments if len(arguments) == 2 else t.fail()
    assert isinstance(cls, Constant)
    return replace_fields(t, cls.value, lambda name: _field(t, receiver, name), keywords)


def make_tuple_from(t: Translator, arguments: Arguments, keywords: Named) -> Value:
    _, cls, source = arguments if len(arguments) == 3 else t.fail()
    assert isinstance(cls, Constant)
    return t.call(cls, spread(t, [Starred(source)], len(cls.value._fields)))


def replace_in_record(
    suits: Callable[[type], bool], t: Translator, arguments: Arguments, keywords: Named
) -> Value:
    """`dataclasses.replace` and the like, for the classes that it `suits`."""
    [receiver] = arguments if len(arguments) == 1 else t.fail()

    def of_class(cls: type) -> Value:
        if not suits(cls):
            t.fail()
        return replace_fields(t, cls, lambda name: attribute(t, receiver, name), keywords)

    if kind := kind_of(receiver):
        return of_class(kind)
    if not keywords:
        t.refuse("replace with no changes is not compiled")
    return _by_class(t, receiver, next(iter(keywords)), of_class, t.fail, with_fields=True)


# The methods of named tuples. As a constant, each of these lowerings stands for its method.
GENERATED = {"_replace": replace_in_tuple, "_make": make_tuple_from}
