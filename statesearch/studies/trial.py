"""One run of a comparison, as a record and as a row of JSON."""

from __future__ import annotations

from collections.abc import Mapping
from fractions import Fraction
from typing import Any

import attrs

from statesearch.costs import Cost, json_cost
from statesearch.result import json_fields
from statesearch.studies.contenders import Contender
from statesearch.studies.jobs import Outcome

_FIGURES = ("expanded", "generated", "seconds", "prepare_seconds", "peak_bytes")


@attrs.frozen(kw_only=True)
class Trial:
    """One contender on one case, once: the fields of `Result` and `Stats`, side by side.

    A run that gave no result has the `status` "failed", the `reason` "error", "crashed",
    "killed" or "hung", an `error` in words, and `None` for every figure.
    """

    case: int
    label: str
    repeat: int
    status: str
    cost: Cost | None = None
    length: int | None = None
    optimal: bool = False
    lower_bound: Cost | None = None
    reason: str | None = None
    engine: str
    backend: str
    expanded: int | None = None
    generated: int | None = None
    seconds: float | None = None
    prepare_seconds: float | None = None
    peak_bytes: int | None = None
    error: str | None = None


def trial_of(contender: Contender, case: int, repeat: int, outcome: Outcome) -> Trial:
    """Return the record of an outcome."""
    row: dict[str, Any] = {"case": case, "label": contender.label, "repeat": repeat}
    if (result := outcome.result) is not None:
        row |= json_fields(result) | {"cost": result.cost, "peak_bytes": outcome.peak_bytes}
        return from_row(row)
    return Trial(
        **row,
        status="failed",
        reason=outcome.failure,
        error=outcome.explanation,
        engine=contender.label.partition(" ")[0],
        backend=contender.backend,
    )


def to_row(trial: Trial) -> dict[str, Any]:
    """Return a trial as standard JSON has it."""
    costs = {"cost": json_cost(trial.cost), "lower_bound": json_cost(trial.lower_bound)}
    return attrs.asdict(trial) | costs


def from_row(row: Mapping[str, Any]) -> Trial:
    """Return the trial in a row, which may have other keys too. A bad one raises."""
    fields = {name: row[name] for name in attrs.fields_dict(Trial) if name in row}
    for name in ("cost", "lower_bound"):
        if isinstance(fields.get(name), str):
            fields[name] = Fraction(fields[name])
    figures = [fields[name] for name in ("case", "repeat", *_FIGURES * (row["status"] != "failed"))]
    if not all(isinstance(figure, int | float) for figure in figures):
        raise ValueError("a figure is not a number")
    return Trial(**fields)
