"""Dijkstra's algorithm."""

from __future__ import annotations

from statesearch.engines.astar import best_first
from statesearch.problem import S
from statesearch.runs.engine import BuiltInEngine, Solution
from statesearch.runs.run import Run


class Dijkstra(BuiltInEngine):
    """Dijkstra's algorithm: cheapest first, with no use for a heuristic."""

    def search(self, run: Run[S], /) -> Solution[S] | None:
        return best_first(run, weight=0)
