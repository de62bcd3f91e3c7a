"""Moves that bring their own costs and actions, as a problem's `moves` gives them."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from math import inf
from operator import itemgetter
from typing import Any, Generic, NamedTuple

from statesearch.costs.arithmetic import as_cost
from statesearch.errors import InvalidProblemError
from statesearch.problem import Cost, S
from statesearch.support.text import brief

NO_ACTION: Any = object()  # None may be an action


class _VirtualStart:
    def __repr__(self) -> str:
        return "<before the start>"


VIRTUAL_START = _VirtualStart()  # leads to each real start, for an engine that knows only one


class Move(NamedTuple):
    """One move, with a cost that has been checked."""

    successor: Any
    cost: Cost
    action: Any = NO_ACTION


def invalid_cost(state: object, successor: object, cost: object) -> InvalidProblemError:
    """Return the error for a move whose cost is not a finite number of at least 0."""
    return InvalidProblemError(
        f"the move from {brief(state)} to {brief(successor)} costs {brief(cost)}: a cost must be"
        " a finite number of at least 0 (leave an impossible move out of successors)"
    )


def no_neighbours(state: object, given: object) -> InvalidProblemError:
    """Return the error for `successors` or `predecessors` that gave nothing to iterate over."""
    return InvalidProblemError(
        f"the neighbours of {brief(state)} are {brief(given)}: return or yield the states"
    )


def valid_cost(state: object, successor: object, given: Any) -> Cost:
    """Return what the move between two states was said to cost, as a `Cost`, or raise."""
    cost = given if type(given) is int else as_cost(given)
    if cost is None or not 0 <= cost < inf:
        raise invalid_cost(state, successor, given)
    return cost


def valid_move(state: object, given: Any) -> Move:
    """Return one of the things that `moves(state)` gave, or raise if it is no move."""
    if not isinstance(given, tuple | list) or len(given) not in (2, 3):
        raise InvalidProblemError(
            f"moves({brief(state)}) gives {brief(given)}: give (successor, cost) or"
            " (successor, cost, action), or else call the function successors"
        )
    return Move(given[0], valid_cost(state, *given[:2]), *given[2:])


def cheapest_of(moves: Iterable[Sequence[Any]]) -> dict[Any, Any]:
    """Return the least cost of the moves to each successor. Costs that are None stay so."""
    costs: dict[Any, Any] = {}
    for move in moves:
        if (earlier := costs.get(move[0])) is None or move[1] <= earlier:
            costs[move[0]] = move[1]
    return costs


class MoveReader(Generic[S]):
    """A problem's `moves`, and the `successors` and `cost` that follow from them."""

    def __init__(self, function: Callable[[S], Any]) -> None:
        self.function = function
        self._latest: tuple[S, Mapping[S, Cost]] | None = None

    def forget(self) -> None:
        """Forget the answer that `cheapest` remembers."""
        self._latest = None

    def unchecked(self, state: S) -> Iterable[Sequence[Any]]:
        """Give the moves as they come, for a loop that checks them for itself."""
        given = self.function(state)
        return given.items() if hasattr(given, "items") else given  # type: ignore[no-any-return]

    def checked(self, state: S) -> Iterator[Move]:
        """Give the moves from `state`."""
        if not isinstance(given := self.unchecked(state), Iterable):
            raise InvalidProblemError(
                f"moves({brief(state)}) is {brief(given)}: return or yield the moves"
            )
        return (valid_move(state, move) for move in given)

    def successors(self, state: S) -> Iterator[S]:
        """Give the states that the moves lead to."""
        return map(itemgetter(0), self.checked(state))

    def cheapest(self, state: S) -> Mapping[S, Cost]:
        """Return the least cost of a move to each successor. The latest answer is remembered."""
        if (latest := self._latest) is None or latest[0] is not state:
            latest = self._latest = state, cheapest_of(self.checked(state))
        return latest[1]

    def cost(self, state: S, successor: S) -> Cost:
        """Return the cost of the cheapest move from `state` to `successor`."""
        try:
            cost = self.cheapest(state).get(successor)
        except TypeError:  # with a key, states need not be hashable
            alike = (move.cost for move in self.checked(state) if move.successor == successor)
            cost = min(alike, default=None)
        if cost is None:
            raise InvalidProblemError(
                f"no move leads from {brief(state)} to {brief(successor)}: check that"
                " predecessors and undirected agree with the moves"
            )
        return cost
