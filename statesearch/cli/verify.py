"""`statesearch verify`."""

from __future__ import annotations

from functools import partial

import click

from statesearch.cli.arguments import limit_options
from statesearch.cli.output import Exit, working_on, write_lines
from statesearch.cli.puzzle_command import puzzle_command
from statesearch.limits import Limits
from statesearch.plugin.setup import Setup
from statesearch.plugin.source import Source
from statesearch.solving import solve
from statesearch.text import counted
from statesearch.verifying import read_claims, verify


@puzzle_command
@click.argument("files", nargs=-1, required=True, metavar="[FILE] SOLUTION")
@limit_options
def command(setup: Setup, files: tuple[str, ...], limits: Limits) -> int:
    """Check that SOLUTION is legal, and shortest, for each case in FILE.

    SOLUTION has the form that solve --moves prints. Any shortest solution is accepted.
    Either file may be -, for standard input.

    \b
    Examples:
      statesearch verify hanoi --pegs 4 input.txt solution.txt
      statesearch verify hanoi --pegs 3 --discs 5 solution.txt
    """
    if len(files) > 2 or files == ("-", "-"):
        raise click.UsageError("give one FILE and one SOLUTION, at most one of them -")
    problems = setup.read(Source(files[0] if len(files) == 2 else None))
    solution = Source(files[-1])
    claims = read_claims(solution)
    outcomes = set()
    for case, (problem, claim) in enumerate(zip(problems, claims, strict=False), 1):
        with working_on(f"case {case}") as on_progress:
            least = partial(solve, problem, path=False, limits=limits, on_progress=on_progress)
            verdict = verify(problem, claim, partial(least, registry=setup.registry))
        where = "" if verdict.line is None else f"{solution.name}:{verdict.line}: "
        write_lines([f"{where}case {case}: {verdict.explanation}"])
        outcomes.add(verdict.outcome)
    if len(claims) != len(problems):
        answers, cases = counted(len(claims), "answer"), counted(len(problems), "case")
        write_lines([f"{solution.name}: it has {answers}, for {cases}"])
        outcomes.add("wrong")
    if "wrong" in outcomes:
        return Exit.CHECK_FAILED
    return Exit.STOPPED if "unproved" in outcomes else Exit.ANSWERED
