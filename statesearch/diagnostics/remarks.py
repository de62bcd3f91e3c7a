"""Notices about a search that was right, but slower than it need be."""

from collections.abc import Iterator
from types import FunctionType
from typing import Any

from statesearch.kernels.kernel import NumberingKernel
from statesearch.result import Result, Status
from statesearch.runs.engine import Engine
from statesearch.runs.run import Run

# A long search, in work and not in seconds, so that every machine and backend says the same.
_LONG_EXPANDED, _LONG_GENERATED = 10_000, 50_000


def remarks_on(engine: Engine, run: Run[Any], result: Result[Any]) -> Iterator[str]:
    """Give what the user should hear after a search."""
    real, stats = run.model.real, result.stats
    if engine.uses_heuristic and ignores_heuristic(run):
        yield (
            f"the heuristic of {real.title} was overridden, but the search used the one in its"
            " kernel: write replace(problem, heuristic=...) instead"
        )
    is_long = stats.expanded >= _LONG_EXPANDED and stats.generated >= _LONG_GENERATED
    is_blind = not (real.predecessors or real.heuristic)
    if is_long and is_blind and result.status is not Status.UNSOLVABLE:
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
