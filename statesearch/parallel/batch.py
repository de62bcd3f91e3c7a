"""Solving every case of a file, one at a time, in threads or in worker processes."""

from __future__ import annotations

from collections.abc import Callable, Generator
from contextlib import closing
from typing import TYPE_CHECKING, Any

import attrs

from statesearch.cases.setup import Setup, require_case
from statesearch.cases.watcher import Watcher
from statesearch.claims.allowance import Allowance
from statesearch.errors import UnsupportedProblemError
from statesearch.inputs.source import Source
from statesearch.limits import Limits
from statesearch.model.model import model_of
from statesearch.model.move_names import step_names
from statesearch.problem import Cost, Problem
from statesearch.result import Result
from statesearch.solving.engine_choice import check_engine
from statesearch.solving.solve import solve

if TYPE_CHECKING:
    from statesearch.progress import Progress


def solve_cases(
    setup: Setup,
    source: Source,
    *,
    engine: str,
    backend: str,
    limits: Limits,
    moves: bool,
    one_line: bool = False,
    only: int | None = None,
    max_cost: Cost | None = None,
    jobs: int = 1,
    scheduler: str | None = None,
    watch: Watcher,
    on_wait: Callable[[int, int], None] = lambda case, cases: None,
) -> Generator[tuple[int, Result[Any]], None, None]:
    """Give each case's number and result, in order. Close this to stop any workers.

    With `only`, that is the one case solved. `on_wait` hears which case, out of how many, is
    awaited from a worker. The moves of a problem with `steps` are given as single steps, or with
    `one_line` as one text.
    """
    check_engine(engine, setup.registry)
    problems, allowance = setup.read(source), Allowance()
    cases = range(1, len(problems) + 1)
    if only is not None:
        require_case(source, problems, only)
        cases = range(only, only + 1)
    if one_line and not all(model_of(problem).steps for problem in problems):
        raise UnsupportedProblemError(
            f"the puzzle {setup.name} cannot write a solution on one line (use --moves)"
        )

    def written(case: int, result: Result[Any]) -> tuple[int, Result[Any]]:
        return case, _in_steps(problems[case - 1], result, one_line) if moves else result

    def solve_case(case: int, on_progress: Callable[[Progress], None] | None) -> Result[Any]:
        with allowance.shared():
            return solve(
                problems[case - 1],
                engine,
                backend=backend,
                limits=limits,
                max_cost=max_cost,
                path=moves,
                on_progress=on_progress,
                registry=setup.registry,
            )

    def solve_here(case: int) -> Result[Any]:
        with watch(f"case {case}") as on_progress:
            return solve_case(case, on_progress)

    if scheduler is None and (jobs == 1 or len(cases) <= 1):
        yield from (written(case, solve_here(case)) for case in cases)
        return

    # These are slow to import, and most runs need no workers.
    from statesearch.parallel.threads import results_of_threads, suit_threads

    may_share_process = scheduler is None and limits.memory_bytes is None
    if may_share_process and suit_threads(setup, problems, engine, backend):
        results = results_of_threads(solve_case, cases, jobs)
    else:
        from statesearch.parallel.dispatch import results_in_order
        from statesearch.parallel.factories import RereadProblems
        from statesearch.parallel.jobs import Job

        factory = RereadProblems(setup, source, problems)
        work = [Job(factory, case, engine, backend, limits, moves, max_cost) for case in cases]
        results = results_in_order(work, jobs, scheduler)
    with closing(results):
        for case in cases:
            with watch(f"case {case}"):
                on_wait(case, len(problems))
                result = next(results)
            has_lazy_moves = moves and result.cost is not None and result.moves is None
            yield written(case, solve_here(case) if has_lazy_moves else result)


def _in_steps(problem: Problem[Any], result: Result[Any], one_line: bool) -> Result[Any]:
    if result.moves is None or (steps := (model := model_of(problem)).steps) is None:
        return result
    names = tuple(step_names(model, result.moves))
    lines = (steps.join(result.moves),) if one_line else names
    return attrs.evolve(result, moves=lines, length=len(names), path=None, actions=None)
