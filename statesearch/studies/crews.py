"""Who runs the tasks of a sharded census: threads here, or the workers of a Dask cluster."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import contextmanager
from functools import partial
from operator import getitem
from typing import Any, Protocol
from uuid import uuid4

from statesearch.abilities import Abilities
from statesearch.backends import put_on_backend
from statesearch.result import Reason
from statesearch.run import Progress, Run, Stop
from statesearch.studies.parcel import Subject, made

_FEWEST_SHARDS = 6  # so that workers which join late get a share
_MOST_SHARDS = 64  # unless there are more workers: the tasks of a layer number its square


class Crew(Protocol):
    """Runs tasks. Any argument of a task may be the future of an earlier one."""

    shards: int
    new_run: Callable[[], Run[Any]]  # with which a task gets a run of its own

    def muster(self) -> None:
        """Note who has joined or left since the last layer."""

    def submit(self, shard: int, task: Callable[..., Any], *arguments: Any) -> Any: ...

    def pick(self, shard: int, future: Any, index: int) -> Any:
        """Return the future of one item of a future list."""


class _Item:
    """Stands in for a future, at less cost than a task."""

    def __init__(self, future: Future[list[Any]], index: int) -> None:
        self._future, self._index = future, index

    def done(self) -> bool:
        return self._future.done()

    def result(self) -> Any:
        return self._future.result()[self._index]


class _Threads:
    """Tasks start in the order given, so none waits for one that has not started."""

    def __init__(self, run: Run[Any], pool: ThreadPoolExecutor, threads: int) -> None:
        self.shards = max(threads, _MOST_SHARDS)  # small ones are merged within the cache
        self.is_dismissed = False
        self._run, self._pool = run, pool
        self.new_run: Callable[[], Run[Any]] = self._own_run

    def submit(self, shard: int, task: Callable[..., Any], *arguments: Any) -> Future[Any]:
        return self._pool.submit(
            lambda: task(*(a.result() if isinstance(a, Future | _Item) else a for a in arguments))
        )

    def pick(self, shard: int, future: Future[list[Any]], index: int) -> _Item:
        return _Item(future, index)

    def muster(self) -> None:
        pass

    def _own_run(self) -> Run[Any]:
        run = Run(self._run.problem, self._run.abilities, activity="", on_progress=self._check)
        run._kernel, run._memory = self._run._kernel, self._run._memory
        return run

    def _check(self, progress: Progress) -> None:
        if self.is_dismissed:
            raise Stop(Reason.GAVE_UP)


@contextmanager
def threads(run: Run[Any], count: int) -> Iterator[Crew]:
    """Give a crew of threads. The sweeps release the GIL, so they do run at once."""
    pool = ThreadPoolExecutor(count)
    crew = _Threads(run, pool, count)
    try:
        yield crew
    finally:
        crew.is_dismissed = True
        pool.shutdown(wait=False, cancel_futures=True)


def _remote_run(subject: Subject, case: int) -> Run[Any]:
    problem = made(subject)[0][case - 1]
    run = Run(problem, Abilities(problem), activity="")
    put_on_backend(run, "native")
    return run


class Cluster:
    """A crew of Dask workers. Each shard has a home, so that they hold equal shares.

    The home is only a preference: if that worker dies, Dask runs its tasks elsewhere. Tasks
    are named as those of Dask's own shuffles are, which by default idle workers do not steal.
    """

    def __init__(self, client: Any, subject: Subject, case: int) -> None:
        workers = client.nthreads()
        each = max(1, min(2 * max(workers.values()), _MOST_SHARDS // len(workers)))
        self.shards = max(_FEWEST_SHARDS, each * len(workers))
        self.new_run: Callable[[], Run[Any]] = partial(_remote_run, subject, case)
        self._client = client
        self._homes = sorted(workers)

    def muster(self) -> None:
        self._homes = sorted(self._client.nthreads()) or self._homes

    def submit(self, shard: int, task: Callable[..., Any], *arguments: Any) -> Any:
        home = self._homes[shard % len(self._homes)]
        key = (f"split-shuffle-{uuid4().hex}", getattr(task, "func", task).__name__.strip("_"))
        return self._client.submit(
            task, *arguments, key=key, workers=[home], allow_other_workers=True
        )

    def pick(self, shard: int, future: Any, index: int) -> Any:
        return self.submit(shard, getitem, future, index)
