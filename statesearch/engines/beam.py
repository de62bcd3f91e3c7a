"""Beam search."""

from typing import Any

import attrs

from statesearch import Engine, Reason, Run, Solution, option


@attrs.frozen(kw_only=True)
class Beam(Engine):
    """Beam search: breadth first, keeping the most promising of each layer. Not exact.

    Until it first drops a state it is breadth-first search, and proves as much.
    """

    backend = "any"

    width: int = option(1000, help="States kept of each layer.", minimum=1, maximum=1_000_000_000)

    def search(self, run: Run[Any], /) -> Solution[Any]:
        heuristic = run.abilities.heuristic
        run.prove(min(map(heuristic, run.starts)) if heuristic else 0)
        search = run.breadth_first(keep_paths=True)
        counts_moves = run.abilities.cost is None
        goal = search.goal()
        while goal is None and search.width:
            counts_moves &= search.width <= self.width
            if counts_moves:
                run.prove(search.depth + 1)
            if run.abilities.cost is None and run.cut(search.depth + 1):
                run.give_up(reason=Reason.COST)
            search.keep_best(self.width)
            goal = search.advance(until_goal=True)
        if goal is None:
            run.give_up("the beam found no solution, which does not prove that there is none")
        return Solution(path=search.path_to(*goal))
