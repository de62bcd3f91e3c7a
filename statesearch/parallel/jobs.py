"""One search, as a message to another process, and its outcome, as the reply."""

import pickle
from collections.abc import Callable
from concurrent.futures import CancelledError, Future
from contextlib import nullcontext
from typing import Any, NamedTuple

import attrs

from statesearch.backends.switch import compiling_first
from statesearch.budgets.memory import peak_bytes
from statesearch.errors import StateSearchError
from statesearch.limits import Limits
from statesearch.parallel.factories import ProblemFactory, problems_from
from statesearch.parallel.surroundings import WorldChangedError
from statesearch.parallel.waiting import result_of
from statesearch.problem import Cost
from statesearch.progress import Progress
from statesearch.result import Result
from statesearch.solving.lazy_path import Lazy
from statesearch.solving.solve import solve
from statesearch.support.notices import notice, notices_to
from statesearch.support.tracebacks import blamed_frame


class JobCancelledError(StateSearchError):
    """An executor dropped a job, as Dask's does when it loses touch with its scheduler."""


class Job(NamedTuple):
    """`case` counts from 1, and `engine` is a name or a pickle.

    If it `is_measured`, the rules are compiled before it begins.
    """

    factory: ProblemFactory
    case: int
    engine: str | bytes
    backend: str
    limits: Limits
    moves: bool = False
    max_cost: Cost | None = None
    is_measured: bool = False


class Outcome(NamedTuple):
    """A result, or else the `failure` and its `explanation`.

    A failure is "error", "crashed", "killed", "hung", or "changed" if the problem is not as it was.
    The result has no path. Moves that are lazy stay behind too, since they can be endless.
    `seconds` is how long the job's process was watched, which is known even after a failure.
    """

    result: Result[Any] | None = None
    failure: str | None = None
    explanation: str | None = None
    notices: tuple[str, ...] = ()
    peak_bytes: int | None = None
    seconds: float = 0.0


def perform(job: Job, on_progress: Callable[[Progress], None]) -> Outcome:
    """Do a job in this process."""
    notices: list[str] = []
    try:
        job.factory.surroundings.enter()
        with notices_to(lambda _: None):  # whoever first read the input has heard these
            problems, registry = problems_from(job.factory)
        with notices_to(notices.append), compiling_first() if job.is_measured else nullcontext():
            result = solve(
                problems[job.case - 1],
                job.engine if isinstance(job.engine, str) else pickle.loads(job.engine),
                backend=job.backend,
                limits=job.limits,
                max_cost=job.max_cost,
                path=job.moves,
                on_progress=on_progress,
                registry=registry,
            )
        job.factory.surroundings.require_same_files()
    except WorldChangedError as error:
        return Outcome(failure="changed", explanation=str(error))
    except Exception as error:
        explanation = str(error)
        if not isinstance(error, StateSearchError):
            place = blamed_frame(error)
            explanation = f"{place.filename}:{place.lineno}: {type(error).__name__}: {error}"
        return Outcome(failure="error", explanation=explanation, notices=tuple(notices))
    moves = None if isinstance(result.moves, Lazy) else result.moves
    result = attrs.evolve(result, path=None, moves=moves, actions=None)
    return Outcome(result, notices=tuple(notices), peak_bytes=peak_bytes())


def outcome_of(future: Future[Outcome]) -> Outcome:
    """Wait for a job's outcome, and pass on its notices. It has one even if its worker was lost."""
    try:
        outcome = result_of(future)
    except StateSearchError:
        raise
    except CancelledError:
        raise JobCancelledError("the executor cancelled the unfinished runs") from None
    except Exception as error:
        return Outcome(failure="crashed", explanation=f"{type(error).__name__}: {error}")
    for message in outcome.notices:
        notice(message)
    return outcome
