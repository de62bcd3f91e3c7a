"""Pools that run the tasks of a sharded census: local threads, or the workers of a Dask cluster."""

from collections.abc import Callable, Iterator
from concurrent.futures import Future
from contextlib import contextmanager
from functools import partial
from operator import getitem
from threading import Thread
from typing import Any
from uuid import uuid4

from statesearch.backends.run_search import run_search
from statesearch.budgets.budget import Budget
from statesearch.budgets.signals import Stop
from statesearch.model.model import model_of
from statesearch.parallel.factories import ProblemFactory, problems_from
from statesearch.parallel.threads import SearchThreads
from statesearch.result import Reason
from statesearch.runs.run import Run
from statesearch.transforms.keys import over_keys

Work = Callable[..., Any]

_FEWEST_SHARDS = 6  # so that workers which join late get a share
_MOST_SHARDS = 64  # unless there are more workers: the tasks of a layer number its square


class WorkerPool:
    """Runs tasks. Any argument of a task may be the future of an earlier one."""

    shards: int
    within_run: Callable[..., Any]  # calls a task with a run of its own, then its arguments

    def refresh(self) -> None:
        """Note who has joined or left since the last layer."""

    def submit(self, shard: int, task: Callable[..., Any], *arguments: Any) -> Any:
        raise NotImplementedError

    def pick(self, shard: int, future: Any, index: int) -> Any:
        """Return the future of one item of a future list."""
        raise NotImplementedError

    def fetch(self, future: Any) -> Any:
        """Return a future that is done only once the result is in this process."""
        return future


class _Item:
    """Stands in for a future, at less cost than a task."""

    def __init__(self, future: Future[list[Any]], index: int) -> None:
        self._future, self._index = future, index

    def done(self) -> bool:
        return self._future.done()

    def result(self) -> Any:
        return self._future.result()[self._index]


class Threads(WorkerPool):
    """A pool of threads. The searches release the GIL, so they do run at once.

    Tasks start in the order given, so none waits for one that has not started.
    """

    def __init__(self, run: Run[Any], executor: SearchThreads, threads: int) -> None:
        self.shards = max(threads, _MOST_SHARDS)  # small ones are merged within the cache
        self._run, self._executor = run, executor
        self.within_run = self._within_run

    def submit(self, shard: int, task: Callable[..., Any], *arguments: Any) -> Future[Any]:
        return self._executor.submit(
            lambda: task(*(a.result() if isinstance(a, Future | _Item) else a for a in arguments))
        )

    def pick(self, shard: int, future: Future[list[Any]], index: int) -> _Item:
        return _Item(future, index)

    def _within_run(self, work: Work, *arguments: Any) -> Any:
        budget = Budget(on_progress=self._executor.stop_if_closed, parent=self._run.budget)
        helper = Run(self._run.model, budget, activity="")
        helper.use_kernel(self._run.kernel)
        return work(helper, *arguments)


def _within_remote_run(factory: ProblemFactory, case: int, work: Work, *arguments: Any) -> Any:
    problem = over_keys(model_of(problems_from(factory)[0][case - 1]))
    ending = run_search(
        lambda run: work(run, *arguments), problem, Budget(), activity="", backend="native"
    )
    return ending.value_or_stop()


@contextmanager
def _scheduler_needed() -> Iterator[None]:
    """Make the loss of the scheduler a stop, so that the finished layers are kept."""
    try:
        yield
    except Exception as error:  # Dask raises a plain `Exception` once its client has closed
        raise Stop(Reason.GAVE_UP, f"the Dask scheduler failed: {error}") from error


class Cluster(WorkerPool):
    """A pool of Dask workers. Each shard has a home, so that they hold equal shares.

    The home is only a preference: if that worker dies, Dask runs its tasks elsewhere. Tasks
    are named as those of Dask's own shuffles are, which by default idle workers do not steal.
    The first part of a key names its group, which the scheduler keeps, so all share one.
    """

    def __init__(self, client: Any, factory: ProblemFactory, case: int) -> None:
        workers = client.nthreads()
        each = max(1, min(2 * max(workers.values()), _MOST_SHARDS // len(workers)))
        self.shards = max(_FEWEST_SHARDS, each * len(workers))
        self.within_run = partial(_within_remote_run, factory, case)
        self._client = client
        self._homes = sorted(workers)

    def refresh(self) -> None:
        with _scheduler_needed():
            self._homes = sorted(self._client.nthreads()) or self._homes

    def submit(self, shard: int, task: Callable[..., Any], *arguments: Any) -> Any:
        home = self._homes[shard % len(self._homes)]
        parts = (getattr(task, "func", task), *getattr(task, "args", ()))
        name = [part for part in parts if callable(part)][-1].__name__
        key = ("split-shuffle", name.strip("_"), uuid4().hex)
        with _scheduler_needed():
            return self._client.submit(
                task, *arguments, key=key, workers=[home], allow_other_workers=True
            )

    def fetch(self, future: Any) -> Future[Any]:
        # If a finished result is lost with its worker, Dask's `result` waits for it to be made
        # again. A timeout would not do, because it also cuts short a long transfer.
        fetched: Future[Any] = Future()

        def transfer() -> None:
            try:
                fetched.set_result(future.result())
            except BaseException as error:
                fetched.set_exception(error)

        Thread(target=transfer, daemon=True).start()
        return fetched

    def pick(self, shard: int, future: Any, index: int) -> Any:
        return self.submit(shard, getitem, future, index)
