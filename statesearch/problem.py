"""What a problem is, and a way to make one from functions."""

from __future__ import annotations

from collections.abc import Callable, Hashable, Iterable
from functools import partial
from operator import eq
from types import SimpleNamespace
from typing import Any, Protocol, TypeVar, cast

from statesearch.costs import Cost
from statesearch.errors import InvalidProblemError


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
    """A problem whose members are plain attributes."""


_NO_GOAL: Any = object()


def make_problem(
    *,
    start: S,
    successors: Callable[[S], Iterable[S]],
    goal: S = _NO_GOAL,
    is_goal: Callable[[S], bool] = _NO_GOAL,
    cost: Callable[[S, S], Cost] | None = None,
    heuristic: Callable[[S], Cost] | None = None,
    heuristic_to_start: Callable[[S], Cost] | None = None,
    predecessors: Callable[[S], Iterable[S]] | None = None,
    undirected: bool = False,
) -> Problem[S]:
    """Return a problem made of functions. Give either one `goal` state or `is_goal`.

    >>> import statesearch
    >>> problem = make_problem(start=1, goal=100, successors=lambda n: (n + 1, 2 * n))
    >>> statesearch.solve(problem).cost
    8
    """
    if (goal is _NO_GOAL) == (is_goal is _NO_GOAL):
        raise InvalidProblemError("make_problem needs goal=STATE or is_goal=FUNCTION, not both")
    problem = MadeProblem(
        start=start,
        successors=successors,
        is_goal=is_goal,
        cost=cost,
        heuristic=heuristic,
        heuristic_to_start=heuristic_to_start,
        predecessors=predecessors,
        undirected=undirected,
    )
    if goal is not _NO_GOAL:
        require_hashable(goal)
        problem.is_goal = partial(eq, goal)
        problem.goals = lambda: (goal,)
    return cast("Problem[S]", problem)


def require_hashable(state: object) -> None:
    """Raise `InvalidProblemError` unless `state` can be a key of a dict."""
    try:
        hash(state)
    except TypeError:
        from statesearch.text import brief

        raise InvalidProblemError(
            f"the state {brief(state)} is not hashable: use a tuple for a list,"
            " a frozenset for a set, and a frozen dataclass for an object"
        ) from None
