"""A path, or its moves, that may be too long to hold."""

from collections.abc import Callable, Iterable, Iterator
from typing import Any, Generic, Self, TypeVar

T = TypeVar("T")


class Lazy(Generic[T]):
    """Items that are worked out anew each time they are iterated."""

    def __init__(self, items: Callable[[], Iterable[T]]) -> None:
        self._items = items

    def __iter__(self) -> Iterator[T]:
        return iter(self._items())

    def __copy__(self) -> Self:
        return self

    def __deepcopy__(self, memo: dict[int, Any]) -> Self:
        return self

    def __reduce__(self) -> tuple[Any, ...]:
        """Pickle the function, even a lambda. If it holds what cannot be, pickle the items."""
        import cloudpickle

        try:
            return _unpickled, (cloudpickle.dumps(self._items),)
        except Exception:  # an object may refuse with any error
            return tuple, (tuple(self),)


def _unpickled(items: bytes) -> Lazy[Any]:
    import pickle

    return Lazy(pickle.loads(items))
