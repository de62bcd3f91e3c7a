"""Paths: proving one legal by the problem's own rules, and naming its moves."""

from __future__ import annotations

from collections.abc import Collection, Iterable, Iterator
from itertools import islice, pairwise
from math import inf
from operator import attrgetter
from typing import Any, NamedTuple

from statesearch.costs.arithmetic import overflow
from statesearch.errors import InvalidProblemError
from statesearch.model.model import Abilities, Model
from statesearch.model.moves import NO_ACTION, Move
from statesearch.problem import Cost, S
from statesearch.runs.run import Run
from statesearch.support.text import brief, printable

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
    real, real_state = run.model.real, run.model.real_state
    found = (real_state(state) for state in run.watching(path) if state is not VIRTUAL_START)
    first = next(found, VIRTUAL_START)
    states = [
        s for s in starts or real.starts if first is not VIRTUAL_START and _alike(real, s, first)
    ]
    if not states:
        raise IllegalPathError(f"the path found does not begin at the start: {SUSPECTS}")
    del states[1:]
    moves = []
    total: Cost = 0
    for target in found:
        moves.append(move := _cheapest_move(run, states[-1], target))
        states.append(move.successor)
        total += move.cost
    if total == inf:
        raise overflow()
    return Walk(tuple(states), moves, total)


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
                return Move(successor, real.cost(state, successor) if real.cost else 1)
    if real.key:
        raise IllegalPathError(
            f"the path found needs a move from {brief(state)} to a state with the key of"
            f" {brief(target)}, and there is none: {_KEY_SUSPECT}"
        )
    raise IllegalPathError(
        f"the path found moves from {brief(state)} to {brief(target)},"
        f" which {'moves' if real.moves else 'successors'} does not allow: {SUSPECTS}"
    )


def name_move(abilities: Abilities[S], state: S, successor: S, action: Any = NO_ACTION) -> str:
    """Return the name of one move: by `move_name`, or else its action, or else where it leads."""
    if abilities.move_name:
        return str(abilities.move_name(state, successor))
    return f"-> {successor}" if action is NO_ACTION else str(action)


def name_moves(abilities: Abilities[S], path: Iterable[S]) -> Iterator[str]:
    """Give the name of each move on `path`."""
    return (name_move(abilities, state, successor) for state, successor in pairwise(path))


def legal_moves(model: Model[S], state: S) -> dict[str, list[Move]]:
    """Return the moves from `state` by their names. Several moves may share a name."""
    moves: dict[str, list[Move]] = {}
    for move in model.moves_from(state):
        name = name_move(model, state, move.successor, move.action)
        moves.setdefault(name, []).append(move)
    return moves


def moves_named(model: Model[S], state: S, name: str) -> list[Move]:
    """Return the moves from `state` that have this name, without pricing the others."""
    if model.moves:
        return legal_moves(model, state).get(name, [])
    cost = model.cost
    return [
        Move(successor, cost(state, successor) if cost else 1)
        for successor in model.successors(state)
        if name_move(model, state, successor) == name
    ]


def find_move(names: Collection[str], typed: str) -> str | None:
    """Return the name that `typed` is, forgiving spacing and letter case unless they matter."""
    if typed in names:
        return typed
    for plain in (_words, lambda name: _words(name.casefold())):
        alike = [name for name in names if plain(name) == plain(typed)]
        if alike:
            return alike[0] if len(alike) == 1 else None
    return None


def list_moves(names: Collection[str], most: int = 24) -> str:
    """Return the legal moves as a phrase."""
    if not names:
        return "no move is legal"
    more = f" and {len(names) - most:,} more" if len(names) > most else ""
    return f"legal moves: {', '.join(islice(names, most))}{more}"


def _words(name: str) -> list[str]:
    return printable(" ".join(name.replace(",", " ").split())).split()
