"""When two results count as the same: equal, and of identical types all the way down."""

import dataclasses
from collections import deque
from enum import Enum

import attrs


@dataclasses.dataclass
class UpToEquality:
    """Holds a part of a result in which any equal value will do."""

    value: object


def same(a, b):
    """Tell whether the values are alike in type and content, at every depth.

    So 1 is not True, and a NamedTuple is not a tuple. The order of a dict counts, and that of a
    set does not. NaN is the same as NaN. -0.0 differs from 0.0.
    """
    if type(a) is not type(b):
        return False
    if isinstance(a, float | complex):
        return repr(a) == repr(b)
    if isinstance(a, set | frozenset):
        unmatched = list(b)
        for x in a:
            twins = (i for i, y in enumerate(unmatched) if same(x, y))
            if (twin := next(twins, None)) is None:
                return False
            del unmatched[twin]
        return not unmatched
    left, right = parts(a), parts(b)
    if left is None:
        return bool(a == b)
    return len(left) == len(right) and all(same(x, y) for x, y in zip(left, right, strict=True))


def parts(value):
    """Return what the value is made of, or None. Its own `__eq__` may ignore some of that."""
    if isinstance(value, tuple):
        return list(tuple.__iter__(value))
    if isinstance(value, list | deque):
        return list(value)
    if isinstance(value, dict):
        return list(value.items())
    if isinstance(value, Enum | int | str | bytes | UpToEquality) or callable(value):
        return None
    slots = [name for base in type(value).__mro__ for name in vars(base).get("__slots__", ())]
    if dataclasses.is_dataclass(value):
        names = [field.name for field in dataclasses.fields(value)]
    elif attrs.has(type(value)):  # reading its other slots would run its cached properties
        names = list(attrs.fields_dict(type(value)))
    else:
        names = sorted({*getattr(value, "__dict__", ()), *slots} - {"__weakref__", "__dict__"})
    return [(name, getattr(value, name)) for name in names if hasattr(value, name)] or None
