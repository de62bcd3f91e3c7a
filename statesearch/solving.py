"""`solve`: choose an engine, run it, and turn what happens into a `Result`."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Sequence
from math import inf

from statesearch.backends import put_on_backend
from statesearch.choosing import Chooser
from statesearch.costs import format_cost, is_equal, reaches
from statesearch.engines.engine import BuiltInEngine, Engine, Solution
from statesearch.errors import InvalidProblemError
from statesearch.limits import Limits
from statesearch.notices import notice
from statesearch.paths import SUSPECTS, Lazy, name_moves, replay
from statesearch.plugin.loading import default_registry
from statesearch.plugin.registry import Registry
from statesearch.problem import Problem, S
from statesearch.result import Result, Status
from statesearch.run import Progress, Run, Stop, preparing


def solve(
    problem: Problem[S],
    engine: str | Engine = "auto",
    *,
    backend: str = "auto",
    limits: Limits | None = None,
    path: bool = True,
    on_progress: Callable[[Progress], None] | None = None,
    registry: Registry | None = None,
) -> Result[S]:
    """Search for a cheapest path from the problem's start to a goal.

    `engine` is a name, a name with options such as `"astar:weight=2"`, or an `Engine`;
    `"auto"` takes the best exact one. `backend` is `"auto"`, `"native"` or `"python"`.
    With `path=False` the result has no path or moves, which saves time and memory.
    `on_progress` is called about ten times a second.

    >>> from statesearch import make_problem
    >>> result = solve(make_problem(start=1, goal=10, successors=lambda n: (n + 1, 2 * n)))
    >>> result.cost, list(result.path)
    (4, [1, 2, 4, 5, 10])
    """
    chooser = Chooser(problem, backend, registry or default_registry())
    name, chosen = chooser.choose(engine)
    run = Run(
        problem,
        chooser.abilities,
        activity=name,
        limits=limits,
        wants_path=path,
        on_progress=on_progress,
    )
    try:
        with run._current():
            with preparing():
                run.backend = chosen.backend
                if isinstance(chosen, BuiltInEngine):
                    put_on_backend(run, backend)
            solution = None if run.abilities.solvable is False else chosen.search(run)
    except Stop as stop:
        result = _stopped(run, stop)
    else:
        if solution is None:
            result = Result(status=Status.UNSOLVABLE, lower_bound=inf, stats=run._stats())
        else:
            result = _solved(run, solution, chosen.is_exact(problem))
    if run.abilities.advice and (advice := run.abilities.advice(result)):
        notice(advice)
    return result


def _stopped(run: Run[S], stop: Stop) -> Result[S]:
    if stop.explanation:
        notice(stop.explanation)
    return Result(
        status=Status.STOPPED, lower_bound=run._lower_bound, reason=stop.reason, stats=run._stats()
    )


def _solved(run: Run[S], solution: Solution[S], exact: bool) -> Result[S]:
    stats, abilities = run._stats(), run.abilities
    cost, length, found = solution.cost, solution.length, solution.path
    path: Iterable[S] | None = None
    moves: Iterable[str] | None = None
    if isinstance(found, Sequence):
        replayed = replay(run.problem, abilities, found)
        if cost is not None and not is_equal(cost, replayed):
            raise InvalidProblemError(
                f"{stats.engine} found a path of cost {format_cost(cost)}, but its moves cost"
                f" {format_cost(replayed)}: {SUSPECTS}"
            )
        cost, length = replayed, len(found) - 1
        if run.wants_path:
            path, moves = tuple(found), tuple(name_moves(abilities, found))
    elif found is not None and run.wants_path:
        path = Lazy(found)
        moves = Lazy(solution.moves or (lambda: name_moves(abilities, found())))
    if cost is None or length is None or (run.wants_path and path is None):
        raise InvalidProblemError(
            f"{stats.engine} gave an incomplete Solution: give the path as a sequence,"
            " or its cost and length with the path whenever run.wants_path"
        )
    optimal = exact or reaches(run._lower_bound, cost)
    result = Result(
        status=Status.SOLVED,
        cost=cost,
        length=length,
        optimal=optimal,
        lower_bound=cost if optimal else run._lower_bound,
        path=path,
        moves=moves,
        stats=stats,
    )
    if path is not None:
        object.__setattr__(result, "_problem", run.problem)
    return result
