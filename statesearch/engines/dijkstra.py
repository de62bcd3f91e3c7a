"""Dijkstra's algorithm."""

from typing import Any

from statesearch import Engine, Run, Solution

from .astar import best_first


class Dijkstra(Engine):
    """Dijkstra's algorithm: cheapest first, with no use for a heuristic."""

    backend = "any"
    exact = True
    uses_heuristic = False

    def search(self, run: Run[Any], /) -> Solution[Any] | None:
        return best_first(run, weight=0, ties="high-g")
