"""Breadth-first search."""

from typing import Any

import attrs

from statesearch import Engine, Problem, Run, Solution, option


@attrs.frozen(kw_only=True)
class BreadthFirstSearch(Engine):
    """Breadth-first search, for problems whose moves all cost 1.

    Layers are grown in order of distance, so the first goal generated is a nearest one.
    If the moves bring their own costs, that holds only once the whole layer before the goal
    has been expanded, which shows that none of its moves is cheaper.
    """

    backend = "any"
    uses_heuristic = False

    ignore_costs: bool = option(False, help="Find the fewest moves, whatever they cost.")

    @property
    def needs(self) -> tuple[str, ...]:
        return () if self.ignore_costs else ("unit_costs_so_far",)

    def is_exact(self, problem: Problem[Any], /) -> bool:
        return not self.ignore_costs or getattr(problem, "cost", None) is None

    def search(self, run: Run[Any], /) -> Solution[Any] | None:
        is_weighted = run.abilities.cost is not None
        needs_path = run.wants_path or is_weighted
        search = run.breadth_first(keep_paths=needs_path)
        goal = search.goal()
        while goal is None and search.width:
            if is_weighted:
                goal = search.advance(until_goal=True)
            elif run.assumes_unit_costs:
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
