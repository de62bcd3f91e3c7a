"""Applying the tests of a claim's promises to a sample."""

from collections.abc import Callable, Iterator
from contextlib import suppress
from functools import cache
from itertools import chain
from math import inf
from time import perf_counter
from typing import Any

from statesearch.claims import estimates, misread_moves, purity, unread_costs, way_back
from statesearch.claims.allowance import LEAST_STATES
from statesearch.claims.claim import Claim, OverestimateError, Promise, RefutedError
from statesearch.claims.evidence import Evidence
from statesearch.claims.exploration import MOST_GOALS, Exploration
from statesearch.claims.faults import FaultError, RuleError
from statesearch.claims.iterators import require_no_iterators
from statesearch.claims.sample import Sample
from statesearch.costs.arithmetic import format_cost
from statesearch.model.moves import VIRTUAL_START, cheapest_of
from statesearch.runs.run import Run
from statesearch.support.text import brief

_EXPLORING = 0.5  # of the time; the rest is for testing what was found
_LEAST_SECONDS_IF_UNSOLVED = 0.008  # a false promise cuts a search short, so it earns little
_LARGE_SEARCH = 10_000  # in expansions
_LEAST_PATIENCE_SECONDS = 0.25
_MOST_MOVES, _MOST_MOVES_IN_LIMITED_MEMORY = 200_000, 5000


class Examination:
    """The tests of one claim."""

    def __init__(self, run: Run[Any], claim: Claim) -> None:
        self._run, self._claim, self._promises = run, claim, claim.promises
        self._sample: Sample[Any] = Sample(run.model.real)
        patience = _LEAST_PATIENCE_SECONDS + run.budget.seconds
        self._exploration = Exploration(self._sample, claim, patience)
        self._visited = self._exploration.graph
        states = claim.walk.states if claim.walk else ()
        self._path = list(map(self._sample.model.origin.inner_state, states))
        self._known = Evidence(self._exploration, claim, self._sample.starts, self._path)

    @property
    def states(self) -> int:
        """How many states have been tested."""
        return self._exploration.turns

    def conduct(self, seconds: float, most_seconds: float) -> None:
        """Raise `RefutedError` at the first fault. Only the least states may outlast `seconds`."""
        now = perf_counter()
        self._known.latest = now + most_seconds
        least = LEAST_STATES
        if not (self._claim.has_shortcuts or self._sample.real.key):
            # Only purity is at stake. The replay has tested that, and native code has it anyway.
            is_idle = self._run.backend == "native" and self._run.expanded > _LARGE_SEARCH
            seconds, least = 0, 0 if is_idle else max(1, least - len(self._path))
        elif self._claim.is_unsolved:
            seconds = max(seconds, _LEAST_SECONDS_IF_UNSOLVED)
        is_limited = self._run.budget.limits.memory_bytes is not None
        most_moves = _MOST_MOVES_IN_LIMITED_MEMORY if is_limited else _MOST_MOVES
        try:
            self._test_what_the_search_saw()
            until, latest = now + _EXPLORING * seconds, now + _EXPLORING * most_seconds
            self._exploration.explore(self._path, least, until, latest, most_moves)
            for test in self._tests():
                with suppress(RuleError):
                    test()
        except FaultError as fault:
            kind = OverestimateError if isinstance(fault, estimates.EstimateError) else RefutedError
            raise kind(f"{fault}; {fault.advice}".removesuffix("; ")) from None

    def _tests(self) -> Iterator[Callable[[], None]]:
        """Give the tests in order, so that a fault is blamed on its first cause."""
        promises, sample = self._promises, self._sample
        yield self._test_purity
        yield lambda: misread_moves.require_moves_to_be_read(sample)
        if Promise.COSTS in promises:
            yield lambda: unread_costs.require_costs_to_be_read(sample, self._path)
        if self._claim.is_unsolved:
            yield self._test_form_of_goals
        if Promise.UNSOLVABILITY in promises:
            yield self._test_unsolvability
        if Promise.LISTED_GOALS in promises and sample.real.goal_states is None:
            yield self._test_listed_goals
        if Promise.WAY_BACK in promises:
            yield self._test_way_back
        is_suspect = Promise.UNSEEN_HEURISTIC in promises and self._known.goals_too_near
        if Promise.HEURISTIC in promises or is_suspect:
            yield self._test_heuristic
        if Promise.HEURISTIC_TO_START in promises:
            yield self._test_heuristic_to_start
        if Promise.CONSISTENCY in promises:
            yield self._test_consistency
        if Promise.SAME_RULES in promises:
            yield self._test_bound

    def _test_what_the_search_saw(self) -> None:
        """These come first, since the sample of such a problem would mislead."""
        real = self._sample.real
        require_no_iterators(real)
        if real.key:
            met = chain(self._run.starts, (call.state for call in self._run.witness.calls))
            for state in self._known.in_time(met):
                if state is not VIRTUAL_START:
                    purity.require_same_key(self._sample, state)

    def _test_purity(self) -> None:
        """Compare the sample with what the rules told the search, or else ask them twice."""
        sample, witness = self._sample, self._run.witness
        successors, predecessors = sample.successors, sample.predecessors
        if not witness.calls and self._run.backend == "python":
            for state in self._known.in_time(list(self._visited)[:LEAST_STATES]):
                again = successors.afresh(state)
                purity.require_same_moves(sample, state, successors(state), again)
        for state, backward, moves in witness.calls:
            once = cheapest_of(move for move in moves if move[0] is not VIRTUAL_START)
            if not backward and state in successors.known:
                purity.require_same_moves(sample, state, once, successors(state))
            elif backward and predecessors and state in predecessors.known:
                rule = "successors" if predecessors is successors else "predecessors"
                purity.require_same_states(sample, rule, state, once, predecessors(state))
        if successors.known.get(sample.starts[0]) == {}:
            purity.require_fresh_moves(sample, sample.starts[0])
        if witness.goals and len(listed := sample.goals(MOST_GOALS)) <= MOST_GOALS:
            once = dict.fromkeys([*witness.goals, *listed])
            purity.require_same_states(sample, "goals()", "the goals", once, listed)

    def _test_form_of_goals(self) -> None:
        from statesearch.claims.misread_goals import require_goals_to_be_states

        states = [self._sample.real_state(state) for state in self._known.from_start]
        if not self._known.goals:
            require_goals_to_be_states(self._sample.real, states[: 10 * LEAST_STATES])

    def _test_unsolvability(self) -> None:
        for goal in self._known.goals:
            message = f"solvable is False, but the start leads to the goal {brief(goal)}"
            raise FaultError(message, goal, "leave solvable out unless you have a proof")

    def _test_listed_goals(self) -> None:
        listed = self._sample.goals(MOST_GOALS)
        way_back.require_accepted(self._sample, self._known.in_time(listed[:LEAST_STATES]))
        if len(listed) <= MOST_GOALS:
            way_back.require_among(set(listed), self._known.goals)
            # A state that was met from the goals may be out of the start's reach.
            if self._sample.model.undirected or self._claim.bound is None:
                met = filter(self._exploration.is_goal, self._visited)
                way_back.require_among(set(listed), met)

    def _test_way_back(self) -> None:
        """Test each move whose two ends have been visited, which takes no further call."""
        sample, successors = self._sample, self._sample.successors.known
        assert sample.predecessors is not None
        predecessors = sample.predecessors.known
        test = way_back.require_reversible if sample.model.undirected else way_back.require_listed
        for state, others in list(successors.items()):
            for successor in filter(predecessors.__contains__, others):
                try:
                    test(sample, state, successor)
                except RuleError:
                    continue
        for state, others in () if sample.model.undirected else predecessors.items():
            for predecessor in filter(successors.__contains__, others):
                way_back.require_legal(sample, state, predecessor)

    def _test_heuristic(self) -> None:
        """A state that the start may not lead to is left out, unless it is a listed goal."""
        known, heuristic = self._known, self._sample.estimator("heuristic")

        def test(state: Any) -> None:
            estimates.require_admissible(state, heuristic(state), known.to_goal[state], known.scale)

        def test_listed(goal: Any) -> None:
            if (estimate := heuristic(goal)) < inf and self._sample.is_goal(goal):
                estimates.require_admissible(goal, estimate, 0, known.scale)

        reached = chain(known.from_start, self._exploration.twins)
        known.test_each(filter(known.to_goal.__contains__, reached), test)
        known.test_each(self._sample.goals(LEAST_STATES), test_listed)

    def _test_heuristic_to_start(self) -> None:
        known, heuristic = self._known, self._sample.estimator("heuristic_to_start")

        def test(state: Any) -> None:
            cost = known.from_start[state]
            estimates.require_admissible_to_start(state, heuristic(state), cost, known.scale)

        visited = filter(known.graph.__contains__, known.from_start)
        known.test_each(chain(visited, known.goals), test)

    def _test_consistency(self) -> None:
        known, sample = self._known, self._sample
        ahead, behind = map(cache, map(sample.estimator, ("heuristic", "heuristic_to_start")))

        def test(state: Any) -> None:
            for other, cost in known.graph.get(state, {}).items():
                ends = (ahead(state), ahead(other)), (behind(state), behind(other))
                estimates.require_consistent((state, other), cost, *ends, known.scale)

        known.test_each(known.from_start, test)

    def _test_bound(self) -> None:
        """No other promise is to blame."""
        for goal in self._known.goals_too_near:
            raise FaultError(
                f"the rules reach the goal {brief(goal)} at cost"
                f" {format_cost(self._known.from_start[goal])}, but {self._run.activity} on the"
                f" {self._run.backend} backend ruled that out",
                advice="run check, to see whether the rules differ from call to call, or from their"
                " kernel",
            )
