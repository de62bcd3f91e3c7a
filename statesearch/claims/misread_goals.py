"""Goals that are written in another form than the states, and so make a problem look unsolvable.

A goal that is merely unlike every state, such as None, is no mistake: it may be there to make a
search visit them all.
"""

from collections.abc import Iterator, Sequence
from itertools import islice
from numbers import Number
from typing import Any

from statesearch.claims.faults import FaultError
from statesearch.claims.kinds import kind_of
from statesearch.model.equality import parts_of
from statesearch.model.model import Model
from statesearch.support.text import brief

_MOST_ITEMS = 20  # that are looked at in one collection
_LEAST_STATES = 3  # that must agree before their length counts


def require_goals_to_be_states(real: Model[Any], states: Sequence[Any]) -> None:
    """The listed goals must not be some other way to write the `states` that were reached."""
    if not (goals := real.goal_states):
        return
    goal, kinds = goals[0], set(map(kind_of, states))
    is_foreign = kinds.isdisjoint(map(kind_of, goals[:_MOST_ITEMS]))
    if is_foreign and callable(goal):
        flaw, advice = "the goal is a function, which was taken for a state", "write is_goal=..."
    elif is_foreign and len(goals) == 1 and (isinstance(goal, Iterator) or _holds(goal, kinds)):
        flaw = f"the goal {brief(goal)} was taken for one state"
        advice = "if it is several, write goals=..."
    elif (is_foreign and _is_one_state(goals, states)) or _is_one_word(goals, states):
        flaw = f"the goals {brief(goals)} were taken for several states"
        advice = "if they are one, write goal=..."
    elif (example := _written_otherwise(goal, states)) is not None:
        flaw = f"the goal {brief(goal)} can equal no state, as those are like {brief(example)}"
        advice = "write it in the same form"
    elif (example := _holding(goal, states)) is not None:
        flaw = f"the goal {brief(goal)} is only a part of a state, such as {brief(example)}"
        advice = "write is_goal=... to test that part"
    else:
        return
    raise FaultError(flaw, advice=f"{advice} instead")


def _holds(goal: Any, kinds: set[object]) -> bool:
    if not isinstance(goal, frozenset | tuple | range):
        return False
    inside = set(map(kind_of, islice(goal, _MOST_ITEMS)))
    return bool(inside) and inside <= kinds


def _is_one_state(goals: tuple[Any, ...], states: Sequence[Any]) -> bool:
    """Say whether the goals are the parts of one state."""
    are_numbers = all(kind_of(goal) is Number for goal in goals)
    return len(goals) > 1 and any(
        (are_numbers and kind_of(state) == kind_of(goals) and len(state) == len(goals))
        or (isinstance(state, tuple) and state == goals)
        or (isinstance(state, frozenset) and state == set(goals))
        for state in states
    )


def _is_one_word(goals: tuple[Any, ...], states: Sequence[Any]) -> bool:
    """Say whether the goals are letters, and each state is a word of that many."""
    are_letters = len(goals) > 1 and all(isinstance(g, str) and len(g) == 1 for g in goals)
    return are_letters and all(isinstance(s, str) and len(s) == len(goals) for s in states)


def _written_otherwise(goal: Any, states: Sequence[Any]) -> Any:
    """Return a state that has the goal's form but for nesting, or for text in place of numbers."""
    if any(_types_in(state) == _types_in(goal) for state in states):
        return None
    leaves = _leaves(goal)
    for state in states:
        others = _leaves(state)
        if len(others) == len(leaves) and _is_numeric(leaves) and _is_numeric(others):
            return state
        if sorted("".join(others)) == sorted("".join(leaves)):
            return state
    return None


def _holding(goal: Any, states: Sequence[Any]) -> Any:
    """Return a state that begins with the goal or holds it, if all states are of one length."""
    lengths = {len(state) if isinstance(state, tuple) else None for state in states}
    if len(states) < _LEAST_STATES or len(lengths) > 1 or None in lengths:
        return None
    if isinstance(goal, tuple) and len(goal) in lengths and kind_of(goal) == kind_of(states[0]):
        return None
    is_prefix = isinstance(goal, tuple) and len(goal) > 1
    return next(
        (s for s in states if (is_prefix and s[: len(goal)] == goal) or (goal and s[0] == goal)),
        None,
    )


def _types_in(value: Any) -> object:
    if isinstance(value, tuple | frozenset):
        return isinstance(value, tuple), frozenset(map(_types_in, value))
    return kind_of(value)


def _leaves(value: Any) -> list[str]:
    if parts := parts_of(value):
        return [leaf for part in parts for leaf in _leaves(part)]
    return [value if isinstance(value, str) else brief(value)]


def _is_numeric(leaves: list[str]) -> bool:
    return bool(leaves) and all(leaf.strip().removeprefix("-").isdigit() for leaf in leaves)
