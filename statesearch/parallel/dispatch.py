"""Handing jobs to workers, and collecting their results in order."""

from collections.abc import Generator, Iterable, Iterator
from functools import partial
from itertools import count
from typing import Any

from statesearch.errors import StateSearchError
from statesearch.parallel.cluster import executor_for
from statesearch.parallel.jobs import Job, Outcome, outcome_of
from statesearch.parallel.waiting import drawn_ahead
from statesearch.parallel.workers import run_in_turn
from statesearch.result import Reason, Result, Stats, Status
from statesearch.support.notices import notice
from statesearch.support.text import counted


def results_in_order(
    work: Iterable[Job], jobs: int, scheduler: str | None
) -> Generator[Result[Any], None, None]:
    """Give each job's result, having passed on its notices. Close this to stop the workers."""
    losses = count(1)
    with executor_for(jobs, scheduler) as executor:
        submissions = ((job, executor.submit(partial(run_in_turn, job))) for job in work)
        for job, future in drawn_ahead(submissions):
            yield _result(job, outcome_of(future), losses)


def _result(job: Job, outcome: Outcome, losses: Iterator[int]) -> Result[Any]:
    """An error is raised, as it would be here. The death of a worker stops only its case."""
    if outcome.result is not None:
        return outcome.result
    if outcome.failure in ("error", "changed"):
        raise StateSearchError(outcome.explanation)
    tally = counted(next(losses), "case")  # a notice is given only once, so each must differ
    notice(f"the search was lost: {outcome.explanation} ({tally} lost so far)")
    stats = Stats(
        engine=str(job.engine),
        backend=job.backend,
        expanded=0,
        generated=0,
        seconds=outcome.seconds,
        prepare_seconds=0,
    )
    return Result(status=Status.STOPPED, lower_bound=0, reason=Reason.GAVE_UP, stats=stats)
