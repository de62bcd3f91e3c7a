"""`statesearch check`."""

import click

from statesearch.cases.setup import Setup
from statesearch.cli.arguments import file_argument
from statesearch.cli.output import Exit, write_lines
from statesearch.cli.puzzle_command import puzzle_command
from statesearch.testing.checking import STATES
from statesearch.testing.puzzles import examine_puzzle


@puzzle_command
@file_argument
@click.option(
    "--states",
    type=click.IntRange(min=1),
    default=STATES,
    metavar="N",
    help=f"Check this many states of a problem.  [default: {STATES}]",
)
@click.option(
    "--cases",
    type=click.IntRange(min=1),
    default=3,
    metavar="N",
    help="Check this many cases, spread over FILE.  [default: 3]",
)
@click.option("--seed", type=int, default=0, metavar="N", help="Choose another sample of states.")
def command(setup: Setup, file: str | None, states: int, cases: int, seed: int) -> int:
    """Test a puzzle's rules for mistakes, on the cases in FILE or on its example.

    A small space is checked whole, and a large one is sampled. A fault is shown with its
    state and the shortest way there.

    \b
    Examples:
      statesearch check hanoi --pegs 3
      statesearch --plugin jugs.py check jugs input.txt
    """
    faults = 0
    reports = examine_puzzle(setup, file, cases=cases, states=states, seed=seed)
    for number, report in enumerate(reports):
        write_lines([*([""] if number else []), *str(report).split("\n")])
        faults += report.faults
    return Exit.CHECK_FAILED if faults else Exit.ANSWERED
