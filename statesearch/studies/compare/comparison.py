"""What a comparison found: its trials, and the table, notes and plot made of them."""

from __future__ import annotations

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from os import PathLike
from typing import TYPE_CHECKING, Any

import attrs

from statesearch.costs.arithmetic import format_cost, is_less
from statesearch.errors import InputError
from statesearch.limits import Limits
from statesearch.studies.compare import tables
from statesearch.studies.compare.contenders import ONLY_BY_NAME, TOO_SLOW
from statesearch.studies.compare.series import plot
from statesearch.studies.compare.standings import ANSWERS, Standings
from statesearch.studies.compare.trial import Trial
from statesearch.support.text import brief, counted, format_bytes
from statesearch.views.table import Table

if TYPE_CHECKING:
    from matplotlib.figure import Figure

_LISTED_TOGETHER = {
    TOO_SLOW: "Out of time on the first case, so left out unless named in --engines",
    ONLY_BY_NAME: "Left out unless named in --engines (from Python, in engines)",
}
_ENDINGS = {"time": "out of time", "memory": "out of memory", "expansions": "out of expansions"}


class Comparison:
    """The outcome of `compare`. Print it for the table.

    `trials` has one `Trial` per run, and `left_out` says why each other engine did not run.
    `disagreements` has a line for each case on which proved answers differ.
    """

    def __init__(
        self,
        trials: Sequence[Trial],
        left_out: Mapping[str, str],
        limits: Limits,
        questions: Mapping[str, str],
        settings: Mapping[str, Mapping[str, str]] | None = None,
    ) -> None:
        self.trials = tuple(trials)
        self.left_out = dict(left_out)
        self.disagreements = tuple(_disagreements(trials, questions))
        self._limits = limits
        self._questions = questions
        self._settings = settings or {}

    def __str__(self) -> str:
        return str(self.table())

    def _repr_html_(self) -> str:
        return self.table().html()

    def table(
        self, *, means: bool = False, by: str | None = None, show: str | None = None
    ) -> Table:
        """Return a table to print, or to display in a notebook.

        It has a row of totals, or of `means`, per engine. With `by="depth"` or `by="case"` it has
        a column per engine instead, of the mean of the figure to `show`, by default "expanded".
        """
        _check_table(by, show)
        standings = Standings(self.trials, self._questions)
        if by is None:
            cells, notes = tables.by_contender(standings, means)
        else:
            cells, notes = tables.by_group(standings, by, show or "expanded")
        limits = f"Each run had {describe_limits(self._limits)}."
        return Table(cells, [*notes, limits, *describe_faults(self)])

    def rows(self) -> list[dict[str, Any]]:
        """Return a plain dict per run, as `pandas.DataFrame` takes them.

        It has the fields of `Trial`, the case's `depth`, and the value of each varied option.
        """
        standings = Standings(self.trials, self._questions)
        varied = dict.fromkeys(name for own in self._settings.values() for name in own)
        rows = []
        for trial in self.trials:
            row = attrs.asdict(trial) | {"depth": standings.depth(trial.label, trial.case)}
            own = self._settings.get(trial.label, {})
            rows.append(row | {f"varied_{n}" if n in row else n: own.get(n) for n in varied})
        return rows

    def plot(
        self,
        file: str | PathLike[str] | None = None,
        *,
        kind: str = "overview",
        show: str | None = None,
        engines: Iterable[str] | None = None,
    ) -> Figure:
        """Return a matplotlib figure, having written it to `file`, an .svg, .png or .pdf, if given.

        `kind` is "overview", "coverage", "cases", "scatter" or "anytime". The figure to `show` is
        "seconds", "expanded" or "generated". `engines` has the labels to draw, by default all.
        """
        return plot(Standings(self.trials, self._questions), file, kind, show, engines)


def _check_table(by: str | None, show: str | None) -> None:
    if by not in (None, "depth", "case"):
        raise InputError(f"a table can be by depth or by case, not by {brief(by)}")
    if show is not None and by is None:
        raise InputError("show chooses the figure of a table by depth or case: give by as well")
    if show is not None and show not in tables.FIGURES:
        raise InputError(f"a table can show {', '.join(tables.FIGURES)}, but not {brief(show)}")


def describe_faults(comparison: Comparison) -> Iterator[str]:
    """Say what was left out, what did not finish, and what cannot be right."""
    for label, why in comparison.left_out.items():
        if why not in _LISTED_TOGETHER:
            yield f"Left out: {label} {why}."
    for why, heading in _LISTED_TOGETHER.items():
        if labels := [label for label, own in comparison.left_out.items() if own == why]:
            yield f"{heading}: {', '.join(labels)}."
    endings = Counter(
        (t.label, t.reason or "", t.error, t.status in ANSWERS)
        for t in comparison.trials
        if t.reason or t.status not in ANSWERS
    )
    for (label, reason, error, has_path), runs in endings.items():
        ending = _ENDINGS.get(reason, reason.replace("_", " ").replace("error", "failed"))
        detail = f" ({error})" if error else ", with a path but no proof" * has_path
        yield f"{label}: {ending} in {counted(runs, 'run')}{detail}."
    for disagreement in comparison.disagreements:
        yield f"DISAGREEMENT on {disagreement}."


def describe_limits(limits: Limits) -> str:
    """Return the limits in words."""
    parts = ["no time limit" if limits.seconds is None else f"a time limit of {limits.seconds:g} s"]
    if limits.memory_bytes is not None:
        parts.append(f"{format_bytes(limits.memory_bytes)} of memory")
    if limits.expansions is not None:
        parts.append(counted(limits.expansions, "expansion"))
    return " and ".join(parts)


def _disagreements(trials: Sequence[Trial], questions: Mapping[str, str]) -> Iterator[str]:
    """Name each case where one run found a path that another proved cannot exist."""
    groups = defaultdict(list)
    for trial in trials:
        groups[trial.case, questions[trial.label]].append(trial)
    for (case, _), group in sorted(groups.items()):
        found = [(trial.cost, trial.label) for trial in group if trial.cost is not None]
        if not found:
            continue
        cost, finder = min(found)
        for trial in group:
            if trial.status == "unsolvable":
                claim = "says that there is no solution"
            elif trial.optimal and trial.cost is not None and is_less(cost, trial.cost):
                claim = f"says that the least is {format_cost(trial.cost)}"
            elif trial.lower_bound is not None and is_less(cost, trial.lower_bound):
                claim = f"says that any solution costs at least {format_cost(trial.lower_bound)}"
            else:
                continue
            finding = f"{finder} found a cost of {format_cost(cost)}"
            yield f"case {trial.name or case}: {finding}, but {trial.label} {claim}"
            break
