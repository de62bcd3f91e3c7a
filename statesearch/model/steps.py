"""Moves that are made of single steps."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator
from typing import Any

import attrs

from statesearch.problem import LATER_MEMBERS, Cost, Problem


@attrs.frozen(kw_only=True)
class Steps:
    """The single steps that a problem's moves are made of, which are what a person sees.

    `moves(state)` gives `(successor, cost, name)` for each step. `split(text)` gives the names
    of the steps in a move's name, in a step's own name, or in a whole solution on one line.
    `join(names)` writes that line from the names of a solution's moves.
    """

    moves: Callable[[Any], Iterable[tuple[Any, Cost, str]]]
    split: Callable[[str], Iterable[str]]
    join: Callable[[Iterable[str]], str]


def steps_of(problem: Problem[Any]) -> Steps | None:
    """Return what `make_problem` was given as `steps`."""
    steps: Steps | None = getattr(problem, LATER_MEMBERS, {}).get("steps")
    return steps


def step_names(problem: Problem[Any], texts: Iterable[str]) -> Iterator[str]:
    """Give the names of the steps in each text, which is a move's name or a line of them."""
    steps = steps_of(problem)
    return (name for text in texts for name in (steps.split(text) if steps else [text]))
