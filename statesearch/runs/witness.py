"""What the rules told a search at first, kept so that it can be compared with a later call."""

from collections.abc import Iterable, Iterator, Sequence
from typing import Any, NamedTuple

MOST_MOVES = 1000  # of one call; a call that gives more is not kept

_MOST_CALLS = 200  # enough for a small space, from both ends
_MOST_MOVES_IN_ALL = 30_000


class Call(NamedTuple):
    """Each of the `moves` is a neighbour, and then its cost, or None if that was not asked for."""

    state: Any
    backward: bool
    moves: Sequence[Sequence[Any]]


class Witness:
    """The first `calls` of a search in Python, and the first `goals` that it began from.

    It also notes whether the search `looked_back` by predecessors, or `heard_heuristic`.
    """

    def __init__(self) -> None:
        self.calls: list[Call] = []
        self.goals: list[Any] = []
        self.looked_back = self.heard_heuristic = self.is_full = False
        self._moves, self._passes = 0, 1

    def expect_passes(self, passes: int) -> None:
        """Make room for work that asks about each state so many times."""
        self._passes = passes

    def record(self, state: Any, backward: bool, moves: Sequence[Sequence[Any]]) -> None:
        """Keep all the moves that one call gave."""
        if not self.is_full and len(moves) <= MOST_MOVES:
            self.calls.append(Call(state, backward, moves))
        self._moves += len(moves)
        self.is_full = (
            len(self.calls) >= self._passes * _MOST_CALLS or self._moves >= _MOST_MOVES_IN_ALL
        )

    def listing(self, goals: Iterable[Any]) -> Iterator[Any]:
        """Give the goals, and keep the first few."""
        for goal in goals:
            if len(self.goals) < _MOST_CALLS:
                self.goals.append(goal)
            yield goal
