"""Depth-first search under a bound, over a stack of iterators."""

from __future__ import annotations

from collections.abc import Iterator
from math import inf
from typing import Generic

from statesearch.backends.python.graph import diagnose, next_batch
from statesearch.costs import Cost, is_less
from statesearch.problem import S
from statesearch.run import Run


class PythonProbe(Generic[S]):
    """Implements `primitives.Probe`. A set makes it cheap to check the whole path for cycles."""

    def __init__(self, run: Run[S], root: S) -> None:
        self._run = run
        self._root = root

    def search(self, bound: Cost) -> tuple[list[S] | None, Cost]:
        run = self._run
        successors, is_goal = run.problem.successors, run.problem.is_goal
        cost, heuristic = run.abilities.cost, run.abilities.heuristic
        path: dict[S, None] = {}  # ordered, and so a stack as well as a set
        # For each state of the path: itself, its g, and the successors not yet tried.
        frames: list[tuple[S, Cost, Iterator[S]]] = [(self._root, 0, iter([self._root]))]
        next_bound: Cost = inf
        allowance = 0
        try:
            while frames:
                parent, here, untried = frames[-1]
                for state in untried:
                    if state in path:
                        continue
                    g = here + (0 if not path else cost(parent, state) if cost else 1)
                    f = g + heuristic(state) if heuristic else g
                    if f > bound and (not isinstance(g, float) or is_less(bound, f)):
                        next_bound = min(next_bound, f)
                        continue
                    path[state] = None
                    if is_goal(state):
                        return list(path), bound
                    allowance = (allowance or next_batch(run)) - 1
                    parent = state
                    neighbours = list(successors(state))
                    run.count(1, len(neighbours))
                    frames.append((state, g, iter(neighbours)))
                    break
                else:
                    frames.pop()
                    if path:
                        path.popitem()
        except TypeError:
            diagnose(successors, parent)
            raise
        return None, next_bound
