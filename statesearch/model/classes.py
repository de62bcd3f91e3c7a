"""Reading the members of a problem that is written as a class."""

from __future__ import annotations

from collections.abc import Iterator
from types import SimpleNamespace
from typing import Any

from statesearch.errors import InvalidProblemError
from statesearch.model.members import MEMBERS, Starts


def members_of(problem: Any) -> dict[str, Any]:
    """Return an object's members as keywords of `make_problem`, less those that are its own."""
    if isinstance(problem, type):
        raise InvalidProblemError(f"{problem.__name__} is a class: pass an instance of it")
    members: dict[str, Any] = {}
    for name, row in MEMBERS.items():
        if name in _OVERRULED_BY and _OVERRULED_BY[name] in members:
            continue
        member = getattr(problem, name, None)
        if member is not None and (row.is_reserved or row.kind.accepts(member)):
            members[name] = member
    if isinstance(starts := getattr(problem, "starts", None), Starts) and len(starts) > 1:
        members.pop("start", None)
        members["starts"] = starts
    elif "starts" not in members and hasattr(problem, "start"):
        members.setdefault("start", None)  # which may be a state
    for name in members.keys() & {"goal", "goals"}:
        if not _gives_goal(problem, name, members):
            del members[name]
    if "bound" in members and type(_first_start(members)) is not int:
        del members["bound"]
    parts = {MEMBERS[name].part for name in members}
    if not parts >= {"start", "moves"}:  # a census needs no goal
        usual = ("start", "is_goal", "successors")
        raise lacks(problem, [name for name in usual if MEMBERS[name].part not in parts])
    return members


_OVERRULED_BY = {"starts": "start", "moves": "successors", "goal": "is_goal"}


def _gives_goal(problem: object, name: str, members: dict[str, Any]) -> bool:
    """Say whether `goal` or `goals` means whole states.

    Beside a goal test, even a misspelt one, such data is often only a part of them.
    """
    if callable(member := members[name]):
        return name == "goals"
    if "is_goal" in members or isinstance(member, Iterator):
        return False
    if name == "goal" and callable(members.get("goals")):
        return False
    return not (_method_like(problem, "is_goal") or _method_like(problem, "goal_test"))


def _first_start(members: dict[str, Any]) -> object:
    if "starts" not in members:
        return members.get("start")
    starts = members["starts"]
    members["starts"] = tuple(starts() if callable(starts) else starts)
    return next(iter(members["starts"]), None)


def _method_like(problem: object, name: str) -> str | None:
    return next((n for n in _names_like(problem, name) if callable(getattr(problem, n))), None)


def _names_like(problem: object, name: str) -> list[str]:
    from difflib import get_close_matches

    return get_close_matches(name, dir(problem), cutoff=0.8)


def title_of(problem: object) -> str:
    """Return what a message calls a problem."""
    return "the problem" if isinstance(problem, SimpleNamespace) else type(problem).__name__


def lacks(problem: object, missing: list[str]) -> InvalidProblemError:
    """Return the error for a problem without these members."""
    close = [name for name in _names_like(problem, missing[0]) if name != missing[0]]
    return InvalidProblemError(
        f"{title_of(problem)} is not a problem: it lacks {' and '.join(missing)}"
        + (f" (is {close[0]} misspelt?)" if close else "")
    )
