"""`statesearch replay`."""

from __future__ import annotations

from pathlib import Path

import click

from statesearch.choosing import check_engine
from statesearch.cli.arguments import (
    backend_option,
    case_option,
    engine_option,
    file_argument,
    limit_options,
)
from statesearch.cli.output import Exit, tell, working_on, write_lines
from statesearch.cli.puzzle_command import puzzle_command
from statesearch.errors import InputError
from statesearch.limits import Limits
from statesearch.plugin.setup import Setup
from statesearch.plugin.source import Source
from statesearch.result import Status, describe_stop
from statesearch.solving import solve
from statesearch.text import counted


@puzzle_command
@file_argument
@case_option
@click.option(
    "--out", default="replay.html", show_default=True, metavar="FILE.html", help="Where to write."
)
@engine_option
@backend_option
@limit_options
def command(
    setup: Setup, file: str | None, case: int, out: str, engine: str, backend: str, limits: Limits
) -> int:
    """Write a web page that plays the solution of one case.

    The page is one file, and needs no network. With no FILE, or with -, the cases come from
    standard input.

    \b
    Examples:
      statesearch replay hanoi --pegs 3 --discs 5
      statesearch replay hanoi --pegs 4 input.txt --case 2 --out hanoi.html
    """
    from statesearch.views.replay import replay_page

    page = Path(out)
    if page.suffix.lower() not in (".html", ".htm"):
        raise InputError(f"{out}: a replay's name must end in .html")
    if not page.parent.is_dir():
        raise InputError(f"{out}: there is no folder {page.parent}")
    check_engine(engine, setup.registry)
    source = Source(file)
    problems = setup.read(source)
    if case > len(problems):
        raise source.error(f"there is no case {case}: it has {counted(len(problems), 'case')}")
    problem = problems[case - 1]
    with working_on(f"case {case}") as on_progress:
        result = solve(
            problem,
            engine,
            backend=backend,
            limits=limits,
            on_progress=on_progress,
            registry=setup.registry,
        )
    if result.status is Status.STOPPED:
        tell(f"case {case}: no page was written: {describe_stop(result)}")
        return Exit.STOPPED
    if result.status is Status.UNSOLVABLE:
        tell(f"case {case}: no page was written: there is no solution")
        return Exit.ANSWERED
    title = setup.name.capitalize() + (f", case {case}" if len(problems) > 1 else "")
    page.write_text(replay_page(problem, result, title), encoding="utf-8")
    write_lines([out])
    return Exit.ANSWERED
