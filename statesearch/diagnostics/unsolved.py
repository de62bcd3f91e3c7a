"""The mistakes that make a problem look unsolvable, found in a small sample of its moves."""

from collections.abc import Iterator
from contextlib import suppress
from itertools import islice
from numbers import Number
from typing import Any

from statesearch.model.model import Model
from statesearch.model.sampling import can_be_undone, edges_near, edges_near_ends
from statesearch.support.text import brief

_MOST_ITEMS = 20  # that are looked at in one collection


def likely_causes(real: Model[Any], expanded: int) -> list[str]:
    """Return the first mistake that shows, if any does, after a search of `expanded` states."""
    for find in (_pairs_as_states, _several_as_goal, _states_without_equality, _one_way_move):
        with suppress(Exception):  # the rules may fail on a state that the search never expanded
            return [next(find(real, max(1, expanded)))]
    return []


def _pairs_as_states(real: Model[Any], most_states: int) -> Iterator[str]:
    if real.moves or not (items := _successors(real, real.start)):
        return
    if all(_looks_like_move(item, real.start) for item in items):
        onward = (other for item in items for other in _successors(real, item))
        if _kind(items[0]) not in map(_kind, onward):  # as it would be among real states
            yield (
                f"successors({brief(real.start)}) gives {brief(items[0])}, which was taken for a"
                " state: if it is a state and a cost, give the function as moves instead of"
                " successors"
            )


def _several_as_goal(real: Model[Any], most_states: int) -> Iterator[str]:
    if len(goals := real.goal_states or ()) != 1:
        return
    [goal] = goals
    edges = edges_near(real, real.starts, most_states)
    states = [*real.starts, *(edge.successor for edge in edges)]
    kinds = set(map(_kind, states))
    if callable(goal) and not any(map(callable, states)):
        yield "the goal is a function, which was taken for a state: write is_goal=... instead"
    elif isinstance(goal, frozenset | set | tuple | list | range) and _kind(goal) not in kinds:
        inside = set(map(_kind, islice(goal, _MOST_ITEMS)))
        if inside and inside <= kinds:
            yield (
                f"the goal {brief(goal)} was taken for one state: if it is several, write"
                " goals=... instead"
            )


def _states_without_equality(real: Model[Any], most_states: int) -> Iterator[str]:
    once, again = (list(map(real.identity, _successors(real, real.start))) for _ in range(2))
    if kind := next(_compared_by_identity(tuple(once), tuple(again)), None):
        yield (
            f"{kind.__name__} has no __eq__, so a state that is made again equals no other, not"
            " even the goal: make it a frozen dataclass, or give make_problem a key"
        )


def _one_way_move(real: Model[Any], most_states: int) -> Iterator[str]:
    for edge in edges_near_ends(real, most_states) if real.undirected else ():
        if can_be_undone(real, edge) is False:
            yield (
                f"the move from {brief(edge.state)} to {brief(edge.successor)} cannot be undone at"
                " the same cost, so this answer may be wrong: leave out undirected=True"
            )


def _successors(real: Model[Any], state: Any) -> list[Any]:
    return list(islice(real.successors(state), _MOST_ITEMS))


def _looks_like_move(item: Any, state: Any) -> bool:
    is_shaped = isinstance(item, tuple) and len(item) in (2, 3) and isinstance(item[1], Number)
    return is_shaped and _kind(item[0]) == _kind(state)


def _kind(value: object) -> object:
    """Return what the states of one problem tend to share: their type, and that of their parts."""
    if isinstance(value, tuple):
        return tuple, *map(_kind, value[:1])
    if isinstance(value, frozenset | set):
        return frozenset, frozenset(map(_kind, value))
    return Number if isinstance(value, Number) else type(value)


def _compared_by_identity(one: object, twin: Any) -> Iterator[type]:
    """Give the classes whose want of `__eq__` tells apart two values that were made alike."""
    if type(one) is type(twin) and one is not twin:
        if isinstance(one, tuple) and isinstance(twin, tuple):
            for parts in zip(one, twin, strict=False):
                yield from _compared_by_identity(*parts)
        elif type(one).__eq__ is object.__eq__:
            yield type(one)
