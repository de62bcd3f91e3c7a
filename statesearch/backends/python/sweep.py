"""Breadth-first layers over a dict."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Sequence
from itertools import islice
from math import inf
from typing import TYPE_CHECKING, Generic, Self

from statesearch.backends.primitives import FARTHEST
from statesearch.backends.python.graph import (
    NEIGHBOURS_A_TICK,
    ROOT,
    diagnose,
    neighbours_of,
    next_batch,
    trace_back,
)
from statesearch.problem import S
from statesearch.run import Run

if TYPE_CHECKING:
    from statesearch.storage import Bytes


class PythonSweep(Generic[S]):
    """Implements `primitives.Sweep`."""

    def __init__(self, run: Run[S], roots: Iterable[S], backward: bool, keep_paths: bool) -> None:
        self._run = run
        self._neighbours = neighbours_of(run, backward)
        self._parents: dict[S, S] = dict.fromkeys(roots, ROOT)
        self._layer = list(self._parents)
        self._older: list[list[S]] | None = [] if keep_paths else None
        self.depth = 0

    @classmethod
    def resume(cls, run: Run[S], parts: Sequence[Bytes], depth: int) -> Self:
        import pickle

        seen, layer = pickle.loads(parts[0])
        sweep = cls(run, seen, backward=False, keep_paths=False)
        sweep._layer, sweep.depth = layer, depth
        return sweep

    def save(self) -> list[bytes]:
        import pickle

        return [pickle.dumps((list(self._parents), self._layer), protocol=5)]

    def sample(self, count: int) -> list[S]:
        return self._layer[:count]

    @property
    def width(self) -> int:
        return len(self._layer)

    def goal(self) -> tuple[S] | None:
        return self._find(self._run.problem.is_goal)

    def meeting_with(self, other: Self) -> tuple[S] | None:
        return self._find(other._parents.__contains__)

    def advance(
        self, *, until: Self | None = None, until_goal: bool = False, forget: bool = False
    ) -> tuple[S] | None:
        is_wanted: Callable[[S], bool] | None = None
        if until is not None:
            is_wanted = until._parents.__contains__
        elif until_goal:
            is_wanted = self._run.problem.is_goal
        expanding, self._layer = self._layer, []
        left, waiting = len(expanding), iter(expanding)
        if self._older is not None:
            self._older.append(expanding)
        self.depth += 1
        while left > 0:
            allowance = next_batch(self._run)
            left -= allowance
            if found := self._expand(islice(waiting, allowance), is_wanted):
                return found
        if forget:
            self._parents = dict.fromkeys(expanding + self._layer, ROOT)
        return None

    def path_to(self, state: S) -> list[S]:
        return trace_back(self._parents, state)

    def corridor(self, other: Self | None) -> list[list[S]]:
        assert self._older is not None
        is_end = self._run.problem.is_goal if other is None else other._parents.__contains__
        layers = [list(filter(is_end, self._layer))]
        for layer in reversed(self._older):
            ahead, leading = set(layers[-1]), []
            for number, state in enumerate(layer, 1):
                if not ahead.isdisjoint(self._neighbours(state)):
                    leading.append(state)
                if number % 256 == 0:
                    self._run.tick()
            layers.append(leading)
        return layers[::-1]

    def keep_best(self, width: int) -> None:
        heuristic = self._run.abilities.heuristic
        estimates = []
        for number, state in enumerate(self._layer, 1):
            estimates.append(heuristic(state) if heuristic else 0)
            if number % 256 == 0:
                self._run.tick()
        best = sorted(range(self.width), key=estimates.__getitem__)[:width]
        self._layer = [self._layer[place] for place in best if estimates[place] < inf]

    def record_depth(self, table: bytearray, entry: Callable[[S], int]) -> None:
        for place in map(entry, self._layer):
            table[place] = min(table[place], self.depth, FARTHEST)

    def _find(self, is_wanted: Callable[[S], bool]) -> tuple[S] | None:
        return next(((state,) for state in self._layer if is_wanted(state)), None)

    def _expand(self, batch: Iterable[S], is_wanted: Callable[[S], bool] | None) -> tuple[S] | None:
        neighbours, parents, layer = self._neighbours, self._parents, self._layer
        expanded = generated = 0
        next_tick = NEIGHBOURS_A_TICK
        try:
            for state in batch:
                expanded += 1
                for neighbour in neighbours(state):
                    generated += 1
                    if neighbour not in parents:
                        parents[neighbour] = state
                        layer.append(neighbour)
                        if is_wanted is not None and is_wanted(neighbour):
                            return (neighbour,)
                        if generated > next_tick:
                            next_tick = generated + NEIGHBOURS_A_TICK
                            self._run.tick()
        except TypeError:
            diagnose(neighbours, state)
            raise
        finally:
            self._run.count(expanded, generated)
        return None
