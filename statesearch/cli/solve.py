"""`statesearch solve`."""

from __future__ import annotations

from collections.abc import Generator
from contextlib import closing
from itertools import chain
from typing import Any

import click

from statesearch.choosing import check_engine
from statesearch.cli.arguments import (
    backend_option,
    engine_option,
    file_argument,
    jobs_options,
    json_option,
    limit_options,
)
from statesearch.cli.output import Exit, show_progress, tell, working_on, write_json, write_lines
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
@jobs_options
@limit_options
def command(
    setup: Setup,
    file: str | None,
    engine: str,
    backend: str,
    moves: bool,
    as_json: bool,
    jobs: int,
    scheduler: str | None,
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
    source = Source(file)
    problems = setup.read(source)

    def solve_here(case: int) -> Result[Any]:
        with working_on(f"case {case}") as on_progress:
            return solve(
                problems[case - 1],
                engine,
                backend=backend,
                limits=limits,
                path=moves,
                on_progress=on_progress,
                registry=setup.registry,
            )

    def solve_elsewhere() -> Generator[Result[Any], None, None]:
        from statesearch.plugin.recipe import Recipe
        from statesearch.studies.batch import solve_cases
        from statesearch.studies.jobs import Job

        recipe = Recipe(setup, source)
        work = [Job(recipe, case, engine, backend, limits, moves) for case in cases]
        with closing(solve_cases(work, jobs, scheduler)) as outcomes:
            for case in cases:
                with working_on(f"case {case}"):
                    show_progress(f"case {case:,} of {len(cases):,}")
                    result = next(outcomes)
                has_lazy_moves = moves and result.cost is not None and result.moves is None
                yield solve_here(case) if has_lazy_moves else result

    cases = range(1, len(problems) + 1)
    here = scheduler is None and (jobs == 1 or len(cases) <= 1)
    with closing((solve_here(case) for case in cases) if here else solve_elsewhere()) as results:
        stops = [_report(case, result, moves, as_json) for case, result in enumerate(results, 1)]
    return Exit.STOPPED if any(stops) else Exit.ANSWERED


def _report(case: int, result: Result[Any], moves: bool, as_json: bool) -> bool:
    """Print one result, and say whether it was stopped."""
    if as_json:
        lists = {"moves": result.moves} if moves else {}
        write_json({"case": case, **json_fields(result)}, **lists)
    else:
        write_lines(chain([_answer(result)], result.moves or ()))
    if result.status is Status.STOPPED:
        tell(f"case {case}: {describe_stop(result)}")
    return result.status is Status.STOPPED


def _answer(result: Result[Any]) -> str:
    if result.cost is not None:
        return format_cost(result.cost)
    return "-1" if result.status is Status.UNSOLVABLE else "?"
