"""Breadth-first layers over a dict."""

from __future__ import annotations

from bisect import bisect_right
from collections.abc import Callable, Iterable, Iterator
from itertools import count, islice, pairwise, repeat
from math import inf
from typing import TYPE_CHECKING, Generic, Self

from statesearch.backends.python.neighbours import (
    Neighbours,
    changed_state,
    next_batch,
    require_unchanged,
)
from statesearch.backends.python.nodes import look_up
from statesearch.primitives import not_reached
from statesearch.problem import Cost, S
from statesearch.runs.frontier import Frontier
from statesearch.runs.run import ITEMS_PER_CHECK, Run

if TYPE_CHECKING:
    pass

ROOT = -1  # the parent of a state that has none


class PythonBreadthFirst(Generic[S]):
    """Implements `primitives.BreadthFirst` and `primitives.ShortestPaths`.

    If paths are kept, states are numbered in the order of their layers. Each state's entry in
    the dict is its parent's number, which tells its depth as well as the way back.
    """

    allows_threads = False

    def __init__(
        self,
        run: Run[S],
        roots: Iterable[S],
        backward: bool,
        keep_paths: bool,
        keep_layers: bool = False,
    ) -> None:
        self._run = run
        self._neighbours = Neighbours(run, backward)
        self._heuristic = run.abilities.heuristic_to_start if backward else run.abilities.heuristic
        self._parents: dict[S, int] = dict.fromkeys(roots, ROOT)
        self._layer = list(self._parents)
        self._keeps_paths = keep_paths or keep_layers
        self._older: list[S] = []  # the states of the older layers, end to end
        self._firsts: list[int] = []  # where each of those layers begins
        self.depth = 0
        self._frontier = Frontier(run.frontier)
        self._frontier.note(self.width, self.width)

    @classmethod
    def resume(cls, run: Run[S], seen: list[S], layer: list[S], depth: int) -> Self:
        search = cls(run, seen, backward=False, keep_paths=False)
        search._layer, search.depth = layer, depth
        return search

    def save(self) -> list[bytes]:
        from statesearch.backends.python.pickled_states import dump_states

        return [dump_states(self._run, self._parents, self._layer)]

    def sample(self, size: int, /) -> list[S]:
        return self._layer[:size]

    @property
    def width(self) -> int:
        return len(self._layer)

    def goal(self) -> tuple[S] | None:
        return self._find(self._run.model.is_goal)

    def meeting_with(self, other: Self) -> tuple[S] | None:
        return self._find(other._parents.__contains__)

    def advance(
        self, *, until: Self | None = None, until_goal: bool = False, forget: bool = False
    ) -> tuple[S] | None:
        is_wanted: Callable[[S], bool] | None = None
        if until is not None:
            is_wanted = until._parents.__contains__
        elif until_goal:
            is_wanted = self._run.model.is_goal
        expanding, self._layer = self._layer, []
        numbers = count(len(self._older)) if self._keeps_paths else repeat(0)
        left, waiting = len(expanding), zip(numbers, expanding, strict=False)
        if self._keeps_paths:
            self._firsts.append(len(self._older))
            self._older += expanding
        self.depth += 1
        found = None
        while left > 0 and not found:
            allowance = next_batch(self._run)
            left -= allowance
            found = self._expand(islice(waiting, allowance), is_wanted)
        self._frontier.note(self.width, self.width)
        if found:
            return found
        if not self._layer:
            require_unchanged(self._parents, self._run)
        if forget:
            self._parents = dict.fromkeys(expanding + self._layer, ROOT)
        return None

    def path_to(self, state: S) -> list[S]:
        if self.settled_cost(state) is None:
            raise not_reached(state)
        path = [state]
        for step in self._run.watching(path):  # the list grows as it is read
            if (number := self._parents.get(step)) is None or len(path) > self.depth + 1:
                raise changed_state(step)
            if number != ROOT:
                path.append(self._older[number])
        return path[::-1]

    def exhaust(self) -> None:
        while self.width and not self._run.cut(self.depth + 1):
            self._layer.reverse()  # as in a queue, the last to come is the first to go
            self.advance()

    def settled(self) -> Iterator[tuple[S, Cost]]:
        depths = map(bisect_right, repeat(self._firsts), self._parents.values())
        return zip(self._parents, depths, strict=True)

    def settled_count(self) -> int:
        return len(self._parents)

    def settled_cost(self, state: S) -> Cost | None:
        number = look_up(self._parents, state)
        return None if number is None else bisect_right(self._firsts, number)

    def shortest_path_layers(self, other: Self | None) -> list[list[S]]:
        is_end = self._run.model.is_goal if other is None else other._parents.__contains__
        watching, neighbours = self._run.watching, self._neighbours.witnessed
        layers = [list(filter(is_end, watching(self._layer)))]
        for first, end in watching(reversed(list(pairwise([*self._firsts, len(self._older)])))):
            ahead, layer = set(layers[-1]), self._older[first:end]
            layers.append(
                [s for s in watching(layer) if not ahead.isdisjoint(watching(neighbours(s)))]
            )
        return layers[::-1]

    def keep_best(self, width: int) -> None:
        heuristic = self._heuristic
        estimates = [heuristic(s) if heuristic else 0 for s in self._run.watching(self._layer)]
        best = sorted(range(self.width), key=estimates.__getitem__)[:width]
        self._layer = [self._layer[place] for place in best if estimates[place] < inf]

    def record_depth(self, table: bytearray, entry: Callable[[S], int], depth: int) -> None:
        for place in map(entry, self._run.watching(self._layer)):
            table[place] = min(table[place], depth)

    def _find(self, is_wanted: Callable[[S], bool]) -> tuple[S] | None:
        return next(
            ((state,) for state in self._run.watching(self._layer) if is_wanted(state)), None
        )

    def _expand(
        self, batch: Iterable[tuple[int, S]], is_wanted: Callable[[S], bool] | None
    ) -> tuple[S] | None:
        neighbours, parents, layer = self._neighbours.for_batch(), self._parents, self._layer
        expanded = generated = 0
        next_check = ITEMS_PER_CHECK
        try:
            for number, state in batch:
                expanded += 1
                for neighbour in neighbours(state):
                    generated += 1
                    if neighbour not in parents:
                        parents[neighbour] = number
                        layer.append(neighbour)
                        if is_wanted is not None and is_wanted(neighbour):
                            return (neighbour,)
                    if generated > next_check:
                        next_check += ITEMS_PER_CHECK
                        self._run.check_limits()
        except TypeError:
            self._neighbours.diagnose(state)
            raise
        finally:
            self._run.count(expanded, generated)
        return None
