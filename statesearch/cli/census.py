"""`statesearch census`."""

from __future__ import annotations

from collections.abc import Iterator
from pathlib import Path
from shutil import get_terminal_size
from typing import Any

import attrs
import click

from statesearch.cli.arguments import (
    backend_option,
    file_argument,
    jobs_options,
    json_option,
    limit_options,
    plot_option,
)
from statesearch.cli.output import Exit, can_show, tell, working_on, write_json, write_lines
from statesearch.cli.puzzle_command import puzzle_command
from statesearch.limits import Limits
from statesearch.plugin.recipe import Recipe
from statesearch.plugin.setup import Setup
from statesearch.plugin.source import Source
from statesearch.problem import Problem
from statesearch.result import describe_reason
from statesearch.studies.census import Census, census_of
from statesearch.studies.checkpoint import Checkpoint
from statesearch.studies.survey import Survey
from statesearch.text import counted
from statesearch.views.canvas import GLYPHS, Screen
from statesearch.views.chart import EIGHTHS, bar_chart
from statesearch.views.plots import plot_censuses
from statesearch.views.terminal import Board


@puzzle_command
@file_argument
@backend_option
@json_option
@plot_option
@jobs_options
@click.option("--checkpoint", metavar="DIR", help="Save between layers here, and resume from it.")
@limit_options
def command(
    setup: Setup,
    file: str | None,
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
    source = Source(file)
    problems, recipe = setup.read(source), Recipe(setup, source)
    charts = []
    for case, problem in enumerate(problems, 1):
        saving = None if checkpoint is None else Checkpoint(Path(checkpoint), case, recipe.digest)
        remote = None if scheduler is None else (scheduler, recipe, case)
        with working_on(f"case {case}") as on_progress:
            survey = Survey(problem, backend, limits, on_progress)
            result = census_of(survey.take(jobs, saving, remote))
        if as_json:
            deepest = [setup.describe_state(problem, state) for state in result.deepest]
            write_json({"case": case, **_json_fields(result, deepest)})
        else:
            write_lines([*([""] if case > 1 else []), *_report(case, problem, result)])
        if result.reason is not None:
            tell(f"case {case}: the census {describe_reason(result.reason)}")
        charts.append((result.layers, result.complete))
    if plot and charts:
        plot_censuses(plot, charts)
    return Exit.ANSWERED if all(complete for _, complete in charts) else Exit.STOPPED


def _json_fields(result: Census[Any], deepest: list[str]) -> dict[str, object]:
    return {
        **{
            name: getattr(result, name)
            for name in ("layers", "complete", "total", "radius", "width")
        },
        "deepest": deepest,
        "reason": result.reason,
        **attrs.asdict(result.stats),
    }


def _report(case: int, problem: Problem[Any], result: Census[Any]) -> Iterator[str]:
    screen = Screen(get_terminal_size().columns, unicode=can_show(GLYPHS + EIGHTHS))
    yield from bar_chart(result.layers, screen.columns, blocks=screen.unicode)
    yield ""
    figures = f"{counted(result.total, 'state')}, radius {result.radius:,}, width {result.width:,}"
    yield (
        f"case {case}: {figures}"
        if result.complete
        else f"case {case}: incomplete; so far {figures}"
    )
    yield f"At depth {result.radius:,}, {len(result.deepest)} of {result.layers[-1]:,}:"
    board = Board(problem, screen)
    for state in result.deepest:
        yield from ("", *board.lines(state))
