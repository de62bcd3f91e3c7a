"""What follows from the states that have been explored, and from the path that was found."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import cached_property
from itertools import pairwise
from math import inf
from time import perf_counter
from typing import Any

from statesearch.claims.claim import Claim
from statesearch.claims.exploration import Exploration
from statesearch.claims.faults import RuleError
from statesearch.claims.known_costs import costs_from, costs_to
from statesearch.costs.arithmetic import is_less
from statesearch.problem import Cost


class Evidence:
    """Each thing is worked out when it is first needed. Nothing is looked at after `latest`."""

    def __init__(
        self, exploration: Exploration, claim: Claim, starts: Sequence[Any], path: Sequence[Any]
    ) -> None:
        self._exploration, self._claim, self._starts, self._path = exploration, claim, starts, path
        self.latest = inf

    @cached_property
    def graph(self) -> dict[Any, dict[Any, Cost]]:
        """The moves from the visited states, and those of the path."""
        moves = self._claim.walk.moves if self._claim.walk else ()
        steps = zip(pairwise(self._path), moves, strict=True)
        on_path = {state: {other: move.cost} for (state, other), move in steps}
        return on_path | self._exploration.graph

    @cached_property
    def from_start(self) -> dict[Any, Cost]:
        """The states that the start is known to lead to, each with the cost of a path there."""
        return costs_from(self._starts, self.graph)

    @cached_property
    def goals(self) -> list[Any]:
        """The goals among those states."""
        return list(filter(self._exploration.is_goal, self.in_time(self.from_start)))

    @cached_property
    def to_goal(self) -> dict[Any, Cost]:
        """The states that are known to lead to those goals, each with the cost of a path."""
        return costs_to(self.goals, self.graph)

    @cached_property
    def scale(self) -> Cost:
        """The size of the costs that an estimate may have been worked out from."""
        return max(self.from_start.values())

    @property
    def goals_too_near(self) -> list[Any]:
        """The goals that are reached for less than the claim allows."""
        bound = self._claim.reach if self._claim.bound is None else self._claim.bound
        return [goal for goal in self.goals if is_less(self.from_start[goal], bound)]

    def in_time(self, items: Iterable[Any]) -> Iterator[Any]:
        """Give the items, for as long as there is time."""
        for item in items:
            if perf_counter() > self.latest:
                return
            yield item

    def test_each(self, items: Iterable[Any], test: Callable[[Any], None]) -> None:
        """Apply a test to each item for which the rules have an answer."""
        for item in self.in_time(items):
            try:
                test(item)
            except RuleError:
                continue
