"""The one inner shape of every problem, and the part of it that plugins' engines are shown."""

from __future__ import annotations

from collections.abc import Callable, Hashable, Iterable, Iterator, Sequence
from copy import copy
from math import inf
from typing import TYPE_CHECKING, Any, Generic, cast

from statesearch.costs.arithmetic import as_cost
from statesearch.errors import InvalidProblemError
from statesearch.model.classes import ABILITIES, FUNCTIONS, members_of, title_of
from statesearch.model.moves import Move, Moves, valid_cost
from statesearch.problem import Cost, Problem, S, require_hashable
from statesearch.support.text import brief

if TYPE_CHECKING:
    from statesearch.kernels.kernel import Kernel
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
        model = model_of(problem)
        for name in ABILITIES:
            setattr(self, name, getattr(model, name))


class Model(Abilities[S]):
    """A problem in one shape, however its author wrote it. It is itself a `Problem`.

    It has `successors` and, if it is weighted, `cost`, even if the author gave `moves`.
    Transforms make descriptions from descriptions. `real` is the one that they began with,
    whose states are the user's own, and `members` are the author's functions, unwrapped.
    """

    def __init__(self, problem: Problem[S]) -> None:
        self.members = members = members_of(problem)
        self.given_problem = problem
        self.real: Model[Any] = self
        for name in FUNCTIONS:
            setattr(self, name, members.get(name))
        self.starts: tuple[S, ...] = members["starts"]
        self.key: Callable[[S], Hashable] | None = members.get("key")
        self.describe_move: Callable[[S, S], str] | None = members.get("describe_move")
        self.has_goal = "is_goal" in members
        self.is_goal: Callable[[S], bool] = members.get("is_goal", _never)
        self.moves: Moves[S] | None = Moves(members["moves"]) if "moves" in members else None
        self.successors: Callable[[S], Iterable[S]]
        if self.moves:
            self.successors, self.cost = self.moves.successors, self.moves.cost
        else:
            self.successors = members["successors"]
            self.cost = self.cost and _checked_cost(self.cost)
        self.heuristic = _checked_heuristic(self.heuristic, "heuristic")
        self.heuristic_to_start = _checked_heuristic(self.heuristic_to_start, "heuristic_to_start")
        is_blind = self.heuristic is None and self.heuristic_to_start is None
        self.admissible = bool(members.get("admissible", True)) or is_blind
        self.undirected = bool(members.get("undirected"))
        if self.undirected:
            self.predecessors = self.successors
        self.solvable = bool(members["solvable"]) if "solvable" in members else None
        preferred = members.get("preferred_engines") or ()
        self.preferred_engines = (preferred,) if isinstance(preferred, str) else tuple(preferred)
        # What a transform sets: the cost that it adds to every path, and how it wraps states.
        self.added_cost = 0
        self.inner_state: Callable[[Any], S] = _unchanged
        self.real_state: Callable[[S], Any] = _unchanged
        for start in self.starts:
            require_hashable(self.identity(start))

    @property
    def start(self) -> S:
        """The first of the starts."""
        return self.starts[0]

    @property
    def problem(self) -> Problem[S]:
        """What an engine is given: the author's own object, if that has the usual members."""
        given = self.given_problem
        is_usual = self.real is self and hasattr(given, "start") and self.has_goal
        return given if is_usual and not self.moves else cast("Problem[S]", self)

    def identity(self, state: S) -> Hashable:
        """Return what tells a state from others: its key, or else itself."""
        return state if self.key is None else self.key(state)

    def moves_from(self, state: S) -> Iterator[Move]:
        """Give each move from `state` with its cost, whether or not the author gave `moves`."""
        if self.moves:
            return self.moves.checked(state)
        cost = self.cost
        return (Move(s, cost(state, s) if cost else 1) for s in self.successors(state))

    def changed(self, **changes: Any) -> Model[Any]:
        """Return a copy with other attributes."""
        other = copy(self)
        vars(other).update(changes)
        return other


def model_of(problem: Problem[S]) -> Model[S]:
    """Return a problem in the inner shape. Raise `InvalidProblemError` if it is no problem."""
    return problem if isinstance(problem, Model) else Model(problem)


def name_of(problem: object) -> str:
    """Return what a message calls a problem."""
    return title_of(problem.given_problem if isinstance(problem, Model) else problem)


def invalid_estimate(name: str, state: object, estimate: object) -> InvalidProblemError:
    """Return the error for a heuristic that gave something other than a number."""
    return InvalidProblemError(
        f"{name}({brief(state)}) is {brief(estimate)}: give a number, or inf for a dead end"
    )


def _never(state: object) -> bool:
    return False


def _unchanged(state: S) -> S:
    return state


def _checked_cost(cost: Callable[[S, S], Cost]) -> Callable[[S, S], Cost]:
    def checked(state: S, successor: S) -> Cost:
        value = cost(state, successor)
        if (type(value) is int or type(value) is float) and 0 <= value < inf:
            return value
        return valid_cost(state, successor, value)

    return checked


def _checked_heuristic(
    heuristic: Callable[[S], Cost] | None, name: str
) -> Callable[[S], Cost] | None:
    if heuristic is None:
        return None

    def checked(state: S) -> Cost:
        given = heuristic(state)
        value = given if type(given) is int else as_cost(given)
        if value is None:
            raise invalid_estimate(name, state, given)
        if value < 0:  # true but useless; at a goal it would end A* too soon
            return 0
        is_whole = type(value) is float and value.is_integer()
        return int(value) if is_whole else value  # so that whole costs stay exact

    return checked
