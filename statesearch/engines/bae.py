"""BAE*: bidirectional A* that counts the error of each heuristic."""

from typing import Any

from statesearch import Engine, Run, Solution

from .bidirectional import meet_cheapest_first


class BidirectionalAStar(Engine):
    """BAE*: search from both ends, with a consistent heuristic towards each.

    A state's priority is 2g + h - h', where h looks ahead and h' behind. With consistent
    heuristics, a path through two open states costs at least the mean of their priorities.
    """

    backend = "any"
    needs = ("heuristic", "heuristic_to_start", "way_back")
    exact = exhaustive = True

    def search(self, run: Run[Any], /) -> Solution[Any] | None:
        return meet_cheapest_first(run, weights=(2, 1, 1))
