"""`statesearch reference`."""

import click

from statesearch.cli.arguments import json_option
from statesearch.cli.output import Exit, working_on, write_json, write_lines
from statesearch.costs.arithmetic import format_cost, json_cost
from statesearch.registry.registry import Registry
from statesearch.support.text import counted
from statesearch.verdicts.references import agrees, choose_references, solve_reference
from statesearch.views.reports import json_fields


@click.command()
@click.argument("names", nargs=-1, metavar="[NAME]...")
@json_option
@click.pass_obj
def command(registry: Registry, names: tuple[str, ...], as_json: bool) -> int:
    """Solve reference problems by search, and check their known answers.

    \b
    Examples:
      statesearch reference
      statesearch reference hanoi4b --json
    """
    code = Exit.ANSWERED
    for name in choose_references(registry, names):
        passed = case = 0
        for case, (result, expected) in enumerate(solve_reference(registry, name, working_on), 1):
            ok = agrees(result, expected)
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
