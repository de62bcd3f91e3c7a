"""What an engine is."""

from __future__ import annotations

from abc import ABC, abstractmethod
from typing import Any, ClassVar

from statesearch.model.model import Abilities
from statesearch.problem import Problem, S
from statesearch.runs.run import Run
from statesearch.runs.solution import Solution as Solution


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
    """An engine over the primitives, so on either backend. It is exact unless it says otherwise.

    If it `uses_heuristic`, its proofs hold only if that is admissible. If it `counts_moves`, it
    takes every move to cost 1. Unless it `runs_unasked`, it is tried only by name.
    """

    __slots__ = ()

    uses_heuristic: ClassVar[bool] = False
    searches_backward: ClassVar[bool] = False
    runs_unasked: ClassVar[bool] = True

    @property
    def counts_moves(self) -> bool:
        return False

    def uses(self) -> set[str]:
        """Return the problem's functions that the engine calls, besides its successors."""
        informed = {"heuristic", "heuristic_to_start"} if self.searches_backward else {"heuristic"}
        backward = {"predecessors"} if self.searches_backward else set()
        return {"is_goal", "cost"} | backward | (informed if self.uses_heuristic else set())

    def is_exact(self, problem: Problem[Any], /) -> bool:
        return True


def starts_of(run: Run[S]) -> tuple[S, ...]:
    """Return the states to search from. A built-in engine takes any number."""
    return run.model.starts
