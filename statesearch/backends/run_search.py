"""The one way to open a run: put it on a backend, and do its work."""

from collections.abc import Callable, Collection
from math import inf
from typing import TypeVar

from statesearch.backends import backend_of, find_kernel
from statesearch.budgets.budget import Budget
from statesearch.costs.arithmetic import as_cost
from statesearch.errors import InputError
from statesearch.model.model import Model
from statesearch.problem import Cost, S
from statesearch.runs.ending import Ending, attempt
from statesearch.runs.run import Run
from statesearch.support.text import brief

T = TypeVar("T")


def run_search(
    work: Callable[[Run[S]], T],
    model: Model[S],
    budget: Budget,
    *,
    activity: str,
    backend: str,
    uses: Collection[str] | None = (),
    is_repeatable: bool = False,
    max_cost: Cost | None = None,
    wants_path: bool = False,
) -> Ending[S, T]:
    """Call `work` with a new run on `backend`.

    If the rules are compiled, or cease to be, `work` is called again with a fresh run. It `uses`
    some of the problem's functions besides its successors, which are then compiled too; None means
    that it has no need of the native backend. If it `is_repeatable`, the moment of compiling does
    not depend on the clock.
    """
    max_cost = _checked_max_cost(max_cost) + model.origin.added_cost
    run = Run(
        model,
        budget,
        backend_of=backend_of,
        activity=activity,
        uses=uses,
        max_cost=max_cost,
        wants_path=wants_path,
    )
    loading = attempt(lambda _: _load_backend(run, backend), run)
    if loading.stop is not None:
        return Ending(run, None, loading.stop)
    if run.kernel is not None or backend == "python" or uses is None:
        return attempt(work, run)
    from statesearch.backends.switch import Switch

    return Switch(run, backend, is_repeatable).search(work)


def _load_backend(run: Run[S], backend: str) -> None:
    """This counts as preparing. Its end starts the clock that detects a hang."""
    with run.budget.preparing():
        run.use_kernel(find_kernel(run.model, backend))
        if run.kernel is None and run.uses is not None:
            import statesearch.backends.python  # noqa: F401


def _checked_max_cost(given: Cost | None) -> Cost:
    max_cost = inf if given is None else as_cost(given)
    if max_cost is None or max_cost < 0:
        raise InputError(f"max_cost must be a number of at least 0, not {brief(given)}")
    return max_cost
