"""`statesearch generate`."""

import click

from statesearch.cases.setup import Setup
from statesearch.cli.output import Exit, write_lines
from statesearch.cli.puzzle_command import puzzle_command
from statesearch.inputs.tokens import MAX_CASES


@puzzle_command
@click.option(
    "--cases",
    type=click.IntRange(1, MAX_CASES),
    default=1,
    show_default=True,
    metavar="N",
    help="How many cases.",
)
@click.option("--seed", type=int, metavar="N", help="The same seed gives the same cases.")
def command(setup: Setup, cases: int, seed: int | None) -> int:
    """Print random solvable input, in the puzzle's own format.

    \b
    Example:
      statesearch generate hanoi --discs 12 --cases 50 --seed 1 > input.txt
    """
    write_lines(setup.generate(cases, seed).splitlines())
    return Exit.ANSWERED
