"""Turning what an engine found into a `Result`, which claims no more than has been proved."""

from collections.abc import Callable, Iterable, Sequence
from itertools import islice
from math import inf
from typing import Any, NamedTuple

from statesearch.budgets.signals import Restart, Stop
from statesearch.costs.arithmetic import (
    as_cost,
    format_cost,
    is_cheaper,
    is_equal,
    is_less,
    is_past,
    reaches,
)
from statesearch.diagnostics.mistakes import ignores_heuristic
from statesearch.errors import InvalidProblemError
from statesearch.kernels.kernel import NumberingKernel
from statesearch.model.move_names import name_move, name_moves
from statesearch.model.moves import NO_ACTION
from statesearch.problem import Cost, S
from statesearch.result import Reason, Result, Stats, Status
from statesearch.runs.engine import Engine
from statesearch.runs.path_check import SUSPECTS, VIRTUAL_START, IllegalPathError, Walk, replay
from statesearch.runs.run import Run
from statesearch.runs.solution import Solution
from statesearch.solving.lazy_path import Lazy
from statesearch.support.notices import notice
from statesearch.support.text import brief


class Checked(NamedTuple):
    """A solution that has a `walk` if it was replayed, and else `lazy` details."""

    cost: Cost
    length: int
    walk: Walk | None
    lazy: dict[str, Any]


def conclude(engine: Engine, run: Run[S]) -> Result[S]:
    """Run the engine, and return the result unless the run is stopped."""
    has_used_heuristic = _watch_heuristic(engine, run)
    run.on_offer = _take_offer
    run.is_believed = run.model.admissible or not engine.uses_heuristic
    if engine.backend != "any":
        run.backend = engine.backend
    if run.model.solvable is not False:
        solution, stats = engine.search(run), run.stats()
        if solution is not None and run.best is not None:
            _take_offer(run, solution)
        if found := run.best or (solution and _checked(run, solution)):
            is_exact = run.is_believed and engine.is_exact(run.problem)
            return _solved(run, found, stats, is_exact, run.is_believed and has_used_heuristic())
        if run.least_cut < inf:
            run.prove(run.least_cut)
            raise Stop(Reason.COST)
        if not (run.is_believed or engine.exhaustive):
            run.give_up("the engine found no solution, but its heuristic is not admissible")
    return Result(status=Status.UNSOLVABLE, lower_bound=inf, stats=run.stats())


def stopped(run: Run[S], stop: Stop) -> Result[S]:
    """Return the result of a run that was stopped: the best solution offered, if there is one."""
    if stop.explanation:
        notice(stop.explanation)
    if run.best is not None:
        is_informed = run.is_believed and run.abilities.heuristic is not None
        return _solved(run, run.best, run.stats(), False, is_informed, stop.reason)
    bound = run.users_cost(run.lower_bound)
    return Result(status=Status.STOPPED, lower_bound=bound, reason=stop.reason, stats=run.stats())


def _watch_heuristic(engine: Engine, run: Run[S]) -> Callable[[], bool]:
    """Return a function that says whether the engine has relied on the heuristic."""
    abilities = run.abilities
    if not engine.uses_heuristic:
        abilities.heuristic = abilities.heuristic_to_start = None
    if (heuristic := abilities.heuristic) is None or engine.backend == "any":
        return lambda: bool(heuristic or (engine.backend == "any" and abilities.heuristic_to_start))
    was_called = False

    def watched(state: S) -> Cost:
        nonlocal was_called
        was_called = True
        return heuristic(state)

    abilities.heuristic = watched
    return lambda: was_called


def _take_offer(run: Run[S], solution: Solution[S]) -> None:
    stats = run.stats()
    run.budget.enforce(False)  # a limit must not lose what has been found
    found = _checked(run, solution)
    run.budget.enforce(True)
    if not run.cut(found.cost):
        _note_improvement(run, found.cost, stats)
        if run.best is None or is_cheaper(found.cost, run.best.cost):
            run.best = found


def _note_improvement(run: Run[S], cost: Cost, stats: Stats) -> None:
    from statesearch.progress import Improvement

    if not run.improvements or is_cheaper(cost, run.improvements[-1].cost):
        improvement = Improvement(
            cost=run.users_cost(cost),
            lower_bound=run.users_cost(min(run.lower_bound, cost)),
            expanded=stats.expanded,
            seconds=stats.seconds,
        )
        run.improvements.append(improvement)


def _checked(run: Run[S], solution: Solution[S]) -> Checked:
    model = run.model
    cost, length, found = as_cost(solution.cost), solution.length, solution.path
    if length is not None and model.start is VIRTUAL_START:
        length -= 1
    walk, details = None, dict[str, Any]()
    is_as_given = not (model.real.key or model.real.moves or model.start is VIRTUAL_START)
    if isinstance(found, Sequence) or (found and run.wants_path and not is_as_given):
        walk = _replayed(run, found() if callable(found) else found, cost)
        cost, length = walk.cost + model.origin.added_cost, len(walk.moves)
    elif found is not None and run.wants_path:
        moves = solution.moves or (lambda: name_moves(model, found()))
        details = {"path": Lazy(found), "moves": Lazy(moves)}
    if cost is None or length is None or (run.wants_path and not (walk or details)):
        raise InvalidProblemError(
            f"{run.activity} gave an incomplete Solution: give the path as a sequence,"
            " or its cost and length with the path whenever run.wants_path"
        )
    return Checked(cost, length, walk, details)


def _replayed(run: Run[S], path: Iterable[S], cost: Cost | None) -> Walk:
    """If compiled rules found a path that Python's do not bear out, begin again in Python."""
    try:
        walk = replay(run, path)
        if cost is not None and not is_equal(claimed := run.users_cost(cost), walk.cost):
            raise IllegalPathError(
                f"{run.activity} found a path of cost {format_cost(claimed)}, but its moves cost"
                f" {format_cost(walk.cost)}: {SUSPECTS}"
            )
    except IllegalPathError:
        if not isinstance(run.kernel, NumberingKernel):
            raise
        run.lower_bound = 0
        raise Restart(run, None, is_refuted=True) from None
    return walk


def _solved(
    run: Run[S],
    found: Checked,
    stats: Stats,
    is_exact: bool,
    rests_on_heuristic: bool,
    reason: Reason | None = None,
) -> Result[S]:
    cost, length, walk, details = found
    if found is run.best:  # which may date from before the search began again
        _note_improvement(run, cost, stats)
    optimal = is_exact or reaches(run.lower_bound, cost)
    if rests_on_heuristic and optimal and (evidence := _overestimate(run, walk, cost)):
        notice(
            f"the heuristic is too high, so this answer is not proved the least: {evidence}"
            " (lower it, or say admissible=False if that is what you want)"
        )
        run.lower_bound = run.model.origin.added_cost
        optimal = cost == run.lower_bound
    if is_past(cost, run.max_cost):
        run.prove(cost if optimal else 0)
        raise Stop(Reason.COST)
    return Result(
        status=Status.SOLVED,
        cost=run.users_cost(cost),
        length=length,
        optimal=optimal,
        lower_bound=run.users_cost(cost if optimal else run.lower_bound),
        reason=None if optimal else reason,
        stats=stats,
        improvements=tuple(run.improvements),
        **(_details(run, walk) if walk and run.wants_path else details),
    )


def _overestimate(run: Run[S], walk: Walk | None, cost: Cost) -> str | None:
    """Return what shows that the heuristic is not admissible, if anything at hand does."""
    heuristic, added = run.model.real.estimate, run.model.origin.added_cost
    if walk is not None and heuristic is not None and not ignores_heuristic(run):
        remaining: Cost = 0
        steps = [0, *(move.cost for move in reversed(walk.moves))]
        for state, step in run.watching(zip(reversed(walk.states), steps, strict=True)):
            remaining += step
            if is_less(remaining, estimate := heuristic(state)):
                return (
                    f"heuristic({brief(state)}) is {format_cost(estimate)}, but the rest of the"
                    f" path costs {format_cost(remaining)}"
                )
    promised, cost = run.lower_bound - added, cost - added
    if walk is None and heuristic is not None:
        promised = max(promised, min(map(heuristic, run.model.real.starts)))
    if is_less(cost, promised):
        bound = format_cost(promised)
        return f"it promised a cost of at least {bound}, but the path costs {format_cost(cost)}"
    return None


def _details(run: Run[S], walk: Walk) -> dict[str, Any]:
    """Return the path, the names of its moves, and their actions if they have any."""
    real = run.model.real
    steps = run.watching(zip(walk.states, walk.moves, strict=False))
    names = tuple(name_move(real, state, move.successor, move.action) for state, move in steps)
    details = {"path": walk.states, "moves": names}
    if real.moves:
        sample = walk.moves or list(islice(real.moves_from(walk.states[0]), 1))
        if not sample or any(move.action is not NO_ACTION for move in sample):
            details["actions"] = tuple(
                None if m.action is NO_ACTION else m.action for m in walk.moves
            )
    return details
