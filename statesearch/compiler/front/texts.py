"""Writing values as text. Most text in rules is the name of a move, which no search reads.

Text that is never read is not made. Guards check instead that making it could not fail.
"""

import dataclasses
from collections.abc import Callable, Sequence
from enum import Enum
from itertools import count
from types import FunctionType
from typing import Any

import attrs

from statesearch.compiler.front.operators import folded, require_instance
from statesearch.compiler.front.translator import Arguments, Named, Translator
from statesearch.compiler.front.values import kind_of, plain_values
from statesearch.compiler.ir import Constant, Effect, Value
from statesearch.compiler.layouts import class_member, is_generated, own_method

TRIALS = {"__try_str__": "__str__", "__try_repr__": "__repr__"}  # the methods that guards call
_CONVERSIONS: dict[str, Callable[[Any], str]] = {"s": str, "r": repr, "a": ascii}


def written(t: Translator, op: str, write: Callable[..., str], value: Value, *spec: Value) -> Value:
    """Return the text that `str`, `repr`, `ascii` or `format` makes of a value."""
    if text := folded(write, value, *spec):
        return text
    if isinstance(value, Constant) and not spec and (method := _enums_own(value.value, write)):
        require_instance(t, own := t.call(Constant(method), [value]), str)
        return own
    may_be_caught = t.handler is not None and t.function.is_subroutine  # by the wrong handler
    if may_be_caught or not all(map(_suits_whole_types, spec)):
        return t.emit(op, value, *spec, ask=write, kind=str)
    made = t.emit(op, value, *spec, ask=write, kind=str, effect=Effect.NONE)
    if spec:
        t.emit("try_format", value, *spec, Constant(0.0), detail=made, ask=format)
    elif kind_of(value) is not str:
        t.emit("try_text", value, Constant(write in (str, format)), detail=made)
        t.program.tries_text = True
    return made


def _enums_own(item: object, write: Callable[..., str]) -> FunctionType | None:
    """Return the method of the user's that writes an enum's member. The machine cannot call it."""
    if class_member(type(item), "__format__") is not Enum.__format__:
        return None
    return own_method(type(item), "__str__") if write in (str, format) else None


def _suits_whole_types(spec: Value) -> bool:
    """Only `c` suits some small ints and not others."""
    return isinstance(spec, Constant) and not spec.value.endswith("c")


def converted(t: Translator, value: Value, conversion: str | None) -> Value:
    """Apply the `!r` of a field, or the like."""
    return written(t, "ask", _CONVERSIONS[conversion], value) if conversion else value


def formatted(t: Translator, value: Value, spec: Value | None) -> Value:
    return written(t, "ask", format, value, spec) if spec else written(t, "format", format, value)


def joined(t: Translator, parts: Sequence[Value]) -> Value:
    if (texts := plain_values(parts)) is not None:
        return Constant("".join(texts))
    return t.emit("join", Constant(""), t.make_tuple(parts), kind=str, effect=Effect.NONE)


def filled_in(t: Translator, template: str, arguments: Arguments, keywords: Named) -> Value | None:
    """Translate `template.format(...)` as an f-string, if each field just names an argument."""
    from string import Formatter  # few rules need it, and it is slow to import

    try:
        pieces = list(Formatter().parse(template))
    except ValueError:  # it will be met again at run time, if control gets there
        return None
    given = {name: value for name, value in keywords.items() if name.isidentifier()}
    given |= {str(place): value for place, value in enumerate(arguments)}
    is_numbered, places = any((name or "").isdigit() for _, name, _, _ in pieces), count()
    parts: list[Value] = []
    for literal, name, spec, conversion in pieces:
        parts.append(Constant(literal))
        if name is not None:
            value = given.get(name if name or is_numbered else str(next(places)))
            if value is None or "{" in (spec or "") or conversion not in (None, *_CONVERSIONS):
                return None
            value = converted(t, value, conversion)
            parts.append(formatted(t, value, Constant(spec) if spec else None))
    return joined(t, parts)


def try_writing(t: Translator, cls: type, name: str) -> Value:
    """Do what a class's `__str__` or `__repr__` does, for its errors alone."""
    [record] = t.function.parameters
    if name == "__str__" and class_member(cls, "__format__") is not object.__format__:
        t.refuse("it has its own __format__")
    if name == "__str__" and class_member(cls, name) is object.__str__:
        name = "__repr__"
    if method := own_method(cls, name):
        require_instance(t, t.call(Constant(method), [record]), str)
    elif name == "__repr__" and is_generated(class_member(cls, name)):
        for field in _shown_fields(t, cls):
            written(t, "ask", repr, t.call(Constant(getattr), [record, Constant(field)]))
    elif class_member(cls, name) is not object.__repr__:
        t.refuse(f"its {name} is not compiled")
    return Constant(None)


def _shown_fields(t: Translator, cls: type) -> Sequence[str]:
    """Return the fields that a generated `__repr__` writes."""
    owner: Any = next(base for base in cls.__mro__ if "__repr__" in vars(base))
    if "_fields" in vars(owner):
        return list(owner._fields)
    if not {"__attrs_attrs__", "__dataclass_fields__"} & vars(owner).keys():
        t.refuse("its __repr__ is another class's")
    fields: Any = (
        attrs.fields(owner) if "__attrs_attrs__" in vars(owner) else dataclasses.fields(owner)
    )
    if any(callable(field.repr) for field in fields):
        t.refuse("a field has its own repr")
    return [field.name for field in fields if field.repr]
