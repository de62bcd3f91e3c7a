"""Depth-first search under a bound, over a stack of iterators."""

from collections.abc import Container, Iterable, Iterator, Sequence
from itertools import chain, islice
from math import inf
from typing import Any, Generic, TypeAlias

from statesearch.backends.python.neighbours import Neighbours, next_batch
from statesearch.costs.arithmetic import add, estimated, highest_tie, overflow, unrounded
from statesearch.model.moves import valid_cost
from statesearch.primitives import careful_expansions
from statesearch.problem import Cost, S
from statesearch.runs.frontier import Frontier
from statesearch.runs.run import ITEMS_PER_CHECK, Run

# A state of the path, its g and residue, the moves not yet tried, and where they may not lead.
Frame: TypeAlias = "tuple[Any, Cost, Cost, Iterator[Sequence[Any]], Container[Any]]"


class PythonDepthFirst(Generic[S]):
    """Implements `primitives.DepthFirst`. A set finds any cycle on the path cheaply."""

    def __init__(self, run: Run[S], roots: Iterable[S], counts_moves: bool) -> None:
        self._run = run
        self._counts_moves = counts_moves
        self._roots = tuple(roots)
        self._neighbours = Neighbours(run, backward=False)
        self._expanded = 0

    def search(self, bound: Cost) -> tuple[list[S] | None, Cost]:
        run = self._run
        is_goal, heuristic = run.model.is_goal, run.abilities.heuristic
        careful = careful_expansions(run.model, self._roots, self._counts_moves, bound)
        path: list[S] = []
        on_path: dict[S, None] = {}  # those that were expanded with care: a stack as well as a set
        frames: list[Frame] = [(None, 0, 0, ((root, 0) for root in self._roots), ())]
        next_bound: Cost = inf
        allowance, max_cost, highest_float = 0, run.max_cost, highest_tie(bound)
        deepest, moves_for_batch = 0, self._neighbours.moves_for_batch
        if self._counts_moves:
            heuristic, moves_for_batch = None, self._neighbours.steps_for_batch
            max_cost = inf if run.abilities.cost else max_cost
        g: Cost
        try:
            while frames:
                parent, here, residue, untried, avoided = frames[-1]
                for move in untried:
                    state, step = move[0], move[1]
                    if type(step) is int and step >= 0 and type(here) is int:
                        g, lost = here + step, residue
                    else:
                        g, lost = add(here, residue, valid_cost(parent, state, step))
                    f = g
                    if state in avoided or (g > max_cost and run.cut(unrounded(g, lost))):
                        continue
                    if g == inf:
                        raise overflow()
                    if heuristic and (f := estimated(g, heuristic(state))) == inf:
                        continue
                    if f > bound and (type(f) is not float or f > highest_float):
                        next_bound = min(next_bound, f)
                        continue
                    path.append(state)
                    if len(path) > deepest:
                        deepest = len(path)
                    if is_goal(state):
                        return path, bound
                    if not allowance:
                        allowance, moves = next_batch(run), moves_for_batch(path)
                    allowance -= 1
                    parent = state
                    if self._expanded < careful:
                        on_path[state], avoided = None, on_path
                    else:
                        avoided = path[-2:-1] or [state]
                    frames.append((state, g, lost, self._counted(iter(moves(state))), avoided))
                    break
                else:
                    frames.pop()
                    del path[-1:]
                    if avoided is on_path:
                        on_path.popitem()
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
        self._expanded += 1
        return iter(first) if len(first) < ITEMS_PER_CHECK else chain(first, self._rest(moves))

    def _rest(self, moves: Iterator[Sequence[Any]]) -> Iterator[Sequence[Any]]:
        for move in self._run.watching(moves):
            self._run.count(0, 1)
            yield move
