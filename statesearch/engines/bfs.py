"""Breadth-first search."""

from __future__ import annotations

from typing import Any

from statesearch.abilities import Abilities, name_of
from statesearch.backends import backend_of
from statesearch.engines.engine import BuiltInEngine, Solution
from statesearch.problem import Problem, S
from statesearch.run import Run


class BreadthFirst(BuiltInEngine):
    """Breadth-first search, for problems whose moves all cost 1.

    Layers are grown in order of distance, so the first goal generated is a nearest one.
    """

    def objection(self, problem: Problem[Any], abilities: Abilities[Any], /) -> str | None:
        if abilities.cost is not None:
            return f"counts moves, but {name_of(problem)} has a cost() (use dijkstra or astar)"
        return None

    def search(self, run: Run[S], /) -> Solution[S] | None:
        sweep = backend_of(run).sweep([run.problem.start], keep_paths=run.wants_path)
        goal = sweep.goal()
        while goal is None and sweep.width:
            run.prove(sweep.depth + 1)
            goal = sweep.advance(until_goal=True)
        if goal is None:
            return None
        path = sweep.path_to(*goal) if run.wants_path else None
        return Solution(cost=sweep.depth, length=sweep.depth, path=path)
