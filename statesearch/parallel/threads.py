"""Searching in threads, which costs less than processes where searches release the GIL."""

from collections.abc import Callable, Generator, Iterable
from concurrent.futures import ThreadPoolExecutor
from typing import Any

import attrs

from statesearch.backends import find_kernel
from statesearch.budgets.signals import Stop
from statesearch.cases.setup import Setup
from statesearch.errors import StateSearchError
from statesearch.parallel.waiting import drawn_ahead, result_of
from statesearch.problem import Problem
from statesearch.progress import Progress
from statesearch.registry.registry import catalog_of
from statesearch.result import Reason, Result
from statesearch.solving.engine_choice import Chooser
from statesearch.support.notices import notice, notices_to


class SearchThreads(ThreadPoolExecutor):
    """Threads whose searches have `stop_if_closed` as their `on_progress`.

    At shutdown they end at their next report, and are not waited for: Ctrl-C must be prompt.
    """

    _is_closed = False

    def stop_if_closed(self, _: Progress) -> None:
        if self._is_closed:
            raise Stop(Reason.GAVE_UP)

    def shutdown(self, wait: bool = False, *, cancel_futures: bool = True) -> None:
        super().shutdown(wait=False, cancel_futures=True)
        self._is_closed = True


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
    """Give each case's result, having passed on its notices. Close this to stop the searches."""

    def task(case: int) -> tuple[Result[Any], list[str]]:
        notices: list[str] = []
        with notices_to(notices.append):
            result = solve(case, threads.stop_if_closed)
        return attrs.evolve(result, path=None, actions=None), notices

    with SearchThreads(jobs) as threads:
        for future in drawn_ahead(threads.submit(task, case) for case in cases):
            result, notices = result_of(future)
            for message in notices:
                notice(message)
            yield result
