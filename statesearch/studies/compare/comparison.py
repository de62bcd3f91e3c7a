"""What a comparison found: its trials, and the table, notes and plot made of them."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from os import PathLike
from typing import TYPE_CHECKING, Any

import attrs

from statesearch.errors import InputError
from statesearch.limits import Limits
from statesearch.studies.compare import tables
from statesearch.studies.compare.contenders import ONLY_BY_NAME, TOO_SLOW
from statesearch.studies.compare.refutations import CONTRADICTED, reconciled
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
_ENDINGS = {
    "changed": "failed",
    "refuted": "misled by the heuristic",
    "time": "out of time",
    "memory": "out of memory",
    "expansions": "out of expansions",
}


class Comparison:
    """The outcome of `compare`. Print it for the table.

    `trials` has one `Trial` per run, and `left_out` says why each other engine did not run.
    `disagreements` has a line for each case on which a path refutes what another run claimed.
    Such a claim is withdrawn from its trial, whose `reason` is then "contradicted".
    """

    def __init__(
        self,
        trials: Sequence[Trial],
        left_out: Mapping[str, str],
        limits: Limits,
        questions: Mapping[str, str],
        settings: Mapping[str, Mapping[str, str]] | None = None,
    ) -> None:
        self.trials = tuple(reconciled(trials, questions))
        self.left_out = dict(left_out)
        self.disagreements = tuple(_disagreements(self.trials, questions))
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
        if (t.reason or t.status not in ANSWERS) and t.reason != CONTRADICTED
    )
    for (label, reason, error, has_path), runs in endings.items():
        ending = _ENDINGS.get(reason, reason.replace("_", " ").replace("error", "failed"))
        detail = f" ({error})" if error else ", with a path but no proof" * has_path
        yield f"{label}: {ending} in {counted(runs, 'run')}{detail}."
    for disagreement in comparison.disagreements:
        yield f"DISAGREEMENT on {disagreement}. That claim is withdrawn."


def describe_limits(limits: Limits) -> str:
    """Return the limits in words."""
    parts = ["no time limit" if limits.seconds is None else f"a time limit of {limits.seconds:g} s"]
    if limits.memory_bytes is not None:
        parts.append(f"{format_bytes(limits.memory_bytes)} of memory")
    if limits.expansions is not None:
        parts.append(counted(limits.expansions, "expansion"))
    return " and ".join(parts)


def _disagreements(trials: Sequence[Trial], questions: Mapping[str, str]) -> list[str]:
    """Name each case on which a claim was refuted, with the first such claim."""
    first = {(t.case, questions[t.label]): t for t in reversed(trials) if t.reason == CONTRADICTED}
    return [f"case {trial.name or trial.case}: {trial.error}" for _, trial in sorted(first.items())]
