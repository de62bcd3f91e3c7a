"""`statesearch count`."""

from statesearch.cases.setup import Setup, choose
from statesearch.claims.allowance import Allowance
from statesearch.cli.arguments import (
    backend_option,
    cases_option,
    file_argument,
    json_option,
    limit_options,
)
from statesearch.cli.output import Exit, tell, working_on, write_json, write_lines
from statesearch.cli.puzzle_command import puzzle_command
from statesearch.costs.arithmetic import json_cost
from statesearch.errors import StoppedError
from statesearch.inputs.source import Source
from statesearch.limits import Limits
from statesearch.questions.counts import cost_and_count
from statesearch.result import Status


@puzzle_command
@file_argument
@cases_option
@backend_option
@json_option
@limit_options
def command(
    setup: Setup,
    file: str | None,
    only: list[int] | None,
    backend: str,
    as_json: bool,
    limits: Limits,
) -> int:
    """Print the number of cheapest solutions of each case in FILE.

    A case that a limit stopped prints ?.

    \b
    Example:
      statesearch count hanoi --discs 8
    """
    problems = choose(setup.cases(Source(file)), only)
    code, allowance = Exit.ANSWERED, Allowance()
    for case, problem in problems.items():
        cost = solutions = reason = None
        try:
            with working_on(f"case {case}") as on_progress, allowance.shared():
                cost, solutions = cost_and_count(problem, backend, limits, on_progress)
            status = Status.SOLVED if solutions else Status.UNSOLVABLE
        except StoppedError as stop:
            tell(f"case {case}: {stop}")
            status, reason, code = Status.STOPPED, stop.reason, Exit.STOPPED
        if as_json:
            answer = {"cost": json_cost(cost), "solutions": solutions, "reason": reason}
            write_json({"case": case, "status": status, **answer})
        else:
            write_lines(["?" if solutions is None else str(solutions)])
    return code
