"""Solving cases in threads, which costs less than processes where searches release the GIL."""

from __future__ import annotations

from collections import deque
from collections.abc import Callable, Generator, Iterable
from concurrent.futures import Future, ThreadPoolExecutor
from threading import Event
from typing import Any

import attrs

from statesearch.backends import find_kernel
from statesearch.cases.setup import Setup
from statesearch.errors import StateSearchError
from statesearch.parallel.outcomes import MOST_AHEAD, as_finished
from statesearch.problem import Problem
from statesearch.progress import Progress
from statesearch.registry.registry import catalog_of
from statesearch.result import Reason, Result
from statesearch.runs.signals import Stop
from statesearch.solving.engine_choice import Chooser
from statesearch.support.notices import notice, notices_to

_Solved = tuple[Result[Any], list[str]]  # with its notices


def suit_threads(setup: Setup, problems: Iterable[Problem[Any]], engine: str, backend: str) -> bool:
    """Say whether every search would run natively, in code that is known to allow threads.

    An outside plugin makes no such promise, and if it crashes, only its case must be lost.
    """
    catalog = catalog_of(setup.registry)

    def is_native(problem: Problem[Any]) -> bool:
        chooser = Chooser(problem, backend, setup.registry)
        name, chosen = chooser.choose(engine)
        if catalog.is_outside("engine", name.partition(":")[0]):
            return False
        if chosen.backend != "any":
            return chosen.backend == "native"
        return find_kernel(chooser.shaped_for(chosen), backend) is not None

    try:
        with notices_to(lambda _: None):
            return not catalog.is_outside("puzzle", setup.name) and all(map(is_native, problems))
    except StateSearchError:  # like the notices, it is given when its case's turn comes
        return False


def results_of_threads(
    solve: Callable[[int, Callable[[Progress], None]], Result[Any]], cases: Iterable[int], jobs: int
) -> Generator[Result[Any], None, None]:
    """Give each case's result, having passed on its notices. Close this to stop the searches.

    They end at their next report of progress, and are not waited for: Ctrl-C must be prompt.
    """
    closed = Event()

    def stop_if_closed(_: Progress) -> None:
        if closed.is_set():
            raise Stop(Reason.GAVE_UP)

    def task(case: int) -> _Solved:
        notices: list[str] = []
        with notices_to(notices.append):
            return attrs.evolve(solve(case, stop_if_closed), path=None, actions=None), notices

    pending: deque[Future[_Solved]] = deque()
    executor = ThreadPoolExecutor(jobs)
    try:
        for case in cases:
            pending.append(executor.submit(task, case))
            if len(pending) >= MOST_AHEAD:
                yield _result(pending.popleft())
        while pending:
            yield _result(pending.popleft())
    finally:
        executor.shutdown(wait=False, cancel_futures=True)
        closed.set()


def _result(future: Future[_Solved]) -> Result[Any]:
    result, notices = next(as_finished([future])).result(timeout=0)
    for message in notices:
        notice(message)
    return result
