"""The tree of a search, written down as the search asks for neighbours.

To expand a state is to ask for its neighbours, so no engine takes part in this. The function that
gives them is wrapped, and a search that is not recorded never meets the wrapper.
"""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator, Reversible
from itertools import islice
from typing import Any, TypeVar

import attrs

from statesearch.costs.arithmetic import add, is_cheaper
from statesearch.model.model import Model
from statesearch.model.moves import valid_cost
from statesearch.problem import Cost

T = TypeVar("T")


@attrs.define(eq=False)
class Node:
    """One way to a state. Its times are counted in expansions, and the first is 1."""

    state: Any
    parent: Node | None
    g: Cost
    backward: bool
    reached: int
    expanded: int | None = None
    residue: Cost = 0  # of g


@attrs.define
class Recording:
    """A run's nodes in the order in which they were reached, and in which they were expanded."""

    nodes: list[Node] = attrs.Factory(list)
    expansions: list[Node] = attrs.Factory(list)

    def recorder(self, problem: Model[Any], backward: bool, reopens: bool = True) -> Recorder:
        """Return what adds another search to this recording."""
        is_root = problem.is_goal if backward else set(problem.starts).__contains__
        return Recorder(self, is_root, backward, reopens)


class Recorder:
    """Adds one search, in one direction, to a recording.

    A state is taken to be reached by the cheapest way seen so far, or by the first unless the
    search `reopens` states.
    """

    def __init__(
        self, recording: Recording, is_root: Callable[[Any], bool], backward: bool, reopens: bool
    ) -> None:
        self._recording, self._is_root = recording, is_root
        self._backward, self._reopens = backward, reopens
        self._cheapest: dict[Any, Node] = {}
        self._children: dict[Any, dict[Any, Node]] = {}  # of each state's latest expansion

    def watching(
        self,
        give: Callable[[Any], Iterable[T]],
        as_move: Callable[[Any, T], Any],
        path: Reversible[Any] | None = None,
    ) -> Callable[[Any], Iterator[T]]:
        """Return `give`, but recorded. `as_move` finds the neighbour and the cost in an item.

        A depth-first search keeps no table of ways, and so gives its `path`, which always ends in
        the state being expanded.
        """

        def recorded(state: Any) -> Iterator[T]:
            if path is None:
                node = self._expand(state, self._cheapest.get(state))
                return self._reach(node, give(state), as_move, self._cheapest)
            before = list(islice(reversed(path), 1, 2))
            node = self._expand(state, self._children[before[0]][state] if before else None)
            self._children[state] = {}
            return self._reach(node, give(state), as_move, self._children[state])

        return recorded

    def _expand(self, state: Any, node: Node | None) -> Node:
        if node is not None and node.expanded and node.parent is None:
            self._cheapest.clear()  # the search has begun again
            node = None
        if node is None:
            node = self._cheapest[state] = self._add(state, None, 0)
        elif node.expanded:
            node = self._cheapest[state] = self._add(state, node.parent, node.g, node.residue)
        self._recording.expansions.append(node)
        node.expanded = len(self._recording.expansions)
        return node

    def _reach(
        self,
        parent: Node,
        items: Iterable[T],
        as_move: Callable[[Any, T], Any],
        known: dict[Any, Node],
    ) -> Iterator[T]:
        for item in items:
            move = as_move(parent.state, item)
            state, step = move[0], valid_cost(parent.state, move[0], move[1])
            g, residue = add(parent.g, parent.residue, step)
            if state in known:
                is_new = self._reopens and is_cheaper(g, known[state].g)
            elif known is self._cheapest:
                is_new = not self._is_root(state)
            else:
                is_new = parent.parent is None or state != parent.parent.state
            if is_new:
                known[state] = self._add(state, parent, g, residue)
            yield item

    def _add(self, state: Any, parent: Node | None, g: Cost, residue: Cost = 0) -> Node:
        node = Node(state, parent, g, self._backward, len(self._recording.expansions))
        node.residue = residue
        self._recording.nodes.append(node)
        return node
