"""Beam search."""

from __future__ import annotations

from typing import Any

import attrs

from statesearch.backends import backend_of
from statesearch.engines.engine import BuiltInEngine, Solution
from statesearch.options import option
from statesearch.problem import Problem, S
from statesearch.run import Run


@attrs.frozen(kw_only=True)
class Beam(BuiltInEngine):
    """Beam search: breadth first, keeping the most promising of each layer. Not exact.

    Until it first drops a state it is breadth-first search, and proves as much.
    """

    width: int = option(1000, help="States kept of each layer.", minimum=1, maximum=1_000_000_000)

    def is_exact(self, problem: Problem[Any], /) -> bool:
        return False

    def search(self, run: Run[S], /) -> Solution[S]:
        start, heuristic = run.problem.start, run.abilities.heuristic
        run.prove(heuristic(start) if heuristic else 0)
        sweep = backend_of(run).sweep([start], keep_paths=True)
        counts_moves = run.abilities.cost is None
        goal = sweep.goal()
        while goal is None and sweep.width:
            counts_moves &= sweep.width <= self.width
            if counts_moves:
                run.prove(sweep.depth + 1)
            sweep.keep_best(self.width)
            goal = sweep.advance(until_goal=True)
        if goal is None:
            run.give_up("the beam found no solution, which does not prove that there is none")
        return Solution(path=sweep.path_to(*goal))
