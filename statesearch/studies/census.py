"""`census`: the number of states at each depth from the start."""

from __future__ import annotations

from collections.abc import Callable
from os import PathLike
from pathlib import Path
from typing import Generic

import attrs

from statesearch.errors import InputError
from statesearch.limits import Limits
from statesearch.plugin.registry import Registry
from statesearch.problem import Problem, S
from statesearch.result import Reason, Stats
from statesearch.run import Progress
from statesearch.studies.checkpoint import Checkpoint
from statesearch.studies.parcel import Parcel
from statesearch.studies.survey import Survey


@attrs.frozen(kw_only=True)
class Census(Generic[S]):
    """The outcome of `census`. `layers[d]` states lie exactly d moves from the start.

    If a limit stopped it, `complete` is false, `reason` says which, and all else describes
    the finished layers. `deepest` has a few states of the last layer.
    """

    layers: list[int]
    complete: bool
    deepest: tuple[S, ...]
    reason: Reason | None
    stats: Stats

    @property
    def total(self) -> int:
        """The number of states."""
        return sum(self.layers)

    @property
    def radius(self) -> int:
        """The depth of the last layer."""
        return len(self.layers) - 1

    @property
    def width(self) -> int:
        """The size of the largest layer."""
        return max(self.layers)

    def plot(self, file: str | PathLike[str]) -> None:
        """Draw the layers in an .svg or .png file."""
        from statesearch.views.plots import plot_censuses

        plot_censuses(file, [(self.layers, self.complete)])


def census(
    problem: Problem[S],
    *,
    backend: str = "auto",
    limits: Limits | None = None,
    jobs: int = 1,
    checkpoint: str | PathLike[str] | None = None,
    key: str | None = None,
    scheduler: str | None = None,
    on_progress: Callable[[Progress], None] | None = None,
) -> Census[S]:
    """Count the states at each number of moves from the start. Goals and costs play no part.

    `jobs` threads share the work on the native backend, or the Dask cluster at `scheduler`.
    With a `checkpoint` folder it saves as it goes, and resumes; `key` names the problem
    there, and must change whenever the problem or its rules do.

    >>> from statesearch import make_problem
    >>> clock = make_problem(start=0, goal=0, successors=lambda n: ((n + 1) % 6, (n - 1) % 6))
    >>> census(clock).layers
    [1, 2, 2, 1]
    """
    if jobs < 1:
        raise InputError("jobs must be at least 1")
    if checkpoint is not None and not key:
        raise InputError("a checkpoint needs a key: text that names this problem and its rules")
    file = None if checkpoint is None else Checkpoint(Path(checkpoint), 1, str(key))
    remote = None if scheduler is None else (scheduler, Parcel([problem], Registry()), 1)
    return census_of(Survey(problem, backend, limits, on_progress).take(jobs, file, remote))


def census_of(survey: Survey[S]) -> Census[S]:
    """Return what a survey has found."""
    return Census(
        layers=survey.layers,
        complete=survey.reason is None,
        deepest=tuple(survey.deepest),
        reason=survey.reason,
        stats=survey.stats,
    )
