"""`statesearch solve`."""

from __future__ import annotations

from itertools import chain
from typing import Any

import click

from statesearch.choosing import check_engine
from statesearch.cli.arguments import (
    backend_option,
    engine_option,
    file_argument,
    json_option,
    limit_options,
)
from statesearch.cli.output import Exit, tell, working_on, write_json, write_lines
from statesearch.cli.puzzle_command import puzzle_command
from statesearch.costs import format_cost
from statesearch.limits import Limits
from statesearch.plugin.setup import Setup
from statesearch.plugin.source import Source
from statesearch.result import Result, Status, describe_stop, json_fields
from statesearch.solving import solve


@puzzle_command
@file_argument
@engine_option
@backend_option
@click.option("--moves", is_flag=True, help="Print the moves after each cost, one a line.")
@json_option
@limit_options
def command(
    setup: Setup,
    file: str | None,
    engine: str,
    backend: str,
    moves: bool,
    as_json: bool,
    limits: Limits,
) -> int:
    """Print the least cost of each case in FILE.

    A case with no solution prints -1, and one that a limit stopped prints ?. With no FILE,
    or with -, the cases come from standard input.

    \b
    Examples:
      statesearch solve hanoi --pegs 4 input.txt
      statesearch solve hanoi --pegs 3 --discs 5 --moves
      statesearch solve hanoi --discs 14 --engine astar --time-limit 2 --json
    """
    check_engine(engine, setup.registry)
    code = Exit.ANSWERED
    for case, problem in enumerate(setup.read(Source(file)), 1):
        with working_on(f"case {case}") as on_progress:
            result = solve(
                problem,
                engine,
                backend=backend,
                limits=limits,
                path=moves,
                on_progress=on_progress,
                registry=setup.registry,
            )
        if as_json:
            lists = {"moves": result.moves} if moves else {}
            write_json({"case": case, **json_fields(result)}, **lists)
        else:
            write_lines(chain([_answer(result)], result.moves or ()))
        if result.status is Status.STOPPED:
            tell(f"case {case}: {describe_stop(result)}")
            code = Exit.STOPPED
    return code


def _answer(result: Result[Any]) -> str:
    if result.cost is not None:
        return format_cost(result.cost)
    return "-1" if result.status is Status.UNSOLVABLE else "?"
