"""Notices about the natural mistakes: problems that are legal, but probably not what was meant.

Every search comes through here, so this module calls none of the user's rules. It looks at the
problem's class and at what the search saw. `unsolved` and `hinting` take samples.
"""

from collections.abc import Iterator
from types import FunctionType
from typing import Any

from statesearch.costs.arithmetic import as_cost
from statesearch.kernels.kernel import NumberingKernel
from statesearch.result import Result, Status
from statesearch.runs.engine import Engine
from statesearch.runs.run import Run

# A long search, in work and not in seconds, so that every machine and backend says the same.
_LONG_EXPANDED, _LONG_GENERATED = 10_000, 50_000


def remarks_on(engine: Engine, run: Run[Any], result: Result[Any]) -> Iterator[str]:
    """Give what the user should hear after a search."""
    real, stats = run.model.real, result.stats
    if real.cost is None:
        yield from _ignored_costs(run)
    if engine.uses_heuristic and ignores_heuristic(run):
        yield (
            f"the heuristic of {real.title} was overridden, but the search used the one in its"
            " kernel: write replace(problem, heuristic=...) instead"
        )
    if result.status is Status.UNSOLVABLE:
        if real.solvable is not False:
            from statesearch.diagnostics.unsolved import likely_causes

            yield from likely_causes(real, stats.expanded)
    elif stats.expanded >= _LONG_EXPANDED and stats.generated >= _LONG_GENERATED:
        from statesearch.diagnostics.hints import hints

        yield from hints(real)


def ignores_heuristic(run: Run[Any]) -> bool:
    """Say whether the run is on a kernel that was written for another heuristic."""
    real = run.model.real
    problem, heuristic = real.origin.source, real.heuristic
    owner = getattr(real.kernel, "__self__", None)
    has_own_kernel = run.kernel is not None and not isinstance(run.kernel, NumberingKernel)
    if not has_own_kernel or heuristic is None or owner is None:
        return False
    if owner is not problem:
        return bool(getattr(owner, "heuristic", heuristic) != heuristic)
    author = next((kind for kind in type(owner).__mro__ if "kernel" in vars(kind)), None)
    original = getattr(author, "heuristic", None)
    current = getattr(heuristic, "__func__", heuristic)
    return isinstance(original, FunctionType) and current is not original


def _ignored_costs(run: Run[Any]) -> Iterator[str]:
    if run.model.real.origin.is_source and _has_method_costs(run.model.origin.source):
        yield (
            f"{run.model.title} has a method costs, which no engine uses, so every move cost 1:"
            " write cost(self, state, successor) instead"
        )
    values = [value for given in run.successor_dicts for value in given.values()]
    are_numbers = all(type(value) is not bool and as_cost(value) is not None for value in values)
    if are_numbers and any(value != 1 for value in values):
        yield (
            "successors returns a dict of numbers, but only its keys are read, so every move"
            " cost 1: if the numbers are costs, give the function as moves instead of successors"
        )


def _has_method_costs(problem: object) -> bool:
    """A table is no method, and nor is a property or a getter that returns one."""
    method = getattr(type(problem), "costs", None)
    return isinstance(method, FunctionType) and method.__code__.co_argcount > 1
