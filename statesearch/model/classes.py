"""Reading the members of a problem that is written as a class."""

from collections.abc import Collection
from types import SimpleNamespace
from typing import Any

from statesearch.errors import InvalidProblemError
from statesearch.model.keywords import listed
from statesearch.model.members import MEMBERS, Members

_USUAL = ("start", "is_goal", "successors")
_OVERRULED_BY = {"starts": "start", "moves": "successors", "goal": "is_goal"}
_OTHER_GOAL_TESTS = ("isgoal", "isGoal", "isGoalState", "is_goal_state", "goal_test", "is_solved")


def members_of(problem: Any) -> dict[str, Any]:
    """Return an object's members as keywords of `make_problem`, less those that are its own."""
    if isinstance(problem, type):
        raise InvalidProblemError(f"{problem.__name__} is a class: pass an instance of it")
    members: dict[str, Any] = {}
    for name, row in MEMBERS.items():
        member = None if _OVERRULED_BY.get(name) in members else getattr(problem, name, None)
        if member is not None and (row.is_reserved or row.kind.accepts(member)):
            members[name] = member
    if (starts := members.get("starts")) is not None:
        starts = members["starts"] = (
            listed(starts, "starts", title_of(problem)) if callable(starts) else tuple(starts)
        )
    elif hasattr(problem, "start"):
        starts = (members.setdefault("start", None),)  # None may be a state
    if starts is None or ("successors" not in members and "moves" not in members):
        parts = {MEMBERS[name].part for name in members}
        raise lacks(problem, [name for name in _USUAL if MEMBERS[name].part not in parts])
    if "bound" in members and any(type(start) is not int for start in starts):
        del members["bound"]
    for name in ("goal", "goals"):
        if name in members and starts and not _gives_goals(problem, name, members, starts):
            del members[name]
    if isinstance(
        made := getattr(getattr(problem, "transformed", None), "__self__", None), Members
    ):
        _restore_given(members, made)
    return members


def _gives_goals(problem: object, name: str, members: dict[str, Any], starts: Any) -> bool:
    """Say whether `goal` or `goals` means whole states, and not only what a goal test looks for."""
    if callable(member := members[name]):
        return name == "goals"
    if "is_goal" in members or any(hasattr(problem, test) for test in _OTHER_GOAL_TESTS):
        return False
    if name == "goal" and callable(members.get("goals")):
        return False
    goals = [member] if name == "goal" else member
    kinds = (object,) if "key" in members else tuple({type(start) for start in starts})
    return isinstance(goals, Collection) and all(
        isinstance(goal, kinds) or isinstance(starts[0], type(goal)) for goal in goals
    )


def _restore_given(members: dict[str, Any], made: Any) -> None:
    """For a class that passes on a made problem's attributes, take the members that gave them."""
    for usual in _USUAL:
        if members.get(usual) is getattr(made, usual):
            names = [name for name, row in MEMBERS.items() if row.part == MEMBERS[usual].part]
            if usual == "successors" and made.moves:
                names.append("cost")
            for name in names:
                members.pop(name, None)
            members |= {name: made.given[name] for name in names if name in made.given}


def title_of(problem: object) -> str:
    """Return what a message calls a problem."""
    return "the problem" if isinstance(problem, SimpleNamespace) else type(problem).__name__


def lacks(problem: object, missing: list[str]) -> InvalidProblemError:
    """Return the error for a problem without these members."""
    from difflib import get_close_matches

    close = get_close_matches(missing[0], set(dir(problem)) - {missing[0]}, 1, 0.8)
    return InvalidProblemError(
        f"{title_of(problem)} is not a problem: it lacks {' and '.join(missing)}"
        + (f" (is {close[0]} misspelt?)" if close else "")
    )
