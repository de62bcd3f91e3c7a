"""The states to check: all that the start reaches, or else a sample.

A sample is the states nearest the start, those on seeded walks, and those on a solution.
"""

from collections.abc import Callable, Hashable
from contextlib import suppress
from math import ceil
from random import Random
from typing import Any

from statesearch.claims.faults import FaultError, guarded
from statesearch.claims.sample import Neighbours, Sample
from statesearch.limits import Limits
from statesearch.model.abilities import Abilities
from statesearch.model.make_problem import make_problem
from statesearch.model.model import model_of
from statesearch.problem import Problem, S
from statesearch.registry.plugins import default_registry
from statesearch.registry.registry import Registry
from statesearch.solving.solve import solve
from statesearch.support.text import brief, counted
from statesearch.testing.report import Outcome

_MOVES_PER_STATE = 30
_LONGEST_WALK = 200
_STATES_WITH_EVERY_MOVE = 200


class Space(Sample[S]):
    """At most `size` states of a problem, nearest first, and those of one solution."""

    def __init__(
        self, problem: Problem[S], size: int, seed: int, registry: Registry | None = None
    ) -> None:
        self.problem, self.size, self.registry = problem, size, registry or default_registry()
        real = model_of(problem)
        super().__init__(real, real.key and guarded("key", _checked_key(real.key)))
        abilities = self.abilities = Abilities(self.model)
        self.start = abilities.start
        self.is_goal = guarded("is_goal", lambda state: _verdict(abilities.is_goal(state)))
        self.states: list[S] = []
        self.twins: list[S] = []  # other states with the keys of those
        self.has_every_twin = real.key is None
        self.nearest = set(self.starts)  # the states to which a shortest way is known
        self.complete = False
        self.searchable = True  # False if a search could hang in one expansion
        self.warnings: list[str] = []
        self.most_moves = _MOVES_PER_STATE * size
        self._random = Random(seed)
        self._longest_text = 1000 + 10 * max(len(brief(s, 10**6)) for s in self.starts)

    def explore(self) -> None:
        """Visit the states, breadth first, and then by walks if there are too many."""
        queue = list(self.starts)
        for state in queue:
            if len(self.states) == self.size or self.successors.listed > self.most_moves:
                break
            if self._is_outgrown(state) or self.successors.cut:
                self.searchable = False
                break
            self.states.append(state)
            queue += (other for other in self.successors(state) if other not in self.nearest)
            self.nearest.update(self.successors(state))
        self.searchable &= not self.successors.cut
        self.complete = self.searchable and len(self.states) == len(queue)
        if not self.complete:
            self._walk()

    def add_a_solution(self) -> None:
        """Add to a sample the states of any solution that a short search finds."""
        if self.complete or not self.searchable or not self.real.has_goal:
            return
        abilities = self.abilities
        rules = make_problem(  # without `solvable`, which would be believed
            starts=self.starts,
            successors=self.successors,
            is_goal=self.is_goal,
            cost=abilities.cost,
            heuristic=abilities.heuristic,
        )
        # A heuristic may be slow, and one that is too high may lead astar away from the goal.
        for engine, moves in (("astar", self.most_moves // 6), ("dijkstra", self.most_moves)):
            limits = Limits(expansions=self.expansions(moves))
            with suppress(Exception):  # a later check meets it again, and knows whom to blame
                if path := solve(rules, engine, limits=limits, registry=Registry()).path:
                    self.states = list(dict.fromkeys([*self.states, *path]))
                    return

    def expansions(self, moves: int) -> int:
        """Return how many states a search may expand, to generate at most about `moves`."""
        widest = max(len(self.successors(state)) for state in self.states)
        return max(1, moves // max(widest, 10))

    def coverage(self, count: int | None = None, *, whole: bool = True) -> Outcome:
        """Return the outcome of a check that passed on `count` states, by default on all."""
        count = len(self.states) if count is None else count
        if self.complete and whole and count >= len(self.states):
            return Outcome("proved", f"all {counted(count, 'state')}")
        return Outcome("sampled", counted(count, "state"))

    def check_states(self, check: Callable[[S], None], most: int) -> Outcome:
        """Run a slow check on at most `most` states, evenly spread."""
        states = self.states[:: max(1, ceil(len(self.states) / most))]
        for state in states:
            check(state)
        return self.coverage(len(states))

    def check_moves(self, step: Neighbours[S], check: Callable[[S, S], None]) -> Outcome:
        """Run a check that lists further neighbours, on as many moves as can be afforded."""
        listers = {self.successors, self.predecessors or self.successors}
        budget = sum(lister.listed for lister in listers) + 4 * self.most_moves
        for count, state in enumerate(self.states):
            others = list(step(state))
            if not self.complete and count >= _STATES_WITH_EVERY_MOVE:
                others = self._random.sample(others, min(2, len(others)))
            for other in others:
                if sum(lister.listed for lister in listers) > budget:
                    return self.coverage(count + 1, whole=False)
                check(state, other)
        return self.coverage(whole=not any(lister.cut for lister in listers))

    def way_to(self, state: Any) -> list[S] | None:
        """Return the fewest states that lead to `state` by moves seen so far."""
        parents, queue = {start: start for start in self.starts}, list(self.starts)
        for parent in queue:
            for other in self.successors.known.get(parent, ()):
                if other not in parents:
                    parents[other] = parent
                    queue.append(other)
        if state not in parents:
            return None
        way = [state]
        while parents[way[-1]] != way[-1]:
            way.append(parents[way[-1]])
        return way[::-1]

    def _walk(self) -> None:
        room = max(1, len(self.states) // 2)
        sample, state = dict.fromkeys(self.states[:room]), self.start
        budget = self.successors.listed + self.most_moves // 2
        for step in range(4 * self.size):
            if len(sample) >= self.size or self.successors.listed > budget:
                break
            if step % _LONGEST_WALK == 0 or not self.successors(state):
                state = self._random.choice(self.states)
            if others := list(self.successors(state)):
                fresh = [other for other in others if other not in sample]
                state = self._random.choice(fresh or others)
            if self._is_outgrown(state):
                state = self.start
            self.successors(state)
            sample[state] = None
        self.states = list(sample)

    def _is_outgrown(self, state: S) -> bool:
        """Moves such as squaring soon give states that fill the memory."""
        text = brief(state, self._longest_text)
        return len(text) == self._longest_text or text.startswith("<a huge")


def _checked_key(key: Callable[[Any], Hashable]) -> Callable[[Any], Hashable]:
    def checked(state: Any) -> Hashable:
        first, second = key(state), key(state)
        try:
            is_repeated = second in {first}
        except TypeError:
            raise FaultError(
                f"key({brief(state)}) is {brief(first)}, which is not hashable: use a tuple for a"
                " list, and a frozenset for a set"
            ) from None
        if not is_repeated:
            raise FaultError(f"key({brief(state)}) gave {brief(first)}, and then {brief(second)}")
        return first

    return checked


def _verdict(answer: object) -> bool:
    if answer is None:
        raise FaultError("is_goal returned None: return True or False")
    return bool(answer)
