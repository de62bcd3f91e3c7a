"""What an engine is."""

from abc import ABC, abstractmethod
from collections.abc import Collection
from typing import Any, ClassVar

from statesearch.errors import StateSearchError
from statesearch.model.abilities import Abilities
from statesearch.model.model import Model, read
from statesearch.problem import Problem
from statesearch.runs.run import Run
from statesearch.runs.solution import Solution
from statesearch.support.text import brief, choose_from

NEEDS = ("heuristic", "heuristic_to_start", "way_back", "unit_costs", "unit_costs_so_far")


class Engine(ABC):
    """A search algorithm. Make it an attrs class, and its fields are its options.

    `backend` is "python", or "any" if the primitives do its work, or "native" if it brings
    compiled code of its own. If it is `exact`, each solution that it returns is a cheapest one.
    If it is `exhaustive`, it returns None only once no state is left, whatever the heuristic
    says. Unless it `uses_heuristic`, it is shown none. Unless it `runs_unasked`, `compare` and
    `check` try it only by name.
    """

    __slots__ = ()

    backend: ClassVar[str] = "python"
    exact: ClassVar[bool] = False
    exhaustive: ClassVar[bool] = False
    uses_heuristic: ClassVar[bool] = True
    runs_unasked: ClassVar[bool] = True

    @property
    def needs(self) -> Collection[str]:
        """What a problem must have, by the names in `NEEDS`. A plain attribute will do."""
        return ()

    def objection(self, problem: Problem[Any], abilities: Abilities[Any], /) -> str | None:
        """Say what the problem lacks, in words that follow the engine's name; None if it suits."""
        return unmet_need(self.needs, read(problem)) if self.needs else None

    def is_exact(self, problem: Problem[Any], /) -> bool:
        """Say whether the engine is `exact`. Override this if that depends on anything."""
        return self.exact

    @abstractmethod
    def search(self, run: Run[Any], /) -> Solution[Any] | None:
        """Return a solution, or None if there provably is none; else call `run.give_up`."""


def unmet_need(needs: Collection[str], has: Model[Any]) -> str | None:
    """Say which need a problem does not meet, and how it could."""
    for need in [needs] if isinstance(needs, str) else needs:
        if need not in NEEDS:
            raise StateSearchError(
                f"an engine cannot need {brief(need)} ({choose_from(need, NEEDS)})"
            )
    if lacking := [f"{name}()" for name in NEEDS[:2] if name in needs and not getattr(has, name)]:
        kind = "consistent heuristic each way" if "heuristic_to_start" in needs else "heuristic"
        return f"needs a {kind}: give {has.title} {' and '.join(lacking)}"
    if "way_back" in needs and not (has.goals and has.predecessors):
        way = "undirected = True" if has.real.key else "predecessors() or undirected = True"
        lacking = ["a goals() method"] * (not has.goals) + [way] * (not has.predecessors)
        return f"needs to search backward: give {has.title} {', and '.join(lacking)}"
    if has.cost and ("unit_costs" in needs or "unit_costs_so_far" in needs):
        return f"counts moves, but {has.title} has costs (use dijkstra or astar)"
    return None


def rules_used_by(engine: Engine) -> set[str]:
    """Return the problem's functions that an engine may call, besides its successors."""
    rules = {"is_goal", "cost"}
    if "way_back" in engine.needs:
        rules.add("predecessors")
    if engine.uses_heuristic:
        rules.add("heuristic")
        if "way_back" in engine.needs or "heuristic_to_start" in engine.needs:
            rules.add("heuristic_to_start")
    return rules
