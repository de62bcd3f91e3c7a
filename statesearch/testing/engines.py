"""Which engines suit a problem, and a check that the exact ones agree."""

from collections.abc import Iterator
from math import inf
from typing import Any

from statesearch.backends import find_kernel
from statesearch.claims.faults import FaultError, describe
from statesearch.costs.arithmetic import format_cost, overestimates
from statesearch.errors import StateSearchError
from statesearch.limits import Limits
from statesearch.problem import Cost, Problem, S
from statesearch.registry.registry import Registry
from statesearch.result import Result, Status
from statesearch.solving.engine_choice import Chooser, parse_engine
from statesearch.solving.solve import solve
from statesearch.support.notices import notices_to
from statesearch.support.text import counted
from statesearch.testing.distances import costs_to_goal
from statesearch.testing.report import Outcome
from statesearch.testing.space import Space

_SECONDS = 5  # for an engine whose work is not expansions
_MEMORY_BYTES = 1 << 30


def objections(problem: Problem[S], registry: Registry) -> dict[str, str | None]:
    """Return, for each engine, why it does not suit; None if it does."""
    chooser, found = Chooser(problem, "auto", registry), dict[str, str | None]()
    for name in sorted(registry.engines):
        try:
            found[name] = chooser.objection(parse_engine(name, registry)[1])
        except StateSearchError as error:
            found[name] = f"cannot be used: {error}"
    return found


def check_engines(space: Space[S]) -> Outcome:
    if not space.searchable:
        return Outcome("skipped", "the states or their moves grow too large")
    to_goal = costs_to_goal(space)
    least = min(to_goal.get(start, inf) for start in space.starts)
    # Each witness has a cost that no solution is below, and one that some solution has.
    bounds: dict[str, tuple[Cost, Cost]] = {"the rules": (least if space.complete else 0, least)}
    stopped = []
    for label, result in _runs(space):
        bounds[label] = result.lower_bound, inf if result.cost is None else result.cost
        if result.status is Status.STOPPED:
            stopped.append(label)
    highest = max(bounds, key=lambda label: bounds[label][0])
    cheapest = min(bounds, key=lambda label: bounds[label][1])
    bound, cost = bounds[highest][0], bounds[cheapest][1]
    if overestimates(bound, cost):
        claim = "there is no solution" if bound == inf else f"none is below {format_cost(bound)}"
        raise FaultError(
            f"by {cheapest} a solution costs {format_cost(cost)}, but by {highest} {claim}",
            space.start,
        )
    finished = len(bounds) - 1 - len(stopped)
    if not finished:
        return Outcome("skipped", "every engine stopped at its limit")
    answer = "no solution" if cost == inf else f"cost {format_cost(cost)}"
    detail = f"{answer} in {counted(finished, 'run')} from the start"
    if stopped:
        return Outcome("sampled", f"{detail}; {len(stopped)} more stopped at a limit")
    return Outcome("proved", detail)


def _runs(space: Space[S]) -> Iterator[tuple[str, Result[Any]]]:
    problem, registry = space.problem, space.registry
    chooser = Chooser(problem, "auto", registry)
    expansions = max(
        space.expansions(space.most_moves // 6), 2 * len(space.states) * space.complete
    )
    limits = Limits(expansions=expansions, seconds=_SECONDS, memory_bytes=_MEMORY_BYTES)
    has_kernel = find_kernel(space.model, "auto") is not None
    either = ("python", "native") if has_kernel else ("python",)
    for name, objection in objections(problem, registry).items():
        if objection or not (engine := parse_engine(name, registry)[1]).runs_unasked:
            continue
        if not chooser.is_exact(engine):
            continue
        for backend in either if engine.backend == "any" else (engine.backend,):
            label = f"{name} ({backend})"
            try:
                with notices_to(lambda _: None):
                    result = solve(problem, name, backend=backend, limits=limits, registry=registry)
            except Exception as error:
                raise FaultError(f"{label} failed: {describe(error)}") from error
            yield label, result
