"""BAE*: bidirectional A* that counts the error of each heuristic."""

from __future__ import annotations

from typing import Any

from statesearch.engines.bidirectional import TwoSided, meet_cheapest_first
from statesearch.model.model import Abilities, name_of
from statesearch.problem import Problem, S
from statesearch.runs.engine import Solution
from statesearch.runs.run import Run


class BidirectionalAStar(TwoSided):
    """BAE*: search from both ends, with a consistent heuristic towards each.

    A state's key is 2g + h - h', where h looks ahead and h' behind. With consistent
    heuristics, a path through two open states costs at least the mean of their keys.
    """

    uses_heuristic = True

    def objection(self, problem: Problem[Any], abilities: Abilities[Any], /) -> str | None:
        names = ("heuristic", "heuristic_to_start")
        if lacking := [f"{name}()" for name in names if getattr(abilities, name) is None]:
            wanted = " and ".join(lacking)
            return f"needs a consistent heuristic each way: give {name_of(problem)} {wanted}"
        return super().objection(problem, abilities)

    def search(self, run: Run[S], /) -> Solution[S] | None:
        return meet_cheapest_first(run, weights=(2, 1, 1))
