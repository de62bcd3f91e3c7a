"""Beam search."""

from __future__ import annotations

from typing import Any

import attrs

from statesearch.backends import backend_of
from statesearch.problem import Problem, S
from statesearch.result import Reason
from statesearch.runs.engine import BuiltInEngine, Solution, starts_of
from statesearch.runs.run import Run, Stop
from statesearch.support.options import option


@attrs.frozen(kw_only=True)
class Beam(BuiltInEngine):
    """Beam search: breadth first, keeping the most promising of each layer. Not exact.

    Until it first drops a state it is breadth-first search, and proves as much.
    """

    uses_heuristic = True

    width: int = option(1000, help="States kept of each layer.", minimum=1, maximum=1_000_000_000)

    def is_exact(self, problem: Problem[Any], /) -> bool:
        return False

    def search(self, run: Run[S], /) -> Solution[S]:
        starts, heuristic = starts_of(run), run.abilities.heuristic
        run.prove(min(map(heuristic, starts)) if heuristic else 0)
        search = backend_of(run).breadth_first(starts, keep_paths=True)
        counts_moves = run.abilities.cost is None
        goal = search.goal()
        while goal is None and search.width:
            counts_moves &= search.width <= self.width
            if counts_moves:
                run.prove(search.depth + 1)
            if run.abilities.cost is None and run.cut(search.depth + 1):
                raise Stop(Reason.COST)
            search.keep_best(self.width)
            goal = search.advance(until_goal=True)
        if goal is None:
            run.give_up("the beam found no solution, which does not prove that there is none")
        return Solution(path=search.path_to(*goal))
