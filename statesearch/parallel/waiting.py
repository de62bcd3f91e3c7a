"""Waiting for futures, of any executor.

Every wait has a timeout, because on Windows Ctrl-C cannot interrupt a wait for a lock
(https://bugs.python.org/issue29971).
"""

from collections import deque
from collections.abc import Collection, Iterable, Iterator
from concurrent.futures import Future
from contextlib import suppress
from queue import Empty, SimpleQueue
from typing import TypeVar

T = TypeVar("T")

POLL_SECONDS = 0.1
_MOST_AHEAD = 2048  # finished results wait in memory for the slowest case before them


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


def result_of(future: Future[T]) -> T:
    """Wait for a future's result."""
    return next(as_finished([future])).result(timeout=0)


def drawn_ahead(submissions: Iterable[T]) -> Iterator[T]:
    """Give each submission, once enough later ones have been made to keep the workers busy."""
    pending: deque[T] = deque()
    for submission in submissions:
        pending.append(submission)
        if len(pending) >= _MOST_AHEAD:
            yield pending.popleft()
    while pending:
        yield pending.popleft()
