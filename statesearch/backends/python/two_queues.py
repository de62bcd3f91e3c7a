"""One side of a bidirectional heuristic search: waiting states by f, and ready states by g."""

from collections.abc import Callable, Iterable, Sequence
from heapq import heapify, heappop, heappush
from itertools import count
from math import inf
from typing import Any, Generic, Self, TypeAlias

from statesearch.backends.python.neighbours import Neighbours, next_batch, require_unchanged
from statesearch.backends.python.nodes import Node, ancestors, cheapest_meeting, priority_of
from statesearch.costs.arithmetic import add, is_cheaper, overflow, unrounded
from statesearch.model.moves import valid_cost
from statesearch.problem import Cost, S
from statesearch.runs.frontier import Frontier
from statesearch.runs.run import ITEMS_PER_CHECK, Run

# The priority, what breaks ties, a serial number so that nodes are never compared, and the node.
Entry: TypeAlias = tuple[Cost, Cost, int, Node]


class PythonTwoQueues(Generic[S]):
    """Implements `primitives.TwoQueues`.

    A state that is reached more cheaply gets a new node. The old one is dropped when it comes
    to the front of a heap.
    """

    def __init__(self, run: Run[S], roots: Iterable[S], backward: bool) -> None:
        self._run = run
        self._neighbours = Neighbours(run, backward)
        self._ahead = run.abilities.heuristic_to_start if backward else run.abilities.heuristic
        self._nodes: dict[S, Node] = {root: (0, root, None, 0) for root in roots}
        self._open: dict[S, Node] = {}
        self._waiting: list[Entry] = []
        self._ready: list[Entry] = []
        self._by_cost: list[Entry] | None = None  # all open states, once `least_open` is asked for
        self._serials = count(0, -1)
        self._bound: Cost = 0
        self._has_fractions = False
        for node in run.watching(self._nodes.values()):
            self._enqueue(node)
        self._frontier = Frontier(run.frontier)
        self._frontier.note(self.size, self.size)

    @property
    def size(self) -> int:
        return len(self._open)

    @property
    def least_waiting(self) -> Cost:
        return self._least(self._waiting)

    @property
    def least_ready(self) -> Cost:
        return self._least(self._ready)

    def least_open(self) -> Cost:
        if self._by_cost is None:
            nodes = self._run.watching(self._open.values())
            self._by_cost = [(node[0], 0, next(self._serials), node) for node in nodes]
            heapify(self._by_cost)
        return self._least(self._by_cost)

    def admit(self, bound: Cost) -> None:
        self._bound = max(self._bound, bound)
        while self._least(self._waiting) <= bound and self._waiting:
            f, _, serial, node = heappop(self._waiting)
            heappush(self._ready, (node[0], f, serial, node))
            if len(self._ready) % ITEMS_PER_CHECK == 0:
                self._run.check_limits()

    def meeting_with(self, other: Self) -> tuple[Cost, S] | None:
        return cheapest_meeting(self._nodes, other._nodes)

    def advance_towards(
        self, other: Self, *, best: Cost, in_pairs: bool = False
    ) -> tuple[Cost, S] | None:
        own_cost, other_cost = self.least_ready, other.least_ready
        turns = ((self, other), (other, self)) if in_pairs else ((self, other),)
        meeting, allowance = None, 0
        while not meeting and self.least_ready <= own_cost and other.least_ready <= other_cost:
            for side, opposite in turns:
                if not allowance:
                    allowance = next_batch(self._run)
                    moves = {each: each._neighbours.moves_for_batch() for each, _ in turns}
                allowance -= 1
                if better := side._expand(moves[side], opposite._nodes, best):
                    best, _ = meeting = better
        return meeting

    def path_to(self, state: S) -> list[S]:
        return list(self._run.watching(ancestors(self._nodes, state)))[::-1]

    def _least(self, heap: list[Entry]) -> Cost:
        """Drop the entries at the front that are out of date, and return the least priority."""
        while heap and self._open.get((node := heap[0][3])[1]) is not node:
            heappop(heap)
        return heap[0][0] if heap else inf

    def _enqueue(self, node: Node) -> None:
        g, state, _, _ = node
        estimate = 0 if self._ahead is None else self._ahead(state)
        if estimate == inf:
            return
        if self._ahead is None or (type(g) is int and type(estimate) is int):  # nothing is rounded
            f = g + estimate
        else:
            f = priority_of(g, estimate, 0, (1, 1, 0), self._has_fractions)
        serial = next(self._serials)
        self._open[state] = node
        if f > self._bound:
            heappush(self._waiting, (f, 0, serial, node))
        else:
            heappush(self._ready, (g, f, serial, node))
        if self._by_cost is not None:
            heappush(self._by_cost, (g, 0, serial, node))

    def _expand(
        self, moves: Callable[[S], Iterable[Sequence[Any]]], other: dict[S, Node], best: Cost
    ) -> tuple[Cost, S] | None:
        """Expand the first ready state. Return its cheapest meeting, if that beats `best`."""
        run, nodes = self._run, self._nodes
        here, state, _, residue = node = heappop(self._ready)[3]
        del self._open[state]
        meeting, generated, reopened = None, 0, 0
        try:
            for generated, move in enumerate(moves(state), 1):
                neighbour, step = move[0], move[1]
                if type(step) is not int or step < 0:
                    step = valid_cost(state, neighbour, step)
                    if not (self._has_fractions or isinstance(step, int | float)):
                        self._has_fractions = True
                        for rounded in run.watching(list(self._open.values())):
                            self._enqueue(rounded)
                if generated % ITEMS_PER_CHECK == 0:
                    run.check_limits()
                (g, lost), known = add(here, residue, step), nodes.get(neighbour)
                if known is not None and (g >= known[0] or not is_cheaper(g, known[0])):
                    continue
                if g > run.max_cost and run.cut(unrounded(g, lost)):
                    continue
                if g == inf:
                    raise overflow()
                nodes[neighbour] = child = (g, known[1] if known else neighbour, node, lost)
                was_closed = known is not None and neighbour not in self._open
                self._enqueue(child)
                reopened += was_closed and neighbour in self._open
                if neighbour in other and g + other[neighbour][0] < best:
                    best, _ = meeting = g + other[neighbour][0], neighbour
        except (TypeError, IndexError):
            self._neighbours.diagnose(state)
            raise
        finally:
            run.count(1, generated)
            self._frontier.note(self.size, self.size, reopened)
        if self.least_ready == inf == self.least_waiting:
            require_unchanged(nodes, run)
        return meeting
