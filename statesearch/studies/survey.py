"""The work of a census: growing layers, kept in whichever way suits, and saving them."""

from __future__ import annotations

import os
from collections.abc import Callable, Sequence
from contextlib import ExitStack
from typing import Generic, Self

import attrs

from statesearch.abilities import Abilities, name_of
from statesearch.backends import backend_of, packed_backend_of, put_on_backend
from statesearch.backends.primitives import Layers, Sweep
from statesearch.errors import InputError, UnsupportedProblemError
from statesearch.limits import Limits
from statesearch.notices import notice
from statesearch.problem import Problem, S
from statesearch.result import Reason, Stats
from statesearch.run import Progress, Run, Stop, preparing
from statesearch.storage import Bytes
from statesearch.studies.checkpoint import Checkpoint
from statesearch.studies.cluster import connected
from statesearch.studies.crews import Cluster, Crew, threads
from statesearch.studies.parcel import Subject
from statesearch.studies.shards import ShardedSweep

_EXAMPLES = 3
_FINGERPRINT_STATES = 500
_RANKS_A_STATE = 4096  # once a layer has one state in this many, scanning bits beats hashing
_MOST_DENSE_RANKS = 1 << 38
_WIDTH_FOR_THREADS = 200_000  # dividing a narrower layer into shards costs more than it saves


class Survey(Generic[S]):
    """One census, whose layers are listed, or bits, or in shards. `reason` is what stopped it."""

    _sweep: Layers[S]
    stats: Stats

    def __init__(
        self,
        problem: Problem[S],
        backend: str,
        limits: Limits | None,
        on_progress: Callable[[Progress], None] | None,
    ) -> None:
        self._backend = backend
        # The expansion limit is applied between layers, so that no tick loses a finished one.
        self._most_expansions = limits.expansions if limits else None
        limits = limits and attrs.evolve(limits, expansions=None)
        self._run = Run(
            problem, Abilities(problem), activity="census", limits=limits, on_progress=on_progress
        )
        self.layers = [1]
        self.deepest = [problem.start]
        self._listed: Sweep[S] | None = None  # the sweep again, for as long as it is this kind
        self._bound = 0
        self.reason: Reason | None = None

    def take(
        self, jobs: int, checkpoint: Checkpoint | None, remote: tuple[str, Subject, int] | None
    ) -> Self:
        """Carry it out. `remote` is a scheduler, what makes the problem there, and its case."""
        run, jobs = self._run, min(jobs, max(2, os.cpu_count() or 1))
        try:
            with run._current(), ExitStack() as resources:
                with preparing():
                    self._choose_backend(remote is not None)
                    if not self._begin(checkpoint, jobs):
                        return self
                if remote:
                    self._move_to_cluster(resources, *remote)
                elif jobs > 1 and not (self._bound or self._can_shard):
                    notice(
                        "only one thread can work: more need a kernel, and a bound or undirected"
                    )
                self._grow(resources, jobs, checkpoint)
                if checkpoint:  # all that is worth keeping now is the deepest states
                    checkpoint.save(self.layers, backend_of(run).sweep(self.deepest).save, True)
        except Stop as stop:
            self.reason = stop.reason
            if stop.explanation:
                notice(stop.explanation)
        finally:
            run._activity = "census"
            self.stats = run._stats()
        return self

    def _choose_backend(self, on_cluster: bool) -> None:
        run = self._run
        if on_cluster and not (run.abilities.undirected and self._backend != "python"):
            raise UnsupportedProblemError(
                f"a census on a cluster needs the native backend, and {name_of(run.problem)}"
                " to be undirected"
            )
        put_on_backend(run, "native" if on_cluster else self._backend)
        if run.backend == "native" and (bound := packed_backend_of(run).bound) <= _MOST_DENSE_RANKS:
            self._bound = bound

    def _begin(self, checkpoint: Checkpoint | None, jobs: int) -> bool:
        """Make the first sweep, or the saved one. Say whether there is any work left."""
        run, backend = self._run, backend_of(self._run)
        saved = checkpoint.load(run.backend, _fingerprint(run.problem)) if checkpoint else None
        if saved is None:
            self._sweep = self._listed = backend.sweep([run.problem.start])
            return True
        self.layers = saved.layers
        notice(f"resuming at depth {len(saved.layers) - 1:,}")
        if run.backend == "native" and len(saved.parts) == 1:
            self._turn_to_bits(saved.parts, jobs)
        else:
            self._sweep = self._listed = backend.resume(saved.parts, len(saved.layers) - 1)
        self.deepest = self._sweep.sample(_EXAMPLES)
        return not saved.complete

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
        depth, width = len(self.layers) - 1, self.layers[-1]
        self._sweep = packed_backend_of(self._run).bit_sweep(parts, depth, width, jobs)
        self._listed = None

    def _grow(self, resources: ExitStack, jobs: int, checkpoint: Checkpoint | None) -> None:
        run, limit = self._run, self._most_expansions
        seconds_limit, seconds = run._limits.seconds, 0.0
        while True:
            run._activity = f"census at depth {self._sweep.depth:,}"
            # An unfinished layer is worth nothing, so do not begin one that cannot be finished.
            must_stop = limit is not None and run._expanded + self._sweep.width > limit
            before, seconds = seconds, run._stats().seconds
            may_stop = (
                seconds_limit is not None and seconds + 2 * (seconds - before) > seconds_limit
            )
            if checkpoint and (must_stop or may_stop or checkpoint.is_due):
                checkpoint.save(self.layers, self._sweep.save)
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
            self.deepest = self._sweep.sample(_EXAMPLES)
            self.layers.append(self._sweep.width)


def _fingerprint(problem: Problem[S]) -> list[int]:
    """Count the states and moves of the first layers, in case the rules change but not the key."""
    seen, layer, counts = {problem.start}, {problem.start}, []
    while layer and len(seen) < _FINGERPRINT_STATES:
        moves = [successor for state in layer for successor in set(problem.successors(state))]
        layer = set(moves) - seen
        seen |= layer
        counts += [len(moves), len(layer)]
    return counts
