"""`statesearch replay`."""

from functools import partial

from statesearch.cases.setup import Setup
from statesearch.cli.arguments import (
    backend_option,
    case_option,
    engine_option,
    file_argument,
    limit_options,
    page_option,
)
from statesearch.cli.output import Exit, exit_code_of, tell, working_on, write_lines
from statesearch.cli.puzzle_command import puzzle_command
from statesearch.inputs.source import Source
from statesearch.limits import Limits
from statesearch.result import Status
from statesearch.solving.engine_choice import check_engine
from statesearch.solving.solve import solve
from statesearch.views.reports import describe_stop, describe_unproved

_PAGE = "replay.html"


@puzzle_command
@file_argument
@case_option
@page_option(_PAGE)
@engine_option
@backend_option
@limit_options
def command(
    setup: Setup,
    file: str | None,
    case: int,
    out: str | None,
    engine: str,
    backend: str,
    limits: Limits,
) -> int:
    """Write a web page that plays the solution of one case.

    The page is one file, and needs no network. With no FILE, or with -, the cases come from
    standard input.

    \b
    Examples:
      statesearch replay hanoi --pegs 3 --discs 5
      statesearch replay hanoi --pegs 4 input.txt --case 2 --out hanoi.html
    """
    from statesearch.views.pages.replay.page import replay_page
    from statesearch.views.pages.shared.saving import PageFile

    page = PageFile(out, _PAGE)
    check_engine(engine, setup.registry)
    problem, title = setup.titled_case(Source(file), case)
    search = partial(solve, backend=backend, limits=limits, registry=setup.registry)
    with working_on(f"case {case}") as on_progress:
        result = search(problem, engine, on_progress=on_progress)
    if result.status is Status.STOPPED:
        tell(f"case {case}: no page was written: {describe_stop(result)}")
        return Exit.STOPPED
    if result.status is Status.UNSOLVABLE:
        tell(f"case {case}: no page was written: there is no solution")
        return Exit.ANSWERED
    page.write(replay_page(problem, result, title, setup.name))
    write_lines([page.name])
    if not result.optimal:
        tell(f"case {case}: {describe_unproved(result)}")
    return exit_code_of(result)
