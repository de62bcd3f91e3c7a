"""What a problem is."""

from __future__ import annotations

from collections.abc import Callable, Hashable, Iterable
from types import SimpleNamespace
from typing import TYPE_CHECKING, Any, Protocol, TypeAlias, TypeVar

from statesearch.errors import InvalidProblemError

if TYPE_CHECKING:
    from fractions import Fraction

# A Decimal is a cost too. It is left out here, as it does not mix with the others by itself.
Cost: TypeAlias = "int | float | Fraction"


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


class MadeProblem(SimpleNamespace):
    """A problem whose members are plain attributes.

    Those that came after the first release are kept apart, under `LATER_MEMBERS`, since a
    program may have set an attribute such as `key` for a purpose of its own.
    """

    def __repr__(self) -> str:
        from statesearch.support.text import brief

        members = {name: member for name, member in vars(self).items() if name[0] != "_"}
        members |= (later := getattr(self, LATER_MEMBERS, {}))
        if "moves" in later:  # these only follow from them
            members |= {"successors": None, "cost": None}
        starts = members.pop("starts", (members.pop("start", None),))
        ends = [f"from {brief(starts[0]) if len(starts) == 1 else f'{len(starts):,} starts'}"]
        if (goals := members.pop("goal_states", None)) is not None:
            members |= {"is_goal": None, "goals": None, "goal_test": None}
            ends.append(f"to {brief(goals[0]) if len(goals) == 1 else f'{len(goals):,} goals'}")
        names = [name for name, member in members.items() if callable(member) or member is True]
        return f"<Problem {' '.join(ends)}: {', '.join(sorted(names))}>"

    def _repr_html_(self) -> str | None:
        """Show the start in a notebook, which falls back on plain text at None."""
        from html import escape

        from statesearch.support.svg import svg_picture

        if (picture := getattr(self, "picture", None)) is None:
            return None
        backdrop = getattr(self, "backdrop", None) or tuple
        drawing = svg_picture([*backdrop()], [*picture(self.start)])
        return drawing and f"<pre>{escape(repr(self))}</pre>{drawing}"


LATER_MEMBERS = "_statesearch_members"

F = TypeVar("F", bound=Callable[..., Any])


def ability(method: F) -> F:
    """Mark a class's `describe_move` as the ability of that name. Unmarked, it is left alone."""
    setattr(method, LATER_MEMBERS, True)
    return method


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
