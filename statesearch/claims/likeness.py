"""Telling states apart by what they hold, though they may have no hash and no `__eq__`."""

from collections import deque
from collections.abc import Hashable, Mapping, Set
from typing import Any

from statesearch.model.equality import SCALARS

_DEEPEST = 8


class Likenesses:
    """Gives equal values to states that hold the same. In doubt, they differ.

    Each part is looked at once, however many states share it.
    """

    def __init__(self) -> None:
        self._by_id: dict[int, tuple[object, Any]] = {}  # the part is kept, so its id stays its own
        self._by_form: dict[Hashable, object] = {}

    def of(self, value: Any, depth: int = 0) -> Hashable:
        """Return the likeness of a state, or of one of its parts."""
        if type(value) in SCALARS:
            return value  # type: ignore[no-any-return]
        if id(value) not in self._by_id:
            self._by_id[id(value)] = object(), value
            if depth < _DEEPEST and (form := self._form(value, depth + 1)) is not None:
                self._by_id[id(value)] = self._by_form.setdefault(form, object()), value
        return self._by_id[id(value)][0]

    def _form(self, value: Any, depth: int) -> Any:
        if isinstance(value, tuple | list | deque):
            return tuple([self.of(part, depth) for part in value])
        if isinstance(value, Mapping):
            return frozenset((self.of(k, depth), self.of(v, depth)) for k, v in value.items())
        if isinstance(value, Set):
            return frozenset([self.of(part, depth) for part in value])
        try:
            recipe = value.__reduce_ex__(2)  # how `copy` would make it again
        except Exception:  # an object may refuse with any error
            return None
        is_whole = isinstance(recipe, tuple) and not any(recipe[3:])
        return (type(value), self.of(recipe[1:3], depth - 1)) if is_whole else None
