"""Reaching a Dask cluster. Scheduling, transport and retries are Dask's."""

from __future__ import annotations

from collections.abc import Iterator
from concurrent.futures import Executor
from contextlib import contextmanager
from typing import Any

from statesearch.errors import InputError
from statesearch.notices import notice
from statesearch.studies.workers import LocalExecutor
from statesearch.text import brief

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
    with client:
        if not client.nthreads():
            notice(f"waiting for a worker to join the scheduler at {address}")
            client.wait_for_workers(1)
        yield client


@contextmanager
def executor_for(jobs: int, scheduler: str | None) -> Iterator[Executor]:
    """Give the cluster's executor if there is a scheduler, else one for `jobs` at once."""
    if scheduler is None:
        with LocalExecutor(jobs) as executor:
            yield executor
    else:
        with connected(scheduler) as client:
            yield client.get_executor(pure=False)
