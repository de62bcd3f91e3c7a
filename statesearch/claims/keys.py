"""The test of a key: states with equal keys, which are called twins, have the same future."""

from collections import Counter
from collections.abc import Hashable, Iterable
from heapq import heappop, heappush
from itertools import count, islice
from math import inf

from statesearch.claims.faults import FaultError, guarded
from statesearch.claims.likeness import Likenesses
from statesearch.claims.sample import MOST_NEIGHBOURS, Sample
from statesearch.costs.arithmetic import format_cost, is_equal
from statesearch.model.moves import Move
from statesearch.problem import Cost
from statesearch.support.text import brief
from statesearch.transforms.keys import Keyed


class Futures:
    """A search over the real states, which compares each with the first that had its key.

    It goes breadth first, but a key's third twin waits for every key's second, and so on. So a key
    with endless twins does not hold it up. Goals count only if it is to `mind_goals`, and states
    only if they cost less than `reach`.
    """

    def __init__(
        self, sample: Sample[Keyed], roots: Iterable[Keyed], mind_goals: bool, reach: Cost = inf
    ) -> None:
        self._sample, self._mind_goals, self._reach = sample, mind_goals, reach
        self.firsts: dict[Keyed, tuple[Keyed, dict[Keyed, Move]]] = {}
        self.twins: list[Keyed] = []
        self.waiting: list[tuple[int, int, Keyed, Cost]] = []
        self.met_by_key: Counter[Keyed] = Counter()
        self._least: dict[Hashable, Cost] = {}
        self._likenesses, self._order = Likenesses(), count()
        self._moves = guarded("successors", self._list_moves)
        for root in roots:
            self._meet(root, 0)

    def advance(self) -> None:
        """Test the next of the states that are `waiting`."""
        *_, state, so_far = heappop(self.waiting)
        moves = self._moves(state)
        self._sample.successors.listed += len(moves)
        cheapest = {m.successor: m for m in sorted(moves, key=lambda m: m.cost, reverse=True)}
        first, first_moves = self.firsts.setdefault(state, (state, cheapest))
        if first is not state:
            self.twins.append(state)
            if len(moves) < MOST_NEIGHBOURS and (
                difference := self._difference(first, first_moves, state, cheapest)
                or self._difference(state, cheapest, first, first_moves)
            ):
                raise FaultError(
                    f"{brief(first)} and {brief(state)} both have the key {brief(state.key)}, but"
                    f" {difference} (make the key tell them apart)",
                    first,
                )
        for move in moves:
            self._meet(move.successor, so_far + move.cost if self._reach < inf else 0)

    def _list_moves(self, state: Keyed) -> list[Move]:
        return list(islice(self._sample.model.moves_from(state), MOST_NEIGHBOURS))

    def _meet(self, state: Keyed, cost: Cost) -> None:
        if cost >= self._reach:
            return
        likeness = state, self._likenesses.of(state.state)
        if cost < self._least.get(likeness, inf):
            self._least[likeness] = cost
            heappush(self.waiting, (max(1, self.met_by_key[state]), next(self._order), state, cost))
            self.met_by_key[state] += 1

    def _difference(
        self, one: Keyed, its: dict[Keyed, Move], other: Keyed, others: dict[Keyed, Move]
    ) -> str | None:
        """Say what `one` can do that `other` cannot, given their cheapest move to each key."""
        if self._mind_goals and self._sample.is_goal(one) and not self._sample.is_goal(other):
            return f"only {brief(one)} is a goal"
        for successor, move in its.items():
            if (match := others.get(successor)) is None:
                flaw = f", and {brief(other)} has none to a state with that key"
            elif not is_equal(move.cost, match.cost):
                flaw = (
                    f" that costs {format_cost(move.cost)}, and the move from {brief(other)} to"
                    f" {brief(match.successor)} costs {format_cost(match.cost)}"
                )
            else:
                continue
            return f"{brief(one)} has a move to {brief(move.successor)}{flaw}"
        return None
