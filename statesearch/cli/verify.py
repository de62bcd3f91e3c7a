"""`statesearch verify`."""

import click

from statesearch.cases.setup import Setup
from statesearch.cli.arguments import cases_option, limit_options
from statesearch.cli.output import Exit, working_on, write_lines
from statesearch.cli.puzzle_command import puzzle_command
from statesearch.inputs.source import Source
from statesearch.limits import Limits
from statesearch.verdicts.written_solutions import verify_cases


@puzzle_command
@click.argument("files", nargs=-1, required=True, metavar="[FILE] SOLUTION")
@cases_option
@limit_options
def command(setup: Setup, files: tuple[str, ...], only: list[int] | None, limits: Limits) -> int:
    """Check that SOLUTION is legal, and shortest, for each case in FILE.

    SOLUTION has moves as solve --moves or other solvers print them: for every case, or for those
    that --case names. Any shortest solution is accepted. Either file may be -, for standard input.

    \b
    Examples:
      statesearch verify hanoi --pegs 4 input.txt solution.txt
      statesearch verify hanoi --pegs 3 --discs 5 solution.txt
    """
    if len(files) > 2 or files == ("-", "-"):
        raise click.UsageError("give one FILE and one SOLUTION, at most one of them -")
    source = Source(files[0] if len(files) == 2 else None)
    if files in (("-",), ("/dev/stdin",)):
        source.has_input = False  # what is piped in is the solution
    outcomes = set()
    for verdict in verify_cases(setup, source, Source(files[-1]), limits, working_on, only):
        write_lines([verdict.explanation])
        outcomes.add(verdict.outcome)
    if "wrong" in outcomes:
        return Exit.CHECK_FAILED
    return Exit.STOPPED if "unproved" in outcomes else Exit.ANSWERED
