"""Solving many cases at once, with results in the order of the input."""

from __future__ import annotations

from collections import deque
from collections.abc import Generator, Iterable
from concurrent.futures import Future
from functools import partial
from typing import Any

from statesearch.errors import StateSearchError
from statesearch.notices import notice
from statesearch.result import Reason, Result, Stats, Status
from statesearch.studies.cluster import executor_for
from statesearch.studies.jobs import Job, Outcome, outcome_of, perform
from statesearch.studies.workers import run_in_turn

_MOST_AHEAD = 2048  # finished results wait in memory for the slowest case before them


def solve_cases(
    work: Iterable[Job], jobs: int, scheduler: str | None
) -> Generator[Result[Any], None, None]:
    """Give each job's result, having passed on its notices. Close this to stop the workers."""
    pending: deque[tuple[Job, Future[Outcome]]] = deque()
    task = run_in_turn if scheduler is None else perform
    with executor_for(jobs, scheduler) as executor:
        for job in work:
            pending.append((job, executor.submit(partial(task, job))))
            if len(pending) >= _MOST_AHEAD:
                yield _result(*pending.popleft())
        while pending:
            yield _result(*pending.popleft())


def _result(job: Job, future: Future[Outcome]) -> Result[Any]:
    """An error is raised, as it would be here. The death of a worker stops only its case."""
    outcome = outcome_of(future)
    for message in outcome.notices:
        notice(message)
    if outcome.result is not None:
        return outcome.result
    if outcome.failure == "error":
        raise StateSearchError(outcome.explanation)
    notice(f"the search was lost: {outcome.explanation}")
    stats = Stats(
        engine=str(job.engine),
        backend=job.backend,
        expanded=0,
        generated=0,
        seconds=0,
        prepare_seconds=0,
    )
    return Result(status=Status.STOPPED, lower_bound=0, reason=Reason.GAVE_UP, stats=stats)
