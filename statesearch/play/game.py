"""A game in progress: the moves made, and the best way on from here."""

from collections.abc import Callable, Iterator
from itertools import islice
from math import inf
from operator import attrgetter
from typing import Any, Generic

import attrs

from statesearch.cases.setup import Setup
from statesearch.cases.watcher import Watcher
from statesearch.costs.arithmetic import is_less, total
from statesearch.errors import InvalidProblemError
from statesearch.limits import Limits
from statesearch.model.model import Model, model_of
from statesearch.model.move_names import legal_moves, name_move, step_names
from statesearch.model.moves import Move
from statesearch.problem import Cost, Problem, S
from statesearch.registry.bundled import BUILT_IN
from statesearch.result import Reason, Result
from statesearch.solving.solve import solve
from statesearch.transforms.replace import replace
from statesearch.transforms.steps import by_steps, in_steps

Solver = Callable[[Problem[S]], Result[S]]

MOST_MOVES_PLAYED = 2**20
_SECONDS_PER_SEARCH = 60


def starting_at(problem: Problem[S], state: S) -> Problem[S]:
    """Return `problem` from a state that its start leads to.

    Whatever holds wherever the start leads still holds, a kernel's ranks included. So does a
    proof that there is no solution; but a move that cannot be undone may lose the last one.
    """
    model = model_of(problem)
    if model.starting_at:
        return model.starting_at(state)
    # Any other engine may rely on members that are not kept.
    preferred = [spec for spec in model.preferred_engines if spec.partition(":")[0] in BUILT_IN]
    stays_solvable = model.undirected and len(model.starts) == 1
    return replace(
        model,
        start=state,
        kernel=model.kernel,
        solvable=None if model.solvable and not stays_solvable else model.solvable,
        preferred_engines=preferred,
    )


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
    """A game from the problem's first start. `moves` are those made since.

    If the problem has `steps`, the game is played by them, while searches use its own moves.
    `known_plan` and `known_best` are what `plan` and `best` return, if that takes no search.
    """

    def __init__(self, problem: Problem[S], solver: Solver[S]) -> None:
        self._searched = model_of(problem)
        self.model: Model[S] = by_steps(self._searched)
        self.moves: list[Move] = []
        self._solver = solver
        self.known_plan: Plan[S] | None = None
        self.known_best: Result[S] | None = None
        self._cheapest_win: Cost = inf
        self._has_met_fault = False

    @property
    def state(self) -> S:
        return self.state_after(self.moves_made)

    @property
    def moves_made(self) -> int:
        return len(self.moves)

    @property
    def cost(self) -> Cost:
        return total(move.cost for move in self.moves)

    @property
    def is_won(self) -> bool:
        return bool(self.model.is_goal(self.state))

    @property
    def is_at_start(self) -> bool:
        return self._are_alike(self.state, self.model.start)

    @property
    def is_refuted(self) -> bool:
        """Whether a promise has proved false: in a search, or as the player has beaten a proof."""
        best = self.known_best
        return self._has_met_fault or bool(best and is_less(self._cheapest_win, best.lower_bound))

    def can_walk_back(self) -> bool:
        """Say whether a legal move reverses each move made, as `undirected` promises."""
        return all(
            any(
                self._are_alike(back.successor, self.state_after(number))
                for back in self.model.moves_from(move.successor)
            )
            for number, move in enumerate(self.moves)
        )

    def state_after(self, moves: int) -> S:
        return self.moves[moves - 1].successor if moves else self.model.start

    def legal_moves(self) -> dict[str, Move]:
        """Return the moves by name. Of those that share one, that is the cheapest."""
        named = legal_moves(self.model, self.state)
        return {name: min(moves, key=attrgetter("cost")) for name, moves in named.items()}

    def steps_in(self, typed: str) -> list[str]:
        """Return the names of the moves in a line, of which a problem with steps allows many."""
        return list(step_names(self._searched, [typed]))

    def name_of(self, move: Move) -> str:
        """Return the name of a move from the current state."""
        return name_move(self.model, self.state, move.successor, move.action)

    def make(self, move: Move) -> None:
        if (
            (plan := self.known_plan)
            and (planned := self.next_move(plan))
            and self._are_alike(move.successor, planned.successor)
            and move.cost <= planned.cost
        ):
            plan.follow()
        else:
            self.known_plan = None
        self.moves.append(move)
        self._note_win()

    def take_back(self, moves: int) -> None:
        del self.moves[max(0, self.moves_made - moves) :]
        self.known_plan = None

    def plan(self) -> Plan[S]:
        """Return the best way on. A player who follows it causes no further search."""
        if self.known_plan is None:
            self.known_plan = Plan(self.answer_from(self.state))
        return self.known_plan

    def answer_from(self, state: S) -> Result[S]:
        """Search from `state`. Another thread may make moves meanwhile."""
        is_start = self._are_alike(state, self.model.start)
        return self.best() if is_start else self._search(starting_at(self._searched, state))

    def adopt(self, state: S, answer: Result[S]) -> None:
        """Make a plan of the answer from `state`, if the game is still there."""
        if self.known_plan is None and self._are_alike(state, self.state):
            self.known_plan = Plan(answer)

    def next_move(self, plan: Plan[S]) -> Move | None:
        """Return the cheapest move to the plan's next state, or to one with its key."""
        if not plan.ahead:
            return None
        model, [target] = self.model, plan.ahead
        if not (model.moves or model.key):
            return Move(target, model.cost_of(self.state, target))
        alike = (m for m in model.moves_from(self.state) if self._are_alike(m.successor, target))
        return min(alike, key=attrgetter("cost"), default=None)

    def play_out(self) -> None:
        """Make all the moves of the plan, or as many as are legal."""
        plan, self.known_plan = self.plan(), None
        while move := self.next_move(plan):
            self.moves.append(move)
            plan.follow()
        self._note_win()

    def best(self) -> Result[S]:
        """Return the answer from the start of the game."""
        if self.known_best is None:
            problem, (start, *others) = self._searched, self.model.starts
            self.known_best = self._search(starting_at(problem, start) if others else problem)
        return self.known_best

    def _search(self, problem: Problem[S]) -> Result[S]:
        try:
            answer = self._solver(problem)
        except InvalidProblemError:
            self._has_met_fault = True
            raise
        self._has_met_fault |= answer.reason is Reason.REFUTED
        return in_steps(model_of(problem), answer)

    def _note_win(self) -> None:
        if self.is_won:
            self._cheapest_win = min(self._cheapest_win, self.cost)

    def _are_alike(self, one: S, other: S) -> bool:
        return bool(self.model.identity(one) == self.model.identity(other))


def game_of(problem: Problem[Any], setup: Setup, limits: Limits, watch: Watcher) -> Game[Any]:
    """Return a game. `limits` apply to each search, with a default time limit if they set none."""
    if limits.seconds is None:
        limits = attrs.evolve(limits, seconds=_SECONDS_PER_SEARCH)

    def search(position: Problem[Any]) -> Result[Any]:
        with watch("search") as on_progress:
            return solve(position, limits=limits, on_progress=on_progress, registry=setup.registry)

    return Game(problem, search)
