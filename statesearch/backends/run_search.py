"""The one way to open a run: put it on a backend, do its work, and catch its stop."""

from __future__ import annotations

from collections.abc import Callable, Collection
from typing import TYPE_CHECKING, Any, Generic, NamedTuple, TypeVar, cast

from statesearch.backends import find_kernel
from statesearch.limits import Limits
from statesearch.model.model import model_of
from statesearch.problem import Cost, Problem, S
from statesearch.runs.run import Run, Stop, preparing

if TYPE_CHECKING:
    from statesearch.progress import Progress

T = TypeVar("T")


class Ending(NamedTuple, Generic[S, T]):
    """How a run ended: with the `value` of its work, or else with a `stop`."""

    run: Run[S]
    value: T | None
    stop: Stop | None

    def value_or_stop(self) -> T:
        """Return the value. If there is none, stop the run that this one served."""
        if self.stop is not None:
            raise self.stop
        return cast("T", self.value)


def run_search(
    work: Callable[[Run[S]], T],
    problem: Problem[S],
    *,
    activity: str,
    backend: str,
    uses: Collection[str] | None = (),
    is_repeatable: bool = False,
    limits: Limits | None = None,
    max_cost: Cost | None = None,
    wants_path: bool = False,
    on_progress: Callable[[Progress], None] | None = None,
    parent: Run[Any] | None = None,
) -> Ending[S, T]:
    """Call `work` with a new run on `backend`. `Run` explains the other arguments.

    If the rules are compiled, or cease to be, `work` is called again and must begin afresh. It
    `uses` some of the problem's functions besides its successors, which are then compiled too;
    None means that it drives no primitive. If it `is_repeatable`, the moment of compiling does not
    depend on the clock.
    """
    run = Run(
        model_of(problem),
        activity=activity,
        limits=limits,
        max_cost=max_cost,
        wants_path=wants_path,
        on_progress=on_progress,
        parent=parent,
    )
    try:
        with run.as_current():
            _put_on_backend(run, backend, uses is not None)
            if run.kernel is not None or backend == "python" or uses is None:
                return Ending(run, work(run), None)
            from statesearch.backends.switch import Switch

            return Ending(run, Switch(run, uses, backend, is_repeatable).search(work), None)
    except Stop as stop:
        return Ending(run, None, stop.with_traceback(None))  # which would keep the search alive


def _put_on_backend(run: Run[S], backend: str, uses_primitives: bool) -> None:
    """Loading and compiling count as preparing. Its end starts the clock that detects a hang."""
    with preparing():
        run.kernel = find_kernel(run.problem, run.abilities, backend)
        if run.kernel is None and uses_primitives:
            import statesearch.backends.python  # noqa: F401
    run.backend = "python" if run.kernel is None else "native"
