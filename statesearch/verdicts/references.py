"""Solving reference problems, and comparing the answers with the known ones."""

from collections.abc import Iterator, Sequence
from typing import Any

from statesearch.cases.watcher import Watcher
from statesearch.claims.allowance import Allowance
from statesearch.costs.arithmetic import is_equal
from statesearch.problem import Cost
from statesearch.registry.registry import Registry, catalog_of
from statesearch.result import Result, Status
from statesearch.solving.solve import solve


def agrees(result: Result[Any], expected: Cost | None) -> bool:
    """Say whether a search found the known cost (None: unsolvable)."""
    if expected is None:
        return result.status is Status.UNSOLVABLE
    return result.cost is not None and is_equal(result.cost, expected)


def choose_references(registry: Registry, names: Sequence[str]) -> list[str]:
    """Return the references named, or all if none is. Raise if one cannot be loaded."""
    catalog = catalog_of(registry)
    chosen = [
        catalog.listed_name("reference", name) for name in names or catalog.names("reference")
    ]
    for name in chosen:
        catalog.load("reference", name)
    return chosen


def solve_reference(
    registry: Registry, name: str, watch: Watcher
) -> Iterator[tuple[Result[Any], Cost | None]]:
    """Give each case's result, by the engine that the reference names, and its known cost."""
    catalog = catalog_of(registry)
    engine, allowance = catalog.entry("reference", name).engine, Allowance()
    for case, (problem, expected) in enumerate(catalog.load("reference", name)(), 1):
        with watch(f"{name}, case {case}") as on_progress, allowance.shared():
            result = solve(problem, engine, on_progress=on_progress, registry=registry)
        yield result, expected
