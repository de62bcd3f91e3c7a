"""The table of an abstraction: the least cost from each of its states to a goal."""

from collections.abc import Hashable
from contextlib import suppress
from typing import TYPE_CHECKING, Any, TypeAlias, cast

from statesearch.costs.arithmetic import for_users
from statesearch.errors import InvalidProblemError
from statesearch.heuristics.abstraction import FAULTS_OF_RULES, Abstraction
from statesearch.heuristics.goal_costs import USES, costs_to_goals
from statesearch.heuristics.lazy_table import in_own_run
from statesearch.problem import Cost
from statesearch.runs.run import Run
from statesearch.transforms.keys import over_keys

if TYPE_CHECKING:
    from statesearch.backends.layers import PackedGoalCosts
    from statesearch.kernels.kernel import NumberingKernel

Table: TypeAlias = "bytearray | dict[Hashable, Cost]"  # the former is a `state_table`


def filled(abstraction: Abstraction, name: str) -> Table:
    """Return the table of all that the start leads to, and if possible of all that reach a goal."""
    activity = f"building {name}"
    if abstraction.with_way_back is not None:
        # The way back need not suit abstract states. Any other fault is met again below.
        with suppress(*FAULTS_OF_RULES, InvalidProblemError):
            return in_own_run(_fill, over_keys(abstraction.with_way_back), activity, "auto", USES)
    return in_own_run(_fill, over_keys(abstraction.forward), activity, "auto", USES)


def _fill(run: Run[Any]) -> Table:
    costs = costs_to_goals(run)
    if run.kernel is not None:
        by_number = cast("PackedGoalCosts", costs).by_number()
        if (table := cast("NumberingKernel[Any]", run.kernel).table(by_number)) is not None:
            return table
    identity, real_state = run.model.real.identity, run.model.origin.real_state
    pairs = run.watching(costs.settled())
    return {identity(real_state(state)): for_users(cost) for state, cost in pairs}
