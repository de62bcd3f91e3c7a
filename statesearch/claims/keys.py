"""The test of a key: states with equal keys, which are called twins, have the same future."""

from collections import Counter
from collections.abc import Hashable, Iterable
from heapq import heappop, heappush
from itertools import islice

from statesearch.claims.faults import FaultError, guarded
from statesearch.claims.likeness import Likenesses
from statesearch.claims.sample import MOST_NEIGHBOURS, Sample
from statesearch.costs.arithmetic import format_cost, is_equal
from statesearch.model.moves import Move
from statesearch.support.text import brief
from statesearch.transforms.keys import Keyed


class Futures:
    """A search over the real states, which compares each with the first that had its key.

    It goes breadth first, but a key's third twin waits for every key's second, and so on. So a key
    with endless twins does not hold it up. Goals count only if it is to `mind_goals`.
    """

    def __init__(self, sample: Sample[Keyed], roots: Iterable[Keyed], mind_goals: bool) -> None:
        self._sample, self._mind_goals = sample, mind_goals
        self.firsts: dict[Keyed, tuple[Keyed, dict[Keyed, Move]]] = {}
        self.twins: list[Keyed] = []
        self.waiting: list[tuple[int, int, Keyed]] = []
        self.states_met = 0
        self._met: set[Hashable] = set()
        self._likenesses = Likenesses()
        self._met_by_key: Counter[Keyed] = Counter()
        self._moves = guarded("successors", self._list_moves)
        self._meet(roots)

    def advance(self) -> None:
        """Test the next of the states that are `waiting`."""
        *_, state = heappop(self.waiting)
        moves = self._moves(state)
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
        self._meet(move.successor for move in moves)

    def _list_moves(self, state: Keyed) -> list[Move]:
        return list(islice(self._sample.model.moves_from(state), MOST_NEIGHBOURS))

    def _meet(self, states: Iterable[Keyed]) -> None:
        for state in states:
            if (likeness := (state, self._likenesses.of(state.state))) not in self._met:
                self._met.add(likeness)
                self.states_met += 1
                heappush(self.waiting, (max(1, self._met_by_key[state]), self.states_met, state))
                self._met_by_key[state] += 1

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
