"""Checking a puzzle: some of its problems, and then its own methods."""

from collections.abc import Iterator
from functools import partial

from statesearch.cases.setup import Setup
from statesearch.claims.faults import describe
from statesearch.errors import InputError
from statesearch.support.text import counted
from statesearch.testing.checking import attempt, examine
from statesearch.testing.formats import check_generated, check_written
from statesearch.testing.report import Outcome, Report


def examine_puzzle(
    setup: Setup, file: str | None, *, cases: int, states: int, seed: int
) -> Iterator[Report]:
    """Give reports on `cases` problems spread over `file`, up to the first with a fault."""
    last = Report(f"the puzzle {setup.name}:")
    try:
        problems = list(setup.cases_or_example(file))
    except InputError:
        raise
    except Exception as error:
        last.outcomes["it gives problems"] = Outcome("FAULT", describe(error))
        yield last
        return
    if not problems:
        raise InputError(f"{file}: there is no case to check")
    total, cases = len(problems), min(cases, len(problems))
    chosen = [step * (total - 1) // max(1, cases - 1) for step in range(cases)]
    for place in chosen:
        report = examine(problems[place], states, seed, setup.registry)
        if total > 1:
            report.heading.insert(0, f"case {place + 1:,} of {total:,}")
        yield report
        if report.faults:
            return
    if cases < total:
        covered = f"{cases:,} of {counted(total, 'case')} were checked (--cases sets how many)"
        last.heading.append(f"  {covered}")
    if setup.method("write"):
        written = partial(check_written, setup, [problems[place] for place in chosen], file)
        last.outcomes["a written problem reads back"] = attempt(written)
    if setup.method("generate"):
        drawn = partial(check_generated, setup, seed)
        last.outcomes["generate is repeatable and sound"] = attempt(drawn)
    if last.outcomes or cases < total:
        yield last
