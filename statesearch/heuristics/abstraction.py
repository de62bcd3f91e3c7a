"""A problem's own rules, run on states of which a projection has forgotten a part."""

from collections.abc import Callable, Hashable, Iterator, Mapping
from itertools import islice
from typing import Any

from statesearch.costs.arithmetic import is_less
from statesearch.errors import InvalidProblemError
from statesearch.heuristics.sample import MOST_MOVES, Edge, sample_of
from statesearch.model.make_problem import make_problem
from statesearch.model.model import Model, model_of
from statesearch.model.moves import cheapest_of
from statesearch.problem import Cost
from statesearch.support.text import brief

Function = Callable[[Any], Any]
Price = Callable[[Any, Any], Cost]

# What rules may raise at a state for which they were not written.
FAULTS_OF_RULES = (
    LookupError,
    TypeError,
    ValueError,
    AttributeError,
    ArithmeticError,
    AssertionError,
)


class Abstraction:
    """Making one tests, on a sample of real moves, that each has an image that costs no more.

    `forward` is the abstract problem. `with_way_back` is the same with the real problem's way back,
    if it has one, which may lose moves among abstract states.
    """

    def __init__(
        self,
        real: Model[Any],
        project: Function,
        is_goal: Function | None,
        cost: Price | None,
    ) -> None:
        self.real, self.project = real, project
        self.sample = sample_of(real)
        states = [*real.starts[:100], *(edge.successor for edge in self.sample)]
        # A move may bring back what was forgotten. If it is harmless to, forget that again.
        tidy = project if self._is_idempotent(states) else None
        goals = None if real.goals is None else [project(goal) for goal in real.goals()]
        if goals is None and is_goal is None and not real.has_goal:
            raise InvalidProblemError("pattern_heuristic needs a goal: the problem's, or is_goal")
        ends: dict[str, Any] = {"goals": goals}
        if goals is None:
            ends = {"is_goal": is_goal or real.given["is_goal"]}
        starts = [project(start) for start in real.starts]
        members = {"starts": starts, "key": real.key, **ends, **_forward_rules(real, tidy, cost)}
        self.forward = model_of(make_problem(**members))
        self.with_way_back: Model[Any] | None = None
        if has_way_back(real):
            self.with_way_back = model_of(make_problem(**members, **_way_back(real, tidy)))
        self._charges: dict[Hashable, dict[Hashable, Cost]] = {}
        for edge in self.sample:
            self._require_image(edge)
        self.require_goals(states)

    def identity(self, state: Any) -> Hashable:
        """Return what a real state is looked up by."""
        return self.real.identity(self.project(state))

    def charge(self, edge: Edge) -> Cost | None:
        """Return what the image of a real move costs, if it has one."""
        source = self.project(edge.state)
        if (identity := self.real.identity(source)) == (target := self.identity(edge.successor)):
            return 0
        if identity not in self._charges:
            self._charges[identity] = self._cheapest_moves(source)
        return self._charges[identity].get(target)

    def require_goals(self, states: list[Any]) -> None:
        """Raise unless each of these real states that is a goal stays one."""
        for state in filter(self.real.is_goal, states):
            if not self.forward.is_goal(abstract := self.project(state)):
                raise InvalidProblemError(
                    f"the projection is unsound: the goal {brief(state)} becomes {brief(abstract)},"
                    " which is no goal (give pattern_heuristic an is_goal that accepts it)"
                )

    def _cheapest_moves(self, source: Any) -> dict[Hashable, Cost]:
        moves = islice(self.forward.moves_from(source), 100 * MOST_MOVES)
        return cheapest_of((self.real.identity(move.successor), move.cost) for move in moves)

    def _is_idempotent(self, states: list[Any]) -> bool:
        abstract = [self.project(state) for state in states]
        try:
            return all(self.identity(state) == self.real.identity(state) for state in abstract)
        except Exception:  # it was never meant for its own results
            return False

    def _require_image(self, edge: Edge) -> None:
        try:
            charge = self.charge(edge)
        except FAULTS_OF_RULES as error:
            raise self._unsound(edge, f"the rules fail there with {error!r}") from error
        if charge is None:
            raise self._unsound(edge, "no move leads there")
        if is_less(edge.cost, charge):
            raise self._unsound(edge, f"that costs {charge}, and the move only {edge.cost}")

    def _unsound(self, edge: Edge, fault: str) -> InvalidProblemError:
        return InvalidProblemError(
            f"the projection is unsound: the move from {brief(edge.state)} to"
            f" {brief(edge.successor)} becomes one from {brief(self.project(edge.state))} to"
            f" {brief(self.project(edge.successor))}, but {fault} (forget only what can neither"
            " allow a move nor make it cheaper)"
        )


def has_way_back(real: Model[Any]) -> bool:
    """Say whether the states that lead to a goal can be listed without a start."""
    return bool(real.goals and real.predecessors and (real.undirected or real.key is None))


# These make plain closures over the author's own functions, so that they compile as those do.


def _forward_rules(real: Model[Any], tidy: Function | None, cost: Price | None) -> Any:
    members = real.given
    successors, moves, own_cost = (members.get(name) for name in ("successors", "moves", "cost"))

    def tidied(state: Any) -> Any:
        return state if tidy is None else tidy(state)

    def priced_moves(state: Any) -> Iterator[tuple[Any, Cost]]:
        given = moves(state)  # type: ignore[misc]
        if isinstance(given, Mapping):
            yield from (image(state, other, given[other]) for other in given)
        else:
            yield from (image(state, move[0], move[1]) for move in given)

    def priced_successors(state: Any) -> Iterator[tuple[Any, Cost]]:
        for other in successors(state):  # type: ignore[misc]
            yield image(state, other, 1 if cost or own_cost is None else own_cost(state, other))

    def image(state: Any, other: Any, own: Cost) -> tuple[Any, Cost]:
        after = tidied(other)
        return after, own if cost is None else cost(state, after)

    if moves is not None:
        return {"moves": priced_moves}
    if cost is not None or own_cost is not None:
        return {"moves": priced_successors}
    return {"successors": lambda state: map(tidied, successors(state))}  # type: ignore[misc]


def _way_back(real: Model[Any], tidy: Function | None) -> Any:
    if real.undirected:
        return {"undirected": True}
    predecessors = real.given["predecessors"]
    if tidy is None:
        return {"predecessors": predecessors}
    return {"predecessors": lambda state: map(tidy, predecessors(state))}
