"""The gate that every claim passes through."""

from collections.abc import Iterator
from contextlib import contextmanager
from math import inf
from time import perf_counter
from typing import Any

from statesearch.claims.allowance import Allowance, current_allowance
from statesearch.claims.claim import Claim
from statesearch.runs.run import Run, current_run

_TIME_PAST_LIMIT = 0.1  # as a share of the limit


def uphold(run: Run[Any], claim: Claim, allowance: Allowance) -> None:
    """Raise `RefutedError` if a sample of the problem refutes one of the claim's promises."""
    budget = run.budget
    if not (claim.most_states and allowance.is_due(has_own_kernel(run), claim.is_unsolved)):
        return
    from statesearch.claims.examination import Examination

    limit, began = budget.limits.seconds, perf_counter()
    most_seconds = inf if limit is None else max(limit - budget.seconds, _TIME_PAST_LIMIT * limit)
    with beyond_limits(run):
        examination = Examination(run, claim)
        try:
            examination.conduct(allowance.seconds_left(has_own_kernel(run)), most_seconds)
        finally:
            allowance.spend(perf_counter() - began, examination.states)


def earned_by(run: Run[Any]) -> Allowance:
    """Return the current allowance, with the time of a search that has ended added to it."""
    allowance = current_allowance()
    allowance.earn(run.budget.seconds)
    return allowance


def vet_states(run: Run[Any]) -> None:
    """Before a search, raise if its states cannot be told again. Otherwise it might never end."""
    real = run.model.real
    if real.kernel is None and type(start := real.identity(real.start)) is not int:
        from statesearch.model.equality import classes_without_equality

        if run.backend == "python" and classes_without_equality([start]):
            uphold(run, Claim((), reach=0, bound=0), Allowance())


def has_own_kernel(run: Run[Any]) -> bool:
    """Say whether the problem has a kernel, and the search was not left to its Python rules."""
    return run.model.kernel is not None and (run.backend == "native" or not run.expanded)


@contextmanager
def beyond_limits(run: Run[Any]) -> Iterator[None]:
    """Call the rules for a run, with its clock stopped. No limit may lose what it has found."""
    budget, was_enforced = run.budget, run.budget.is_enforced
    token = current_run.set(run)
    budget.enforce(False)
    try:
        with budget.pausing():
            yield
    finally:
        budget.enforce(was_enforced)
        current_run.reset(token)
