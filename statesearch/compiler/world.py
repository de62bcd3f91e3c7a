"""What the machine and the front end know of the objects that the rules can reach."""

import sys
from collections import defaultdict
from collections.abc import Hashable
from contextlib import suppress
from enum import Enum, EnumType
from functools import partial
from types import BuiltinFunctionType, FunctionType, MethodType, ModuleType
from typing import Any

from statesearch.compiler.errors import NotCompiledError
from statesearch.compiler.layouts import BY_IDENTITY, Layout, class_member
from statesearch.compiler.machine import ABSENT, EXCEPTIONS, FIRST_OWN_ERROR, KINDS, METHODS

OPAQUE, IDENTITY, ENUM, SCALAR = range(4)  # the kinds of foreign object

_MOST_CLASSES = 127
_FIRST_CLASS_KIND = 64
_CALLABLES = (FunctionType, BuiltinFunctionType, MethodType, partial, type)
_PLAIN_BASES: tuple[Any, ...] = (int, float, complex, str, bytes, tuple)
_EMPTY_BY_DEFAULT = (int, float, bool, str, tuple, list, set, frozenset, dict)


class EnumLayout:
    """An enum. Its members stay in Python, but its own methods are compiled as a record's are."""

    is_tuple = is_ordered = asks_each_field = False
    is_frozen = is_hashable = True
    equality, compared = BY_IDENTITY, 0

    def __init__(self, cls: type, number: int) -> None:
        self.cls, self.number = cls, number
        self.fields: list[str] = []
        self.methods: dict[str, FunctionType] = {}


class World:
    """The classes, functions and exceptions that have been met, each with a number.

    Code is compiled for just these. Once `is_closed`, meeting another class is an error.
    """

    interruptions = (MemoryError, RecursionError)  # these are no answer to a question

    def __init__(self) -> None:
        self.layouts: dict[int, Layout | EnumLayout] = {}
        self.callables: list[Any] = []  # those that the code holds as data
        self._opaque: dict[type, None] = {}  # the types of the objects that can only be passed on
        self.is_closed = False
        self.has_unread = False  # a rule reads a cached property that has no value yet
        self.hands_over_unread = False  # since the rules compile only if its value is known
        self.is_lenient = False  # in a mere look-up, any equal value will do
        self._by_class: dict[type, Layout | EnumLayout | str] = {}
        self._exceptions = dict(EXCEPTIONS)

    def layout_of(self, cls: type, example: object = None) -> Layout | EnumLayout | None:
        """Return how a class's instances are held, or None if they are built in or foreign."""
        if cls not in self._by_class:
            self._by_class[cls] = self._new_layout(cls, example)
        layout = self._by_class[cls]
        return None if isinstance(layout, str) else layout

    def why_foreign(self, cls: type) -> str:
        """Say why `layout_of` gave None."""
        return str(self._by_class[cls])

    def with_suspects(self, cause: str) -> str:
        """Add to a vague cause the types that have been met and are not compiled, if any."""
        reasons = {cls: self._by_class.get(cls) for cls in self._opaque}
        names = [f"{c.__name__} ({why})" for c, why in reasons.items() if isinstance(why, str)]
        return f"{cause}; these types are not compiled: {', '.join(names)}" if names else cause

    def error_code(self, exception: type[BaseException]) -> int:
        """Return the machine's number for a class of exception."""
        return self._exceptions.setdefault(exception, FIRST_OWN_ERROR + len(self._exceptions))

    def is_caught(self, classes: Any, code: int) -> bool:
        """Say whether `except classes` catches the error with this number."""
        return issubclass(next(e for e, own in self._exceptions.items() if own == code), classes)

    def type_of_kind(self, kind: Any) -> type:
        """Return the type that the primitive `kind` has found."""
        if type(kind) is not int:
            return type(kind)
        if kind >= _FIRST_CLASS_KIND:
            return self.layouts[kind - _FIRST_CLASS_KIND].cls
        if kind not in KINDS:
            raise TypeError(kind)  # which leaves the state to Python
        return KINDS[kind]

    # The machine asks the rest, about an object that is not of a built-in type.

    def stand_in(self, item: Any) -> Any:
        """Return the item, or an equal value of a built-in type if the rules never met its own."""
        cls: Any = type(item)
        if not isinstance(self._by_class.get(cls, ""), str) or self._is_numpy_scalar(item):
            return item
        for base in _PLAIN_BASES:
            if cls.__eq__ is base.__eq__ and cls.__hash__ is base.__hash__:
                return base(*base.__getnewargs__(item))
        return item

    def record_layout(self, item: object) -> Layout | None:
        if isinstance(item, (Enum, ModuleType, *_CALLABLES)) or type(item) is object:
            return None
        layout = self.layout_of(type(item), item)
        if not isinstance(layout, Layout):
            return None
        if layout.is_tuple:
            return None if getattr(item, "__dict__", None) else layout
        return layout if layout.values_of(item) is not None else None

    def rows_of(self, item: Any) -> Any:
        numpy = sys.modules.get("numpy")
        is_array = numpy is not None and type(item) is numpy.ndarray
        return item if is_array and item.ndim and item.dtype.kind in "biufU" else None

    def default_of(self, mapping: defaultdict[Any, Any]) -> Any:
        """Return the value of a missing key, if the factory certainly has no side effect."""
        factory: Any = mapping.default_factory
        if isinstance(factory, FunctionType) and not factory.__code__.co_argcount:
            code = factory.__code__
            values = [factory.__globals__.get(name, 0) for name in code.co_names]
            is_simple = not code.co_freevars and set(code.co_names) <= {"float", "math", "inf"}
            is_simple &= all(type(value) in (int, float, ModuleType) for value in values)
            if is_simple and code.co_name == "<lambda>":
                with suppress(Exception):
                    return factory()
        return factory() if any(factory is kind for kind in _EMPTY_BY_DEFAULT) else ABSENT

    def identity_of_foreign(self, item: Any) -> Hashable:
        if self._is_numpy_scalar(item):
            return item.dtype.str, item.tobytes()
        return ("fraction", item) if self._is_fraction(item) else id(item)

    def describe_foreign(self, item: Any) -> tuple[int, Any, int, bool]:
        """Return an object's kind, the plain value it equals, its class, and if it is a cost."""
        is_inexact = type(item) in (float, complex) or self._is_numpy_scalar(item)
        if is_inexact and item != item:
            raise NotCompiledError("NaN is not compiled, since it does not equal itself")
        if self._is_numpy_scalar(item):
            return SCALAR, item.item(), 0, item.dtype.kind != "U"
        if self._is_fraction(item) and abs(item) < 2**53:
            plain = int(item) if item.denominator == 1 else float(item)
            return SCALAR, plain if plain == item else ABSENT, 0, False
        if isinstance(item, Enum) and (layout := self.layout_of(type(item))):
            if isinstance(item, int):
                return SCALAR, int.__int__(item), layout.number, True
            if isinstance(item, str):
                return SCALAR, str.__str__(item), layout.number, False
            return ENUM, ABSENT, layout.number, False
        has_identity = type(item) in (object, type, EnumType, FunctionType, partial) or (
            isinstance(item, type | BuiltinFunctionType)
            and isinstance(getattr(item, "__self__", None), ModuleType | None)
        )
        if isinstance(item, _CALLABLES) and not self.is_closed:
            self.callables.append(item)
        if not (has_identity or isinstance(item, (ModuleType, *_CALLABLES))):
            self._opaque[type(item)] = None
        return IDENTITY if has_identity else OPAQUE, ABSENT, 0, False

    def _new_layout(self, cls: type, example: object) -> Layout | EnumLayout | str:
        number = len(self.layouts) + 1
        try:
            layout = (
                _enum_layout(cls, number) if issubclass(cls, Enum) else Layout(cls, number, example)
            )
        except ValueError as error:
            return str(error)
        if self.is_closed or number > _MOST_CLASSES:
            raise NotCompiledError(f"the class {cls.__name__} was not expected")
        self.layouts[number] = layout
        return layout

    @staticmethod
    def _is_numpy_scalar(item: Any) -> bool:
        numpy = sys.modules.get("numpy")
        is_scalar = numpy is not None and isinstance(item, numpy.generic)
        return is_scalar and item.dtype.kind in "biufU" and item.dtype.char != "g"

    @staticmethod
    def _is_fraction(item: Any) -> bool:
        return type(item) is getattr(sys.modules.get("fractions"), "Fraction", None)


def _enum_layout(cls: type, number: int) -> EnumLayout:
    """Python is asked for an enum's operators, so they must be the library's pure ones."""
    member_type: type = getattr(cls, "_member_type_")  # noqa: B009
    if member_type not in (object, int, str):
        raise ValueError(f"it is a kind of {member_type.__name__}")
    hooks = ("__ne__", "__str__", "__repr__", "__format__", "__index__", "__int__", "_missing_")
    for name in (*METHODS, *hooks):
        member = class_member(cls, name)
        function = getattr(member, "__func__", member)
        if isinstance(function, FunctionType) and function.__module__ != "enum":
            raise ValueError(f"it has its own {name}")
    return EnumLayout(cls, number)
