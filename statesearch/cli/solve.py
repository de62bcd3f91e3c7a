"""`statesearch solve`."""

from contextlib import closing
from itertools import chain
from typing import Any

import click

from statesearch.cases.setup import Setup
from statesearch.cli.arguments import (
    backend_option,
    cases_option,
    engine_option,
    file_argument,
    jobs_options,
    json_option,
    limit_options,
    max_cost_option,
)
from statesearch.cli.output import (
    Exit,
    exit_code_of,
    show_progress,
    tell,
    working_on,
    write_json,
    write_lines,
)
from statesearch.cli.puzzle_command import puzzle_command
from statesearch.costs.arithmetic import format_cost
from statesearch.inputs.source import Source
from statesearch.limits import Limits
from statesearch.parallel.batch import solve_cases
from statesearch.problem import Cost
from statesearch.result import Result, Status
from statesearch.views.reports import describe_stop, describe_unproved, json_fields


@puzzle_command
@file_argument
@cases_option
@engine_option
@backend_option
@click.option("--moves", is_flag=True, help="Print the moves after each cost, one per line.")
@click.option(
    "--one-line", is_flag=True, help="Print the moves on one line, if the puzzle has a way to."
)
@json_option
@jobs_options
@max_cost_option
@limit_options
def command(
    setup: Setup,
    file: str | None,
    only: list[int] | None,
    engine: str,
    backend: str,
    moves: bool,
    one_line: bool,
    as_json: bool,
    jobs: int,
    scheduler: str | None,
    max_cost: Cost | None,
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
    moves = moves or one_line
    results = solve_cases(
        setup,
        Source(file),
        engine=engine,
        backend=backend,
        limits=limits,
        moves=moves,
        one_line=one_line,
        only=only,
        max_cost=max_cost,
        jobs=jobs,
        scheduler=scheduler,
        watch=working_on,
        on_wait=lambda case, cases: show_progress(f"case {case:,} of {cases:,}"),
    )
    with closing(results):
        codes = {_report(case, result, moves, as_json) for case, result in results}
    return min(codes - {Exit.ANSWERED}, default=Exit.ANSWERED)


def _report(case: int, result: Result[Any], moves: bool, as_json: bool) -> Exit:
    """Print one result, and return its exit code."""
    if as_json:
        lists = {"moves": result.moves} if moves else {}
        write_json({"case": case, **json_fields(result)}, **lists)
    else:
        write_lines(chain([_answer(result)], result.moves or ()))
    if result.status is Status.STOPPED:
        tell(f"case {case}: {describe_stop(result)}")
    if result.status is Status.SOLVED and not result.optimal:
        tell(f"case {case}: {describe_unproved(result)}")
    return exit_code_of(result)


def _answer(result: Result[Any]) -> str:
    if result.cost is not None:
        return format_cost(result.cost)
    return "-1" if result.status is Status.UNSOLVABLE else "?"
