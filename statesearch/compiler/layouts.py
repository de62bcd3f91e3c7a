"""How the instances of a user's class are laid out as records, if they can be."""

import dataclasses
import dis
from abc import ABCMeta
from collections.abc import Callable, Iterator
from functools import cached_property
from types import FunctionType, MemberDescriptorType
from typing import Any, NamedTuple

import attrs

from statesearch.compiler.machine import ABSENT, METHODS

BY_IDENTITY, BY_FIELDS, BY_METHOD = range(3)
MISSING: Any = object()

_MOST_FIELDS = 64
_HEAP_TYPE = 1 << 9
_HOOKS = ("__getattr__", "__getattribute__", "__setattr__", "__new__", "__del__", "__ne__")
_BUILT_INTO_TUPLES = ("__eq__", "__hash__", "__bool__", "__len__", "__getitem__", "__contains__")
_UNHASHABLE = ("__hash__", None)
_CACHED_HASH = "_attrs_cached_hash"


class Parameter(NamedTuple):
    """A field, as a generated `__init__` fills it. `name` is None if it is not an argument."""

    name: str | None
    field: str
    default: Any = MISSING
    factory: Callable[[], Any] | None = None
    is_keyword_only: bool = False


def class_member(cls: type, name: str) -> Any:
    """Return what a class or its bases have under this name, unbound, or MISSING."""
    for base in cls.__mro__:
        if name in vars(base):
            return vars(base)[name]
    return MISSING


def is_generated(member: object) -> bool:
    """Say whether dataclasses, attrs or namedtuple wrote a method."""
    function = getattr(member, "__func__", member)
    if not isinstance(function, FunctionType):
        return False
    is_helper = function.__globals__.get("__name__") in ("attr._make", "dataclasses", "collections")
    file = function.__code__.co_filename
    is_templated = file == "<string>" and (
        "__create_fn__" in function.__code__.co_qualname or "_tuple_new" in function.__globals__
    )
    return is_helper or is_templated or file.startswith("<attrs generated")


def own_method(cls: type, name: str) -> FunctionType | None:
    """Return a method that the class's author wrote."""
    member = class_member(cls, name)
    if not isinstance(member, FunctionType) or is_generated(member):
        return None
    return None if member.__module__ == "enum" else member


class Layout:
    """A class whose instances are arrays of fields. Raises `ValueError` if it cannot be one."""

    def __init__(self, cls: type, number: int, example: object = None) -> None:
        self.cls, self.number, self.is_tuple = cls, number, issubclass(cls, tuple)
        _require_ordinary(cls)
        self.methods = {name: method for name in METHODS if (method := own_method(cls, name))}
        self.parameters = None if own_method(cls, "__init__") else _parameters(cls)
        named = [parameter.field for parameter in self.parameters or ()]
        if self.is_tuple:
            changed = (*_BUILT_INTO_TUPLES, "__iter__", "__reversed__")
            if any(own_method(cls, name) for name in changed) or self.parameters is None:
                raise ValueError("it changes how a tuple behaves")
        else:
            named += [*(field for field, _ in _declared(cls)), *_assigned(cls)]
            named += (name for name in getattr(example, "__dict__", ()) if self._is_field(name))
        self.fields = list(dict.fromkeys(named))
        if len(self.fields) > _MOST_FIELDS:
            raise ValueError("it has too many attributes")
        for name in () if self.is_tuple else self.fields:
            member = class_member(cls, name)
            if hasattr(type(member), "__set__") and not isinstance(member, MemberDescriptorType):
                raise ValueError(f"its field {name} is a descriptor")
        self.is_frozen = self.is_tuple or class_member(cls, "__setattr__") is not object.__setattr__
        hook = "__post_init__" if _is_dataclass(cls) else "__attrs_post_init__"
        constructor = getattr(class_member(cls, "__init__"), "__code__", None)
        is_called = constructor is not None and hook in constructor.co_names
        self.post_init = class_member(cls, hook) if is_called else None
        self._settle_comparisons()

    def values_of(self, instance: object) -> list[Any] | None:
        """Return an instance's fields, or None if it has others."""
        held = getattr(instance, "__dict__", {})
        if any(name not in self.fields and self._is_field(name) for name in held):
            return None
        return [held[name] if name in held else self._slot(instance, name) for name in self.fields]

    def instance_of(self, values: list[Any]) -> object:
        """Return the instance with these fields, without running any of the class's code."""
        if self.is_tuple:
            return tuple.__new__(self.cls, values)
        instance: object = object.__new__(self.cls)
        for name, value in zip(self.fields, values, strict=True):
            if value is not ABSENT:
                object.__setattr__(instance, name, value)
        if _CACHED_HASH in getattr(getattr(self.cls.__hash__, "__code__", None), "co_names", ()):
            object.__setattr__(instance, _CACHED_HASH, None)
        return instance

    def _slot(self, instance: object, name: str) -> Any:
        is_slot = isinstance(class_member(self.cls, name), MemberDescriptorType)
        return getattr(instance, name, ABSENT) if is_slot else ABSENT

    def _is_field(self, name: str) -> bool:
        return name != _CACHED_HASH and not isinstance(
            class_member(self.cls, name), cached_property
        )

    def _settle_comparisons(self) -> None:
        cls, self.compared = self.cls, 2**64 - 1
        self.equality = BY_METHOD if "__eq__" in self.methods else BY_IDENTITY
        self.is_ordered = False
        for name in ("__eq__", "__lt__"):
            author = next(base for base in cls.__mro__ if name in vars(base))
            if not is_generated(vars(author)[name]):
                continue
            counted = {field for field, is_compared in _declared(author, name) if is_compared}
            bits = sum(1 << n for n, field in enumerate(self.fields) if field not in counted)
            if name == "__eq__":
                self.equality, self.compared = BY_FIELDS, self.compared ^ bits
            in_order = [field for field in self.fields if field in counted]
            self.is_ordered = (
                name == "__lt__"
                and self.equality == BY_FIELDS
                and self.compared == 2**64 - 1 ^ bits
                and in_order == [field for field, _ in _declared(author) if field in counted]
            )
        has_own_hash = class_member(cls, "__hash__") is not object.__hash__
        self.is_hashable = cls.__hash__ is not None and (
            "__hash__" in self.methods
            if self.equality == BY_METHOD
            else has_own_hash or self.equality == BY_IDENTITY
        )


def _is_dataclass(cls: type) -> bool:
    return hasattr(cls, "__dataclass_fields__")


def _require_ordinary(cls: type) -> None:
    if type(cls) not in (type, ABCMeta) and type(cls).__module__ != "typing":
        raise ValueError("it has a metaclass")
    for base in cls.__mro__[:-1]:
        is_native = not base.__flags__ & _HEAP_TYPE or "__module__" not in vars(base)
        if base.__module__ == "typing" or (base is tuple and hasattr(cls, "_fields")):
            continue
        if is_native or any(
            callable(vars(base).get(name)) and _is_in_c(vars(base)[name])
            for name in ("__new__", "__init__")
        ):
            raise ValueError(f"it is a kind of {base.__name__}")
    for name in (*METHODS, *_HOOKS, "__init__"):
        member = class_member(cls, name)
        member = getattr(member, "__func__", member) if name == "__new__" else member
        is_inherited = any(member is vars(base).get(name, MISSING) for base in (object, tuple))
        is_inherited |= member is MISSING
        if not (is_inherited or isinstance(member, FunctionType) or (name, member) == _UNHASHABLE):
            raise ValueError(f"its {name} is not a plain function")
    for name in _HOOKS:
        hook = class_member(cls, name)
        hook = getattr(hook, "__func__", hook)
        if not isinstance(hook, FunctionType):
            continue
        code = hook.__code__
        if name == "__ne__" and set(code.co_names) <= {"__eq__"} and len(code.co_code) < 64:
            if "UNARY_NOT" in {step.opname for step in dis.get_instructions(code)}:
                continue
        elif is_generated(hook) and "sa_attrs" not in code.co_freevars:  # those run validators
            continue
        if not (name == "__ne__" and is_generated(hook)):
            raise ValueError(f"it has its own {name}")


def _is_in_c(member: object) -> bool:
    return not isinstance(getattr(member, "__func__", member), FunctionType)


def _declared(cls: type, comparison: str = "__eq__") -> Iterator[tuple[str, bool]]:
    """Give each declared field, and whether a generated comparison looks at it."""
    if _is_dataclass(cls):
        yield from ((field.name, field.compare) for field in dataclasses.fields(cls))
    elif attrs.has(cls):
        for field in attrs.fields(cls):
            if field.eq_key or field.order_key:
                raise ValueError(f"its field {field.name} is compared by a key")
            yield field.name, field.eq if comparison == "__eq__" else field.order


def _assigned(cls: type) -> Iterator[str]:
    """Give the slots, and the attributes that the class's constructors assign."""
    for base in cls.__mro__[-2::-1]:
        for name, member in vars(base).items():
            if isinstance(member, MemberDescriptorType) and name != _CACHED_HASH:
                yield name
            elif (
                name.endswith("init__")
                and isinstance(member, FunctionType)
                and not is_generated(member)
            ):
                steps = dis.get_instructions(member)
                stored = (step.argval for step in steps if step.opname == "STORE_ATTR")
                yield from (n for n in stored if not isinstance(class_member(cls, n), property))


def _parameters(cls: Any) -> list[Parameter] | None:
    """Return a generated constructor's parameters, or None if it does more than fill fields."""
    if issubclass(cls, tuple):
        return [
            Parameter(name, name, cls._field_defaults.get(name, MISSING)) for name in cls._fields
        ]
    author: Any = next(base for base in cls.__mro__ if "__init__" in vars(base))
    if author is object:
        return []
    if "__dataclass_fields__" in vars(author):
        if any(
            f._field_type.name == "_FIELD_INITVAR" for f in author.__dataclass_fields__.values()
        ):
            return None
        return [
            Parameter(
                field.name if field.init else None,
                field.name,
                MISSING if field.default is dataclasses.MISSING else field.default,
                None if field.default_factory is dataclasses.MISSING else field.default_factory,
                field.kw_only is True,
            )
            for field in dataclasses.fields(author)
        ]
    if not attrs.has(author) or hasattr(author, "__attrs_pre_init__"):
        return None
    parameters = []
    for field in attrs.fields(author):
        factory = getattr(field.default, "factory", None)
        if field.converter or field.validator or (factory and field.default.takes_self):
            return None
        default = MISSING if factory or field.default is attrs.NOTHING else field.default
        name = field.alias if field.init else None
        parameters.append(Parameter(name, field.name, default, factory, field.kw_only))
    return parameters
