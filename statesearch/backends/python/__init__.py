"""The primitives in plain Python, for any hashable state."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from typing import TYPE_CHECKING, Generic

from statesearch.backends.python.best_first import PythonBestFirst
from statesearch.backends.python.breadth_first import PythonBreadthFirst
from statesearch.backends.python.depth_first import PythonDepthFirst
from statesearch.backends.python.two_queues import PythonTwoQueues
from statesearch.primitives import (
    BestFirst,
    BreadthFirst,
    DepthFirst,
    ShortestPaths,
    TieBreak,
    TwoQueues,
)
from statesearch.problem import Cost, S
from statesearch.runs.run import Run

if TYPE_CHECKING:
    from statesearch.support.storage import Bytes


class PythonBackend(Generic[S]):
    """Implements `layers.LayeredBackend`."""

    def __init__(self, run: Run[S]) -> None:
        self._run = run

    def breadth_first(
        self, roots: Iterable[S], *, backward: bool = False, keep_paths: bool = False
    ) -> BreadthFirst[S]:
        search = PythonBreadthFirst(self._run, roots, backward, keep_paths)
        return BreadthFirst(self._run, search, keep_paths)

    def layers(
        self, roots: Iterable[S], *, backward: bool = False, keep_layers: bool = False
    ) -> PythonBreadthFirst[S]:
        return PythonBreadthFirst(self._run, roots, backward, keep_layers)

    def resume(self, parts: Sequence[Bytes], depth: int) -> PythonBreadthFirst[S]:
        return PythonBreadthFirst.resume(self._run, parts, depth)

    def depth_first(self, roots: Iterable[S], *, counts_moves: bool = False) -> DepthFirst[S]:
        return DepthFirst(self._run, PythonDepthFirst(self._run, roots, counts_moves))

    def two_queues(self, roots: Iterable[S], *, backward: bool = False) -> TwoQueues[S]:
        return TwoQueues(self._run, PythonTwoQueues(self._run, roots, backward))

    def shortest_paths(self, roots: Iterable[S], *, backward: bool = False) -> ShortestPaths[S]:
        run = self._run
        if run.abilities.cost is None:
            return ShortestPaths(run, PythonBreadthFirst(run, roots, backward, keep_paths=True))
        return ShortestPaths(run, PythonBestFirst(run, roots, backward, (1, 0, 0), keep_ties=False))

    def best_first(
        self,
        roots: Iterable[S],
        *,
        backward: bool = False,
        weights: tuple[int, Cost, int],
        keep_ties: bool = False,
        tie_break: TieBreak = "high-g",
        reopens: bool = True,
    ) -> BestFirst[S]:
        search = PythonBestFirst(self._run, roots, backward, weights, keep_ties, tie_break, reopens)
        return BestFirst(self._run, search, keep_ties)
