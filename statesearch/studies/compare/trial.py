"""One run of a comparison, as a record and as a row of JSON."""

from collections.abc import Mapping
from decimal import Decimal
from fractions import Fraction
from typing import Any

import attrs

from statesearch.costs.arithmetic import json_cost
from statesearch.parallel.jobs import Outcome
from statesearch.problem import Cost
from statesearch.progress import Improvement
from statesearch.studies.compare.contenders import Contender
from statesearch.views.reports import json_fields

_FIGURES = ("expanded", "generated", "seconds", "prepare_seconds")
_OPTIONAL_FIGURES = ("peak_bytes", "reopened", "largest_frontier")
_COSTS = ("cost", "lower_bound")


@attrs.frozen(kw_only=True)
class Trial:
    """One contender on one case, once: the fields of `Result` and `Stats`, side by side.

    A run that gave no result has the `status` "failed", the `reason` "error", "crashed",
    "killed", "hung" or "changed", an `error` in words, and `None` for every figure. `name` is the
    case's, if it has one. `peak_bytes` is `None` too if the run shared its process.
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
    name: str | None = None
    reopened: int | None = None
    largest_frontier: int | None = None
    improvements: tuple[Improvement, ...] = ()


_FIELDS = list(attrs.fields_dict(Trial))
FIRST_FIELDS = _FIELDS[: _FIELDS.index("error") + 1]  # every stored row has these


def trial_of(contender: Contender, case: int, repeat: int, outcome: Outcome) -> Trial:
    """Return the record of an outcome."""
    row: dict[str, Any] = {"case": case, "label": contender.label, "repeat": repeat}
    if names := contender.variant.names:
        row["name"] = names[case - 1]
    if (result := outcome.result) is not None:
        row |= json_fields(result) | {"cost": result.cost, "peak_bytes": outcome.peak_bytes}
        return attrs.evolve(from_row(row), improvements=result.improvements)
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
    row = _with_json_costs(attrs.asdict(trial))
    return row | {"improvements": list(map(_with_json_costs, row["improvements"]))}


def from_row(row: Mapping[str, Any]) -> Trial:
    """Return the trial in a row, which may have other keys too. A bad one raises."""
    fields = _read(Trial, row)
    steps = [Improvement(**_read(Improvement, step)) for step in fields.pop("improvements", ())]
    figures = [fields[name] for name in ("case", "repeat", *_FIGURES * (row["status"] != "failed"))]
    figures += [fields.get(name) or 0 for name in _OPTIONAL_FIGURES]
    figures += [figure for step in steps for figure in (step.expanded, step.seconds)]
    if not all(isinstance(figure, int | float) for figure in figures):
        raise ValueError("a figure is not a number")
    return Trial(**fields, improvements=tuple(steps))


def _with_json_costs(row: dict[str, Any]) -> dict[str, Any]:
    return row | {name: json_cost(row[name]) for name in _COSTS}


def _read(record: type[Trial | Improvement], row: Mapping[str, Any]) -> dict[str, Any]:
    """Return those of a record's fields that are in a row, with their costs as numbers."""
    fields = {name: row[name] for name in attrs.fields_dict(record) if name in row}
    for name in _COSTS:
        if isinstance(text := fields.get(name), str):
            fraction = Fraction(text)  # this refuses what is not finite
            fields[name] = fraction if "/" in text else Decimal(text)
    return fields
