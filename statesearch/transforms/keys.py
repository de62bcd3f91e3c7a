"""Searching over keys: states with equal keys are one."""

from collections.abc import Callable, Hashable, Iterable, Iterator
from operator import attrgetter
from typing import Any

from statesearch.errors import InvalidProblemError
from statesearch.model.model import Model
from statesearch.problem import Cost
from statesearch.support.text import brief


class Keyed:
    """A state that is compared and hashed by its key."""

    __slots__ = ("key", "state")

    def __init__(self, state: Any, key: Hashable) -> None:
        self.state, self.key = state, key

    def __hash__(self) -> int:
        return hash(self.key)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Keyed) and self.key == other.key

    def __repr__(self) -> str:
        return repr(self.state)


def over_keys(real: Model[Any]) -> Model[Any]:
    """Return the problem whose states are `Keyed`, or `real` itself if it has no key.

    States with one key have the same future, but not the same past. So the result can be
    searched backward only if it is undirected.
    """
    if (key := real.key) is None:
        return real

    def keyed(state: Any) -> Keyed:
        return Keyed(state, key(state))

    def after(before: Keyed, state: Any) -> Keyed:
        successor = Keyed(state, key(state))
        if state is before.state and successor != before:
            raise InvalidProblemError(
                f"the state {brief(state)} was changed in place: a move must make a new state,"
                " and leave the old one as it is"
            )
        return successor

    def successors(before: Keyed) -> Iterator[Keyed]:
        return (after(before, state) for state in real.successors(before.state))

    def weighted_moves(before: Keyed) -> Iterator[tuple[Keyed, Cost]]:
        return ((after(before, state), cost) for state, cost, _ in real.moves_from(before.state))

    def on_state(function: Callable[[Any], Any] | None) -> Callable[[Keyed], Any] | None:
        return function and (lambda inner: function(inner.state))

    def goals() -> Iterable[Keyed]:
        return map(keyed, (real.goals or tuple)())

    gone = ("key", "cost", "bound", "predecessors", "kernel", "starting_at")
    members = {
        **dict.fromkeys((*gone, "move_name", "describe_move", "steps")),
        "starts": tuple(map(keyed, real.starts)),
        "successors": successors,
        "moves": real.cost and weighted_moves,
        "is_goal": on_state(real.is_goal) if real.has_goal else None,
        "goals": real.goals and goals,
        "heuristic": on_state(real.heuristic),
        "heuristic_to_start": on_state(real.heuristic_to_start) if real.undirected else None,
        "picture": on_state(real.picture),
    }
    return real.transformed(members, inner_state=keyed, real_state=attrgetter("state"))
