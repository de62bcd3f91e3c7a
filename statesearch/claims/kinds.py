"""What the states of one problem tend to share, for telling a state from what is none."""

from numbers import Number


def kind_of(value: object) -> object:
    """Return a value's type, with that of its parts. Only a tuple's first two count."""
    if isinstance(value, tuple):
        return tuple, *map(kind_of, value[:2])
    if isinstance(value, frozenset | set):
        return frozenset, frozenset(map(kind_of, value))
    return Number if isinstance(value, Number) else type(value)
