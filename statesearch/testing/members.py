"""The abilities that a problem has, and members that look like one misspelt."""

import re
from collections.abc import Iterator
from difflib import get_close_matches
from inspect import getattr_static

from statesearch.model.members import MEMBERS
from statesearch.model.model import Model
from statesearch.problem import Problem, S

_OTHER_WORDS = {
    "goalstates": "goals",
    "allgoals": "goals",
    "heuristics": "heuristic",
    "estimate": "heuristic",
    "movecost": "cost",
    "stepcost": "cost",
    "edgecost": "cost",
    "actioncost": "cost",
    "reversible": "undirected",
}


def abilities_of(real: Model[S]) -> list[str]:
    """Return the names of the abilities that a problem's author gave."""
    required = ("is_goal", "successors", *["starts"] * (len(real.starts) == 1))
    return [name for name in MEMBERS if name in real.given and name not in required]


def near_misses(problem: Problem[S]) -> Iterator[str]:
    """Give a warning for each member that seems meant as an ability which is absent."""
    optional = (name for name, row in MEMBERS.items() if name == "goals" or not row.part)
    absent = {_plain(name): name for name in optional if getattr(problem, name, None) is None}
    for name in () if isinstance(problem, Model) else dir(problem):
        if name.startswith("_") or name in MEMBERS:
            continue
        meant = _OTHER_WORDS.get(_plain(name))
        if meant is None and (close := get_close_matches(_plain(name), absent, 1, cutoff=0.82)):
            meant = absent[close[0]]
            member = getattr_static(problem, name, None)
            if not MEMBERS[meant].kind.accepts(member) or (
                meant == "goals" and not callable(member)
            ):
                continue  # data, such as `goal` or `costs`
        if meant in absent.values():
            yield f"{name} is not an ability, so no engine uses it (did you mean {meant}?)"


def _plain(name: str) -> str:
    return re.sub(r"^(is|get|has)_|_(fn|function|of)$|_", "", name.lower())
