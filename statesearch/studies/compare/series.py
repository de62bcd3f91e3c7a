"""A comparison's trials, as the series that its plots draw."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable, Sequence
from os import PathLike
from typing import TYPE_CHECKING

from statesearch.errors import InputError
from statesearch.studies.compare.standings import Standings
from statesearch.studies.compare.trial import Trial
from statesearch.support.text import brief, choose_from
from statesearch.views.comparison_plots import AXIS_LABELS, KINDS, Point, Series, plot_comparison

if TYPE_CHECKING:
    from matplotlib.figure import Figure

_LEAST = {"expanded": 1, "generated": 1, "seconds": 1e-6}  # a logarithmic scale has no zero


def check_plot(kind: str, show: str | None, contenders: int) -> None:
    """Raise `InputError` if there can be no such plot. Ask before the work, not after it."""
    if kind not in KINDS:
        raise InputError(f"there is no plot {brief(kind)} ({choose_from(kind, KINDS)})")
    shown = [field for field in AXIS_LABELS if (kind, field) != ("anytime", "generated")]
    if show is not None and show not in shown:
        raise InputError(f"this plot can show {', '.join(shown)}, but not {brief(show)}")
    if kind == "scatter" and contenders < 2:
        raise InputError("a scatter sets one engine against another, so it needs at least two")


def plot(
    standings: Standings,
    file: str | PathLike[str] | None,
    kind: str,
    show: str | None,
    labels: Iterable[str] | None,
) -> Figure:
    """Draw the contenders with these labels, by default all."""
    chosen = [labels] if isinstance(labels, str) else list(labels or standings.runs)
    for label in chosen:
        if label not in standings.runs:
            raise InputError(f"no row is {brief(label)} ({choose_from(label, standings.runs)})")
    check_plot(kind, show, len(chosen))
    series = [_series(standings, label) for label in chosen]
    if kind == "anytime" and not any(p.history for s in series for p in s.points.values()):
        raise InputError("no run found a path, so there are no costs to plot")
    return plot_comparison(file, kind, show, series, standings.names)


def _series(standings: Standings, label: str) -> Series:
    points = {}
    endings: Counter[str] = Counter()
    for case, runs in standings.runs[label].items():
        if any(trial.status == "failed" for trial in runs):
            endings["failed"] += 1
            continue
        is_solved = case in standings.solved[label]
        endings["stopped"] += not is_solved
        endings["unproved"] += is_solved and runs[0].status == "solved" and not runs[0].optimal
        figures = {f: max(standings.figure(label, case, f) or 0, _LEAST[f]) for f in _LEAST}
        points[case] = Point(figures, is_solved, _history(runs[0]))
    return Series(label, ", ".join(f"{n:,} {how}" for how, n in endings.items() if n), points)


def _history(trial: Trial) -> Sequence[tuple[dict[str, float], float]]:
    """Return the paths that a run found. Most engines find just one, at the end."""
    return [
        ({f: max(getattr(found, f), _LEAST[f]) for f in ("seconds", "expanded")}, float(found.cost))
        for found in trial.improvements or [trial]
        if found.cost is not None
    ]
