"""What a problem is."""

from __future__ import annotations

from collections.abc import Hashable, Iterable
from typing import TYPE_CHECKING, Protocol, TypeAlias, TypeVar, Union

from statesearch.errors import InvalidProblemError

if TYPE_CHECKING:
    from fractions import Fraction

# A Decimal is a cost too. It is left out here, as it does not mix with the others by itself.
Cost: TypeAlias = Union[int, float, "Fraction"]


class State(Hashable, Protocol):
    """A position of a puzzle: immutable and hashable. It need not be orderable."""


S = TypeVar("S", bound=State)


class Problem(Protocol[S]):
    """A start, a goal test and the moves. Every further member is an optional ability."""

    @property
    def start(self) -> S:
        """The state to search from. A plain attribute will do."""

    def is_goal(self, state: S, /) -> bool:
        """Say whether the search may end at `state`."""

    def successors(self, state: S, /) -> Iterable[S]:
        """Give the states that one move leads to."""


def require_hashable(state: object) -> None:
    """Raise `InvalidProblemError` unless `state` can be a key of a dict."""
    try:
        hash(state)
    except TypeError:
        from statesearch.support.text import brief

        raise InvalidProblemError(
            f"the state {brief(state)} is not hashable: use a tuple for a list,"
            " a frozenset for a set, and a frozen dataclass for an object (or give make_problem"
            " a key that does so)"
        ) from None
