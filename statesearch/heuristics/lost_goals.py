"""Why a table may have no goal: the problem has none in reach, or the projection loses them."""

from typing import Any

from statesearch.errors import InvalidProblemError
from statesearch.heuristics.abstraction import Abstraction
from statesearch.heuristics.lazy_table import in_own_run
from statesearch.runs.run import Run
from statesearch.support.notices import notice
from statesearch.transforms.keys import over_keys

_MOST_STATES, _WIDEST_LAYER = 5_000_000, 200_000
_DOUBT = (
    "no abstract state that the start leads to is a goal, so the problem is unsolvable or the"
    " projection loses its goals (give pattern_heuristic an is_goal that accepts all of them)"
)


def look_for_lost_goals(abstraction: Abstraction, *, has_own_test: bool) -> None:
    """Search the real problem for a goal that the abstract test rejects.

    If it is too large for that, only a test that was written for abstract states is believed.
    """
    real = over_keys(abstraction.real)
    goals = in_own_run(_nearest_goal, real, "looking for a goal", "auto", ("is_goal",))
    if goals is not None:
        abstraction.require_goals(goals)
    elif has_own_test:
        notice(_DOUBT)
    else:
        raise InvalidProblemError(_DOUBT)


def _nearest_goal(run: Run[Any]) -> list[Any] | None:
    """Return a list of one goal or of none, or None if the states are too many to tell."""
    layers = run.breadth_first()
    found = layers.goal()
    while found is None and layers.width:
        if layers.width > _WIDEST_LAYER or run.expanded > _MOST_STATES:
            return None
        found = layers.advance(until_goal=True)
    return list(map(run.original_state, found or ()))
