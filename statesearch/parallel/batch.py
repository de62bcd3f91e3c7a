"""Solving every case of a file, one at a time, in threads or in worker processes."""

from __future__ import annotations

from collections.abc import Callable, Generator, Sequence
from contextlib import closing
from typing import TYPE_CHECKING, Any

import attrs

from statesearch.cases.setup import Setup, choose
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
    only: Sequence[int] | None = None,
    max_cost: Cost | None = None,
    jobs: int = 1,
    scheduler: str | None = None,
    watch: Watcher,
    on_wait: Callable[[int, int], None] = lambda case, cases: None,
) -> Generator[tuple[int, Result[Any]], None, None]:
    """Give each case's number and result, in order. Close this to stop any workers.

    With `only`, just those cases are read. `on_wait` hears which case, and up to which, is
    awaited from a worker. The moves of a problem with `steps` are given as single steps, or with
    `one_line` as one text.
    """
    check_engine(engine, setup.registry)
    chosen, allowance = choose(setup.cases(source), only), Allowance()
    cases, problems = list(chosen), list(chosen.values())
    if one_line and not all(model_of(problem).steps for problem in problems):
        raise UnsupportedProblemError(
            f"the puzzle {setup.name} cannot write a solution on one line (use --moves)"
        )

    def written(case: int, result: Result[Any]) -> tuple[int, Result[Any]]:
        return case, _in_steps(chosen[case], result, one_line) if moves else result

    def solve_case(case: int, on_progress: Callable[[Progress], None] | None) -> Result[Any]:
        with allowance.shared():
            return solve(
                chosen[case],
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

        factory = RereadProblems(setup, source, problems, only)
        places = range(1, len(cases) + 1)
        work = [Job(factory, place, engine, backend, limits, moves, max_cost) for place in places]
        results = results_in_order(work, jobs, scheduler)
    with closing(results):
        for case in cases:
            with watch(f"case {case}"):
                on_wait(case, cases[-1])
                result = next(results)
            has_lazy_moves = moves and result.cost is not None and result.moves is None
            yield written(case, solve_here(case) if has_lazy_moves else result)


def _in_steps(problem: Problem[Any], result: Result[Any], one_line: bool) -> Result[Any]:
    if result.moves is None or (steps := (model := model_of(problem)).steps) is None:
        return result
    names = tuple(step_names(model, result.moves))
    lines = (steps.join(result.moves),) if one_line else names
    return attrs.evolve(result, moves=lines, length=len(names), path=None, actions=None)
