"""Best-first order over a heap and two dicts."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from heapq import heappop, heappush
from math import inf
from typing import Generic, Self

from statesearch.backends.python.graph import (
    NEIGHBOURS_A_TICK,
    ROOT,
    diagnose,
    neighbours_of,
    next_batch,
    trace_back,
)
from statesearch.costs import Cost, is_less
from statesearch.problem import S
from statesearch.run import Run


class PythonAgenda(Generic[S]):
    """Implements `primitives.Agenda`.

    A queue entry is (key, -g, -serial number, state), so states are never compared. An
    entry whose state has since been reached more cheaply is dropped at the front.
    """

    def __init__(
        self, run: Run[S], roots: Iterable[S], backward: bool, weights: tuple[int, Cost, int]
    ) -> None:
        ahead, behind = run.abilities.heuristic, run.abilities.heuristic_to_start
        if backward:
            ahead, behind = behind, ahead
        self._run = run
        self._backward = backward
        self._neighbours = neighbours_of(run, backward)
        self._weights = weights
        self._ahead = ahead if weights[1] else None
        self._behind = behind if weights[2] else None
        self._costs: dict[S, Cost] = {}
        self._parents: dict[S, S] = {}
        self._queue: list[tuple[Cost, Cost, int, S]] = []
        self._serial = 0
        for root in roots:
            if root not in self._costs:
                self._open(root, 0, ROOT)

    @property
    def size(self) -> int:
        return len(self._queue)

    @property
    def least(self) -> Cost:
        return self._queue[0][0] if self._queue else inf

    def advance_to_goal(self) -> tuple[S] | None:
        is_goal, queue = self._run.problem.is_goal, self._queue
        allowance = 0
        for _ in range(self._batch_size()):
            if not queue:
                break
            if is_goal(queue[0][3]):
                return (queue[0][3],)
            allowance = (allowance or next_batch(self._run)) - 1
            self._expand_front(None, inf)
        return None

    def meeting_with(self, other: Self) -> tuple[Cost, S] | None:
        return next(((0, root) for root in self._costs if root in other._costs), None)

    def advance_towards(self, other: Self, *, best: Cost, below: Cost) -> tuple[Cost, S] | None:
        allowance = 0
        for _ in range(self._batch_size()):
            allowance = (allowance or next_batch(self._run)) - 1
            meeting = self._expand_front(other, best)
            if meeting or not self.least < below:
                return meeting
        return None

    def exhaust(self) -> Iterator[tuple[S, Cost]]:
        allowance = 0
        while self._queue:
            allowance = (allowance or next_batch(self._run)) - 1
            self._expand_front(None, inf)
        return iter(self._costs.items())

    def cost_to(self, state: S) -> Cost:
        return self._costs[state]

    def length_to(self, state: S) -> int:
        return len(self.path_to(state)) - 1

    def path_to(self, state: S) -> list[S]:
        return trace_back(self._parents, state)

    def _batch_size(self) -> int:
        """Small beside the queue, so that two sides stay balanced and bounds stay fresh."""
        return min(1024, 16 + len(self._queue) // 8) if len(self._queue) > 16 else 1

    def _open(self, state: S, g: Cost, parent: S) -> None:
        self._costs[state] = g
        self._parents[state] = parent
        g_weight, ahead_weight, behind_weight = self._weights
        key: Cost = g_weight * g
        if self._ahead is not None:
            estimate = self._ahead(state)
            if estimate == inf:
                return
            key += ahead_weight * estimate
        if self._behind is not None:
            key -= behind_weight * self._behind(state)
        if isinstance(g, float):
            # Round to 37 bits, so that keys which differ only by rounding tie.
            scaled = key * 65537.0
            key = scaled - (scaled - key) if scaled < inf else key
        self._serial -= 1
        heappush(self._queue, (key, -g, self._serial, state))

    def _expand_front(self, other: Self | None, best: Cost) -> tuple[Cost, S] | None:
        queue, costs, cost = self._queue, self._costs, self._run.abilities.cost
        state = heappop(queue)[3]
        here = costs[state]
        meeting = None
        generated = 0
        try:
            for neighbour in self._neighbours(state):
                generated += 1
                if generated % NEIGHBOURS_A_TICK == 0:
                    self._run.tick()
                if cost is None:
                    g = here + 1
                else:
                    g = here + (
                        cost(neighbour, state) if self._backward else cost(state, neighbour)
                    )
                known = costs.get(neighbour)
                if known is None or (g < known and is_less(g, known)):
                    self._open(neighbour, g, state)
                    if other is not None and neighbour in other._costs:
                        total = g + other._costs[neighbour]
                        if is_less(total, best):
                            best, meeting = total, (total, neighbour)
        except TypeError:
            diagnose(self._neighbours, state)
            raise
        self._run.count(1, generated)
        while queue and -queue[0][1] != costs[queue[0][3]]:
            heappop(queue)
        return meeting
