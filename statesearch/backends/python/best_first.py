"""Best-first order over an open list and a dict of nodes."""

from collections.abc import Callable, Iterable, Iterator
from heapq import heappop, heappush
from math import inf
from typing import Any, Generic, Self

from statesearch.backends.python.neighbours import (
    Neighbours,
    changed_state,
    next_batch,
    require_unchanged,
)
from statesearch.backends.python.nodes import (
    Node,
    ancestors,
    cheapest_meeting,
    look_up,
    node_of,
    priority_of,
)
from statesearch.costs.arithmetic import (
    DRIFT,
    EXACT_INTEGERS,
    LARGEST_FLOAT,
    is_cheaper,
    margin,
    overflow,
    residue_of,
    unrounded,
)
from statesearch.model.moves import valid_cost
from statesearch.primitives import TieBreak
from statesearch.problem import Cost, S
from statesearch.runs.frontier import Frontier
from statesearch.runs.run import ITEMS_PER_CHECK, Run


class PythonBestFirst(Generic[S]):
    """Implements `primitives.BestFirst` and `primitives.ShortestPaths`.

    A state that is reached more cheaply gets a new node. The old one is dropped when it comes
    to the front. Of states that are equal, as by a key, the first is kept.

    A node's rank is (priority, what breaks ties), or just g if that says as much. The open list is
    a stack of nodes for each rank, and a heap of the distinct ranks. So nodes are never compared.
    """

    def __init__(
        self,
        run: Run[S],
        roots: Iterable[S],
        backward: bool,
        weights: tuple[int, Cost, int],
        keep_ties: bool,
        tie_break: TieBreak = "high-g",
        reopens: bool = True,
    ) -> None:
        ahead, behind = run.abilities.heuristic, run.abilities.heuristic_to_start
        if backward:
            ahead, behind = behind, ahead
        self._run = run
        self._neighbours = Neighbours(run, backward, reopens)
        self._weights = weights
        self._ahead = ahead if weights[1] else None
        self._behind = behind if weights[2] else None
        self._is_blind = self._ahead is None and self._behind is None and weights[0] == 1
        self._has_pairs = not self._is_blind or tie_break == "fifo"  # as its ranks
        self._tie_break, self._arrivals = None if tie_break == "high-g" else tie_break, 0
        self._is_plain_astar = weights == (1, 1, 0) and tie_break == "high-g"
        self._reopens = reopens
        self._closed: set[S] | None = None  # kept only once a state may have been reopened
        self._stale = 0  # the old nodes that are still in the open list
        self._nodes: dict[S, Node] = {root: (0, root, None, 0) for root in roots}
        self._stacks: dict[Any, list[Node]] = {}
        self._ties: dict[S, list[Node]] | None = {} if keep_ties else None  # the other ways there
        self._radius: Cost = 0  # g at the latest expansion
        self._settled: int | None = None
        self._peak: Cost = 0  # the greatest priority that has been at the front
        self._front: Cost = 0  # the priority of the state being expanded
        self._level_with_front: tuple[Cost, Cost] = (
            0,
            0,
        )  # the range that ties with it
        self._has_fractions = False
        self._length = self._queue(self._nodes.values())
        self._ranks = sorted(self._stacks)
        self._frontier = Frontier(run.frontier)
        self._frontier.note(self.size, self.size)

    @property
    def size(self) -> int:
        return self._length - self._stale

    @property
    def least(self) -> Cost:
        if not self._length:
            return inf
        return self._ranks[0][0] if self._has_pairs else self._ranks[0]  # type: ignore[no-any-return]

    @property
    def greatest_priority(self) -> Cost:
        peak = self._peak if self._has_pairs else self._radius
        return max(peak, self.least) if self._length else peak

    def advance_to_goal(self) -> tuple[S] | None:
        # A batch is small beside the search, so that its lower bound stays fresh.
        found = self._expand(min(4096, 1 + len(self._nodes) // 4), self._run.model.is_goal)
        return found and (found[1],)

    def meeting_with(self, other: Self) -> tuple[Cost, S] | None:
        return cheapest_meeting(self._nodes, other._nodes)

    def advance_towards(self, other: Self, *, best: Cost, below: Cost) -> tuple[Cost, S] | None:
        # A batch is small beside the open list, so that the two sides stay balanced.
        count = min(1024, 16 + self.size // 8) if self.size > 16 else 1
        return self._expand(count, None, other._nodes, best, below)

    def expand(self, count: int) -> None:
        self._expand(count, None)

    def exhaust(self) -> None:
        self._settled = None
        while self._length:
            self.expand(4096)
        self._radius, self._settled = inf, len(self._nodes)

    def settled(self) -> Iterator[tuple[S, Cost]]:
        return ((state, g) for g, state, _, _ in self._nodes.values() if g <= self._radius)

    def settled_count(self) -> int:
        if self._settled is None:
            self._settled = sum(1 for _ in self.settled())
        return self._settled

    def settled_cost(self, state: S) -> Cost | None:
        node = look_up(self._nodes, state)
        return node[0] if node is not None and node[0] <= self._radius else None

    def parents_of(self, state: S) -> list[S]:
        assert self._ties is not None
        node = node_of(self._nodes, state)
        ways = (way for way in self._ties.get(state, [node]) if not is_cheaper(node[0], way[0]))
        return list({parent[1]: None for _, _, parent, _ in ways if parent is not None})

    def cost_to(self, state: S) -> Cost:
        return node_of(self._nodes, state)[0]

    def length_to(self, state: S) -> int:
        return len(self.path_to(state)) - 1

    def path_to(self, state: S) -> list[S]:
        return list(self._run.watching(ancestors(self._nodes, state)))[::-1]

    def _queue(self, nodes: Iterable[Node]) -> int:
        """Put nodes on their stacks, but for dead ends. Return how many that is."""
        count = 0
        for node in self._run.watching(nodes):
            if (rank := self._rank(node[0], node[1]) if self._has_pairs else node[0]) is not None:
                self._stacks.setdefault(rank, []).append(node)
                count += 1
        return count

    def _rank(self, g: Cost, state: S) -> tuple[Cost, Cost] | None:
        """Return where a state belongs in the open list, or None if it is a dead end."""
        ahead = 0 if self._ahead is None else self._ahead(state)
        if self._is_plain_astar and type(ahead) is type(g) is type(self._front) is int:
            return g + ahead, -g  # nothing can round
        if ahead == inf:
            return None
        priority = g
        if not self._is_blind:
            behind = 0 if self._behind is None else self._behind(state)
            priority = priority_of(g, ahead, behind, self._weights, self._has_fractions)
            if self._level_with_front[0] <= priority <= self._level_with_front[1]:
                priority = self._front
        if self._tie_break is None:
            return priority, -g
        if self._tie_break == "fifo":
            self._arrivals += 1
            return priority, self._arrivals
        return priority, g if self._tie_break == "low-g" else 0

    def _move_front(self, priority: Cost) -> None:
        """A new priority that differs from this one only by rounding will be made equal to it."""
        self._front, self._peak = priority, max(self._peak, priority)
        self._level_with_front = priority, priority
        is_small_int = type(priority) is int and abs(priority) < EXACT_INTEGERS
        if (type(priority) is float or is_small_int) and not self._has_fractions:
            width = margin(float(priority))
            self._level_with_front = priority - width, priority + width

    def _meet_a_fraction(self) -> None:
        """Rank the open states afresh, since their priorities may have been rounded."""
        nodes = [node for rank in sorted(self._ranks) for node in self._stacks.pop(rank)]
        self._has_fractions = True
        self._move_front(self._front)
        self._queue(nodes)
        self._ranks[:] = sorted(self._stacks)

    def _was_expanded(self, state: S, priority: Cost, gain: Cost) -> bool:
        """Say whether a state that is about to be queued again, `gain` cheaper, is closed.

        If it is, its old priority has been at the front, and the new one is lower unless rounding
        hides the gain. With a consistent heuristic no new priority is below the front's, so such
        a search never pays for a set of closed states.
        """
        if self._closed is None:
            shows_gain = self._weights[0] and priority < LARGEST_FLOAT and gain > DRIFT * priority
            if shows_gain and priority >= self._peak and self._run.model.admissible:
                return False
            self._closed = set(self._nodes)
            for stack in self._run.watching(self._stacks.values()):
                self._closed.difference_update(n[1] for n in stack if self._nodes.get(n[1]) is n)
        was_expanded = state in self._closed
        self._closed.discard(state)
        return was_expanded

    def _expand(
        self,
        count: int,
        is_goal: Callable[[S], bool] | None,
        other: dict[S, Node] | None = None,
        best: Cost = inf,
        below: Cost = inf,
    ) -> tuple[Cost, S] | None:
        """Expand up to `count` states. Stop at a goal, or at a meeting cheaper than `best`."""
        run, nodes, stacks, size = self._run, self._nodes, self._stacks, self._length
        ranks, rank_of = self._ranks, self._has_pairs and self._rank
        expanded = generated = allowance = 0
        next_check, meeting, is_first = ITEMS_PER_CHECK, None, True
        ties, max_cost = self._ties, None if run.max_cost == inf else run.max_cost
        radius, stale, widest, reopened = self._radius, self._stale, 0, 0
        try:
            while size:
                stack = stacks[ranks[0]]
                here, state, _, residue = node = stack[-1]
                is_current = nodes.get(state) is node
                if is_current:
                    if rank_of and ranks[0][0] != self._front:
                        self._move_front(ranks[0][0])
                    if is_goal is not None and is_goal(state):
                        return here, state
                    if other is not None and not is_first and (meeting or self.least >= below):
                        return meeting
                    if expanded == allowance:
                        if expanded == count:
                            return None
                        run.count(expanded, generated)
                        count, expanded, generated = count - expanded, 0, 0
                        allowance, next_check = min(count, next_batch(run)), ITEMS_PER_CHECK
                        moves, is_first = self._neighbours.moves_for_batch(), False
                stack.pop()
                size -= 1
                if not stack:
                    del stacks[heappop(ranks)]
                if not is_current:
                    if state not in nodes:
                        raise changed_state(state)
                    stale -= 1
                    continue
                if self._closed is not None:
                    self._closed.add(state)
                expanded += 1
                radius = here
                for move in moves(state):
                    neighbour, step = move[0], move[1]
                    if (type(step) is not int or step < 0) and (
                        type(step) is not float or not 0.0 <= step < inf
                    ):
                        step = valid_cost(state, neighbour, step)
                        if not (self._has_fractions or isinstance(step, int | float)):
                            self._meet_a_fraction()
                    generated += 1
                    if generated > next_check:
                        next_check += ITEMS_PER_CHECK
                        run.check_limits()
                    if residue:  # as in `add`, which is too slow to call for every move
                        step += residue
                    g = here + step
                    known = nodes.get(neighbour)
                    if known is not None:
                        if ties is not None and not is_cheaper(known[0], g):
                            ties.setdefault(neighbour, [known]).append((g, neighbour, node, 0))
                        if g >= known[0] or not (self._reopens and is_cheaper(g, known[0])):
                            continue
                    lost = residue_of(g, here, step) if type(g) is float else 0
                    if max_cost is not None and g > max_cost and run.cut(unrounded(g, lost)):
                        continue
                    if g == inf:
                        raise overflow()
                    child = (g, known[1] if known else neighbour, node, lost)
                    if (rank := rank_of(g, neighbour) if rank_of else g) is not None:
                        if known is not None:
                            if rank_of and self._was_expanded(neighbour, rank[0], known[0] - g):
                                reopened += 1
                            else:
                                stale += 1
                        if rank in stacks:
                            stacks[rank].append(child)
                        else:
                            stacks[rank] = [child]
                            heappush(ranks, rank)
                        size += 1
                    nodes[neighbour] = child
                    if other and neighbour in other and g + other[neighbour][0] < best:
                        best, _ = meeting = g + other[neighbour][0], neighbour
                if size - stale > widest:
                    widest = size - stale
            require_unchanged(nodes, run)
            return meeting
        except (TypeError, IndexError):
            self._neighbours.diagnose(state)
            raise
        finally:
            self._length, self._radius, self._stale = size, radius, stale
            self._frontier.note(size - stale, widest, reopened)
            run.count(expanded, generated)
