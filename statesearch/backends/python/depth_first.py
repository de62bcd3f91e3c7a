"""Depth-first search under a bound, over a stack of iterators."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import chain, islice
from math import inf
from typing import Any, Generic

from statesearch.backends.python.neighbours import Neighbours, next_batch
from statesearch.costs.arithmetic import add, estimated, highest_tie, overflow, unrounded
from statesearch.model.moves import valid_cost
from statesearch.problem import Cost, S
from statesearch.runs.frontier import Frontier
from statesearch.runs.run import ITEMS_PER_CHECK, Run


class PythonDepthFirst(Generic[S]):
    """Implements `primitives.DepthFirst`. A set finds any cycle on the path cheaply."""

    def __init__(self, run: Run[S], roots: Iterable[S], counts_moves: bool) -> None:
        self._run = run
        self._counts_moves = counts_moves
        self._roots = tuple(roots)
        self._neighbours = Neighbours(run, backward=False)

    def search(self, bound: Cost) -> tuple[list[S] | None, Cost]:
        run = self._run
        is_goal, heuristic = run.model.is_goal, run.abilities.heuristic
        path: dict[S, None] = {}  # ordered, and so a stack as well as a set
        # For each state of the path: itself, its g with its residue, and the moves not yet tried.
        frames: list[tuple[Any, Cost, Cost, Iterator[Sequence[Any]]]]
        frames = [(None, 0, 0, ((root, 0) for root in self._roots))]
        next_bound: Cost = inf
        allowance, max_cost, highest_float = 0, run.max_cost, highest_tie(bound)
        deepest, moves_for_batch = 0, self._neighbours.moves_for_batch
        if self._counts_moves:
            heuristic, moves_for_batch = None, self._neighbours.steps_for_batch
            max_cost = inf if run.abilities.cost else max_cost
        g: Cost
        try:
            while frames:
                parent, here, residue, untried = frames[-1]
                for move in untried:
                    state, step = move[0], move[1]
                    if type(step) is int and step >= 0 and type(here) is int:
                        g, lost = here + step, residue
                    else:
                        g, lost = add(here, residue, valid_cost(parent, state, step))
                    f = g
                    if state in path or (g > max_cost and run.cut(unrounded(g, lost))):
                        continue
                    if g == inf:
                        raise overflow()
                    if heuristic and (f := estimated(g, heuristic(state))) == inf:
                        continue
                    if f > bound and (type(f) is not float or f > highest_float):
                        next_bound = min(next_bound, f)
                        continue
                    path[state] = None
                    if len(path) > deepest:
                        deepest = len(path)
                    if is_goal(state):
                        return list(path), bound
                    if not allowance:
                        allowance, moves = next_batch(run), moves_for_batch(path)
                    allowance -= 1
                    parent = state
                    frames.append((state, g, lost, self._counted(iter(moves(state)))))
                    break
                else:
                    frames.pop()
                    if path:
                        path.popitem()
        except (TypeError, IndexError):
            self._neighbours.diagnose(parent)
            raise
        finally:
            Frontier(run.frontier).note(0, deepest)
        return None, next_bound

    def _counted(self, moves: Iterator[Sequence[Any]]) -> Iterator[Sequence[Any]]:
        """Count an expansion. If it has very many moves, the rest are made as they are tried."""
        first = list(islice(moves, ITEMS_PER_CHECK))
        self._run.count(1, len(first))
        return iter(first) if len(first) < ITEMS_PER_CHECK else chain(first, self._rest(moves))

    def _rest(self, moves: Iterator[Sequence[Any]]) -> Iterator[Sequence[Any]]:
        for move in self._run.watching(moves):
            self._run.count(0, 1)
            yield move
