"""`statesearch reference`."""

from __future__ import annotations

from collections.abc import Iterator
from typing import Any

import click

from statesearch.cli.arguments import json_option
from statesearch.cli.output import Exit, working_on, write_json, write_lines
from statesearch.cli.puzzle_command import registry_of
from statesearch.costs import Cost, format_cost, is_equal, json_cost
from statesearch.plugin.registry import Registry
from statesearch.result import Result, Status, json_fields
from statesearch.solving import solve
from statesearch.text import counted


@click.command()
@click.argument("names", nargs=-1, metavar="[NAME]...")
@json_option
@click.pass_context
def command(context: click.Context, names: tuple[str, ...], as_json: bool) -> int:
    """Solve reference problems by search, and check their known answers.

    \b
    Examples:
      statesearch reference
      statesearch reference hanoi4b --json
    """
    registry = registry_of(context)
    chosen = [name.lower() for name in names] or registry._names("reference")
    for name in chosen:
        registry._get("reference", name)
    code = Exit.ANSWERED
    for name in chosen:
        passed = case = 0
        for case, expected, result in _solved(registry, name):
            ok = _agrees(result, expected)
            passed += ok
            if as_json:
                head = {"reference": name, "case": case, "expected": json_cost(expected), "ok": ok}
                write_json(head | json_fields(result))
            elif not ok:
                known = "unsolvable" if expected is None else format_cost(expected)
                found = result.status if result.cost is None else format_cost(result.cost)
                write_lines([f"{name}: case {case}: expected {known}, found {found}"])
        if not as_json:
            verdict = "ok" if passed == case else "FAILED"
            write_lines([f"{name}: {verdict}, {passed} of {counted(case, 'answer')} as known"])
        if passed < case:
            code = Exit.CHECK_FAILED
    return code


def _solved(registry: Registry, name: str) -> Iterator[tuple[int, Cost | None, Result[Any]]]:
    engine = registry._reference_engines[name]
    for case, (problem, expected) in enumerate(registry._get("reference", name)(), 1):
        with working_on(f"{name}, case {case}") as on_progress:
            result = solve(problem, engine, on_progress=on_progress, registry=registry)
        yield case, expected, result


def _agrees(result: Result[Any], expected: Cost | None) -> bool:
    if expected is None:
        return result.status is Status.UNSOLVABLE
    return result.cost is not None and is_equal(result.cost, expected)
