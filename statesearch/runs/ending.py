"""Doing the work of a run, and catching whatever stops it."""

from collections.abc import Callable
from typing import Generic, NamedTuple, TypeVar, cast

from statesearch.budgets.signals import Stop
from statesearch.costs.arithmetic import overflow
from statesearch.errors import StoppedError
from statesearch.problem import S
from statesearch.result import Reason
from statesearch.runs.run import Run, current_run

T = TypeVar("T")


class Ending(NamedTuple, Generic[S, T]):
    """How a run ended: with the `value` of its work, or else with a `stop`."""

    run: Run[S]
    value: T | None
    stop: Stop | None

    def value_or_stop(self) -> T:
        """Return the value. If there is none, stop the run that this one served, or else raise."""
        if (stop := self.stop) is None:
            return cast("T", self.value)
        if current_run.get() is None:
            raise StoppedError(stop.explanation or f"{self.run.activity} stopped", stop.reason)
        raise stop


def attempt(work: Callable[[Run[S]], T], run: Run[S]) -> Ending[S, T]:
    """Call `work` with `run` as the current one. A failed allocation is a stop."""
    token = current_run.set(run)
    run.budget.enforce(True)
    try:
        return Ending(run, work(run), None)
    except Stop as stop:
        return Ending(run, None, stop.with_traceback(None))  # which would keep the search alive
    except MemoryError:
        refusal = Stop(Reason.MEMORY, "the search stopped: the system refused more memory")
        return Ending(run, None, refusal)
    except OverflowError as error:
        from statesearch.support.tracebacks import users_frames

        if not users_frames(error) and "float" in str(error):  # a huge int met a float
            raise overflow() from error
        raise
    finally:
        current_run.reset(token)
        run.before_batch = None
        run.budget.enforce(False)  # what a search left behind can be read at leisure
