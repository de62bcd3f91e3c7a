"""`statesearch census`."""

from shutil import get_terminal_size

import click

from statesearch.cases.setup import Setup
from statesearch.cli.arguments import (
    backend_option,
    cases_option,
    file_argument,
    jobs_options,
    json_option,
    limit_options,
    plot_option,
)
from statesearch.cli.output import Exit, can_show, tell, working_on, write_json, write_lines
from statesearch.cli.puzzle_command import puzzle_command
from statesearch.inputs.source import Source
from statesearch.limits import Limits
from statesearch.studies.census.census import census_cases
from statesearch.studies.census.report import json_report, text_report
from statesearch.views.plots import plot_censuses
from statesearch.views.reports import describe_reason
from statesearch.views.terminal.canvas import GLYPHS, Screen
from statesearch.views.terminal.chart import EIGHTHS


@puzzle_command
@file_argument
@cases_option
@backend_option
@json_option
@plot_option
@jobs_options
@click.option("--checkpoint", metavar="DIR", help="Save between layers here, and resume from it.")
@limit_options
def command(
    setup: Setup,
    file: str | None,
    only: list[int] | None,
    backend: str,
    as_json: bool,
    plot: str | None,
    jobs: int,
    scheduler: str | None,
    checkpoint: str | None,
    limits: Limits,
) -> int:
    """Count the states at each depth from the start of each case in FILE.

    \b
    Examples:
      statesearch census hanoi --discs 10
      statesearch census hanoi --discs 15 --jobs 2 --checkpoint saved --plot layers.svg
    """
    censuses = census_cases(
        setup,
        Source(file),
        only=only,
        backend=backend,
        limits=limits,
        jobs=jobs,
        checkpoint=checkpoint,
        scheduler=scheduler,
        watch=working_on,
    )
    charts: dict[int, tuple[list[int], bool]] = {}
    for case, problem, result in censuses:
        if as_json:
            write_json({"case": case, **json_report(setup, problem, result)})
        else:
            screen = Screen(get_terminal_size().columns, unicode=can_show(GLYPHS + EIGHTHS))
            write_lines([*([""] if charts else []), *text_report(case, problem, result, screen)])
        if result.reason is not None:
            tell(f"case {case}: the census {describe_reason(result.reason)}")
        charts[case] = result.layers, result.complete
    if plot and charts:
        plot_censuses(plot, charts)
    return Exit.ANSWERED if all(complete for _, complete in charts.values()) else Exit.STOPPED
