"""The states to check: all that the start reaches, or else a sample.

A sample is the states nearest the start, those on seeded walks, and those on a solution.
Every call of the author's rules is guarded, so that an exception is a fault at a state.
"""

from collections.abc import Callable, Hashable, Iterable
from contextlib import suppress
from itertools import islice
from math import ceil
from random import Random
from typing import Any, Generic

from statesearch.limits import Limits
from statesearch.model.abilities import Abilities
from statesearch.model.make_problem import make_problem
from statesearch.model.model import model_of
from statesearch.problem import Cost, Problem, S, require_hashable
from statesearch.registry.plugins import default_registry
from statesearch.registry.registry import Registry
from statesearch.solving.solve import solve
from statesearch.support.text import brief, counted
from statesearch.testing.faults import FaultError, guarded
from statesearch.testing.report import Outcome
from statesearch.transforms.keys import over_keys

MOST_NEIGHBOURS = 10_000
_MOVES_PER_STATE = 30
_LONGEST_WALK = 200
_STATES_WITH_EVERY_MOVE = 200


class Neighbours(Generic[S]):
    """Successors or predecessors, remembered. Those of a state in `cut` are only the first."""

    def __init__(self, name: str, step: Callable[[S], Iterable[S]]) -> None:
        def listed(state: S) -> dict[S, None]:
            given = step(state)
            if given is None:
                raise FaultError(f"{name}({brief(state)}) is None: return or yield the states")
            found = list(islice(given, MOST_NEIGHBOURS + 1))
            for other in found:
                require_hashable(other)
            if len(found) > MOST_NEIGHBOURS:
                self.cut.add(state)
            self.listed += len(found)
            return dict.fromkeys(found)

        self.afresh = guarded(name, listed)
        self.known: dict[S, dict[S, None]] = {}
        self.cut: set[S] = set()
        self.listed = 0

    def __call__(self, state: S) -> dict[S, None]:
        if state not in self.known:
            self.known[state] = self.afresh(state)
        return self.known[state]

    def lacks(self, state: S, other: S) -> bool:
        """Say whether `other` is certainly no neighbour of `state`."""
        return other not in self(state) and state not in self.cut


class Space(Generic[S]):
    """At most `size` states of a problem, nearest first, and those of one solution.

    With a key, they are `Keyed`, as a search sees them. `real` has the author's own states.
    """

    def __init__(
        self, problem: Problem[S], size: int, seed: int, registry: Registry | None = None
    ) -> None:
        self.problem, self.size, self.registry = problem, size, registry or default_registry()
        self.real = real = model_of(problem)
        key = real.key and guarded("key", _checked_key(real.key))
        self.model = over_keys(real.transformed({"key": key})) if key else real
        self.real_state = self.model.origin.real_state
        abilities = self.abilities = Abilities(self.model)
        self.starts, self.start = list(dict.fromkeys(abilities.starts)), abilities.start
        self.is_goal = guarded("is_goal", lambda state: _verdict(abilities.is_goal(state)))
        self.cost: Callable[[S, S], Cost] = guarded("cost", self.model.cost_of)
        self.successors = Neighbours("moves" if real.moves else "successors", abilities.successors)
        self.predecessors = self.successors if abilities.undirected else None
        if abilities.predecessors and not abilities.undirected:
            self.predecessors = Neighbours("predecessors", abilities.predecessors)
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

    def goals(self) -> list[S]:
        """Return what `goals` gives, or the first `size` + 1 of it."""
        goals = self.abilities.goals or tuple
        found = guarded("goals", lambda: list(islice(goals(), self.size + 1)))()
        for goal in found:
            require_hashable(goal)
        return found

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
