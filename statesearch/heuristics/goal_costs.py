"""The cost to a goal from each abstract state, in a way that rests on the forward moves alone.

Every move is listed from each state that the roots lead to, and the goals are then searched from
along those moves, turned round. So the costs hold on every edge, and no move leaves the table.
The roots are the starts and, if the problem has a way back, all that it leads to from the goals.
A way back that loses moves therefore makes the table serve fewer starts, and never makes it wrong.
"""

from collections.abc import Hashable, Iterable
from itertools import chain
from math import inf
from typing import Any

from statesearch.backends import layers_of, packed_backend_of
from statesearch.backends.layers import GoalCosts
from statesearch.heuristics.lazy_table import in_own_run
from statesearch.model.make_problem import make_problem
from statesearch.model.model import model_of
from statesearch.problem import Cost
from statesearch.runs.run import Run

USES = ("cost", "is_goal", "predecessors")

# There may be no end to the dead ends, though the states that can reach a goal are few.
_DEAD_ENDS_PER_LIVE_STATE, _DEAD_ENDS_BESIDES = 20, 250_000


def costs_to_goals(run: Run[Any]) -> GoalCosts:
    """Return the costs for a run that `USES` those rules. A native run's are packed."""
    model = run.model
    goals = list(run.roots(model.goals())) if model.goals and model.predecessors else []
    known, most = list[Any](), inf
    if goals and not model.undirected:  # or else the goals' own moves lead to the same states
        known, count = _leading_to(run, goals)
        most = (1 + _DEAD_ENDS_PER_LIVE_STATE) * count + _DEAD_ENDS_BESIDES
    if run.kernel is None:
        return _ListedGoalCosts(run, goals, known, most)
    return packed_backend_of(run).costs_to_goals(goals, known, most)


def _leading_to(run: Run[Any], goals: list[Any]) -> tuple[list[Any], int]:
    """Return the states that the way back finds, natively as arrays of them, and their number."""
    layers: Any = layers_of(run, goals, backward=True)
    found, count = list[Any](), 0
    while layers.width:
        found += layers.sample(layers.width) if run.kernel is None else layers.split(1)
        count += layers.width
        layers.advance()
    return found, count


class _ListedGoalCosts:
    """The Python backend's `GoalCosts`."""

    def __init__(self, run: Run[Any], goals: list[Any], known: list[Any], most: float) -> None:
        roots = chain(goals, run.model.starts, known)
        arrivals: dict[Hashable, list[tuple[Any, Cost]]] = {root: [] for root in roots}
        states, ends = list(arrivals), list(goals)
        for number, state in enumerate(states):  # the list grows as it is read
            if number >= most or run.model.is_goal(state):
                ends.append(state)
            for successor, cost in run.expand(state) if number < most else ():
                if successor not in arrivals:
                    states.append(successor)
                arrivals.setdefault(successor, []).append((state, cost))
        self.is_whole = len(states) <= most
        self._costs = dict.fromkeys(states, inf)
        if ends:
            turned = model_of(make_problem(starts=ends, moves=arrivals.__getitem__))
            self._costs |= in_own_run(_costs_from_starts, turned, run.activity, "python")

    def settled(self) -> Iterable[tuple[Any, Cost]]:
        return self._costs.items()


def _costs_from_starts(run: Run[Any]) -> dict[Any, Cost]:
    tree = run.shortest_paths()
    tree.exhaust()
    return dict(run.watching(tree.settled()))
