"""States that equal nothing but themselves, because their class has no `__eq__`."""

from collections.abc import Iterable, Iterator
from enum import Enum
from typing import Any

SCALARS = frozenset({int, str, float, bool, bytes, type(None)})
_DEEPEST = 4


def parts_of(value: object) -> list[Any]:
    """Return the items of a tuple or a frozenset, or the fields of a dataclass or the like."""
    if isinstance(value, tuple | frozenset):
        return list(value)
    return [getattr(value, name, None) for name in getattr(type(value), "__match_args__", ())]


def classes_without_equality(states: Iterable[Any]) -> list[type]:
    """Return the classes of those states, and parts of states, that are compared by identity."""
    return [type(part) for part in _parts_without_equality(states)]


def class_made_anew(once: Iterable[Any], again: Iterable[Any]) -> type | None:
    """Return a class whose want of `__eq__` tells apart the states of two calls of a rule."""
    earlier = set(map(id, _parts_without_equality(once)))
    return next((type(p) for p in _parts_without_equality(again) if id(p) not in earlier), None)


def _parts_without_equality(values: Iterable[Any], depth: int = 0) -> Iterator[Any]:
    for value in values if depth < _DEEPEST else ():
        kind: Any = type(value)
        if kind in SCALARS or isinstance(value, Enum):
            continue
        if kind.__eq__ is object.__eq__ or kind.__hash__ is object.__hash__:
            yield value
        else:
            yield from _parts_without_equality(parts_of(value), depth + 1)
