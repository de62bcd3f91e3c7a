"""A game in progress: the moves made, and the best way on from here."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from itertools import islice, pairwise, starmap
from typing import Generic, cast

from statesearch.abilities import Abilities
from statesearch.costs import Cost
from statesearch.paths import legal_moves
from statesearch.plugin.registry import Registry
from statesearch.problem import MadeProblem, Problem, S
from statesearch.result import Result

Solver = Callable[[Problem[S]], Result[S]]

_KEPT = ("cost", "heuristic", "goals", "predecessors", "undirected", "move_name", "kernel")


def starting_at(problem: Problem[S], state: S) -> Problem[S]:
    """Return `problem` from a state that its start leads to.

    Whatever holds wherever the start leads still holds, a kernel's ranks included. So does a
    proof that there is no solution; but a move that cannot be undone may lose the last one.
    """
    abilities = Abilities(problem)
    if state == problem.start:
        return problem
    if abilities.starting_at:
        return abilities.starting_at(state)
    built_in = Registry().engines  # any other may rely on members that are not kept
    moved = MadeProblem(
        start=state,
        is_goal=problem.is_goal,
        successors=problem.successors,
        solvable=None if abilities.solvable and not abilities.undirected else abilities.solvable,
        preferred_engines=[
            spec for spec in abilities.preferred_engines if spec.partition(":")[0] in built_in
        ],
        **{name: getattr(problem, name, None) for name in _KEPT},
    )
    return cast("Problem[S]", moved)


class Plan(Generic[S]):
    """A search's answer, and what is left of its path for a player who follows it."""

    def __init__(self, result: Result[S]) -> None:
        self.result = result
        self.moves_left = result.length or 0
        self._path: Iterator[S] = iter(result.path or ())  # it may be too long to hold
        self.ahead = list(islice(self._path, 1, 2))

    def follow(self) -> None:
        self.moves_left -= 1
        self.ahead = list(islice(self._path, 1))


class Game(Generic[S]):
    """`history` runs from the start to the current state."""

    def __init__(self, problem: Problem[S], solver: Solver[S]) -> None:
        self.problem, self.abilities = problem, Abilities(problem)
        self.history = [problem.start]
        self._solver = solver
        self._plan: Plan[S] | None = None
        self._from_start: Result[S] | None = None

    @property
    def state(self) -> S:
        return self.history[-1]

    @property
    def moves_made(self) -> int:
        return len(self.history) - 1

    @property
    def cost(self) -> Cost:
        cost = self.abilities.cost
        return sum(starmap(cost, pairwise(self.history))) if cost else self.moves_made

    @property
    def is_won(self) -> bool:
        return bool(self.problem.is_goal(self.state))

    def legal_moves(self) -> dict[str, S]:
        return legal_moves(self.problem, self.abilities, self.state)

    def move_to(self, successor: S) -> None:
        if self._plan and self._plan.ahead == [successor]:
            self._plan.follow()
        else:
            self._plan = None
        self.history.append(successor)

    def take_back(self, moves: int) -> None:
        del self.history[max(1, len(self.history) - moves) :]
        self._plan = None

    def plan(self) -> Plan[S]:
        """Return the best way on. A player who follows it causes no further search."""
        if self._plan is None:
            at_start = self.state == self.problem.start
            self._plan = Plan(
                self.best() if at_start else self._solver(starting_at(self.problem, self.state))
            )
        return self._plan

    def best(self) -> Result[S]:
        """Return the answer from the start."""
        if self._from_start is None:
            self._from_start = self._solver(self.problem)
        return self._from_start
