"""`make_problem` and `replace`."""

from __future__ import annotations

from collections.abc import Callable, Hashable, Iterable, Iterator, Mapping
from functools import partial
from operator import eq
from typing import TYPE_CHECKING, Any, TypeVar, cast

from statesearch.errors import InvalidProblemError
from statesearch.model.classes import members_of, states_in
from statesearch.model.moves import Moves
from statesearch.model.steps import Steps
from statesearch.problem import LATER_MEMBERS, Cost, MadeProblem, Problem, require_hashable
from statesearch.support.text import brief, choose_from

if TYPE_CHECKING:
    from statesearch.shape import Shape

T = TypeVar("T")  # a state, which with a key need not be hashable

_UNSET: Any = object()  # None may be a state

_ALTERNATIVES = {
    "start": ("start", "starts"),
    "moves": ("successors", "moves"),
    "goal": ("goal", "goals", "is_goal"),
}
# What `replace` drops when a part changes, because the change could make it untrue.
_DROPPED = {
    "start": ("heuristic_to_start", "solvable"),
    "goal": ("is_goal", "goals", "goal_states", "goal_test", "heuristic", "admissible", "solvable"),
    "heuristic": ("heuristic_to_start", "admissible"),
    "cost": ("heuristic", "heuristic_to_start", "admissible", "undirected", "kernel", "steps"),
    "moves": (
        *("successors", "moves", "heuristic", "heuristic_to_start", "admissible", "cost"),
        *(
            "predecessors",
            "undirected",
            "solvable",
            "move_name",
            "describe_move",
            "kernel",
            "steps",
        ),
    ),
    "key": ("heuristic_to_start", "predecessors", "kernel"),
    "predecessors": ("kernel",),
}
_ALWAYS_DROPPED = ("preferred_engines", "starting_at", "advice")  # they know only the original


def make_problem(
    *,
    start: T = _UNSET,
    starts: Iterable[T] = _UNSET,
    successors: Callable[[T], Iterable[T]] | None = None,
    moves: Callable[[T], Iterable[Any]] | None = None,
    goal: T = _UNSET,
    goals: Iterable[T] = _UNSET,
    is_goal: Callable[[T], bool] | None = _UNSET,
    key: Callable[[T], Hashable] | None = None,
    heuristic: Callable[[T], Cost] | None = None,
    admissible: bool = True,
    move_name: Callable[[T, T], str] | None = None,
    describe_move: Callable[[T, T], str] | None = None,
    picture: Callable[[T], Iterable[Shape]] | None = None,
    backdrop: Callable[[], Iterable[Shape]] | None = None,
    cost: Callable[[T, T], Cost] | None = None,
    heuristic_to_start: Callable[[T], Cost] | None = None,
    predecessors: Callable[[T], Iterable[T]] | None = None,
    undirected: bool = False,
    steps: Steps | None = None,
) -> Problem[Any]:
    """Return a problem made of functions.

    Give `start` or `starts`; `successors`, or `moves` that give `(successor, cost)` or
    `(successor, cost, action)`; and, for `solve`, one of `goal`, `goals` and `is_goal`.

    >>> import statesearch
    >>> problem = make_problem(start=1, goal=100, successors=lambda n: (n + 1, 2 * n))
    >>> statesearch.solve(problem).cost
    8
    """
    members = _members(locals(), "make_problem")
    if "starts" not in members:
        raise InvalidProblemError("make_problem needs start=STATE or starts=STATES")
    if successors is None and moves is None:
        raise InvalidProblemError("make_problem needs successors=FUNCTION or moves=FUNCTION")
    return _assemble(members)


def replace(problem: Problem[Any], /, **changes: Any) -> Problem[Any]:
    """Return `problem` with some of `make_problem`'s keywords changed.

    Whatever a change could make untrue is dropped, unless the same call gives it again.

    >>> import statesearch
    >>> problem = make_problem(start=1, goal=100, successors=lambda n: (n + 1, 2 * n))
    >>> statesearch.solve(replace(problem, start=25)).cost
    2
    """
    for name in changes.keys() - (keywords := make_problem.__kwdefaults__ or {}):
        raise TypeError(f"replace has no keyword {brief(name)} ({choose_from(name, keywords)})")
    given, kept = _members(changes, "replace"), members_of(problem)
    parts = {part for part, names in _ALTERNATIVES.items() if changes.keys() & names}
    parts |= changes.keys()
    if "steps" in parts or ("cost" in parts and "steps" in kept):
        kept.pop("describe_move", None)  # it describes steps if there are any, and else moves
    for name in (*_ALWAYS_DROPPED, *(n for part in parts for n in _DROPPED.get(part, ()))):
        kept.pop(name, None)
    if "cost" in parts and "moves" in kept:
        given |= _repriced(Moves(kept.pop("moves")), given.pop("cost"))
    if "kernel" in kept:
        from statesearch.transforms.kernels import adapted_kernel

        kept["kernel"] = partial(adapted_kernel, kept["kernel"], parts, lambda: replaced)
    replaced: Problem[Any] = _assemble(kept | given)
    return replaced


def _members(keywords: dict[str, Any], caller: str) -> dict[str, Any]:
    """Turn keywords into members, as `members_of` gives them."""
    members = {name: value for name, value in keywords.items() if value is not _UNSET}
    for names in _ALTERNATIVES.values():
        given = [
            n for n in names if n in members and (members[n] is not None or n in ("start", "goal"))
        ]
        if len(given) > 1:
            raise InvalidProblemError(f"{caller} takes {given[0]} or {given[1]}, not both")
    for one, many, name in ("start", "starts", "starts"), ("goal", "goals", "goal_states"):
        several = members.pop(many, None)
        if one in members:
            members[name] = (members.pop(one),)
        elif several is not None:
            members[name] = states_in(many, several)
    return members


def _assemble(members: dict[str, Any]) -> Problem[Any]:
    """Return the problem. Whatever it was given as, it has a start, successors and a goal test."""
    names = ("moves", "key", "goal_states", "starts", "steps", "describe_move")
    later = {name: members.pop(name, None) for name in names}
    later = {name: member for name, member in later.items() if member is not None}
    if "steps" in later and not isinstance(later["steps"], Steps):
        raise InvalidProblemError(f"steps must be a statesearch.Steps, not {brief(later['steps'])}")
    members.pop("goal_test", None)
    if not members.pop("admissible", True):
        later["admissible"] = False
    problem = MadeProblem(**members)
    if later["starts"]:
        problem.start = later["starts"][0]
    if len(later["starts"]) == 1:
        del later["starts"]
    if "moves" in later:
        if members.get("cost") is not None:
            raise InvalidProblemError("moves give their own costs, so leave cost out")
        moves: Moves[Any] = Moves(later["moves"])
        problem.successors, problem.cost = moves.successors, moves.cost
    if (goals := later.get("goal_states")) is not None:
        problem.is_goal, problem.goals = _goal_test(goals, later.get("key")), lambda: goals
        later["goal_test"] = problem.is_goal
    setattr(problem, LATER_MEMBERS, later)
    return cast("Problem[Any]", problem)


def _goal_test(goals: tuple[T, ...], key: Callable[[T], Hashable] | None) -> Callable[[T], bool]:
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


def _repriced(moves: Moves[Any], cost: Callable[[Any, Any], Cost] | None) -> dict[str, Any]:
    """Return the members for the same moves and actions at other costs."""
    if cost is None:
        return {"successors": moves.successors}

    function = moves.function

    def repriced(state: Any) -> Iterator[tuple[Any, ...]]:
        given = function(state)
        if isinstance(given, Mapping):
            yield from ((successor, cost(state, successor)) for successor in given)
        else:
            yield from ((move[0], cost(state, move[0]), *move[2:]) for move in given)

    return {"moves": repriced}
