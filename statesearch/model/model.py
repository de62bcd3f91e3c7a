"""The one model of a problem. Nothing else in the package looks at how its author wrote it."""

from __future__ import annotations

from collections.abc import Callable, Hashable, Iterator, Mapping
from functools import partial
from math import inf
from operator import eq
from typing import Any, NamedTuple, NoReturn

from statesearch.costs.arithmetic import LAST_RESORT, as_cost
from statesearch.errors import InvalidProblemError
from statesearch.model.classes import members_of, title_of
from statesearch.model.keywords import normalised, require_whole
from statesearch.model.members import MEMBERS, Members
from statesearch.model.moves import Move, MoveReader, valid_cost
from statesearch.problem import Cost, Problem, S, require_hashable
from statesearch.support.text import brief

_DEFAULTS = {name: row.default for name, row in MEMBERS.items()}


def _unchanged(state: Any) -> Any:
    return state


class Origin(NamedTuple):
    """Where a model came from, and how to get back there."""

    source: Any = None  # the author's own object, if there is one
    is_source: bool = False  # whether the members are that object's, unchanged
    real: Model[Any] | None = None  # the model that a transform began with
    counts_moves: bool = False  # whether the author said `cost = None`
    added_cost: int = 0  # to every path
    inner_state: Callable[[Any], Any] = _unchanged
    real_state: Callable[[Any], Any] = _unchanged


class Model(Members[S]):
    """A frozen problem, with an attribute for each member. It is itself a `Problem`.

    `given` holds the members that its author gave, and the rest follow from those: it always has
    `successors` and `is_goal`, `cost` if it has `moves`, and `predecessors` if it is undirected.
    The members are the author's own functions. `cost_of`, `estimate` and `estimate_to_start` are
    the same, but check the numbers that they return.
    """

    given: Mapping[str, Any]
    origin: Origin
    has_goal: bool
    goal_states: tuple[S, ...] | None
    move_reader: MoveReader[S] | None
    cost_of: Callable[[S, S], Cost]
    estimate: Callable[[S], Cost] | None
    estimate_to_start: Callable[[S], Cost] | None

    def __init__(self, given: Mapping[str, Any], origin: Origin) -> None:
        own = vars(self)
        own.update(_DEFAULTS, given=given, origin=origin, goal_states=None, move_reader=None)
        own.update(given, start=given["starts"][0], has_goal="is_goal" in given or "goals" in given)
        if self.moves:
            own["move_reader"] = reader = MoveReader(self.moves)
            own["successors"] = given.get("successors", reader.successors)
            own["cost"] = reader.cost
        if isinstance(goals := given.get("goals"), tuple):
            own.update(goal_states=goals, goals=partial(tuple, goals))
            own["goal"] = goals[0] if len(goals) == 1 else None
            own["is_goal"] = given.get("is_goal") or _goal_test(goals, self.key)
        own["is_goal"] = own["is_goal"] or _never
        if self.undirected:
            own["predecessors"] = self.successors
        own["admissible"] = self.admissible or not (self.heuristic or self.heuristic_to_start)
        own.update(self._checked())

    def _checked(self) -> dict[str, Any]:
        return {
            "cost_of": self.cost if self.moves else _checked_cost(self.cost) if self.cost else _one,
            "estimate": _checked_heuristic(self.heuristic, "heuristic"),
            "estimate_to_start": _checked_heuristic(self.heuristic_to_start, "heuristic_to_start"),
        }

    def __setattr__(self, name: str, value: object = None) -> NoReturn:
        change = f"write statesearch.replace(problem, {name}=...)"
        raise AttributeError(f"a problem is frozen: {change if name in MEMBERS else 'use a class'}")

    __delattr__ = __setattr__

    def __getstate__(self) -> dict[str, Any]:
        return vars(self) | dict.fromkeys(self._checked())  # pickle cannot hold those closures

    def __setstate__(self, state: dict[str, Any]) -> None:
        vars(self).update(state)
        vars(self).update(self._checked())

    @property
    def real(self) -> Model[Any]:
        """The model whose states are the author's own."""
        return self.origin.real or self

    @property
    def title(self) -> str:
        """What a message calls the problem."""
        origin = self.real.origin
        return title_of(origin.source) if origin.is_source else "the problem"

    def identity(self, state: S) -> Hashable:
        """Return what tells a state from others: its key, or else itself."""
        return state if self.key is None else self.key(state)

    def moves_from(self, state: S) -> Iterator[Move]:
        """Give each move from `state` with its cost, whether or not the author gave `moves`."""
        if self.move_reader:
            return self.move_reader.checked(state)
        return (Move(other, self.cost_of(state, other)) for other in self.successors(state))

    def transformed(self, members: Mapping[str, Any], **origin: Any) -> Model[Any]:
        """Return the model that a search sees in place of this one. None takes a member away."""
        goal_test = {"is_goal": self.is_goal} if self.has_goal else {}
        given = {**self.given, **goal_test, **members}
        return Model(
            {name: member for name, member in given.items() if member is not None},
            self.origin._replace(is_source=False, real=self.real, **origin),
        )

    def __repr__(self) -> str:
        def listed(states: tuple[S, ...], what: str) -> str:
            return brief(states[0]) if len(states) == 1 else f"{len(states):,} {what}"

        ends = f"from {listed(self.starts, 'starts')}"
        if self.goal_states is not None:
            ends += f" to {listed(self.goal_states, 'goals')}"
        names = [name for name, member in self.given.items() if callable(member) or member is True]
        return f"<Problem {ends}: {', '.join(sorted(names))}>"

    def _repr_html_(self) -> str | None:
        """Show the start in a notebook, which falls back on plain text at None."""
        from html import escape

        from statesearch.support.svg import svg_picture

        if self.picture is None:
            return None
        drawing = svg_picture([*(self.backdrop or tuple)()], [*self.picture(self.start)])
        return drawing and f"<pre>{escape(repr(self))}</pre>{drawing}"


def read(problem: Problem[S]) -> Model[S]:
    """Return a problem as a model. Raise `InvalidProblemError` if it is no problem."""
    if isinstance(problem, Model):
        return problem
    title = title_of(problem)
    given = normalised(members_of(problem), title)
    require_whole(given, title)
    return Model(given, Origin(problem, is_source=True, counts_moves=hasattr(problem, "cost")))


def model_of(problem: Problem[S]) -> Model[S]:
    """Read a problem in order to search it, or to follow its moves."""
    model = read(problem)
    require_hashable(model.identity(model.start))
    if model.move_reader:
        model.move_reader.forget()  # the world may have changed since the last search
    return model


def invalid_estimate(name: str, state: object, estimate: object) -> InvalidProblemError:
    """Return the error for a heuristic that gave something other than a number."""
    return InvalidProblemError(
        f"{name}({brief(state)}) is {brief(estimate)}: give a number, or inf for a dead end"
    )


def _never(state: object) -> bool:
    return False


def _one(state: object, successor: object) -> Cost:
    return 1


def _goal_test(goals: tuple[S, ...], key: Callable[[S], Hashable] | None) -> Callable[[S], bool]:
    wanted = goals if key is None else tuple(map(key, goals))
    if key is None and len(goals) == 1 and isinstance(goals[0], set):
        raise InvalidProblemError(
            f"the goal {brief(goals[0])} is a set, which is not hashable: if it is several states,"
            " write goals=... instead, and if it is one, make it a frozenset"
        )
    for goal in wanted:
        require_hashable(goal)
    test = partial(eq, wanted[0]) if len(wanted) == 1 else frozenset(wanted).__contains__
    return test if key is None else lambda state: test(key(state))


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
        is_whole = type(value) is float and value.is_integer() and value is not LAST_RESORT
        return int(value) if is_whole else value  # so that whole costs stay exact

    return checked
