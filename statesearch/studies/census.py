"""`census`: the number of states at each depth from the start."""

from __future__ import annotations

import pickle
from collections.abc import Callable, Sequence
from contextlib import ExitStack
from hashlib import sha256
from os import PathLike
from pathlib import Path
from typing import Any, Generic

import attrs

from statesearch.abilities import Abilities, name_of
from statesearch.backends import backend_of, find_kernel, packed_backend_of
from statesearch.backends.primitives import Bytes, Layers, Sweep
from statesearch.errors import InputError, UnsupportedProblemError
from statesearch.limits import Limits
from statesearch.notices import notice
from statesearch.plugin.registry import Registry
from statesearch.problem import Problem, S
from statesearch.result import Reason, Stats
from statesearch.run import Progress, Run, Stop, preparing
from statesearch.studies.checkpoint import Checkpoint, Saved
from statesearch.studies.cluster import connected
from statesearch.studies.parcel import Parcel, Subject, pickle_by_value
from statesearch.studies.shards import Cluster, Crew, ShardedSweep, threads

_EXAMPLES = 3
_RANKS_A_STATE = 4096  # once a layer has one state in this many, scanning bits beats hashing
_MOST_DENSE_RANKS = 1 << 38
_WIDTH_FOR_THREADS = 200_000  # dividing a narrower layer into shards costs more than it saves


@attrs.frozen(kw_only=True)
class Census(Generic[S]):
    """The outcome of `census`. `layers[d]` states lie exactly d moves from the start.

    If a limit stopped it, `complete` is false, `reason` says which, and all else describes
    the finished layers. `deepest` has a few states of the last layer.
    """

    layers: list[int]
    complete: bool
    deepest: tuple[S, ...]
    reason: Reason | None
    stats: Stats

    @property
    def total(self) -> int:
        """The number of states."""
        return sum(self.layers)

    @property
    def radius(self) -> int:
        """The depth of the last layer."""
        return len(self.layers) - 1

    @property
    def width(self) -> int:
        """The size of the largest layer."""
        return max(self.layers)

    def plot(self, file: str | PathLike[str]) -> None:
        """Draw the layers in an .svg or .png file."""
        from statesearch.views.plots import plot_censuses

        plot_censuses(file, [(self.layers, self.complete)])


def census(
    problem: Problem[S],
    *,
    backend: str = "auto",
    limits: Limits | None = None,
    jobs: int = 1,
    checkpoint: str | PathLike[str] | None = None,
    key: str | None = None,
    scheduler: str | None = None,
    on_progress: Callable[[Progress], None] | None = None,
) -> Census[S]:
    """Count the states at each number of moves from the start. Goals and costs play no part.

    `jobs` threads share the work on the native backend, or the Dask cluster at `scheduler`.
    With a `checkpoint` folder it saves as it goes, and resumes; `key` names the problem
    there, by default with a hash of its pickle.

    >>> from statesearch import make_problem
    >>> clock = make_problem(start=0, goal=0, successors=lambda n: ((n + 1) % 6, (n - 1) % 6))
    >>> census(clock).layers
    [1, 2, 2, 1]
    """
    if jobs < 1:
        raise InputError("jobs must be at least 1")
    file = None
    if checkpoint is not None:
        file = Checkpoint(Path(checkpoint), 1, _hash_of(problem) if key is None else key)
    remote = None if scheduler is None else (scheduler, Parcel([problem], Registry()), 1)
    return Survey(problem, backend, limits, on_progress).take(jobs, file, remote)


def _hash_of(problem: Problem[Any]) -> str:
    try:
        pickled = pickle.dumps(problem, protocol=5)  # the steadier of the two, where it works
    except (TypeError, AttributeError, pickle.PicklingError):
        pickled = pickle_by_value(problem)
    return sha256(pickled).hexdigest()


class Survey(Generic[S]):
    """One census. It keeps the layers in whichever way suits: listed, as bits, or in shards."""

    _sweep: Layers[S]

    def __init__(
        self,
        problem: Problem[S],
        backend: str,
        limits: Limits | None,
        on_progress: Callable[[Progress], None] | None,
    ) -> None:
        self._backend = backend
        self._run = Run(
            problem, Abilities(problem), activity="census", limits=limits, on_progress=on_progress
        )
        self._layers = [1]
        self._deepest = [problem.start]
        self._listed: Sweep[S] | None = None  # the sweep again, for as long as it is this kind
        self._bound = 0

    def take(
        self, jobs: int, checkpoint: Checkpoint | None, remote: tuple[str, Subject, int] | None
    ) -> Census[S]:
        """Carry it out. `remote` is a scheduler, what makes the problem there, and its case."""
        run, reason = self._run, None
        try:
            with run._current(), ExitStack() as resources:
                with preparing():
                    self._choose_backend(remote is not None)
                    saved = checkpoint.load(run.backend) if checkpoint else None
                self._begin(saved, jobs)
                if remote:
                    self._move_to_cluster(resources, *remote)
                elif jobs > 1 and not (self._bound or self._can_shard):
                    notice(
                        "only one thread can work: more need a kernel, and a bound or undirected"
                    )
                self._grow(resources, jobs, checkpoint)
        except Stop as stop:
            reason = stop.reason
            if stop.explanation:
                notice(stop.explanation)
        run._activity = "census"
        return Census(
            layers=self._layers,
            complete=reason is None,
            deepest=tuple(self._deepest),
            reason=reason,
            stats=run._stats(),
        )

    def _choose_backend(self, on_cluster: bool) -> None:
        run = self._run
        if on_cluster and not (run.abilities.undirected and self._backend != "python"):
            raise UnsupportedProblemError(
                f"a census on a cluster needs the native backend, and {name_of(run.problem)}"
                " to be undirected"
            )
        backend = "native" if on_cluster else self._backend
        run._kernel = find_kernel(run.problem, run.abilities, backend)
        if run._kernel is not None:
            bound = packed_backend_of(run).bound
            run.backend, self._bound = "native", bound if bound <= _MOST_DENSE_RANKS else 0

    def _begin(self, saved: Saved | None, jobs: int) -> None:
        backend = backend_of(self._run)
        if saved is None:
            self._sweep = self._listed = backend.sweep([self._run.problem.start])
            return
        self._layers = saved.layers
        notice(f"resuming at depth {len(saved.layers) - 1:,}")
        if self._run.backend == "native" and len(saved.parts) == 1:
            self._turn_to_bits(saved.parts, jobs)
        else:
            self._sweep = self._listed = backend.resume(saved.parts, len(saved.layers) - 1)
        self._deepest = self._sweep.sample(_EXAMPLES)

    @property
    def _can_shard(self) -> bool:
        return self._run.backend == "native" and self._run.abilities.undirected

    def _move_to_cluster(
        self, resources: ExitStack, scheduler: str, subject: Subject, case: int
    ) -> None:
        if not self._listed:
            raise InputError("that checkpoint is of bits, so resume it with no scheduler")
        with preparing():
            client = resources.enter_context(connected(scheduler))
        self._turn_to_shards(Cluster(client, subject, case))

    def _suit_the_width(self, resources: ExitStack, jobs: int) -> None:
        """Give up listing the layers once another way is better."""
        width = self._sweep.width
        if 0 < self._bound <= width * _RANKS_A_STATE:
            try:
                self._turn_to_bits(self._sweep.save(), jobs)
            except (Stop, MemoryError):  # no room for every rank, but perhaps for the layers
                self._bound = 0
        elif jobs > 1 and not self._bound and self._can_shard and width >= _WIDTH_FOR_THREADS:
            self._turn_to_shards(resources.enter_context(threads(self._run, jobs)))

    def _turn_to_shards(self, crew: Crew) -> None:
        self._sweep = ShardedSweep(self._run, crew, self._sweep.save(), self._sweep.depth)
        self._listed = None

    def _turn_to_bits(self, parts: Sequence[Bytes], jobs: int) -> None:
        depth, width = len(self._layers) - 1, self._layers[-1]
        self._sweep = packed_backend_of(self._run).bit_sweep(parts, depth, width, jobs)
        self._listed = None

    def _grow(self, resources: ExitStack, jobs: int, checkpoint: Checkpoint | None) -> None:
        run, limit = self._run, self._run._limits.expansions
        while True:
            run._activity = f"census at depth {self._sweep.depth:,}"
            # An unfinished layer is worth nothing, so do not begin one that cannot be finished.
            must_stop = limit is not None and run._expanded + self._sweep.width > limit
            if checkpoint and (must_stop or checkpoint.is_due):
                checkpoint.save(self._layers, self._sweep.save)
            if must_stop:
                raise Stop(Reason.EXPANSIONS)
            if self._listed:
                self._suit_the_width(resources, jobs)
            if self._listed:
                self._listed.advance(forget=run.abilities.undirected)
            else:
                self._sweep.advance()
            if not self._sweep.width:
                return
            self._deepest = self._sweep.sample(_EXAMPLES)
            self._layers.append(self._sweep.width)
