"""Layers of an undirected space, divided by a hash of the state among threads or Dask workers.

A layer is grown by two rounds of pure tasks over arrays of packed states. Each shard is
expanded, and what it reaches is divided by the same hash. Each shard then merges what it
receives, less its last two layers, which are all that a new state could repeat. The arrays
stay where their tasks ran: only their sizes come back.
"""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import contextmanager
from functools import partial
from operator import getitem
from typing import Any, Generic, Protocol
from uuid import uuid4

from statesearch.abilities import Abilities
from statesearch.backends import find_kernel, packed_backend_of
from statesearch.backends.primitives import Bytes
from statesearch.errors import StateSearchError
from statesearch.problem import S
from statesearch.result import Reason
from statesearch.run import Progress, Run, Stop
from statesearch.studies.parcel import Subject, made

_POLL_SECONDS = 0.05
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


def _expand(new_run: Callable[[], Run[Any]], shards: int, layer: Bytes) -> list[Any]:
    """Return an array for each shard, and then the number of states generated."""
    sweep = packed_backend_of(new_run()).sweep_of_arrays([layer], without=[])
    arrays = sweep.split_neighbours(shards)
    return [*arrays, sum(map(len, arrays)) // 8]


def _merge(
    new_run: Callable[[], Run[Any]], layer: Bytes, previous: Bytes, *received: Bytes
) -> Bytes:
    backend = packed_backend_of(new_run())
    return backend.sweep_of_arrays(received, without=[layer, previous]).split(1)[0]


def _head(count: int, layer: Bytes) -> bytes:
    return bytes(layer[: 8 * count])


class ShardedSweep(Generic[S]):
    """Implements `primitives.Layers`, from what a native sweep saved. It saves the same."""

    def __init__(self, run: Run[S], crew: Crew, parts: Sequence[Bytes], depth: int) -> None:
        self._run, self._crew, self._backend = run, crew, packed_backend_of(run)
        seen, layer = parts
        self._previous, self._layer = (
            [crew.submit(shard, partial(bytes, array)) for shard, array in enumerate(arrays)]
            for arrays in (
                self._backend.sweep_of_arrays([seen], without=[layer]).split(crew.shards),
                self._backend.sweep_of_arrays([layer], without=[]).split(crew.shards),
            )
        )
        self.depth, self.width = depth, len(layer) // 8

    def advance(self) -> None:
        crew, shards = self._crew, range(self._crew.shards)
        crew.muster()
        expand, merge = partial(_expand, crew.new_run, len(shards)), partial(_merge, crew.new_run)
        last_two = list(zip(self._layer, self._previous, strict=True))
        reached = [crew.submit(shard, expand, self._layer[shard]) for shard in shards]
        layer = []
        for shard in shards:
            received = [crew.pick(sender, reached[sender], shard) for sender in shards]
            layer.append(crew.submit(shard, merge, *last_two[shard], *received))
        generated = [crew.pick(shard, reached[shard], -1) for shard in shards]
        sizes = [crew.submit(shard, len, layer[shard]) for shard in shards]
        del reached, received  # so that each is freed as soon as it has been used
        width = sum(map(self._result, sizes)) // 8
        self._run.count(self.width, sum(map(self._result, generated)))
        self._previous, self._layer = self._layer, layer
        self.depth, self.width = self.depth + 1, width

    def sample(self, count: int) -> list[S]:
        heads = [
            self._crew.submit(n, partial(_head, count), own) for n, own in enumerate(self._layer)
        ]
        return self._backend.sweep_of_arrays(map(self._result, heads), without=[]).sample(count)

    def save(self) -> list[Bytes]:
        layer = b"".join(map(self._result, self._layer))
        return [b"".join([layer, *map(self._result, self._previous)]), layer]

    def _result(self, future: Any) -> Any:
        while True:
            try:
                return future.result(timeout=_POLL_SECONDS)
            except TimeoutError:
                self._run.tick()
            except (Stop, MemoryError, StateSearchError):
                raise
            except Exception as error:  # Dask has run out of retries, or lost its scheduler
                self._run.give_up(f"a task failed: {type(error).__name__}: {error}")


class _Item:
    """Stands in for a future, at less cost than a task."""

    def __init__(self, future: Future[list[Any]], index: int) -> None:
        self._future, self._index = future, index

    def result(self, timeout: float | None = None) -> Any:
        return self._future.result(timeout)[self._index]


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
    run._kernel = find_kernel(problem, run.abilities, "native")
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
