"""`solve`: choose an engine, and run it."""

from __future__ import annotations

from collections.abc import Callable
from functools import partial
from typing import TYPE_CHECKING, Any

from statesearch.backends.run_search import run_search
from statesearch.budgets.budget import Budget
from statesearch.claims.allowance import Allowance, current_allowance
from statesearch.diagnostics.remarks import remarks_on
from statesearch.limits import Limits
from statesearch.problem import Cost, Problem, S
from statesearch.registry.plugins import default_registry
from statesearch.registry.registry import Registry
from statesearch.result import Result, displayed_by
from statesearch.runs.engine import Engine, rules_used_by
from statesearch.runs.run import Run
from statesearch.solving.engine_choice import Chooser, is_auto
from statesearch.solving.results import Finding, find, is_worth_repeating, result_of, stopped
from statesearch.support.notices import notice

if TYPE_CHECKING:
    from statesearch.progress import Progress


def solve(
    problem: Problem[S],
    engine: str | Engine = "auto",
    *,
    backend: str = "auto",
    limits: Limits | None = None,
    max_cost: Cost | None = None,
    path: bool = True,
    on_progress: Callable[[Progress], None] | None = None,
    registry: Registry | None = None,
) -> Result[S]:
    """Search for a cheapest path from the problem's start to a goal.

    `engine` is a name, a name with options such as `"astar:weight=2"`, or an `Engine`;
    `"auto"` takes the best exact one. `backend` is `"auto"`, `"native"` or `"python"`.
    With `path=False` the result has no path or moves, though the path is still checked.
    The search stops once it is clear that no path costs `max_cost` or less.
    `on_progress` is called about ten times a second.

    >>> from statesearch import make_problem
    >>> result = solve(make_problem(start=1, goal=10, successors=lambda n: (n + 1, 2 * n)))
    >>> result.cost, list(result.path)
    (4, [1, 2, 4, 5, 10])
    """
    return solve_with(find, problem, engine, backend, limits, max_cost, path, on_progress, registry)


def solve_with(
    work: Callable[[Engine, Run[Any], Allowance], Finding],
    problem: Problem[S],
    engine: str | Engine,
    backend: str,
    limits: Limits | None,
    max_cost: Cost | None,
    path: bool,
    on_progress: Callable[[Progress], None] | None,
    registry: Registry | None,
) -> Result[S]:
    """Do as `solve` does, but leave it to `work` to run the chosen engine."""
    by_name = isinstance(engine, str) and not is_auto(engine)
    chooser = Chooser(problem, backend, registry or default_registry(by_name=by_name))
    name, chosen = chooser.choose(engine)
    shaped = chooser.shaped_for(chosen)
    uses = rules_used_by(chosen) if chosen.backend == "any" else None
    allowance = current_allowance()
    is_due = allowance.demands_replay(has_kernel=shaped.kernel is not None)
    # To keep paths would cost a kernel's search half its speed and much of its memory.
    is_lean = shaped.kernel is not None and "python" not in (backend, chosen.backend)

    def search(budget: Budget, wants_path: bool) -> tuple[Run[Any], Finding]:
        ending = run_search(
            lambda run: work(chosen, run, allowance),
            shaped,
            budget,
            activity=name,
            backend=backend if uses else "python",
            uses=uses,
            is_repeatable=bool(uses) and not (shaped.admissible and chooser.is_exact(chosen)),
            max_cost=max_cost,
            wants_path=wants_path,
        )
        run, _, stop = ending
        return run, stopped(run, stop) if stop else ending.value_or_stop()

    run, finding = search(Budget(limits, on_progress), path or (is_due and not is_lean))
    allowance.earn(run.budget.seconds)
    if is_due and not run.wants_path and is_worth_repeating(finding):
        again = search(Budget(), wants_path=True)[1]
        allowance.spend(again.stats.seconds, states=0)
        finding = finding._replace(solution=again.solution or finding.solution)
    result = result_of(chosen, run, finding, path, allowance)
    for remark in remarks_on(chosen, run, result):
        notice(remark)
    if chooser.model.advice and (advice := chooser.model.advice(result)):
        notice(advice)
    return displayed_by(partial(_html, None if result.path is None else problem), result)


def _html(problem: Problem[S] | None, result: Result[S]) -> str:
    from statesearch.views.notebook import result_html

    return result_html(problem, result)
