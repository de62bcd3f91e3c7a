"""Solving reference problems, and comparing the answers with the known ones."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple

from statesearch.costs.arithmetic import is_equal
from statesearch.problem import Cost
from statesearch.registry.registry import Registry, catalog_of
from statesearch.result import Result, Status
from statesearch.runs.watcher import Watcher
from statesearch.solving.solve import solve


class Answer(NamedTuple):
    """What a search found for one case, and the known cost (None: unsolvable)."""

    case: int
    expected: Cost | None
    result: Result[Any]

    @property
    def agrees(self) -> bool:
        """Whether the search found what is known."""
        if self.expected is None:
            return self.result.status is Status.UNSOLVABLE
        return self.result.cost is not None and is_equal(self.result.cost, self.expected)


def choose_references(registry: Registry, names: Sequence[str]) -> list[str]:
    """Return the references named, or all if none is. Raise if one cannot be loaded."""
    catalog = catalog_of(registry)
    chosen = [
        catalog.listed_name("reference", name) for name in names or catalog.names("reference")
    ]
    for name in chosen:
        catalog.load("reference", name)
    return chosen


def solve_reference(registry: Registry, name: str, watch: Watcher) -> Iterator[Answer]:
    """Solve each case of a reference, with the engine that it was registered with."""
    catalog = catalog_of(registry)
    engine = catalog.entry("reference", name).engine
    for case, (problem, expected) in enumerate(catalog.load("reference", name)(), 1):
        with watch(f"{name}, case {case}") as on_progress:
            result = solve(problem, engine, on_progress=on_progress, registry=registry)
        yield Answer(case, expected, result)
