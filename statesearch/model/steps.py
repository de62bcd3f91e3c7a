"""Moves that are made of single steps."""

from collections.abc import Callable, Iterable
from typing import Any, NamedTuple

from statesearch.problem import Cost


class Steps(NamedTuple):
    """The single steps that a problem's moves are made of, which are what a person sees.

    `moves(state)` gives `(successor, cost, name)` for each step. `split(text)` gives the names
    of the steps in a move's name, in a step's own name, or in a whole solution on one line.
    `join(names)` writes that line from the names of a solution's moves.
    """

    moves: Callable[[Any], Iterable[tuple[Any, Cost, str]]]
    split: Callable[[str], Iterable[str]]
    join: Callable[[Iterable[str]], str]
