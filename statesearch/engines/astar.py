"""A*, plain and weighted."""

from __future__ import annotations

from fractions import Fraction
from typing import Any

import attrs

from statesearch.backends import backend_of
from statesearch.costs import Cost, divided
from statesearch.engines.engine import BuiltInEngine, Solution
from statesearch.options import option
from statesearch.problem import Problem, S
from statesearch.run import Run


@attrs.frozen(kw_only=True)
class AStar(BuiltInEngine):
    """A*: cheapest first by cost so far plus the heuristic."""

    weight: float = option(
        1,
        help="Multiplies the heuristic. Above 1, the cost is within that factor of the least.",
        minimum=0,
        maximum=1_000_000,
    )

    def is_exact(self, problem: Problem[Any], /) -> bool:
        return self.weight <= 1

    def search(self, run: Run[S], /) -> Solution[S] | None:
        if self.weight == int(self.weight):
            return best_first(run, int(self.weight))
        return best_first(run, Fraction(self.weight) if self.weight < 1 else self.weight)


def best_first(run: Run[S], weight: Cost) -> Solution[S] | None:
    """Expand states in order of g + weight·h until a goal is at the front of the queue.

    States are reopened, so some state of a cheapest path is always open with its true g.
    Its key is at most max(1, weight) times the least cost, and no less than the front's.
    """
    agenda = backend_of(run).agenda([run.problem.start], weights=(1, weight, 0))
    goal = None
    while goal is None and agenda.size:
        run.prove(agenda.least if weight <= 1 else divided(agenda.least, weight))
        goal = agenda.advance_to_goal()
    if goal is None:
        return None
    if run.wants_path or weight > 1:
        # Above 1, a state on the path may have become cheaper since the goal was queued.
        return Solution(path=agenda.path_to(*goal))
    return Solution(cost=agenda.cost_to(*goal), length=agenda.length_to(*goal))
