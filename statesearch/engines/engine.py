"""What an engine is, and what it hands back."""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Sequence
from typing import Any, ClassVar, Generic

from statesearch.abilities import Abilities
from statesearch.costs import Cost
from statesearch.problem import Problem, S
from statesearch.run import Run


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


class Engine(ABC):
    """A search algorithm. Make it an attrs class, and its fields are its options.

    `backend` is "native" for an engine that brings compiled code of its own.
    """

    __slots__ = ()

    backend: ClassVar[str] = "python"

    def objection(self, problem: Problem[Any], abilities: Abilities[Any], /) -> str | None:
        """Say what the problem lacks, in words that follow the engine's name; None if it suits."""
        return None

    def is_exact(self, problem: Problem[Any], /) -> bool:
        """Say whether every solution that this engine finds for `problem` is a cheapest one."""
        return False

    @abstractmethod
    def search(self, run: Run[Any], /) -> Solution[Any] | None:
        """Return a solution, or None if there provably is none; else call `run.give_up`."""


class BuiltInEngine(Engine):
    """An engine over the primitives, so on either backend. It is exact unless it says otherwise."""

    __slots__ = ()

    def is_exact(self, problem: Problem[Any], /) -> bool:
        return True
