"""Layers of an undirected space, divided by a hash of the state among threads or Dask workers.

A layer is grown by two rounds of pure tasks over arrays of packed states. Each shard is
expanded, and what it reaches is divided by the same hash. Each shard then merges what it
receives, less its last two layers, which are all that a new state could repeat. The arrays
stay where their tasks ran: only their sizes come back.
"""

from collections.abc import Sequence
from functools import partial
from time import sleep
from typing import Any, Generic

from statesearch.backends import packed_backend_of
from statesearch.errors import StateSearchError, StoppedError
from statesearch.parallel.pools import WorkerPool
from statesearch.problem import S
from statesearch.result import Reason
from statesearch.runs.run import Run
from statesearch.support.storage import Bytes

_POLL_SECONDS = 0.02


def _expand(run: Run[Any], shards: int, layer: Bytes) -> list[Any]:
    """Return an array for each shard, and then the number of states generated."""
    search = packed_backend_of(run).from_arrays([layer], without=[])
    arrays = search.split_neighbours(shards)
    return [*arrays, sum(map(len, arrays)) // 8]


def _merge(run: Run[Any], layer: Bytes, previous: Bytes, *received: Bytes) -> Bytes:
    return packed_backend_of(run).from_arrays(received, without=[layer, previous]).split(1)[0]


def _head(count: int, layer: Bytes) -> bytes:
    return bytes(layer[: 8 * count])


class ShardedLayers(Generic[S]):
    """Implements `layers.Layers`, from what a native search saved. It saves the same."""

    def __init__(self, run: Run[S], pool: WorkerPool, parts: Sequence[Bytes], depth: int) -> None:
        self._run, self._pool, self._backend = run, pool, packed_backend_of(run)
        seen, layer = parts
        self._previous, self._layer = (
            [pool.submit(shard, partial(bytes, array)) for shard, array in enumerate(arrays)]
            for arrays in (
                self._backend.from_arrays([seen], without=[layer]).split(pool.shards),
                self._backend.from_arrays([layer], without=[]).split(pool.shards),
            )
        )
        self.depth, self.width = depth, len(layer) // 8

    def advance(self) -> None:
        pool, shards = self._pool, range(self._pool.shards)
        pool.refresh()
        expand = partial(pool.within_run, _expand, len(shards))
        merge = partial(pool.within_run, _merge)
        last_two = list(zip(self._layer, self._previous, strict=True))
        reached = [pool.submit(shard, expand, self._layer[shard]) for shard in shards]
        layer = []
        for shard in shards:
            received = [pool.pick(sender, reached[sender], shard) for sender in shards]
            layer.append(pool.submit(shard, merge, *last_two[shard], *received))
        generated = [pool.pick(shard, reached[shard], -1) for shard in shards]
        sizes = [pool.submit(shard, len, layer[shard]) for shard in shards]
        del reached, received  # so that each is freed as soon as it has been used
        width = sum(map(self._result, sizes)) // 8
        self._run.count(self.width, sum(map(self._result, generated)))
        self._previous, self._layer = self._layer, layer
        self.depth, self.width = self.depth + 1, width

    def sample(self, count: int) -> list[S]:
        heads = [
            self._pool.submit(n, partial(_head, count), own) for n, own in enumerate(self._layer)
        ]
        return self._backend.from_arrays(map(self._result, heads), without=[]).sample(count)

    def save(self) -> list[Bytes]:
        layer = b"".join(map(self._result, self._layer))
        return [b"".join([layer, *map(self._result, self._previous)]), layer]

    def _result(self, future: Any) -> Any:
        future = self._pool.fetch(future)
        pause = _POLL_SECONDS / 64
        while not future.done():
            self._run.tick()
            sleep(pause)
            pause = min(_POLL_SECONDS, 1.25 * pause)
        try:
            return future.result()
        except StoppedError as stop:  # in another process
            self._run.give_up(str(stop), reason=Reason(stop.reason))
        except (MemoryError, StateSearchError):
            raise
        except Exception as error:  # Dask has run out of retries, or lost its scheduler
            self._run.give_up(f"a task failed: {type(error).__name__}: {error}")
