"""A problem's pictures, checked and numbered for a page."""

from collections import Counter
from collections.abc import Hashable, Iterable, Iterator
from typing import TypeVar

from statesearch.errors import InvalidProblemError
from statesearch.shape import Shape
from statesearch.support.text import brief, printable

T = TypeVar("T")

_UNKEYED = object()
_NO_STATE = object()


class Numbering(dict[T, int]):
    """Gives each new key the next number."""

    def __missing__(self, key: T) -> int:
        self[key] = len(self)
        return self[key]


def text_of(state: object) -> str:
    """Return what stands for the picture of a state that has none."""
    return "\n".join(map(printable, str(state).splitlines()))


def pieces_of(picture: Iterable[Shape], state: object) -> dict[Hashable, Shape]:
    """Name each shape. One without a key is named by all that it is, so it never glides."""
    pieces: dict[Hashable, Shape] = {}
    copies: Counter[Shape] = Counter()
    for shape in checked_shapes(picture, state):
        name = shape.key
        if name is None:
            copies[shape] += 1
            name = (_UNKEYED, shape, copies[shape])
        try:
            is_repeated = name in pieces
        except TypeError:
            raise InvalidProblemError(
                f"picture({brief(state)}) has the key {brief(name)}, which is not hashable"
            ) from None
        if is_repeated:
            raise InvalidProblemError(
                f"picture({brief(state)}) has the key {brief(name)} twice: give each piece its own"
            )
        pieces[name] = shape
    return pieces


def checked_shapes(given: Iterable[Shape], state: object = _NO_STATE) -> Iterator[Shape]:
    """Give the shapes of the picture of `state`, or of the backdrop. Raise at anything else."""
    is_many = isinstance(given, Iterable) and not isinstance(given, str)
    for shape in given if is_many else [given]:
        if not (is_many and isinstance(shape, Shape)):
            call = "backdrop()" if state is _NO_STATE else f"picture({brief(state)})"
            raise InvalidProblemError(f"{call} must give a list of Shapes, but gave {brief(shape)}")
        yield shape
