"""Proving a path legal by the problem's own rules."""

from collections.abc import Iterable
from math import inf
from operator import attrgetter
from typing import Any, NamedTuple

from statesearch.costs.arithmetic import overflow, total
from statesearch.errors import InvalidProblemError
from statesearch.model.model import Model
from statesearch.model.moves import Move
from statesearch.problem import Cost, S
from statesearch.runs.run import Run
from statesearch.support.text import brief

SUSPECTS = "check that predecessors, undirected, goals and the kernel agree with the rules"
_KEY_SUSPECT = "states with equal keys must have the same future, so make the key tell them apart"


class IllegalPathError(InvalidProblemError):
    """The rules do not bear out the path that a search found."""


class _VirtualStart:
    def __repr__(self) -> str:
        return "<before the start>"


VIRTUAL_START = _VirtualStart()  # leads to each real start, for an engine that knows only one


class Walk(NamedTuple):
    """A path that is known to be legal: the user's own states, the moves between, their cost."""

    states: tuple[Any, ...]
    moves: list[Move]
    cost: Cost


def follow(run: Run[S], path: Iterable[S], starts: Iterable[Any] | None = None) -> Walk:
    """Make the moves of a path that a search found, by the problem's own rules, or raise.

    With a key, each step takes the real successor that has the next key.
    """
    real, real_state = run.model.real, run.model.origin.real_state
    found = (real_state(state) for state in run.watching(path) if state is not VIRTUAL_START)
    first = next(found, VIRTUAL_START)
    states = [
        s for s in starts or real.starts if first is not VIRTUAL_START and _alike(real, s, first)
    ]
    if not states:
        raise IllegalPathError(f"the path found does not begin at the start: {SUSPECTS}")
    del states[1:]
    moves = []
    for target in found:
        moves.append(move := _cheapest_move(run, states[-1], target))
        states.append(move.successor)
    if (cost := total(move.cost for move in moves)) == inf:
        raise overflow()
    return Walk(tuple(states), moves, cost)


def replay(run: Run[S], path: Iterable[S]) -> Walk:
    """Follow a path, and raise unless it ends at a goal."""
    walk, real = follow(run, path), run.model.real
    if not real.is_goal(walk.states[-1]):
        raise IllegalPathError(
            f"the path found ends at {brief(walk.states[-1])}, which is_goal rejects:"
            f" {_KEY_SUSPECT if real.key else SUSPECTS}"
        )
    return walk


def _alike(real: Model[Any], one: Any, other: Any) -> bool:
    return one is other or bool(real.identity(one) == real.identity(other))


def _cheapest_move(run: Run[S], state: Any, target: Any) -> Move:
    real = run.model.real
    if real.moves or (real.key and real.cost):
        moves = run.watching(real.moves_from(state))
        alike = (move for move in moves if _alike(real, move.successor, target))
        if move := min(alike, key=attrgetter("cost"), default=None):
            return move
    else:
        for successor in run.watching(run.noting(real.successors(state))):
            if _alike(real, successor, target):
                return Move(successor, real.cost_of(state, successor))
    if real.key:
        raise IllegalPathError(
            f"the path found needs a move from {brief(state)} to a state with the key of"
            f" {brief(target)}, and there is none: {_KEY_SUSPECT}"
        )
    raise IllegalPathError(
        f"the path found moves from {brief(state)} to {brief(target)},"
        f" which {'moves' if real.moves else 'successors'} does not allow: {SUSPECTS}"
    )
