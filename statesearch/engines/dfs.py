"""Depth-first search, plain and depth-limited."""

from math import inf
from typing import Any

import attrs

from statesearch import Engine, Run, Solution, option

from .greedy import first_path


@attrs.frozen(kw_only=True)
class DepthFirstSearch(Engine):
    """Depth-first search: the newest state first. Not exact.

    Under a limit it must visit a state once per path, as a shorter one leaves more moves to go.
    """

    backend = "any"
    uses_heuristic = runs_unasked = False

    depth: int | None = option(
        None, help="The most moves on a path.", minimum=0, maximum=1_000_000_000
    )

    def search(self, run: Run[Any], /) -> Solution[Any] | None:
        if self.depth is None:
            return first_path(run, h_weight=0, ties="lifo")
        path, next_depth = run.depth_first(counts_moves=True).search(self.depth)
        if path is not None:
            return Solution(path=path)
        if next_depth < inf:
            run.prove(next_depth if run.abilities.cost is None else 0)
            run.give_up(f"there is no solution within {self.depth:,} move{'s' * (self.depth != 1)}")
        return None
