"""A claim, and the promises that it rests on."""

from collections.abc import Collection
from enum import Enum, auto
from math import inf
from typing import Any, NamedTuple

from statesearch.errors import InvalidProblemError
from statesearch.model.moves import Move
from statesearch.problem import Cost


class Promise(Enum):
    """What an answer may rely on, besides that the moves are pure and that the key is sound."""

    COSTS = auto()  # they are read where their author meant
    GOAL = auto()  # likewise
    WAY_BACK = auto()  # `undirected`, or else `predecessors`
    LISTED_GOALS = auto()
    HEURISTIC = auto()
    HEURISTIC_TO_START = auto()
    CONSISTENCY = auto()
    UNSEEN_HEURISTIC = auto()  # an outside engine may have called it behind our back
    SAME_RULES = auto()  # the engine is ours, so only other rules could lead it astray
    UNSOLVABILITY = auto()  # `solvable` is False


_PLAIN = {Promise.COSTS, Promise.GOAL, Promise.UNSEEN_HEURISTIC, Promise.SAME_RULES}


class Walk(NamedTuple):
    """A path that is known to be legal: the user's own states, the moves between, their cost."""

    states: tuple[Any, ...]
    moves: list[Move]
    cost: Cost


class Claim(NamedTuple):
    """An answer about the states that cost up to `reach`, which relies on some `promises`.

    If it has a `bound`, it says only that no solution costs less. A `walk` is a solution that
    was found. No more than `most_states` may be tested.
    """

    promises: Collection[Promise]
    reach: Cost = inf
    bound: Cost | None = None
    walk: Walk | None = None
    most_states: float = inf

    @property
    def is_unsolved(self) -> bool:
        """Whether it says that there is no solution."""
        return Promise.GOAL in self.promises and self.reach == inf

    @property
    def has_shortcuts(self) -> bool:
        """Whether a promise let the search skip states, so that more testing may find more."""
        return not _PLAIN.issuperset(self.promises)


class RefutedError(InvalidProblemError):
    """A claim cannot stand. A path that was found is still legal."""


class OverestimateError(RefutedError):
    """The promise that failed is one of a heuristic."""
