"""Reaching a Dask cluster. Scheduling, transport and retries are Dask's."""

import logging
from collections.abc import Iterator
from concurrent.futures import Executor
from contextlib import contextmanager
from typing import Any

from statesearch.errors import InputError, StateSearchError
from statesearch.parallel.jobs import JobCancelledError
from statesearch.parallel.workers import LocalExecutor
from statesearch.support.notices import notice
from statesearch.support.text import brief

_CONNECT_SECONDS = 10


@contextmanager
def connected(address: str) -> Iterator[Any]:
    """Give a Dask client of the scheduler at `address`, once that has a worker."""
    try:
        from distributed import Client
    except ImportError:
        raise InputError(
            "a scheduler needs Dask (install statesearch with its extra `cluster`)"
        ) from None
    try:
        client = Client(address, timeout=_CONNECT_SECONDS, set_as_default=False)
    except (OSError, ValueError, RuntimeError) as error:
        raise InputError(f"cannot reach a Dask scheduler at {brief(address)}: {error}") from None
    with _unlogged(), client:
        try:
            if not client.nthreads():
                notice(f"waiting for a worker to join the scheduler at {address}")
                client.wait_for_workers(1)
            yield client
        except Exception as error:
            is_lost = client.status != "running" or isinstance(error, JobCancelledError)
            if not is_lost:
                raise
            raise StateSearchError(
                f"lost the Dask scheduler at {brief(address)}"
                " (see that it is running, and repeat the command)"
            ) from None


@contextmanager
def _unlogged() -> Iterator[None]:
    """Keep Dask's client from logging tracebacks. What goes wrong is raised too, and we tell it."""
    logger = logging.getLogger("distributed.client")
    level = logger.level
    logger.setLevel(logging.CRITICAL)
    try:
        yield
    finally:
        logger.setLevel(level)


@contextmanager
def executor_for(jobs: int, scheduler: str | None) -> Iterator[Executor]:
    """Give the cluster's executor if there is a scheduler, else one for `jobs` at once."""
    if scheduler is None:
        with LocalExecutor(jobs) as executor:
            yield executor
    else:
        with connected(scheduler) as client:
            yield client.get_executor(pure=False)
