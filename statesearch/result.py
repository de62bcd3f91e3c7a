"""What a search gives back."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from enum import StrEnum
from typing import TYPE_CHECKING, Any, Generic

import attrs

from statesearch.problem import Cost, S
from statesearch.support.text import brief, counted, format_seconds

if TYPE_CHECKING:
    from statesearch.progress import Improvement


class Status(StrEnum):
    """How a search ended. `UNSOLVABLE` is proved; `STOPPED` proves only a lower bound."""

    SOLVED = "solved"
    UNSOLVABLE = "unsolvable"
    STOPPED = "stopped"


class Reason(StrEnum):
    """Why a search has no proof: a limit, an engine that could go no further, or a heuristic
    that was found to be too high.
    """

    TIME = "time"
    MEMORY = "memory"
    EXPANSIONS = "expansions"
    GAVE_UP = "gave_up"
    COST = "cost"
    REFUTED = "refuted"


@attrs.frozen(kw_only=True)
class Stats:
    """The work of one search.

    `expanded` counts the states whose neighbours were asked for, and `generated` the
    neighbours given, repeats included. `seconds` leaves out `prepare_seconds`.
    `reopened` counts the times that an expanded state went back to the frontier. It and
    `largest_frontier` are `None` if the engine does not measure them.
    """

    engine: str
    backend: str
    expanded: int
    generated: int
    seconds: float
    prepare_seconds: float
    reopened: int | None = None
    largest_frontier: int | None = None


class _Displayable:
    """A slot that is no field, so that printing, comparing, copying and pickling pass it by."""

    __slots__ = ("_display",)
    _display: Callable[[Any], str | None]


@attrs.frozen(kw_only=True)
class Result(_Displayable, Generic[S]):
    """The outcome of `solve`.

    `cost` and `length` (the number of moves) are `None` unless solved. `optimal` is true
    only if no path is proved cheaper. No path costs less than `lower_bound`, which is
    `inf` if there is no path. `path` and `moves` can be iterated again and again.
    `actions` are those that the problem's `moves` gave, or `None` if it gives none.
    An anytime engine lists its `improvements`. If it is stopped after the first, the result is
    solved and has a `reason` too.
    """

    status: Status
    cost: Cost | None = None
    length: int | None = None
    optimal: bool = False
    lower_bound: Cost
    reason: Reason | None = None
    path: Iterable[S] | None = None
    moves: Iterable[str] | None = None
    actions: Iterable[Any] | None = None
    stats: Stats
    improvements: tuple[Improvement, ...] = ()

    def __repr__(self) -> str:
        """Give the fields that mean something for this status, and the work done."""
        names = ["cost", "length", "optimal"] if self.status is Status.SOLVED else []
        names += ["reason"] * (self.reason is not None)
        names += ["lower_bound"] * (not self.optimal and self.status is not Status.UNSOLVABLE)
        values = {name: getattr(self, name) for name in names}
        fields = [f"{k}={v if k == 'reason' else brief(v)}" for k, v in values.items()]
        stats = self.stats
        work = f"{counted(stats.expanded, 'expansion')} in {format_seconds(stats.seconds)}"
        return f"<Result: {', '.join([self.status, *fields])} ({stats.engine}, {work})>"

    def _repr_html_(self) -> str | None:
        """Show the replay or the verdict in a notebook, which falls back on plain text at None."""
        return self._display(self) if hasattr(self, "_display") else None


def displayed_by(display: Callable[[Result[S]], str | None], result: Result[S]) -> Result[S]:
    """Return `result`, having told it what makes its HTML for a notebook."""
    object.__setattr__(result, "_display", display)
    return result
