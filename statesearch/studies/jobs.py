"""One search, as a message to another process, and its outcome, as the reply."""

from __future__ import annotations

import traceback
from concurrent.futures import Future
from typing import Any, NamedTuple

import attrs

from statesearch.engines.engine import Engine
from statesearch.errors import StateSearchError
from statesearch.limits import Limits
from statesearch.memory import peak_bytes
from statesearch.notices import notices_to
from statesearch.paths import Lazy
from statesearch.result import Result
from statesearch.solving import solve
from statesearch.studies.parcel import Subject, made


class Job(NamedTuple):
    """`case` counts from 1."""

    subject: Subject
    case: int
    engine: str | Engine
    backend: str
    limits: Limits
    moves: bool = False


class Outcome(NamedTuple):
    """A result, or else the `failure` (error, crashed, killed or hung) and its `explanation`.

    The result has no path. Moves that are lazy stay behind too, since they can be endless.
    """

    result: Result[Any] | None = None
    failure: str | None = None
    explanation: str | None = None
    notices: tuple[str, ...] = ()
    peak_bytes: int | None = None


def perform(job: Job) -> Outcome:
    """Do a job in this process."""
    notices: list[str] = []
    try:
        with notices_to(lambda _: None):  # whoever first read the input has heard these
            problems, registry = made(job.subject)
        with notices_to(notices.append):
            result = solve(
                problems[job.case - 1],
                job.engine,
                backend=job.backend,
                limits=job.limits,
                path=job.moves,
                registry=registry,
            )
    except Exception as error:
        explanation = str(error)
        if not isinstance(error, StateSearchError):
            place = traceback.extract_tb(error.__traceback__)[-1]
            explanation = f"{place.filename}:{place.lineno}: {type(error).__name__}: {error}"
        return Outcome(failure="error", explanation=explanation, notices=tuple(notices))
    moves = None if isinstance(result.moves, Lazy) else result.moves
    result = attrs.evolve(result, path=None, moves=moves)
    return Outcome(result, notices=tuple(notices), peak_bytes=peak_bytes())


def outcome_of(future: Future[Outcome]) -> Outcome:
    """Return a job's outcome, even if its executor lost it, as a cluster may."""
    try:
        return future.result()
    except StateSearchError:
        raise
    except Exception as error:
        return Outcome(failure="crashed", explanation=f"{type(error).__name__}: {error}")
