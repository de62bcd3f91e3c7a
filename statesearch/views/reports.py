"""A result in words, and as JSON."""

from typing import Any

import attrs

from statesearch.costs.arithmetic import format_cost, json_cost
from statesearch.problem import S
from statesearch.result import Reason, Result
from statesearch.support.text import counted


def json_fields(result: Result[S]) -> dict[str, Any]:
    """Return a result's fields but the path and moves, and its statistics, ready for JSON."""
    return {
        "status": result.status.value,
        "cost": json_cost(result.cost),
        "length": result.length,
        "optimal": result.optimal,
        "lower_bound": json_cost(result.lower_bound),
        "reason": result.reason.value if result.reason else None,
        **attrs.asdict(result.stats),
        "improvements": [
            attrs.asdict(step)
            | {"cost": json_cost(step.cost), "lower_bound": json_cost(step.lower_bound)}
            for step in result.improvements
        ],
    }


def describe_reason(reason: Reason) -> str:
    """Return what stopped a search, in words."""
    return {
        Reason.TIME: "stopped by the time limit",
        Reason.MEMORY: "stopped by the memory limit",
        Reason.EXPANSIONS: "stopped by the expansion limit",
        Reason.GAVE_UP: "gave up",
        Reason.COST: "stopped by the cost limit",
        Reason.REFUTED: "misled by the heuristic",
    }[reason]


def describe_unproved(result: Result[S]) -> str:
    """Return what is known of a solution that is not proved optimal."""
    assert result.cost is not None
    stop = ""
    if result.reason is Reason.GAVE_UP:
        stop = " gave up, and"
    elif result.reason and result.reason is not Reason.REFUTED:  # a notice has explained that
        stop = f" was {describe_reason(result.reason)}, and"
    return (
        f"{result.stats.engine}{stop} has not proved that {format_cost(result.cost)} is the least"
        f" cost; any solution costs at least {format_cost(result.lower_bound)}"
    )


def describe_stop(result: Result[S]) -> str:
    """Return why a search stopped, how far it had come, and what it had proved."""
    assert result.reason is not None
    stats = result.stats
    return (
        f"{stats.engine} {describe_reason(result.reason)} after {stats.seconds:.2f} s and"
        f" {counted(stats.expanded, 'expansion')};"
        f" any solution costs at least {format_cost(result.lower_bound)}"
    )
