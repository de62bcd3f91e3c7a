"""`census`: the number of states at each depth from the start."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from os import PathLike
from pathlib import Path
from typing import TYPE_CHECKING, Any, Generic

import attrs

from statesearch.cases.setup import Setup, choose
from statesearch.cases.watcher import Watcher
from statesearch.claims.allowance import Allowance
from statesearch.errors import InputError
from statesearch.inputs.source import Source
from statesearch.limits import Limits
from statesearch.problem import Problem, S
from statesearch.progress import Progress
from statesearch.registry.registry import Registry
from statesearch.result import Reason, Stats
from statesearch.studies.census.checkpoint import Checkpoint
from statesearch.studies.census.layer_counter import LayerCounter
from statesearch.support.text import brief, counted
from statesearch.views.reports import describe_reason

if TYPE_CHECKING:
    from matplotlib.figure import Figure

    from statesearch.studies.census.origin import CensusOrigin


@attrs.frozen(kw_only=True)
class Census(Generic[S]):
    """The outcome of `census`. `layers[d]` states lie exactly d moves from the nearest start.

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

    def plot(self, file: str | PathLike[str] | None = None) -> Figure:
        """Return a figure of the layers, having written it to an .svg, .png or .pdf, if given."""
        from statesearch.views.plots import plot_censuses

        return plot_censuses(file, {1: (self.layers, self.complete)})

    def __repr__(self) -> str:
        return f"<Census: {self._summary()}; layers={brief(self.layers, 200)}>"

    def _repr_html_(self) -> str:
        from statesearch.views.notebook import census_html

        return census_html(self._summary(), self.layers)

    def _summary(self) -> str:
        figures = f"{counted(self.total, 'state')}, radius {self.radius:,}, width {self.width:,}"
        return f"{describe_reason(self.reason)}; so far {figures}" if self.reason else figures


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
    With a `checkpoint` folder it saves as it goes, and resumes what was saved under the same
    `key`, from the same start, code and data.

    >>> from statesearch import make_problem
    >>> clock = make_problem(start=0, goal=0, successors=lambda n: ((n + 1) % 6, (n - 1) % 6))
    >>> census(clock).layers
    [1, 2, 2, 1]
    """
    if jobs < 1:
        raise InputError("jobs must be at least 1")
    if checkpoint is not None and not key:
        raise InputError("a checkpoint needs a key: text that names this problem")
    remote = None
    if scheduler is not None:
        from statesearch.parallel.factories import PickledProblems

        remote = scheduler, PickledProblems([problem], Registry()), 1
    origin = None if checkpoint is None else _origin_of([problem])
    file = None if checkpoint is None else Checkpoint(Path(checkpoint), 1, [str(key)], origin)
    try:
        return _taken_by(LayerCounter(problem, backend, limits, on_progress, jobs, file, remote))
    finally:
        if origin:
            origin.note_that_rules_ran()


def census_cases(
    setup: Setup,
    source: Source,
    *,
    only: Sequence[int] | None,
    backend: str,
    limits: Limits,
    jobs: int,
    checkpoint: str | None,
    scheduler: str | None,
    watch: Watcher,
) -> Iterator[tuple[int, Problem[Any], Census[Any]]]:
    """Give each case's number, problem and census. The input's hash identifies its checkpoints."""
    cases = setup.cases(source)
    chosen = choose(cases, only)
    problems = list(chosen.values())
    if scheduler is not None:
        from statesearch.parallel.factories import RereadProblems

        factory = RereadProblems(setup, source, problems, only)
    if checkpoint is not None:
        from statesearch.cases.recipe import Recipe

        recipe = Recipe(setup, source)
        keys = recipe.digests_with(recipe.plugins.values())
        if only and not setup.is_bundled:  # a checkpoint must resume whichever cases are chosen
            problems = [cases[index] for index in range(len(cases)) if cases.is_good(index + 1)]
        origin = None if setup.is_bundled else _origin_of(problems)
    allowance = Allowance()
    for place, (case, problem) in enumerate(chosen.items(), 1):
        file = None if checkpoint is None else Checkpoint(Path(checkpoint), case, keys, origin)
        remote = None if scheduler is None else (scheduler, factory, place)
        with watch(f"case {case}") as on_progress, allowance.shared():
            counter = LayerCounter(problem, backend, limits, on_progress, jobs, file, remote)
            result = _taken_by(counter)
        yield case, problem, result


def _origin_of(problems: list[Problem[Any]]) -> CensusOrigin:
    from statesearch.studies.census.origin import CensusOrigin

    return CensusOrigin(problems)


def _taken_by(counter: LayerCounter[S]) -> Census[S]:
    reason, stats = counter.count()
    layers, deepest = counter.layers, counter.deepest
    return Census(layers=layers, complete=not reason, deepest=deepest, reason=reason, stats=stats)
