"""Choosing the states on which to test a claim.

Several small searches take turns. Each is a generator that visits one state per turn, and yields
the number of states that it has met. One that has met few may be about to finish, and so to cover
all that the claim is about. So it keeps the turn.
"""

from collections import deque
from collections.abc import Iterator, Sequence
from contextlib import suppress
from heapq import heappop, heappush
from itertools import count
from math import inf
from random import Random
from time import perf_counter
from typing import Any

from statesearch.claims.allowance import LEAST_STATES
from statesearch.claims.claim import Claim, Promise
from statesearch.claims.faults import RuleError
from statesearch.claims.known_costs import cheapest_first
from statesearch.claims.sample import Sample
from statesearch.costs.arithmetic import is_less
from statesearch.problem import Cost

MOST_GOALS = 1000

_MOVES_PER_STATE = 300  # at most, on average, among the states that must be tested
_LEAST_TURNS = 15  # of each search
_TWINS_PER_KEY = 2  # that must be tested, on average
_LONGEST_WALK = 1000


class Exploration:
    """`graph` holds the moves from each state that has been visited.

    The rules may fail on a state that no search expanded, and squaring soon gives states that fill
    the memory. So a state that raises, or takes over `patience` seconds, leads nowhere.
    """

    def __init__(self, sample: Sample[Any], claim: Claim, patience: float) -> None:
        self._sample, self._claim, self._patience = sample, claim, patience
        self.graph: dict[Any, dict[Any, Cost]] = {}
        self.twins: list[Any] = []
        self.turns = 0
        self._unvisitable: set[Any] = set()
        self._verdicts: dict[Any, bool] = {}
        self._searches_back = Promise.WAY_BACK in claim.promises
        self._is_for_one_path = claim.bound is not None
        self._is_covered = False  # true once the plain search has gone as far as the claim

    def explore(
        self, path: Sequence[Any], least: int, until: float, latest: float, most_moves: int
    ) -> None:
        """Visit the `least` states, and more `until` that time, but none after the `latest`."""
        searches = deque((search, 0) for search in self._searches(path))
        while searches and self.turns < self._claim.most_states:
            (search, turns), now = searches.popleft(), perf_counter()
            if now > latest or (met := next(search, None)) is None:
                continue
            self.turns += 1
            listed = self._sample.successors.listed
            may_be_owed = listed < LEAST_STATES * _MOVES_PER_STATE
            if may_be_owed and least and met <= LEAST_STATES:
                searches.appendleft((search, turns + 1))
            elif (may_be_owed and (self.turns < least or turns < _LEAST_TURNS)) or (
                now < until and listed < most_moves
            ):
                searches.append((search, turns + 1))

    def visit(self, state: Any) -> dict[Any, Cost]:
        """Return the moves from a state. Ask for its predecessors too, if the claim used them."""
        if state not in self.graph and state not in self._unvisitable:
            sample, began = self._sample, perf_counter()
            self._unvisitable.add(state)
            if self._searches_back and sample.predecessors:
                with suppress(RuleError):
                    sample.predecessors(state)
            with suppress(RuleError):
                moves = sample.moves(state)
                if perf_counter() - began < self._patience:
                    self._unvisitable.remove(state)
                    self.graph[state] = moves
        return self.graph.get(state, {})

    def is_goal(self, state: Any) -> bool:
        """Say whether the goal test accepts a state."""
        if (verdict := self._verdicts.get(state)) is None:
            try:
                verdict = bool(self._sample.is_goal(state))
            except RuleError:
                verdict = False
            self._verdicts[state] = verdict
        return verdict

    def _searches(self, path: Sequence[Any]) -> Iterator[Iterator[float]]:
        yield self._from_the_starts()
        if self._sample.real.key:
            yield self._among_twins(path)
        if self._searches_back and Promise.LISTED_GOALS in self._claim.promises:
            yield self._from_the_goals()
        if Promise.HEURISTIC in self._claim.promises and not path:
            yield self._downhill()
        yield self._around(path)
        if self._claim.has_shortcuts:
            yield self._by_walks(path)

    def _onward(self, state: Any) -> dict[Any, Cost]:
        """A solution ends at its first goal."""
        if not (self._is_for_one_path and self.is_goal(state)):
            return self.visit(state)
        if self._searches_back:
            self.visit(state)
        return {}

    def _from_the_starts(self) -> Iterator[float]:
        reach, least = self._claim.reach, dict[Any, Cost]()
        for state in cheapest_first(self._sample.starts, self._onward, least):
            is_idle = self._is_for_one_path and self.graph and not is_less(least[state], reach)
            if is_idle or is_less(reach, least[state]):
                break
            self._onward(state)
            yield len(least)
        self._is_covered = True

    def _from_the_goals(self) -> Iterator[float]:
        predecessors, states = self._sample.predecessors, list[Any]()
        assert predecessors is not None
        with suppress(RuleError):
            states += self._sample.goals(MOST_GOALS)
        met = set(states)
        for state in states:  # the list grows as it is read
            self.visit(state)
            if self._is_covered and self._is_for_one_path:
                return
            states += (other for other in predecessors.known.get(state, ()) if other not in met)
            met.update(predecessors.known.get(state, ()))
            yield len(met)

    def _downhill(self) -> Iterator[float]:
        """Follow the heuristic. Only a way to a goal can show that it is too high."""
        estimate = self._sample.estimator("heuristic")
        starts = self._sample.starts
        met = set(starts)
        heap: list[tuple[Cost, int, Any]] = [(0, place, one) for place, one in enumerate(starts)]
        for turns in count():
            if not heap or self._is_covered or self.is_goal(state := heappop(heap)[-1]):
                return
            for other in [other for other in self.visit(state) if other not in met]:
                met.add(other)
                with suppress(RuleError):
                    heappush(heap, (estimate(other), len(met), other))
            yield turns

    def _around(self, path: Sequence[Any]) -> Iterator[float]:
        """Visit the path from its end, then what lies one move off it, and so on.

        Without shortcuts, that matters only if `successors` may be a dict of costs.
        """
        states = list(reversed(path))
        met = set(states)
        for state in states:  # the list grows as it is read
            if self._is_covered or not (self._claim.has_shortcuts or self._sample.tables):
                return
            states += (other for other in self._onward(state) if other not in met)
            met.update(self.graph.get(state, ()))
            yield inf

    def _by_walks(self, path: Sequence[Any]) -> Iterator[float]:
        """Each walk prefers new states, and begins on the path or where an earlier one has been."""
        random, origins = Random(0), list(path or self._sample.starts)
        while not self._is_covered:
            state = random.choice(origins)
            cost: Cost = 0
            for _ in range(_LONGEST_WALK):
                moves = self._onward(state)
                yield inf
                fresh = [other for other in moves if other not in self.graph]
                if not fresh or self._is_covered or is_less(self._claim.reach, cost):
                    break
                state = random.choice(fresh)
                cost += moves[state]
                origins.append(state)

    def _among_twins(self, path: Sequence[Any]) -> Iterator[float]:
        from statesearch.claims.keys import Futures

        roots = [*self._sample.model.starts, *path[:: 1 + len(path) // 20]]
        with suppress(RuleError):
            roots += self._sample.goals(LEAST_STATES) if self._searches_back else ()
        reach = self._claim.reach if self._is_for_one_path else inf
        futures = Futures(self._sample, roots, Promise.GOAL in self._claim.promises, reach)
        self.twins = futures.twins
        while futures.waiting:
            began = perf_counter()
            with suppress(RuleError):
                futures.advance()
            if perf_counter() - began > self._patience:
                return
            yield max(len(futures.met_by_key), len(futures.twins) / _TWINS_PER_KEY)
