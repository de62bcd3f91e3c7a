"""Breadth-first search."""

from __future__ import annotations

from typing import Any

import attrs

from statesearch.backends import backend_of
from statesearch.model.model import Abilities, model_of, name_of
from statesearch.problem import Problem, S
from statesearch.runs.engine import BuiltInEngine, Solution, starts_of
from statesearch.runs.run import Run
from statesearch.support.options import option


@attrs.frozen(kw_only=True)
class BreadthFirstSearch(BuiltInEngine):
    """Breadth-first search, for problems whose moves all cost 1.

    Layers are grown in order of distance, so the first goal generated is a nearest one.
    If the moves bring their own costs, that holds only once the whole layer before the goal
    has been expanded, which shows that none of its moves is cheaper.
    """

    ignore_costs: bool = option(False, help="Find the fewest moves, whatever they cost.")

    @property
    def counts_moves(self) -> bool:
        return not self.ignore_costs

    def is_exact(self, problem: Problem[Any], /) -> bool:
        return self.counts_moves or model_of(problem).cost is None

    def objection(self, problem: Problem[Any], abilities: Abilities[Any], /) -> str | None:
        if abilities.cost is not None and self.counts_moves:
            return f"counts moves, but {name_of(problem)} has costs (use dijkstra or astar)"
        return None

    def search(self, run: Run[S], /) -> Solution[S] | None:
        is_weighted = run.abilities.cost is not None
        needs_path = run.wants_path or is_weighted
        search = backend_of(run).breadth_first(starts_of(run), keep_paths=needs_path)
        goal = search.goal()
        has_own_costs = run.model.real.moves is not None
        while goal is None and search.width:
            if is_weighted:
                goal = search.advance(until_goal=True)
            elif has_own_costs:
                run.prove(search.depth)
                search.advance()
                goal = search.goal()
            else:
                run.prove(search.depth + 1)
                goal = search.advance(until_goal=True)
        if goal is None:
            return None
        if needs_path:
            return Solution(path=search.path_to(*goal))
        return Solution(cost=search.depth, length=search.depth)
