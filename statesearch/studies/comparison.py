"""What a comparison found: its trials, and the table, notes and plot made of them."""

from __future__ import annotations

from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping, Sequence
from os import PathLike
from statistics import median

from statesearch.costs import format_cost, is_less
from statesearch.limits import Limits
from statesearch.studies.trial import Trial
from statesearch.text import counted, format_bytes, format_seconds, printable
from statesearch.views.table import html_table, text_table

_HEADINGS = "engine solved cost optimal expanded generated search prepare states/s memory".split()  # noqa: SIM905
_ANSWERS = ("solved", "unsolvable")
_ENDINGS = {"time": "out of time", "memory": "out of memory", "expansions": "out of expansions"}


class Comparison:
    """The outcome of `compare`. Print it for the table.

    `trials` has a `Trial` a run, and `left_out` says why each other engine did not run.
    `disagreements` has a line for each case on which proved answers differ.
    """

    def __init__(
        self,
        trials: Sequence[Trial],
        left_out: Mapping[str, str],
        limits: Limits,
        questions: Mapping[str, str],
    ) -> None:
        self.trials = tuple(trials)
        self.left_out = dict(left_out)
        self.disagreements = tuple(_disagreements(trials, questions))
        self._limits = limits
        self._cases = len({trial.case for trial in trials})
        self._runs: dict[str, dict[int, list[Trial]]] = {label: {} for label in questions}
        for trial in trials:
            self._runs[trial.label].setdefault(trial.case, []).append(trial)
        self._solved = {
            label: {case for case, own in runs.items() if all(t.status in _ANSWERS for t in own)}
            for label, runs in self._runs.items()
        }
        scoring = [cases for cases in self._solved.values() if cases]
        self._common = sorted(set.intersection(*scoring)) if scoring else []

    def __str__(self) -> str:
        return "\n".join([*text_table(self._table()), "", *map(printable, self._notes())])

    def _repr_html_(self) -> str:
        return html_table(self._table(), list(self._notes()))

    def plot(self, file: str | PathLike[str]) -> None:
        """Draw cases solved against time, and expansions by case, in an .svg or .png file."""
        from statesearch.views.plots import plot_comparison

        curves = {
            label: {
                case: (_median(runs[case], "seconds"), _median(runs[case], "expanded"))
                for case in sorted(self._solved[label])
            }
            for label, runs in self._runs.items()
        }
        plot_comparison(file, curves, self._cases)

    def _table(self) -> list[list[str]]:
        return [_HEADINGS, *map(self._row, self._runs)]

    def _row(self, label: str) -> list[str]:
        head = [label, f"{len(self._solved[label])}/{self._cases}"]
        if not (self._solved[label] and self._common):
            return head + ["-"] * (len(_HEADINGS) - len(head))
        cases = [self._runs[label][case] for case in self._common]
        trials = [trial for runs in cases for trial in runs]
        expanded, generated, prepare = (
            sum(_median(runs, field) for runs in cases)
            for field in ("expanded", "generated", "prepare_seconds")
        )
        totals = [sum(t.seconds or 0 for t in repeat) for repeat in zip(*cases, strict=True)]
        search = format_seconds(median(totals))
        if len(totals) > 1:
            search += f" ±{(max(totals) - min(totals)) / 2 / median(totals):.0%}"
        return [
            *head,
            format_cost(sum(runs[0].cost or 0 for runs in cases)),
            "yes" if all(t.optimal or t.status == "unsolvable" for t in trials) else "unproved",
            f"{expanded:,.0f}",
            f"{generated:,.0f}",
            search,
            format_seconds(prepare),
            f"{float(f'{expanded / median(totals):.3g}'):,.0f}",
            format_bytes(max(trial.peak_bytes or 0 for trial in trials)),
        ]

    def _notes(self) -> Iterator[str]:
        who = "every engine solved"
        if not all(self._solved.values()):
            who += ", not counting any that solved none"
        common = f"{len(self._common):,} of {counted(self._cases, 'case')}"
        if any(self._solved.values()):
            yield f"Totals are over the {common} that {who}."
        if (repeats := max((trial.repeat for trial in self.trials), default=1)) > 1:
            yield f"Figures are medians of {repeats} runs; ± is half their range."
        yield f"Each run had {describe_limits(self._limits)}."
        yield from self._faults()

    def _faults(self) -> Iterator[str]:
        """Say what was left out, what did not finish, and what cannot be right."""
        for label, why in self.left_out.items():
            yield f"Left out: {label} {why}."
        endings = Counter(
            (t.label, t.reason or "", t.error) for t in self.trials if t.status not in _ANSWERS
        )
        for (label, reason, error), runs in endings.items():
            ending = _ENDINGS.get(reason, reason.replace("_", " ").replace("error", "failed"))
            yield f"{label}: {ending} in {counted(runs, 'run')}{f' ({error})' if error else ''}."
        for disagreement in self.disagreements:
            yield f"DISAGREEMENT on {disagreement}."


def describe_limits(limits: Limits) -> str:
    """Return the limits in words."""
    parts = ["no time limit" if limits.seconds is None else f"a time limit of {limits.seconds:g} s"]
    if limits.memory_bytes is not None:
        parts.append(f"{format_bytes(limits.memory_bytes)} of memory")
    if limits.expansions is not None:
        parts.append(counted(limits.expansions, "expansion"))
    return " and ".join(parts)


def _median(trials: Sequence[Trial], field: str) -> float:
    return float(median(getattr(trial, field) for trial in trials))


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
            else:
                continue
            finding = f"{finder} found a cost of {format_cost(cost)}"
            yield f"case {case}: {finding}, but {trial.label} {claim}"
            break
