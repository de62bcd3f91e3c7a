"""The states that a list of moves' names may lead to.

A list of names may be read in several ways: it does not say which start it begins at, and
two moves may share a name. So all the readings are followed side by side.
"""

from collections.abc import Hashable
from typing import Any, TypeAlias

from statesearch.costs.arithmetic import add
from statesearch.errors import UnsupportedProblemError
from statesearch.model.model import Model
from statesearch.model.move_names import find_move, legal_moves, moves_named
from statesearch.problem import Cost
from statesearch.support.text import brief

_LONGEST_TYPED_MOVE = 10_000
_MOST_READINGS = 10_000  # besides one for each start

Reading: TypeAlias = "tuple[Any, Cost, Cost]"  # a state, the cost of getting there, and its residue


class PossibleStates:
    """Every state that the names so far may lead to, with the least cost of getting there."""

    def __init__(self, model: Model[Any]) -> None:
        self._model = model
        self._reached: list[Reading] = [(start, 0, 0) for start in model.starts]

    def follow(self, typed: str) -> str | None:
        """Make the move that `typed` names, and return its name. If none does, nothing changes."""
        name: str | None = typed
        reached = self._after(typed)
        if not reached and len(typed) <= _LONGEST_TYPED_MOVE:
            name = find_move(self.legal_names(), typed)
            reached = [] if name is None else self._after(name)
        if reached:
            self._reached = reached if len(reached) == 1 else self._cheapest(reached, typed)
        return name if reached else None

    def legal_names(self) -> list[str]:
        """Return the names that may come next."""
        names = (n for state, _, _ in self._reached for n in legal_moves(self._model, state))
        return list(dict.fromkeys(names))

    def cost_at_goal(self) -> Cost | None:
        """Return the least cost of a reading that is at a goal, or None if none is."""
        is_goal = self._model.is_goal
        return min((cost for state, cost, _ in self._reached if is_goal(state)), default=None)

    def _after(self, name: str) -> list[Reading]:
        return [
            (move.successor, *add(cost, residue, move.cost))
            for state, cost, residue in self._reached
            for move in moves_named(self._model, state, name)
        ]

    def _cheapest(self, reached: list[Reading], typed: str) -> list[Reading]:
        """Keep one reading per state. States that only share a key name their moves differently."""
        key = self._model.key
        best: dict[Hashable, Reading] = {}
        for state, cost, residue in sorted(reached, key=lambda reading: reading[1]):
            best.setdefault((key(state), repr(state)) if key else state, (state, cost, residue))
        if len(best) > _MOST_READINGS + len(self._model.starts):
            raise UnsupportedProblemError(
                f"the moves up to {brief(typed)} can be read in more than {_MOST_READINGS:,} ways:"
                " give the moves from each state different names"
            )
        return list(best.values())
