"""Paths: proving one legal by the problem's own rules, and naming its moves."""

from __future__ import annotations

from collections.abc import Callable, Collection, Iterable, Iterator, Sequence
from itertools import islice, pairwise, starmap
from typing import Generic, TypeVar

from statesearch.abilities import Abilities
from statesearch.costs import Cost
from statesearch.errors import InvalidProblemError
from statesearch.problem import Problem, S
from statesearch.text import brief, printable

T = TypeVar("T")

SUSPECTS = "check that predecessors, undirected, goals and the kernel agree with the rules"


class Lazy(Generic[T]):
    """Items that are worked out anew each time they are iterated."""

    def __init__(self, items: Callable[[], Iterable[T]]) -> None:
        self._items = items

    def __iter__(self) -> Iterator[T]:
        return iter(self._items())


def replay(problem: Problem[S], abilities: Abilities[S], path: Sequence[S]) -> Cost:
    """Return the cost of `path`. Raise unless it leads by legal moves from start to goal."""
    if not path or path[0] != problem.start:
        raise InvalidProblemError(f"the path found does not begin at the start: {SUSPECTS}")
    for state, successor in pairwise(path):
        if successor not in problem.successors(state):
            raise InvalidProblemError(
                f"the path found moves from {brief(state)} to {brief(successor)},"
                f" which successors does not allow: {SUSPECTS}"
            )
    if not problem.is_goal(path[-1]):
        raise InvalidProblemError(
            f"the path found ends at {brief(path[-1])}, which is_goal rejects: {SUSPECTS}"
        )
    return sum(starmap(abilities.cost, pairwise(path))) if abilities.cost else len(path) - 1


def name_move(abilities: Abilities[S], state: S, successor: S) -> str:
    """Return the name of one move."""
    return str(abilities.move_name(state, successor)) if abilities.move_name else f"-> {successor}"


def name_moves(abilities: Abilities[S], path: Iterable[S]) -> Iterator[str]:
    """Give the name of each move on `path`."""
    return (name_move(abilities, state, successor) for state, successor in pairwise(path))


def legal_moves(problem: Problem[S], abilities: Abilities[S], state: S) -> dict[str, S]:
    """Return where each move from `state` leads, by its name."""
    return {name_move(abilities, state, after): after for after in problem.successors(state)}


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
