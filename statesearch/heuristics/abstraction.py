"""A problem's own rules, run on states of which a projection has forgotten a part."""

from collections.abc import Callable, Hashable, Iterator, Mapping
from contextlib import suppress
from itertools import islice
from typing import Any

from statesearch.costs.arithmetic import is_less
from statesearch.errors import InvalidProblemError
from statesearch.model.make_problem import make_problem
from statesearch.model.model import Model, model_of
from statesearch.model.sampling import MOST_MOVES, Edge, edges_on_walks
from statesearch.problem import Cost
from statesearch.support.text import brief

Function = Callable[[Any], Any]
Price = Callable[[Any, Any], Cost]


class Abstraction:
    """Making one tests, on a sample of real moves, that each has an image that costs no more.

    `forward` is the abstract problem. `backward`, if the rules allow it, has the same moves turned
    round, and starts at the abstract goals.
    """

    def __init__(
        self,
        real: Model[Any],
        project: Function,
        is_goal: Function | None,
        cost: Price | None,
    ) -> None:
        self.real, self.project = real, project
        self.sample = edges_on_walks(real)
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
        rules = _forward_rules(real, tidy, cost)
        self.forward = model_of(make_problem(starts=starts, key=real.key, **ends, **rules))
        charges = [self._required_charge(edge) for edge in self.sample]
        self._require_goals(states)
        self.backward: Model[Any] | None = None
        if goals and real.predecessors and (real.undirected or real.key is None):
            rules = _backward_rules(real, self.forward, tidy, cost)
            backward = model_of(make_problem(starts=goals, key=real.key, **rules))
            with suppress(Exception):  # the way back need not suit abstract states
                self.backward = backward if self._undoes_images(backward, charges) else None

    def identity(self, state: Any) -> Hashable:
        """Return what a real state is looked up by."""
        return self.real.identity(self.project(state))

    def charge(self, edge: Edge) -> Cost | None:
        """Return what the image of a real move costs, if it has one."""
        return self._least(self.forward, edge.state, edge.successor)

    def _least(self, abstract: Model[Any], source: Any, target: Any) -> Cost | None:
        wanted = self.identity(target)
        if self.identity(source) == wanted:
            return 0
        moves = islice(abstract.moves_from(self.project(source)), 100 * MOST_MOVES)
        return min(
            (m.cost for m in moves if abstract.identity(m.successor) == wanted), default=None
        )

    def _is_idempotent(self, states: list[Any]) -> bool:
        abstract = [self.project(state) for state in states]
        try:
            return all(self.identity(state) == self.real.identity(state) for state in abstract)
        except Exception:  # it was never meant for its own results
            return False

    def _required_charge(self, edge: Edge) -> Cost:
        try:
            charge = self.charge(edge)
        except (LookupError, TypeError, ValueError, AttributeError) as error:
            raise self._unsound(edge, f"the rules fail there with {error!r}") from error
        if charge is None:
            raise self._unsound(edge, "no move leads there")
        if is_less(edge.cost, charge):
            raise self._unsound(edge, f"that costs {charge}, and the move only {edge.cost}")
        return charge

    def _unsound(self, edge: Edge, fault: str) -> InvalidProblemError:
        return InvalidProblemError(
            f"the projection is unsound: the move from {brief(edge.state)} to"
            f" {brief(edge.successor)} becomes one from {brief(self.project(edge.state))} to"
            f" {brief(self.project(edge.successor))}, but {fault} (forget only what can neither"
            " allow a move nor make it cheaper)"
        )

    def _require_goals(self, states: list[Any]) -> None:
        for state in filter(self.real.is_goal, states):
            if not self.forward.is_goal(abstract := self.project(state)):
                raise InvalidProblemError(
                    f"the projection is unsound: the goal {brief(state)} becomes {brief(abstract)},"
                    " which is no goal (give pattern_heuristic an is_goal that accepts it)"
                )

    def _undoes_images(self, backward: Model[Any], charges: list[Cost]) -> bool:
        return all(
            self._least(backward, edge.successor, edge.state) == charge
            for edge, charge in zip(self.sample, charges, strict=True)
        )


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


def _backward_rules(
    real: Model[Any], forward: Model[Any], tidy: Function | None, cost: Price | None
) -> Any:
    moves = forward.given.get("moves")
    if real.undirected and cost is None:
        return {"moves": moves} if moves else {"successors": forward.given["successors"]}
    predecessors = None if real.undirected else real.given["predecessors"]

    def sources(state: Any) -> Iterator[Any]:
        if predecessors is None:
            yield from (move[0] for move in moves(state))  # type: ignore[misc]
        else:
            yield from (other if tidy is None else tidy(other) for other in predecessors(state))

    def priced(state: Any) -> Iterator[tuple[Any, Cost]]:
        for source in sources(state):
            if cost is not None:
                yield source, cost(source, state)
            else:
                yield from ((source, own) for end, own in moves(source) if end == state)  # type: ignore[misc]

    return {"moves": priced} if moves else {"successors": sources}
