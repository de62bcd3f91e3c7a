"""Pickling an object that keeps its own hash. The hash of a text differs in another process."""

import pickle
from itertools import combinations
from numbers import Number
from types import FunctionType
from typing import Any, NamedTuple

from statesearch.provenance.values import attributes_of

_LEAST_HASH = 1 << 32  # a smaller number is hardly the hash of a text
_MOST_ATTRIBUTES = 8  # whose combinations are tried


class _HashOf(NamedTuple):
    value: object

    def __reduce__(self) -> tuple[Any, ...]:
        return hash, (self.value,)


def rehashing(value: Any) -> tuple[Any, ...] | None:
    """Return how to pickle an object so that its hash is taken again, or None if it need not be."""
    cls: Any = type(value)
    usual = (cls.__reduce__, cls.__reduce_ex__) == (object.__reduce__, object.__reduce_ex__)
    if type(cls.__hash__) is not FunctionType or not usual or hasattr(cls, "__setstate__"):
        return None
    own = attributes_of(value)
    large = (name for name, part in own.items() if type(part) is int and abs(part) > _LEAST_HASH)
    if not (kept := [name for name in large if own[name] == hash(value)]):
        return None
    parts = [part for name, part in own.items() if name not in kept]
    hashable = [part for part in parts if _is_hashable(part)][:_MOST_ATTRIBUTES]
    groups = (group for size in range(len(hashable)) for group in combinations(hashable, size + 1))
    for source in (*hashable, *groups):
        if hash(source) == hash(value):
            maker, arguments, _, *items = value.__reduce_ex__(pickle.HIGHEST_PROTOCOL)
            return maker, arguments, own | dict.fromkeys(kept, _HashOf(source)), *items, _fill
    if _calls_hash(cls) and not _is_numeric(parts):
        raise pickle.PicklingError(
            f"a {cls.__name__} keeps its hash in {kept[0]}, which would be wrong there (give it a"
            " __reduce__ that calls its constructor)"
        )
    return None


def _fill(value: object, attributes: dict[str, object]) -> None:
    for name, part in attributes.items():
        object.__setattr__(value, name, part)


def _is_hashable(value: object) -> bool:
    try:
        hash(value)
    except TypeError:
        return False
    return True


def _is_numeric(value: object) -> bool:
    if isinstance(value, tuple | list | set | frozenset):
        return all(map(_is_numeric, value))
    return isinstance(value, Number)


def _calls_hash(cls: type) -> bool:
    members = (member for base in cls.__mro__ for member in vars(base).values())
    return any(type(own) is FunctionType and "hash" in own.__code__.co_names for own in members)
