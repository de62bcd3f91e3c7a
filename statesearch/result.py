"""What a search gives back."""

from __future__ import annotations

from collections.abc import Iterable
from enum import StrEnum
from typing import Any, Generic

import attrs

from statesearch.costs import Cost, format_cost, json_cost
from statesearch.problem import Problem, S
from statesearch.text import counted


class Status(StrEnum):
    """How a search ended. `UNSOLVABLE` is proved; `STOPPED` proves only a lower bound."""

    SOLVED = "solved"
    UNSOLVABLE = "unsolvable"
    STOPPED = "stopped"


class Reason(StrEnum):
    """What stopped a search: one of the limits, or an engine that could go no further."""

    TIME = "time"
    MEMORY = "memory"
    EXPANSIONS = "expansions"
    GAVE_UP = "gave_up"


@attrs.frozen(kw_only=True)
class Stats:
    """The work of one search.

    `expanded` counts the states whose neighbours were asked for, and `generated` the
    neighbours given, repeats included. `seconds` leaves out `prepare_seconds`.
    """

    engine: str
    backend: str
    expanded: int
    generated: int
    seconds: float
    prepare_seconds: float


class _WithProblem:
    """A slot that is no field, so that printing, comparing, copying and pickling pass it by."""

    __slots__ = ("_problem",)
    _problem: Problem[Any]


@attrs.frozen(kw_only=True)
class Result(_WithProblem, Generic[S]):
    """The outcome of `solve`.

    `cost` and `length` (the number of moves) are `None` unless solved. `optimal` is true
    only if no path is proved cheaper. No path costs less than `lower_bound`, which is
    `inf` if there is no path. `path` and `moves` can be iterated again and again.
    """

    status: Status
    cost: Cost | None = None
    length: int | None = None
    optimal: bool = False
    lower_bound: Cost
    reason: Reason | None = None
    path: Iterable[S] | None = attrs.field(default=None, repr=False)
    moves: Iterable[str] | None = attrs.field(default=None, repr=False)
    stats: Stats

    def _repr_html_(self) -> str | None:
        """Show the replay in a notebook, which falls back on plain text at None."""
        if not hasattr(self, "_problem"):
            return None
        from statesearch.views.replay import replay_frame

        return replay_frame(self._problem, self)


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
    }


def describe_reason(reason: Reason) -> str:
    """Return what stopped a search, in words."""
    return {
        Reason.TIME: "stopped by the time limit",
        Reason.MEMORY: "stopped by the memory limit",
        Reason.EXPANSIONS: "stopped by the expansion limit",
        Reason.GAVE_UP: "gave up",
    }[reason]


def describe_stop(result: Result[S]) -> str:
    """Return why a search stopped, how far it had come, and what it had proved."""
    assert result.reason is not None
    stats = result.stats
    return (
        f"{stats.engine} {describe_reason(result.reason)} after {stats.seconds:.2f} s and"
        f" {counted(stats.expanded, 'expansion')};"
        f" any solution costs at least {format_cost(result.lower_bound)}"
    )
