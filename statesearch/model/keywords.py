"""Checking a problem's members, and putting each into its one form."""

from collections.abc import Callable, Iterable, Iterator, Mapping
from itertools import islice
from typing import Any

from statesearch.errors import InvalidProblemError
from statesearch.model.members import BOOL, FLAG, MEMBERS, NAMES
from statesearch.support.text import brief

_ALTERNATIVES = (
    ("start", "starts"),
    ("successors", "moves"),
    ("goal", "goals"),
    ("goal", "is_goal"),
)


def normalised(keywords: Mapping[str, Any], title: str) -> dict[str, Any]:
    """Return the members that the keywords give, less any that only state a default.

    `start` becomes a tuple of `starts`, and `goal` a tuple of `goals`. So does a function that
    gives the goals, unless there is an `is_goal`: only then may they be too many to list.
    """
    given = {
        name: _of_its_kind(name, value, title)
        for name, value in keywords.items()
        if value is not None or name in ("start", "goal", "admissible")
    }
    for one, other in _ALTERNATIVES:
        if one in given and other in given:
            raise InvalidProblemError(f"{title} takes {one} or {other}, not both")
    for one, several in ("start", "starts"), ("goal", "goals"):
        if one in given:
            given[several] = (given.pop(one),)
        elif callable(states := given.get(several)):
            is_lazy = several == "goals" and "is_goal" in given
            given[several] = states if is_lazy else listed(states, several, title)
        elif states is not None:
            given[several] = tuple(states)
    if "is_goal" in given and isinstance(given.get("goals"), tuple):
        raise InvalidProblemError(f"{title} takes goals or is_goal, not both")
    return {name: value for name, value in given.items() if value is not MEMBERS[name].default}


def listed(function: Callable[[], Iterable[Any]], name: str, title: str) -> tuple[Any, ...]:
    """Return the states that a function gives, or raise if it could not give them again."""
    states = tuple(given := function())
    if isinstance(given, Iterator) and states and not list(islice(function(), 1)):
        raise InvalidProblemError(
            f"{name}() of {title} gives its states only once, as a stored iterator does: keep them"
            " in a list"
        )
    return states


def require_whole(given: Mapping[str, Any], title: str) -> None:
    """Raise `InvalidProblemError` unless the members make a problem together."""
    if "starts" not in given:
        fault = "needs start=STATE or starts=STATES"
    elif "successors" not in given and "moves" not in given:
        fault = "needs successors=FUNCTION or moves=FUNCTION"
    elif not given["starts"]:
        fault = "has no start: starts is empty, so give at least one state"
    elif "cost" in given and "moves" in given:
        fault = "has moves, which give their own costs, so leave cost out"
    elif "bound" in given and any(type(start) is not int for start in given["starts"]):
        fault = "has a bound, so its states must be ints"
    else:
        return
    raise InvalidProblemError(f"{title} {fault}")


def _of_its_kind(name: str, value: Any, title: str) -> Any:
    kind = FLAG if MEMBERS[name].kind is BOOL else MEMBERS[name].kind  # a keyword is always ours
    if not kind.accepts(value):
        instead = "a method (use @property)" if callable(value) else brief(value)
        raise InvalidProblemError(f"{name} of {title} must be {kind.words}, not {instead}")
    if kind is NAMES:
        return (value,) if isinstance(value, str) else tuple(value)
    return bool(value) if kind is FLAG else value
