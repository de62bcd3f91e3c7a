"""What an engine hands back."""

from collections.abc import Callable, Iterable, Sequence
from typing import Generic

from statesearch.problem import Cost, S


class Solution(Generic[S]):
    """What an engine found: the states from start to goal, or only their cost and length.

    `path` is needed if `run.wants_path`. A sequence is replayed through the problem's
    rules, which also gives its cost, length and moves. Where a path can be huge, give a
    function that iterates over it instead, with `cost` and `length`; it is trusted, as is
    a like function for `moves`.
    """

    def __init__(
        self,
        *,
        cost: Cost | None = None,
        length: int | None = None,
        path: Sequence[S] | Callable[[], Iterable[S]] | None = None,
        moves: Callable[[], Iterable[str]] | None = None,
    ) -> None:
        self.cost = cost
        self.length = length
        self.path = path
        self.moves = moves
