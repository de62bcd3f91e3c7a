"""`statesearch compare`."""

from __future__ import annotations

from collections.abc import Callable
from pathlib import Path

import attrs
import click

from statesearch.cli.arguments import (
    backend_option,
    file_argument,
    jobs_options,
    limit_options,
    plot_option,
)
from statesearch.cli.output import Exit, show_progress, tell, write_json, write_lines
from statesearch.cli.puzzle_command import puzzle_command
from statesearch.errors import InputError
from statesearch.limits import Limits
from statesearch.plugin.recipe import Recipe
from statesearch.plugin.setup import Setup
from statesearch.plugin.source import Source
from statesearch.studies.cluster import executor_for
from statesearch.studies.comparing import Plan
from statesearch.studies.comparison import describe_limits
from statesearch.studies.contenders import line_up, read_variants
from statesearch.studies.journal import Journal
from statesearch.studies.trial import Trial, to_row
from statesearch.text import brief, counted
from statesearch.views.table import csv_line


@puzzle_command
@file_argument
@click.option("--engines", metavar="A,B,...", help="The engines; by default, all that suit.")
@click.option(
    "--vary",
    multiple=True,
    metavar="OPTION=A,B,...",
    help="Cross the engines with backend, or an option of the puzzle or the engines.",
)
@click.option("--repeat", type=click.IntRange(1), default=1, metavar="N", help="Runs of each case.")
@click.option("--json", "as_json", is_flag=True, help="Print a JSON object a run, not the table.")
@click.option("--csv", "as_csv", is_flag=True, help="Print a row of CSV a run, not the table.")
@backend_option
@plot_option
@click.option("--out", metavar="FILE", help="Append each run to this file, and resume from it.")
@jobs_options
@limit_options
def command(
    setup: Setup,
    file: str | None,
    engines: str | None,
    vary: tuple[str, ...],
    repeat: int,
    as_json: bool,
    as_csv: bool,
    backend: str,
    plot: str | None,
    out: str | None,
    jobs: int,
    scheduler: str | None,
    limits: Limits,
) -> int:
    """Compare engines on the cases in FILE.

    Each run has a process of its own, and a time limit of 10 seconds unless you set another.

    \b
    Examples:
      statesearch compare hanoi --discs 9
      statesearch compare tiles boards.txt --engines astar,astar:weight=2 --plot astar.svg
      statesearch compare tiles boards.txt --engines idastar --vary heuristic=manhattan,patterns
    """
    if as_json and as_csv:
        raise click.UsageError("give --json or --csv, not both")
    source = Source(file)
    variants, rest = read_variants(setup, source, _parse_vary(vary))
    chosen = None if engines is None else engines.replace(",", " ").split()
    plan = Plan(*line_up(variants, chosen, rest, setup.registry, backend), repeat, limits)
    journal = Journal(Path(out), Recipe(setup, source).digest, plan.limits) if out else None
    for trial in journal.trials if journal else ():
        plan.record(trial)
    if as_csv:
        write_lines([csv_line(attrs.fields_dict(Trial))])
    report = _Report(plan, journal, write_json if as_json else _write_csv if as_csv else None)
    with executor_for(jobs, scheduler) as executor:
        comparison = plan.carry_out(executor, report.add)
    show_progress("")
    if as_json or as_csv:
        tell(f"Each run had {describe_limits(plan.limits)}.")
        for line in comparison._faults():
            tell(line)
    else:
        write_lines(str(comparison).split("\n"))
    if plot:
        comparison.plot(plot)
    if comparison.disagreements:
        return Exit.CHECK_FAILED
    unanswered = any(trial.status in ("stopped", "failed") for trial in comparison.trials)
    return Exit.STOPPED if unanswered else Exit.ANSWERED


class _Report:
    """Saves each trial as it finishes, and prints rows in the order of the plan."""

    def __init__(
        self, plan: Plan, journal: Journal | None, write: Callable[[dict[str, object]], None] | None
    ) -> None:
        self._plan, self._journal, self._write = plan, journal, write
        self._unwritten = list(reversed(plan.trials))
        self._done = sum(trial is not None for trial in plan.trials.values())
        if self._done:
            tell(f"resuming, with {self._done:,} of {counted(len(plan.trials), 'run')} made")
        self._catch_up()

    def add(self, trial: Trial) -> None:
        if self._journal:
            self._journal.append(trial)
        self._done += 1
        self._catch_up()

    def _catch_up(self) -> None:
        show_progress("")
        while self._write and self._unwritten and (trial := self._plan.trials[self._unwritten[-1]]):
            self._write(to_row(trial))
            self._unwritten.pop()
        runs = counted(len(self._plan.trials), "run")
        show_progress(
            f"{self._done:,} of {runs} made, each with {describe_limits(self._plan.limits)}"
        )


def _write_csv(row: dict[str, object]) -> None:
    write_lines([csv_line(row.values())])


def _parse_vary(texts: tuple[str, ...]) -> dict[str, list[str]]:
    vary: dict[str, list[str]] = {}
    for text in texts:
        name, _, values = text.partition("=")
        if not values.strip(", "):
            raise InputError(f"write --vary as in backend=native,python, not {brief(text)}")
        known = vary.setdefault(name.strip().lower().replace("_", "-"), [])
        known += (value.strip() for value in values.split(",") if value.strip())
    return vary
