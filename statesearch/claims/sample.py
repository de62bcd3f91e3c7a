"""The part of a problem that has been explored by its plain rules.

Every call of the author's rules is guarded, so that an exception is a `RuleError` at a state.
"""

from collections.abc import Callable, Iterable, Mapping
from itertools import islice
from typing import Any, Generic

from statesearch.claims.faults import FaultError, guarded
from statesearch.model.model import Model
from statesearch.model.moves import cheapest_of
from statesearch.problem import Cost, S, require_hashable
from statesearch.support.text import brief
from statesearch.transforms.keys import over_keys

MOST_NEIGHBOURS = 10_000


class Neighbours(Generic[S]):
    """Successors or predecessors, remembered. Those of a state in `cut` are only the first.

    If `step` gives moves, each neighbour maps to the least cost of one. Otherwise it maps to None.
    """

    def __init__(self, name: str, step: Callable[[S], Iterable[Any]], gives_moves: bool) -> None:
        self._name, self._step, self._gives_moves = name, step, gives_moves
        self.afresh = guarded(name, self._list)
        self.known: dict[S, dict[S, Any]] = {}
        self.cut: set[S] = set()
        self.listed = 0

    def __call__(self, state: S) -> dict[S, Any]:
        if (neighbours := self.known.get(state)) is None:
            neighbours = self.known[state] = self.afresh(state)
        return neighbours

    def lacks(self, state: S, other: S) -> bool:
        """Say whether `other` is certainly no neighbour of `state`."""
        return other not in self(state) and state not in self.cut

    def _list(self, state: S) -> dict[S, Any]:
        if (given := self._step(state)) is None:
            raise FaultError(f"{self._name}({brief(state)}) is None: return or yield the states")
        found = list(islice(given, MOST_NEIGHBOURS + 1))
        if len(found) > MOST_NEIGHBOURS:
            self.cut.add(state)
        self.listed += len(found)
        try:
            return cheapest_of(found) if self._gives_moves else dict.fromkeys(found)
        except TypeError:
            for item in found:
                require_hashable(item[0] if self._gives_moves else item)
            raise


class Sample(Generic[S]):
    """What the rules have said so far. With a key, its states are `Keyed`, as a search sees them.

    `real` has the author's own states. `tables` are the first mappings that `successors` returned.
    """

    def __init__(self, real: Model[Any], key: Callable[[Any], Any] | None = None) -> None:
        self.real, self.tables = real, list[Mapping[Any, Any]]()
        watched = {} if real.moves else {"successors": self._real_successors}
        self.model = model = over_keys(real.transformed({"key": key or real.key, **watched}))
        self.real_state = model.origin.real_state
        self.starts: list[S] = list(dict.fromkeys(model.starts))
        self.is_goal = guarded("is_goal", model.is_goal)
        self.cost_afresh: Callable[[S, S], Cost] = guarded("cost", model.cost_of)
        if real.moves:
            self.successors = Neighbours[S]("moves", model.moves_from, gives_moves=True)
        else:
            self.successors = Neighbours[S]("successors", model.successors, gives_moves=False)
        self.predecessors = self.successors if model.undirected else None
        if model.predecessors and not model.undirected:
            self.predecessors = Neighbours("predecessors", model.predecessors, gives_moves=False)

    def cost(self, state: S, successor: S) -> Cost:
        """Return the cost of the cheapest move between two states."""
        if self.model.cost is None:
            return 1
        moves = self.successors(state)
        if (cost := moves.get(successor)) is None:
            cost = self.cost_afresh(state, successor)
            if successor in moves:
                moves[successor] = cost
        return cost

    def moves(self, state: S) -> dict[S, Cost]:
        """Return each successor with the cost of the cheapest move to it."""
        if self.model.cost is None:
            return dict.fromkeys(self.successors(state), 1)
        return {other: self.cost(state, other) for other in self.successors(state)}

    def estimator(self, name: str) -> Callable[[S], Cost]:
        """Return the heuristic of this name, which is 0 everywhere if there is none."""
        heuristic = self.model.estimate if name == "heuristic" else self.model.estimate_to_start
        return guarded(name, heuristic or (lambda _: 0))

    def goals(self, most: int) -> list[S]:
        """Return what `goals` gives, or the first `most` + 1 of it."""
        goals = self.model.goals or tuple
        found: list[S] = guarded("goals", lambda: list(islice(goals(), most + 1)))()
        for goal in found:
            require_hashable(goal)
        return found

    def _real_successors(self, state: Any) -> Iterable[Any]:
        given = self.real.successors(state)
        if hasattr(given, "items") and len(self.tables) < MOST_NEIGHBOURS:
            self.tables.append(given)  # type: ignore[arg-type]
        return given
