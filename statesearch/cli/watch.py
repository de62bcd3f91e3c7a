"""`statesearch watch`."""

from __future__ import annotations

import click

from statesearch.cases.setup import Setup
from statesearch.cli.arguments import case_option, file_argument, limit_options
from statesearch.cli.output import Exit, tell, working_on, write_lines
from statesearch.cli.puzzle_command import puzzle_command
from statesearch.inputs.source import Source
from statesearch.limits import Limits
from statesearch.views.reports import describe_stop


@puzzle_command
@file_argument
@case_option
@click.option(
    "--engines", default="auto", show_default=True, metavar="A,B,...", help="The engines to show."
)
@click.option(
    "--out", default="watch.html", show_default=True, metavar="FILE.html", help="Where to write."
)
@limit_options
def command(
    setup: Setup, file: str | None, case: int, engines: str, out: str, limits: Limits
) -> int:
    """Write a web page on which engines search one case side by side.

    The page is one file, and needs no network. Each search stops after 100,000 expansions, unless
    --expansion-limit gives another number.

    \b
    Examples:
      statesearch watch hanoi --pegs 3 --discs 3 --engines bfs,bidirectional
      statesearch watch grid arena.map.scen --case 90 --engines dijkstra,astar
    """
    from statesearch.cli.pages import write_watch

    chosen = engines.replace(",", " ").split()
    results = write_watch(
        setup, Source(file), case, out, engines=chosen, limits=limits, watch=working_on
    )
    write_lines([out])
    for result in results:
        if result.reason is not None:
            tell(f"case {case}: {describe_stop(result)}")
    return Exit.ANSWERED
