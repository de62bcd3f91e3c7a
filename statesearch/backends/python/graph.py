"""What the Python primitives share: which way to walk, and the way back."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Mapping
from typing import Any

from statesearch.errors import InvalidProblemError
from statesearch.problem import S, require_hashable
from statesearch.run import Run
from statesearch.text import brief

ROOT: Any = object()  # the parent of a state that has none
NEIGHBOURS_A_TICK = 16_384  # one state may have millions


def next_batch(run: Run[S]) -> int:
    """Tick, and return how many states to expand: few, since the rules may suddenly slow down."""
    return min(run.tick(), 128)


def neighbours_of(run: Run[S], backward: bool) -> Callable[[S], Iterable[S]]:
    """Return the problem's `successors`, or its `predecessors`."""
    if not backward:
        return run.problem.successors
    assert run.abilities.predecessors is not None
    return run.abilities.predecessors


def diagnose(neighbours: Callable[[S], Iterable[S]], state: S) -> None:
    """After a `TypeError` in expanding `state`, raise a better error if its neighbours are why."""
    given = neighbours(state)
    if not isinstance(given, Iterable):
        raise InvalidProblemError(
            f"the neighbours of {brief(state)} are {brief(given)}: return or yield the states"
        )
    for neighbour in given:
        require_hashable(neighbour)


def trace_back(parents: Mapping[S, S], state: S) -> list[S]:
    """Return the states from a root to `state`."""
    path = []
    while state is not ROOT:
        path.append(state)
        state = parents[state]
    return path[::-1]
