"""`statesearch compare`."""

import json
from collections.abc import Callable
from pathlib import Path

import attrs
import click

from statesearch.cases.setup import Setup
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
from statesearch.inputs.source import Source
from statesearch.limits import Limits
from statesearch.parallel.cluster import executor_for
from statesearch.result import Reason
from statesearch.studies.compare.compare import Plan
from statesearch.studies.compare.comparison import describe_faults, describe_limits
from statesearch.studies.compare.contenders import choose_contenders
from statesearch.studies.compare.series import check_plot
from statesearch.studies.compare.tables import FIGURES
from statesearch.studies.compare.trial import Trial, to_row
from statesearch.studies.compare.variants import read_variants
from statesearch.support.text import brief, counted
from statesearch.views.comparison_plots import KINDS
from statesearch.views.table import csv_cells, csv_line


@puzzle_command
@file_argument
@click.option(
    "--engines", metavar="A,B,...", help="The engines; by default, the usual ones that suit."
)
@click.option(
    "--vary",
    multiple=True,
    metavar="OPTION=A,B,...",
    help="Cross the engines with backend, or an option of the puzzle or the engines.",
)
@click.option("--repeat", type=click.IntRange(1), default=1, metavar="N", help="Runs of each case.")
@click.option(
    "--json", "as_json", is_flag=True, help="Print one JSON object per run, not the table."
)
@click.option("--csv", "as_csv", is_flag=True, help="Print one row of CSV per run, not the table.")
@click.option("--means", is_flag=True, help="Show means per case, not totals.")
@click.option(
    "--by", type=click.Choice(["depth", "case"]), help="Give each solution depth, or case, a row."
)
@click.option(
    "--show", type=click.Choice(list(FIGURES)), help="The figure that --by or --plot shows."
)
@click.option(
    "--share-process", is_flag=True, help="Quicker for tiny runs, but memory is not measured."
)
@backend_option
@plot_option
@click.option("--plot-kind", type=click.Choice(KINDS), help="What to draw; by default, overview.")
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
    means: bool,
    by: str | None,
    show: str | None,
    share_process: bool,
    backend: str,
    plot: str | None,
    plot_kind: str | None,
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
    if (as_json or as_csv) and (means or by):
        raise click.UsageError("--means and --by shape the table, which --json and --csv replace")
    if show and not (by or plot):
        raise click.UsageError("--show needs --by or --plot")
    if plot_kind and not plot:
        raise click.UsageError("--plot-kind needs --plot FILE")
    if out and plot and Path(out).resolve() == Path(plot).resolve():
        raise click.UsageError("--plot would overwrite the rows of --out: give two files")
    kind = plot_kind or "overview"
    chosen = None if engines is None else engines.replace(",", " ").split()
    source = Source(file)
    variants, rest = read_variants(setup, source, _parse_vary(vary))
    contenders, left_out = choose_contenders(
        variants, chosen, rest, setup.registry, backend, repeat
    )
    plan = Plan(contenders, left_out, repeat, limits, share_process)
    if out:
        plan.resume_from(Path(out), setup, source)
    if plot:
        check_plot(kind, show, len({label for _, _, label in plan.trials}))
    if as_csv:
        write_lines([csv_line(attrs.fields_dict(Trial))])
    report = _Report(plan, write_json if as_json else _write_csv if as_csv else None)
    is_a_glance = engines is None and not (as_json or as_csv or out or plot)
    with executor_for(jobs, scheduler) as executor:
        comparison = plan.run(executor, report.add, drops_slow=is_a_glance)
    show_progress("")
    if as_json or as_csv:
        tell(f"Each run had {describe_limits(plan.limits)}.")
        for line in describe_faults(comparison):
            tell(line)
    else:
        write_lines(str(comparison.table(means=means, by=by, show=by and show)).split("\n"))
    if plot:
        comparison.plot(plot, kind=kind, show=show)
    if comparison.disagreements or any(t.reason == Reason.REFUTED for t in comparison.trials):
        return Exit.CHECK_FAILED
    unanswered = any(t and t.status in ("stopped", "failed") for t in plan.trials.values())
    return Exit.STOPPED if unanswered else Exit.ANSWERED


class _Report:
    """Shows progress as trials finish, and prints the rows of each case once all are made."""

    def __init__(self, plan: Plan, write: Callable[[dict[str, object]], None] | None) -> None:
        self._plan, self._write = plan, write
        self._unwritten = list(reversed(plan.trials))
        self._done = sum(trial is not None for trial in plan.trials.values())
        if self._done:
            tell(f"resuming, with {self._done:,} of {counted(len(plan.trials), 'run')} made")
        self._catch_up()

    def add(self, trial: Trial) -> None:
        self._done += 1
        self._catch_up()

    def _catch_up(self) -> None:
        show_progress("")
        while self._write and self._unwritten and self._plan.is_settled(self._unwritten[-1][0]):
            if trial := self._plan.trials[self._unwritten.pop()]:
                self._write(to_row(trial))
        runs = counted(len(self._plan.trials), "run")
        show_progress(
            f"{self._done:,} of {runs} made, each with {describe_limits(self._plan.limits)}"
        )


def _write_csv(row: dict[str, object]) -> None:
    improvements = json.dumps(row["improvements"]) if row["improvements"] else None
    write_lines([csv_line((row | {"improvements": improvements}).values())])


def _parse_vary(texts: tuple[str, ...]) -> dict[str, list[str]]:
    vary: dict[str, list[str]] = {}
    for text in texts:
        name, _, values = text.partition("=")
        if not (cells := csv_cells(values)):
            raise InputError(f"write --vary as in backend=native,python, not {brief(text)}")
        vary.setdefault(name.strip().lower().replace("_", "-"), []).extend(cells)
    return vary
