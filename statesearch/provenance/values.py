"""Taking data apart, without calling the user's code or moving an iterator."""

import copyreg
import gc
import inspect
import io
import marshal
import os
import random
import sys
import threading
import weakref
from collections import OrderedDict
from collections.abc import Iterable
from functools import cached_property
from hashlib import sha256
from itertools import chain, count
from struct import Struct
from types import MappingProxyType, MemberDescriptorType, MethodType
from typing import Any

from statesearch.provenance.files import digest_of

ATOMS = {type(None), type(...), bool, int, float, complex, str, bytes}
_PLAIN = {*ATOMS, tuple, list, dict, set, frozenset}
_DICT_VIEWS: tuple[type[Any], ...] = type({}.keys()), type({}.values()), type({}.items())
_MOST_PLAIN_LEVELS = 5
_SHARED_RANDOM = random.shuffle.__self__  # type: ignore[attr-defined]
_HOLD_NO_WORLD = (
    *(type(threading.Lock()), type(threading.RLock()), threading.Event, threading.Condition),
    type(os.environ),  # a survey takes the variables that are named
)


def plain_digest(value: Any) -> bytes | None:
    """Return a hash of built-in containers of numbers and text, at the speed of C; else None.

    `marshal` sorts sets, and its version 2 does not mark which objects are shared.
    """
    level = [value]
    for _ in range(_MOST_PLAIN_LEVELS):
        if not (kinds := set(map(type, level))) <= _PLAIN:
            return None
        if kinds <= ATOMS:
            return sha256(marshal.dumps(value, 2)).digest()
        level = gc.get_referents(*level)
    return None


def attributes_of(value: object) -> dict[str, Any]:
    """Return what an object has in its `__dict__` and its slots."""
    state: Any = object.__getstate__(value)
    own, slots = state if isinstance(state, tuple) else (state, {})
    return {**(own or {}), **slots}


def holds_one_value(cached: Any) -> bool:
    """Say whether a cached function takes no arguments and has been called, so is a variable."""
    if (code := getattr(cached.__wrapped__, "__code__", None)) is None:
        return False
    return cached.cache_info().currsize == 1 and not any(inspect.getargs(code))


def contents_of(value: Any, base: Any) -> Iterable[object]:
    """Return the parts of an instance of a library's class `base`. Raise if they are hidden."""
    if base in (tuple, list):
        return list(base.__iter__(value))
    if base in (dict, OrderedDict, MappingProxyType):
        return chain.from_iterable(base.items(value))
    if base in (set, frozenset):
        return sorted(base.__iter__(value), key=_outline)
    if base in (int, float, str, bytes):
        return base.__getnewargs__(value)  # type: ignore[no-any-return]
    if base in (staticmethod, classmethod):
        return [value.__func__]
    if base is MethodType:
        return value.__func__, value.__self__
    if base is property:
        return value.fget, value.fset
    if base is cached_property:
        return [value.func]
    if base is memoryview:
        return value.format, value.shape, value.tobytes()
    if base.__name__ == "CDLL":
        return [digest_of(file := vars(value)["_name"]) or file]
    if issubclass(base, _DICT_VIEWS):
        return list(value)
    if base is Struct:
        return [value.format]
    if base is count:
        return [repr(value)]
    if issubclass(base, weakref.ref):
        return [value()]
    if base in (object, MemberDescriptorType) or issubclass(base, _HOLD_NO_WORLD):
        return []
    if value is _SHARED_RANDOM or (issubclass(base, io.IOBase) and _is_output(value)):
        return []
    return _pickled_parts(value, base)


def _is_output(stream: Any) -> bool:
    return "r" not in stream.mode if hasattr(stream, "mode") else not stream.readable()


def _pickled_parts(value: Any, base: Any) -> list[object]:
    reducer: Any = copyreg.dispatch_table.get(base)
    reduced = reducer(value) if reducer else base.__reduce_ex__(value, 4)
    if isinstance(reduced, str):  # the name of a global, such as a function that is written in C
        return [reduced, sys.modules.get(getattr(value, "__module__", ""))]
    maker, arguments, state, items, pairs = [*reduced, None, None, None][:5]
    if isinstance(state, dict):
        state = without_cached(state, base)
    return [maker, arguments, state, list(items or ()), list(pairs or ())]


def without_cached(attributes: dict[str, Any], cls: type) -> dict[str, Any]:
    """Leave out what a library's class works out when it is first asked."""
    return {
        name: value
        for name, value in attributes.items()
        if not isinstance(getattr(cls, str(name), None), cached_property)
    }


def _outline(value: Any, depth: int = 3) -> bytes:
    """Return something to sort a set by. A tie can only make equal worlds differ."""
    if digest := plain_digest(value):
        return digest
    if callable(value) and (name := getattr(value, "__qualname__", None)):
        return str(name).encode()
    parts = value if isinstance(value, tuple | frozenset) else attributes_of(value).values()
    outlines = [_outline(part, depth - 1) for part in parts] if depth else []
    if isinstance(value, frozenset):
        outlines.sort()
    return sha256(b"".join([type(value).__name__.encode(), *outlines])).digest()
