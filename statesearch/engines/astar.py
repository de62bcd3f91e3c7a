"""A*, plain and weighted."""

from fractions import Fraction
from typing import Any

import attrs

from statesearch import Engine, Problem, Run, Solution, TieBreak, divide_bound, option


@attrs.frozen(kw_only=True)
class AStar(Engine):
    """A*: cheapest first by cost so far plus the heuristic."""

    backend = "any"
    exhaustive = True

    weight: float = option(
        1,
        help="Multiplies the heuristic. Above 1, the cost is within that factor of the least.",
        minimum=0,
        maximum=1_000_000,
    )
    ties: TieBreak = option(
        "high-g", help="Which of equally promising states comes first.", changes_answers=False
    )

    def is_exact(self, problem: Problem[Any], /) -> bool:
        return self.weight <= 1

    def search(self, run: Run[Any], /) -> Solution[Any] | None:
        if self.weight == int(self.weight):
            return best_first(run, int(self.weight), self.ties)
        return best_first(run, Fraction(self.weight) if self.weight < 1 else self.weight, self.ties)


def best_first(run: Run[Any], weight: float | Fraction, ties: TieBreak) -> Solution[Any] | None:
    """Expand states in order of g + weight·h until a goal is at the front of the queue.

    States are reopened, so some state of a cheapest path is always open with its true g.
    Its priority is at most max(1, weight) times the least cost, and no less than the front's.
    """
    search = run.best_first(weights=(1, weight, 0), tie_break=ties)
    goal = None
    while goal is None and search.size:
        run.prove(search.least if weight <= 1 else divide_bound(search.least, weight))
        goal = search.advance_to_goal()
    if goal is None:
        return None
    if weight == 1:
        run.prove(search.greatest_priority)  # above the cost, it shows an overestimate
    if run.wants_path or weight not in (0, 1):
        # Above 1, a state on the path may have become cheaper since the goal was queued.
        return Solution(path=search.path_to(*goal))
    return Solution(cost=search.cost_to(*goal), length=search.length_to(*goal))
