"""Layers of an undirected space, divided by a hash of the state among threads or Dask workers.

A layer is grown by two rounds of pure tasks over arrays of packed states. Each shard is
expanded, and what it reaches is divided by the same hash. Each shard then merges what it
receives, less its last two layers, which are all that a new state could repeat. The arrays
stay where their tasks ran: only their sizes come back.
"""

from __future__ import annotations

from collections.abc import Callable, Sequence
from functools import partial
from time import sleep
from typing import Any, Generic

from statesearch.backends import packed_backend_of
from statesearch.errors import StateSearchError
from statesearch.problem import S
from statesearch.run import Run, Stop
from statesearch.storage import Bytes
from statesearch.studies.crews import Crew

_POLL_SECONDS = 0.02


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
        # Not `result(timeout)`: with Dask, that also cuts short the fetching of a finished result.
        pause = _POLL_SECONDS / 64
        while not future.done():
            self._run.tick()
            sleep(pause)
            pause = min(_POLL_SECONDS, 1.25 * pause)
        try:
            return future.result()
        except (Stop, MemoryError, StateSearchError):
            raise
        except Exception as error:  # Dask has run out of retries, or lost its scheduler
            self._run.give_up(f"a task failed: {type(error).__name__}: {error}")
