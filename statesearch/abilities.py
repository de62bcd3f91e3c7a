"""The optional members of a problem, looked up once so that nothing else has to."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Sequence
from math import inf
from typing import TYPE_CHECKING, Any, Generic

from statesearch.costs import Cost
from statesearch.errors import InvalidProblemError
from statesearch.problem import MadeProblem, Problem, S, require_hashable
from statesearch.text import brief

if TYPE_CHECKING:
    from statesearch.kernel import Kernel
    from statesearch.result import Result
    from statesearch.shape import Shape


class Abilities(Generic[S]):
    """What a problem can do besides its three members. An absent ability is `None`.

    `cost` and the heuristics are wrapped so that they check what they return, and an
    undirected problem has its `successors` as `predecessors`.
    """

    cost: Callable[[S, S], Cost] | None
    heuristic: Callable[[S], Cost] | None
    heuristic_to_start: Callable[[S], Cost] | None
    goals: Callable[[], Iterable[S]] | None
    predecessors: Callable[[S], Iterable[S]] | None
    undirected: bool
    solvable: bool | None
    preferred_engines: Sequence[str]
    move_name: Callable[[S, S], str] | None
    starting_at: Callable[[S], Problem[S]] | None
    picture: Callable[[S], Iterable[Shape]] | None
    backdrop: Callable[[], Iterable[Shape]] | None
    advice: Callable[[Result[S]], str | None] | None
    kernel: Callable[[], Kernel[S] | None] | None

    def __init__(self, problem: Problem[S]) -> None:
        _require_members(problem)
        cost = _method(problem, "cost")
        self.cost = _checked_cost(cost) if cost else None
        self.heuristic = _checked_heuristic(problem, "heuristic")
        self.heuristic_to_start = _checked_heuristic(problem, "heuristic_to_start")
        self.goals = _method(problem, "goals")
        self.undirected = bool(_flag(problem, "undirected"))
        self.predecessors = _method(problem, "predecessors")
        if self.undirected:
            self.predecessors = problem.successors
        self.solvable = _flag(problem, "solvable")
        preferred = getattr(problem, "preferred_engines", None) or ()
        self.preferred_engines = (preferred,) if isinstance(preferred, str) else tuple(preferred)
        self.move_name = _method(problem, "move_name")
        self.starting_at = _method(problem, "starting_at")
        self.picture = _method(problem, "picture")
        self.backdrop = _method(problem, "backdrop")
        self.advice = _method(problem, "advice")
        self.kernel = _method(problem, "kernel")


def name_of(problem: object) -> str:
    """Return what a message calls a problem."""
    return "the problem" if isinstance(problem, MadeProblem) else type(problem).__name__


def _require_members(problem: Problem[S]) -> None:
    if isinstance(problem, type):
        raise InvalidProblemError(f"{problem.__name__} is a class: pass an instance of it")
    missing = [name for name in ("is_goal", "successors") if _method(problem, name) is None]
    if not hasattr(problem, "start"):
        missing.insert(0, "start")
    if missing:
        raise InvalidProblemError(
            f"{name_of(problem)} is not a problem: it lacks {' and '.join(missing)}"
            + _misspelling(problem, missing[0])
        )
    require_hashable(problem.start)


def _misspelling(problem: object, name: str) -> str:
    from difflib import get_close_matches

    close = get_close_matches(name, [other for other in dir(problem) if other != name], 1, 0.8)
    return f" (is {close[0]} misspelt?)" if close else ""


def _method(problem: object, name: str) -> Callable[..., Any] | None:
    member: Callable[..., Any] | None = getattr(problem, name, None)
    if member is not None and not callable(member):
        raise InvalidProblemError(
            f"{name} of {name_of(problem)} must be a function, not {brief(member)}"
        )
    return member


def _flag(problem: object, name: str) -> bool | None:
    member = getattr(problem, name, None)
    if callable(member):
        raise InvalidProblemError(
            f"{name} of {name_of(problem)} must be True or False, not a method (use @property)"
        )
    return None if member is None else bool(member)


def invalid_cost(state: object, successor: object, cost: object) -> InvalidProblemError:
    """Return the error for a move whose cost is not a finite number of at least 0."""
    return InvalidProblemError(
        f"the move from {brief(state)} to {brief(successor)} costs {brief(cost)}: a cost must be"
        " a finite number of at least 0 (leave an impossible move out of successors)"
    )


def invalid_estimate(name: str, state: object, estimate: object) -> InvalidProblemError:
    """Return the error for a heuristic that gave something other than a number."""
    return InvalidProblemError(
        f"{name}({brief(state)}) is {brief(estimate)}: give a number, or inf for a dead end"
    )


def _checked_cost(cost: Callable[[S, S], Cost]) -> Callable[[S, S], Cost]:
    def checked(state: S, successor: S) -> Cost:
        value = cost(state, successor)
        try:
            if 0 <= value < inf:
                return value
        except TypeError:
            pass
        raise invalid_cost(state, successor, value)

    return checked


def _checked_heuristic(problem: Problem[S], name: str) -> Callable[[S], Cost] | None:
    heuristic: Callable[[S], Cost] | None = _method(problem, name)
    if heuristic is None:
        return None

    def checked(state: S) -> Cost:
        value = heuristic(state)
        try:
            if value >= 0:
                is_whole = type(value) is float and value.is_integer()
                return int(value) if is_whole else value  # so that whole costs stay exact
            if value < 0:  # true but useless; at a goal it would end A* too soon
                return 0
        except TypeError:
            pass
        raise invalid_estimate(name, state, value)

    return checked
