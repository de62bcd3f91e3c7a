"""Greedy best-first search."""

from math import inf
from typing import Any

from statesearch import Engine, Run, Solution, TieBreak


class Greedy(Engine):
    """Greedy best-first search: whatever looks nearest to a goal first. Not exact."""

    backend = "any"
    exhaustive = True
    runs_unasked = False

    def search(self, run: Run[Any], /) -> Solution[Any] | None:
        return first_path(run, h_weight=1, ties="low-g")


def first_path(run: Run[Any], h_weight: int, ties: TieBreak) -> Solution[Any] | None:
    """Expand each state once, in an order that pays no heed to costs, until a goal comes up.

    Under `max_cost` states are reopened, or a dear way to one could hide a goal beyond it.
    """
    search = run.best_first(weights=(0, h_weight, 0), tie_break=ties, reopens=run.max_cost < inf)
    run.prove(search.least)
    while search.size:
        if goal := search.advance_to_goal():
            return Solution(path=search.path_to(*goal))
    return None
