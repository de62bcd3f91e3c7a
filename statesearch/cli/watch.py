"""`statesearch watch`."""

import click

from statesearch.cases.setup import Setup
from statesearch.cli.arguments import case_option, file_argument, limit_options, page_option
from statesearch.cli.output import Exit, tell, working_on, write_lines
from statesearch.cli.puzzle_command import puzzle_command
from statesearch.errors import InputError
from statesearch.inputs.source import Source
from statesearch.limits import Limits
from statesearch.result import Reason
from statesearch.solving.engine_choice import check_engine
from statesearch.views.reports import describe_stop, describe_unproved

_PAGE = "watch.html"


@puzzle_command
@file_argument
@case_option
@click.option(
    "--engines", default="auto", show_default=True, metavar="A,B,...", help="The engines to show."
)
@page_option(_PAGE)
@limit_options
def command(
    setup: Setup, file: str | None, case: int, engines: str, out: str | None, limits: Limits
) -> int:
    """Write a web page on which engines search one case side by side.

    The page is one file, and needs no network. Each search stops after 100,000 expansions, unless
    --expansion-limit gives another number.

    \b
    Examples:
      statesearch watch hanoi --pegs 3 --discs 3 --engines bfs,bidirectional
      statesearch watch grid arena.map.scen --case 90 --engines dijkstra,astar
    """
    from statesearch.questions.trace import explore
    from statesearch.views.pages.shared.saving import PageFile
    from statesearch.views.pages.watch.page import watch_page

    page = PageFile(out, _PAGE)
    if not (chosen := engines.replace(",", " ").split()):
        raise InputError("name at least one engine, as in --engines bfs,astar")
    for engine in chosen:
        check_engine(engine, setup.registry)
    problem, title = setup.titled_case(Source(file), case)
    with working_on(f"case {case}") as on_progress:
        searches = [explore(problem, one, limits, setup.registry, on_progress) for one in chosen]
    page.write(watch_page(searches, title))
    write_lines([page.name])
    for search in searches:
        if (result := search.result).reason is not None:
            describe = describe_stop if result.cost is None else describe_unproved
            tell(f"case {case}: {describe(result)}")
    is_refuted = any(search.result.reason is Reason.REFUTED for search in searches)
    return Exit.CHECK_FAILED if is_refuted else Exit.ANSWERED
