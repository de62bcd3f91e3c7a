"""Depth-first search, plain and depth-limited."""

from __future__ import annotations

from math import inf
from typing import Any

import attrs

from statesearch.backends import backend_of
from statesearch.engines.greedy import first_path
from statesearch.problem import Problem, S
from statesearch.runs.engine import BuiltInEngine, Solution, starts_of
from statesearch.runs.run import Run
from statesearch.support.options import option
from statesearch.support.text import counted


@attrs.frozen(kw_only=True)
class DepthFirstSearch(BuiltInEngine):
    """Depth-first search: the newest state first. Not exact.

    Under a limit it must visit a state once per path, as a shorter one leaves more moves to go.
    """

    runs_unasked = False

    depth: int | None = option(
        None, help="The most moves on a path.", minimum=0, maximum=1_000_000_000
    )

    def is_exact(self, problem: Problem[Any], /) -> bool:
        return False

    def search(self, run: Run[S], /) -> Solution[S] | None:
        if self.depth is None:
            return first_path(run, h_weight=0, ties="lifo")
        search = backend_of(run).depth_first(starts_of(run), counts_moves=True)
        path, next_depth = search.search(self.depth)
        if path is not None:
            return Solution(path=path)
        if next_depth < inf:
            run.prove(next_depth if run.abilities.cost is None else 0)
            run.give_up(f"there is no solution within {counted(self.depth, 'move')}")
        return None
