"""Waiting for the outcomes of jobs, on any executor.

Every wait has a timeout, because on Windows Ctrl-C cannot interrupt a wait for a lock
(https://bugs.python.org/issue29971).
"""

from __future__ import annotations

from collections.abc import Collection, Iterator
from concurrent.futures import CancelledError, Future
from contextlib import suppress
from queue import Empty, SimpleQueue
from typing import TYPE_CHECKING, TypeVar

from statesearch.errors import StateSearchError

if TYPE_CHECKING:
    from statesearch.parallel.jobs import Outcome

T = TypeVar("T")

POLL_SECONDS = 0.1
MOST_AHEAD = 2048  # finished results wait in memory for the slowest case before them


class JobCancelledError(StateSearchError):
    """An executor dropped a job, as Dask's does when it loses touch with its scheduler."""


def as_finished(futures: Collection[Future[T]]) -> Iterator[Future[T]]:
    """Give each future once it has finished or been cancelled."""
    finished: SimpleQueue[Future[T]] = SimpleQueue()
    for future in futures:
        future.add_done_callback(finished.put)
    for _ in futures:
        found = None
        while found is None:
            with suppress(Empty):
                found = finished.get(timeout=POLL_SECONDS)
        yield found


def outcome_of(future: Future[Outcome]) -> Outcome:
    """Wait for a job's outcome. It has one even if a cluster lost the worker that it was on."""
    from statesearch.parallel.jobs import Outcome  # slow to import, and threads need none

    try:
        return next(as_finished([future])).result(timeout=0)
    except StateSearchError:
        raise
    except CancelledError:
        raise JobCancelledError("the executor cancelled the unfinished runs") from None
    except Exception as error:
        return Outcome(failure="crashed", explanation=f"{type(error).__name__}: {error}")
