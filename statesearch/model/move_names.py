"""The names of moves: giving them, and finding a move by its name."""

from collections.abc import Collection, Iterable, Iterator
from itertools import islice, pairwise
from typing import Any

from statesearch.model.model import Model
from statesearch.model.moves import NO_ACTION, Move
from statesearch.problem import S
from statesearch.support.text import printable


def name_move(model: Model[S], state: S, successor: S, action: Any = NO_ACTION) -> str:
    """Return the name of one move: by `move_name`, or else its action, or else where it leads."""
    if model.move_name:
        return str(model.move_name(state, successor))
    return f"-> {successor}" if action is NO_ACTION else str(action)


def name_moves(model: Model[S], path: Iterable[S]) -> Iterator[str]:
    """Give the name of each move on `path`."""
    return (name_move(model, state, successor) for state, successor in pairwise(path))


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
    return [
        Move(successor, model.cost_of(state, successor))
        for successor in model.successors(state)
        if name_move(model, state, successor) == name
    ]


def step_names(model: Model[Any], texts: Iterable[str]) -> Iterator[str]:
    """Give the names of the steps in each text, which is a move's name or a line of them."""
    return (name for text in texts for name in (model.steps.split(text) if model.steps else [text]))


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
