"""The work of a census: growing layers, kept in whichever way suits, and saving them."""

from __future__ import annotations

import os
from collections.abc import Callable, Sequence
from contextlib import ExitStack, suppress
from math import inf
from typing import TYPE_CHECKING, Generic

import attrs

from statesearch.backends import find_kernel, layers_of, packed_backend_of
from statesearch.backends.layers import Layers, ListedLayers
from statesearch.backends.run_search import run_search
from statesearch.budgets.budget import Budget
from statesearch.budgets.signals import Stop
from statesearch.claims.allowance import current_allowance
from statesearch.claims.claim import Claim, Promise
from statesearch.claims.gate import earned_by, uphold, vet_states
from statesearch.errors import InputError, UnsupportedProblemError
from statesearch.kernels.kernel import NumberingKernel
from statesearch.limits import Limits, checked_limits
from statesearch.model.model import model_of
from statesearch.problem import Problem, S, require_hashable
from statesearch.progress import Progress
from statesearch.result import Reason, Stats
from statesearch.runs.run import Run, preparing
from statesearch.studies.census.checkpoint import Checkpoint, Saved
from statesearch.support.notices import notice
from statesearch.support.storage import Bytes, UnusableFileError
from statesearch.transforms.keys import over_keys

if TYPE_CHECKING:  # the modules for parallel work are slow to import, and most censuses need none
    from statesearch.parallel.factories import ProblemFactory
    from statesearch.parallel.pools import WorkerPool

_EXAMPLES = 3
_FIRST_STATES = 500
_RANKS_PER_STATE = 4096  # once the mean layer has one state in this many, bits beat hashing
_RANKS_PER_LISTED_STATE = 256  # the bits of this many take the memory of one state in a layer
_MOST_GROWTH = 16  # that is expected from one layer to the next
_MOST_DENSE_RANKS = 1 << 38
_WIDTH_FOR_THREADS = 200_000  # dividing a narrower layer into shards costs more than it saves


class LayerCounter(Generic[S]):
    """One census, whose layers are listed, or bits, or in shards.

    `remote` is a scheduler, what makes the problem there, and its case.
    """

    _search: Layers[S]
    _run: Run[S]

    def __init__(
        self,
        problem: Problem[S],
        backend: str,
        limits: Limits | None,
        on_progress: Callable[[Progress], None] | None,
        jobs: int,
        checkpoint: Checkpoint | None,
        remote: tuple[str, ProblemFactory, int] | None,
    ) -> None:
        self._backend, self._checkpoint, self._remote = backend, checkpoint, remote
        self._jobs = min(jobs, max(2, os.cpu_count() or 1))
        # The expansion limit is applied between layers, so that no tick loses a finished one.
        limits = checked_limits(limits)
        self._most_expansions = limits.expansions
        limits = attrs.evolve(limits, expansions=None)
        self._model = over_keys(model_of(problem))
        self._limits, self._on_progress = limits, on_progress
        self._starts = list(dict.fromkeys(self._model.starts))
        self._forget_layers()
        self._listed: ListedLayers[S] | None = None  # `_search`, while it lists its layers
        self._bound = 0
        self._recounted = 0, 0  # the states expanded and generated only to test a checkpoint

    def _forget_layers(self) -> None:
        self.layers, self._total = [len(self._starts)], len(self._starts)
        self._deepest = self._starts[:_EXAMPLES]

    @property
    def deepest(self) -> tuple[S, ...]:
        """A few of the user's own states from the last finished layer."""
        return tuple(map(self._model.origin.real_state, self._deepest))

    def count(self) -> tuple[Reason | None, Stats]:
        """Count the layers. Return what stopped that, if anything did, and the work done."""
        backend, budget = self._choose_backend(), Budget(self._limits, self._on_progress)
        run, _, stop = run_search(
            self._count_within_run, self._model, budget, activity="census", backend=backend
        )
        most = run.expanded if stop else inf
        uphold(run, self._claim._replace(most_states=most), earned_by(run))
        if stop and stop.explanation:
            notice(stop.explanation)
        run.count(-self._recounted[0], -self._recounted[1])
        widest = max(self.layers)
        stats = attrs.evolve(run.stats(), engine="census", reopened=0, largest_frontier=widest)
        return stop.reason if stop else None, stats

    @property
    def _claim(self) -> Claim:
        """Old layers are forgotten if every move can be undone."""
        return Claim([Promise.WAY_BACK] if self._model.undirected else [])

    def _choose_backend(self) -> str:
        model, checkpoint, remote = self._model, self._checkpoint, self._remote
        if remote and not (model.undirected and self._backend != "python"):
            raise UnsupportedProblemError(
                f"a census on a cluster needs the native backend, and {model.title}"
                " to be undirected"
            )
        backend = "native" if remote else self._backend
        if checkpoint and backend == "auto":
            backend = checkpoint.backend() or backend
            if backend == "native" and not find_kernel(model, "auto"):
                raise checkpoint.refusal("needs the native backend, which cannot run this problem")
        if not (checkpoint or remote) or find_kernel(model, backend):
            return backend
        # Compiled rules number their states as they go, which means nothing in another process.
        if backend == "native":
            raise UnsupportedProblemError(
                "a native census that is saved, or is on a cluster, needs a kernel() method that"
                f" gives a kernel, which {model.title} lacks (statesearch.jit makes one)"
            )
        return "python"

    def _count_within_run(self, run: Run[S]) -> None:
        self._run, checkpoint = run, self._checkpoint
        self._forget_layers()
        vet_states(run)
        if self._claim.promises and not run.witness.calls:  # if false, it might never end
            most = self._most_expansions or inf
            uphold(run, self._claim._replace(most_states=most), current_allowance())
        first_counts, examples = _first_layers(run, self._starts) if checkpoint else ([], set())
        with preparing():
            bound = packed_backend_of(run).bound if run.backend == "native" else 0
            self._bound = bound if bound <= _MOST_DENSE_RANKS else 0
            saved = checkpoint.load(run.backend, first_counts) if checkpoint else None
            if saved and saved.is_tied and self._resume(saved, examples):
                if saved.complete:
                    return
                saved = None
            else:
                self._search = self._listed = layers_of(run, self._starts)
        with ExitStack() as resources:
            if self._remote:
                self._move_to_cluster(resources, *self._remote)
            elif self._jobs > 1 and not (self._bound or self._can_shard):
                notice("only one thread can work: more need a kernel, and a bound or undirected")
            if saved:
                self._count_again(resources, saved)
            if not (saved and saved.complete):
                self._grow(resources, self._most_expansions)
        if checkpoint:  # all that is worth keeping now is the deepest states
            with preparing(), suppress(Stop, MemoryError):  # no limit undoes a finished census
                deepest = layers_of(run, self._deepest)
                checkpoint.save(self.layers, deepest.save, complete=True)

    def _resume(self, saved: Saved, examples: set[S]) -> bool:
        """Go on from the saved search, unless its states are of a class that may not be loaded."""
        from statesearch.backends.python.pickled_states import ForeignNameError

        assert self._checkpoint
        with self._checkpoint.reading():
            try:
                self._restore(saved, examples, self._checkpoint.classes)
            except ForeignNameError as error:
                notice(f"the checkpoint names {error}, which is not known to be part of a state")
                return False
        self.layers, self._deepest = saved.layers, self._search.sample(_EXAMPLES)
        self._total = sum(saved.layers)
        notice(f"resuming at depth {len(saved.layers) - 1:,}")
        return True

    def _count_again(self, resources: ExitStack, saved: Saved) -> None:
        """Test saved layers that may be another problem's. Their states are never read."""
        assert self._checkpoint
        notice("counting the checkpoint's layers again, to test them against today's rules")
        self._grow(resources, None, most_layers=len(saved.layers) + saved.complete)
        if self.layers != saved.layers:
            raise self._checkpoint.refusal("is the checkpoint of another problem")
        self._recounted = self._run.expanded, self._run.generated
        notice(f"resuming at depth {len(saved.layers) - 1:,}")

    def _restore(self, saved: Saved, examples: set[S], classes: list[type]) -> None:
        """Make the saved search, and check that it holds the layer that was last counted."""
        run, depth, width = self._run, len(saved.layers) - 1, saved.layers[-1]
        if saved.layers[0] != len(self._starts):
            raise UnusableFileError("is damaged")
        if run.backend == "python":
            from statesearch.backends.python.breadth_first import PythonBreadthFirst
            from statesearch.backends.python.pickled_states import load_states

            seen, layer = load_states(run, saved.parts[0], examples, classes)
            self._search = self._listed = PythonBreadthFirst.resume(run, seen, layer, depth)
        elif len(saved.parts) == 1:
            self._switch_to_bitmap(saved.parts, depth, width)
        else:
            self._search = self._listed = packed_backend_of(run).resume(saved.parts, depth)
        if self._search.width != (min(width, _EXAMPLES) if saved.complete else width):
            raise UnusableFileError("is damaged")

    @property
    def _can_shard(self) -> bool:
        is_packed = self._run.kernel and not isinstance(self._run.kernel, NumberingKernel)
        return bool(is_packed) and self._run.abilities.undirected

    def _move_to_cluster(
        self, resources: ExitStack, scheduler: str, factory: ProblemFactory, case: int
    ) -> None:
        from statesearch.parallel.cluster import connected
        from statesearch.parallel.pools import Cluster

        if not self._listed:
            raise InputError("that checkpoint is of bits, so resume it with no scheduler")
        with preparing():
            client = resources.enter_context(connected(scheduler))
        self._switch_to_shards(Cluster(client, factory, case))

    def _choose_representation(self, resources: ExitStack, width: int) -> None:
        """Give up listing the layers once another way is better."""
        bits_are_faster = self._bound * len(self.layers) <= self._total * _RANKS_PER_STATE
        # Switching holds both forms at once, so it must come before a wide layer is listed.
        earlier = self._total - width
        coming = width * (min(self._total / earlier, _MOST_GROWTH) if earlier else 1)
        if self._bound and (bits_are_faster or self._bound <= coming * _RANKS_PER_LISTED_STATE):
            try:
                self._switch_to_bitmap(self._search.save(), self._search.depth, width)
            except (Stop, MemoryError):  # no room for every rank, but perhaps for the layers
                self._bound = 0
        elif self._jobs > 1 and not self._bound and self._can_shard and width >= _WIDTH_FOR_THREADS:
            from statesearch.parallel.pools import Threads
            from statesearch.parallel.threads import SearchThreads

            executor = resources.enter_context(SearchThreads(self._jobs))
            self._switch_to_shards(Threads(self._run, executor, self._jobs))

    def _switch_to_shards(self, pool: WorkerPool) -> None:
        from statesearch.studies.census.shards import ShardedLayers

        self._search = ShardedLayers(self._run, pool, self._search.save(), self._search.depth)
        self._listed = None

    def _switch_to_bitmap(self, parts: Sequence[Bytes], depth: int, width: int) -> None:
        self._search = packed_backend_of(self._run).bitmap_layers(parts, depth, width, self._jobs)
        self._listed = None

    def _grow(self, resources: ExitStack, limit: int | None, most_layers: float = inf) -> None:
        """Add layers while there are any, making no more than `limit` expansions."""
        run, checkpoint, earlier = self._run, self._checkpoint, self._run.expanded
        seconds_limit, seconds = inf if self._limits.seconds is None else self._limits.seconds, 0.0
        width, forget = self._search.width, run.abilities.undirected
        while len(self.layers) < most_layers:
            if self._on_progress:
                run.activity = f"census at depth {self._search.depth:,}"
            # An unfinished layer is worth nothing, so do not begin one that cannot be finished.
            must_stop = limit is not None and run.expanded - earlier + width > limit
            if checkpoint:
                before, seconds = seconds, run.budget.seconds
                may_stop = seconds + 2 * (seconds - before) > seconds_limit
                if must_stop or may_stop or checkpoint.is_due:
                    checkpoint.save(self.layers, self._search.save)
            if must_stop:
                raise Stop(Reason.EXPANSIONS)
            if self._listed:
                self._choose_representation(resources, width)
            if self._listed:
                self._listed.advance(forget=forget)
            else:
                self._search.advance()
            if not (width := self._search.width):
                return
            self._deepest = self._search.sample(_EXAMPLES)
            self.layers.append(width)
            self._total += width


def _first_layers(run: Run[S], starts: list[S]) -> tuple[list[int], set[S]]:
    """Return the numbers of moves and of states in each of the first layers, and those states."""
    seen, layer, counts = set(starts), starts, list[int]()
    while layer and (len(seen) < _FIRST_STATES or not counts):
        expanding, layer, moves = layer, [], 0
        for state in expanding:
            run.check_limits()
            successors = set()
            for successor in run.watching(run.model.successors(state)):
                require_hashable(successor)
                successors.add(successor)
                if successor not in seen:
                    seen.add(successor)
                    layer.append(successor)
            moves += len(successors)
        counts += [moves, len(layer)]
    return counts, seen
