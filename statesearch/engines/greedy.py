"""Greedy best-first search."""

from __future__ import annotations

from math import inf
from typing import Any

from statesearch.backends import backend_of
from statesearch.primitives import TieBreak
from statesearch.problem import Problem, S
from statesearch.runs.engine import BuiltInEngine, Solution, starts_of
from statesearch.runs.run import Run


class Greedy(BuiltInEngine):
    """Greedy best-first search: whatever looks nearest to a goal first. Not exact."""

    uses_heuristic = True
    runs_unasked = False

    def is_exact(self, problem: Problem[Any], /) -> bool:
        return False

    def search(self, run: Run[S], /) -> Solution[S] | None:
        return first_path(run, h_weight=1, ties="low-g")


def first_path(run: Run[S], h_weight: int, ties: TieBreak) -> Solution[S] | None:
    """Expand each state once, in an order that pays no heed to costs, until a goal comes up.

    Under `max_cost` states are reopened, or a dear way to one could hide a goal beyond it.
    """
    reopens = run.max_cost < inf
    search = backend_of(run).best_first(
        starts_of(run), weights=(0, h_weight, 0), tie_break=ties, reopens=reopens
    )
    run.prove(search.least)
    while search.size:
        if goal := search.advance_to_goal():
            return Solution(path=search.path_to(*goal))
    return None
