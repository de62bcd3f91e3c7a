"""Withdrawing what one run claims, when another has found a path that rules it out."""

from collections.abc import Mapping, Sequence

import attrs

from statesearch.costs.arithmetic import format_cost, overestimates
from statesearch.problem import Cost
from statesearch.result import Reason
from statesearch.studies.compare.trial import Trial

CONTRADICTED = "contradicted"


def reconciled(trials: Sequence[Trial], questions: Mapping[str, str]) -> list[Trial]:
    """Return the trials, less refuted claims. `questions` is equal where answers must be."""
    cheapest: dict[tuple[int, str], tuple[Cost, str]] = {}
    for trial in trials:
        if trial.cost is not None:
            question, found = (trial.case, questions[trial.label]), (trial.cost, trial.label)
            cheapest[question] = min(found, cheapest.get(question, found))
    bests = (cheapest.get((trial.case, questions[trial.label])) for trial in trials)
    return [_given(t, *best) if best else t for t, best in zip(trials, bests, strict=True)]


def _given(trial: Trial, cost: Cost, finder: str) -> Trial:
    """Return a trial as it stands once `finder` has a path of this cost."""
    if trial.status == "unsolvable":
        claim = "says that there is no solution"
    elif trial.optimal and trial.cost is not None and overestimates(trial.cost, cost):
        claim = f"says that the least is {format_cost(trial.cost)}"
    elif (
        trial.reason == Reason.REFUTED
        and trial.cost is not None
        and overestimates(trial.cost, cost)
    ):
        claim = f"was misled by its heuristic to one of {format_cost(trial.cost)}"
    elif trial.lower_bound is not None and overestimates(trial.lower_bound, cost):
        claim = f"says that any solution costs at least {format_cost(trial.lower_bound)}"
    else:
        return trial
    return attrs.evolve(
        trial,
        status="failed" if trial.status == "unsolvable" else trial.status,
        optimal=False,
        lower_bound=0,
        reason=CONTRADICTED,
        error=f"{finder} found a cost of {format_cost(cost)}, but {trial.label} {claim}",
        improvements=tuple(attrs.evolve(step, lower_bound=0) for step in trial.improvements),
    )
