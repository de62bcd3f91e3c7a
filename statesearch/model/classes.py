"""Reading a problem's members as its author wrote them."""

from __future__ import annotations

from typing import Any

from statesearch.errors import InvalidProblemError
from statesearch.problem import LATER_MEMBERS, MadeProblem
from statesearch.support.text import brief

# The abilities that are read by their plain names. There will never be more of these.
FUNCTIONS = (
    *("cost", "heuristic", "heuristic_to_start", "goals", "predecessors", "move_name"),
    *("starting_at", "picture", "backdrop", "advice", "kernel"),
)
FLAGS = ("undirected", "solvable")
ABILITIES = (*FUNCTIONS, *FLAGS, "preferred_engines")
# Those that are read from a class only if they are marked with `ability`.
_MARKED = ("describe_move",)


def members_of(problem: object) -> dict[str, Any]:
    """Return the members that a problem has, by the names of `make_problem`'s keywords.

    There is always `starts`, and one of `successors` and `moves`. If the goal was given as
    states, they are `goal_states`.
    """
    if isinstance(problem, type):
        raise InvalidProblemError(f"{problem.__name__} is a class: pass an instance of it")
    members = {name: getattr(problem, name, None) for name in ("successors", "is_goal", *ABILITIES)}
    for name in _MARKED:
        if getattr(getattr(type(problem), name, None), LATER_MEMBERS, None) is True:
            members[name] = getattr(problem, name)
    later = getattr(problem, LATER_MEMBERS, {})
    if "moves" in later:  # the attributes of these names only follow from them
        members |= {"successors": None, "cost": None}
    elif members["successors"] is None:
        members["moves"] = getattr(problem, "moves", None)
    if "starts" not in later:
        if hasattr(problem, "start"):
            members["starts"] = (problem.start,)
        elif (starts := getattr(problem, "starts", None)) is not None:
            members["starts"] = states_in("starts", starts() if callable(starts) else starts)
    members = {name: member for name, member in (members | later).items() if member is not None}
    _check(problem, members)
    return members


def states_in(name: str, given: Any) -> tuple[Any, ...]:
    """Return what was given as `starts` or `goals`."""
    try:
        states = iter(given)
    except TypeError:
        raise InvalidProblemError(
            f"{name} must be a collection of states, not {brief(given)}"
        ) from None
    return tuple(states)


def title_of(problem: object) -> str:
    """Return what a message calls a problem."""
    return "the problem" if isinstance(problem, MadeProblem) else type(problem).__name__


def lacks(problem: object, missing: list[str]) -> InvalidProblemError:
    """Return the error for a problem without these members."""
    from difflib import get_close_matches

    others = [name for name in dir(problem) if name != missing[0]]
    close = get_close_matches(missing[0], others, 1, 0.8)
    return InvalidProblemError(
        f"{title_of(problem)} is not a problem: it lacks {' and '.join(missing)}"
        + (f" (is {close[0]} misspelt?)" if close else "")
    )


def _check(problem: object, members: dict[str, Any]) -> None:
    has_moves = "successors" in members or callable(members.get("moves"))
    present = {"start": "starts" in members, "is_goal": "is_goal" in members}
    if not (present["start"] and has_moves):
        raise lacks(
            problem, [k for k, has in (present | {"successors": has_moves}).items() if not has]
        )
    for name, member in members.items():
        if name in FLAGS and callable(member):
            fault = "must be True or False, not a method (use @property)"
        elif name in _CALLED and not callable(member):
            fault = f"must be a function, not {brief(member)}"
        elif name == "cost" and "moves" in members:
            fault = "cannot go with moves, which give their own costs (leave one of them out)"
        elif name == "starts" and not member:
            fault = "is empty: give at least one state"
        else:
            continue
        raise InvalidProblemError(f"{name} of {title_of(problem)} {fault}")


_CALLED = {*FUNCTIONS, *_MARKED, "successors", "moves", "is_goal", "key"}
