"""Worker processes, behind `concurrent.futures`.

An executor's task is `run_alone` or `run_in_turn`, which hands a job to a child process and
watches it. The children are plain subprocesses, not `multiprocessing`'s: the death of one
then costs only its own job, a script needs no `__main__` guard, and a Dask worker may
start them too.
"""

from __future__ import annotations

import pickle
import signal
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from queue import Empty, SimpleQueue
from threading import TIMEOUT_MAX, Thread, local

from statesearch.studies.jobs import Job, Outcome
from statesearch.studies.parcel import pickle_by_value

GRACE_SECONDS = 3.0  # past its time limit, a search that has not stopped has hung
_MOST_PREPARE_SECONDS = 600.0

_START = (
    "import os, pickle, sys; requests = os.fdopen(os.dup(0), 'rb');"
    "sys.path[:] = pickle.load(requests) if requests.peek() else sys.exit();"
    "from statesearch.studies.serving import serve; serve(requests)"
)
_ENDED = object()
_thread = local()


class _Worker:
    """A child process that runs `serving.serve`."""

    def __init__(self) -> None:
        self._process = subprocess.Popen(
            [sys.executable, "-P", "-c", _START],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            start_new_session=True,
        )
        self._replies: SimpleQueue[object] = SimpleQueue()
        self._digest: str | None = None
        self._executor: LocalExecutor | None = getattr(_thread, "executor", None)
        Thread(target=self._listen, daemon=True).start()
        self._send(sys.path)
        if self._executor is not None:
            self._executor.adopt(self)

    def do(self, job: Job) -> Outcome:
        known, self._digest = job.subject.digest == self._digest, job.subject.digest
        self._send(pickle_by_value(job._replace(subject=None) if known else job))  # type: ignore[arg-type]
        limit = job.limits.seconds
        patience = _MOST_PREPARE_SECONDS
        while True:
            try:
                reply = self._replies.get(timeout=None if limit is None else patience)
            except Empty:
                self.stop()
                return Outcome(failure="hung", explanation="it did not stop at its time limit")
            if isinstance(reply, Outcome):
                return reply
            if reply is _ENDED:
                return self._cause_of_death()
            patience = _MOST_PREPARE_SECONDS
            if isinstance(reply, float) and limit is not None:  # the seconds searched so far
                patience = min(max(0, 1.1 * limit - reply) + GRACE_SECONDS, TIMEOUT_MAX)

    @property
    def is_alive(self) -> bool:
        return self._process.poll() is None

    def stop(self) -> None:
        self._process.kill()
        self._process.wait()
        assert self._process.stdin is not None
        with suppress(OSError):
            self._process.stdin.close()
        if self._executor is not None:
            self._executor.workers.discard(self)

    def _send(self, message: object) -> None:
        assert self._process.stdin is not None
        with suppress(OSError, ValueError):  # it has died, which the listener will report
            pickle.dump(message, self._process.stdin)
            self._process.stdin.flush()

    def _listen(self) -> None:
        assert self._process.stdout is not None
        with self._process.stdout as replies, suppress(Exception):
            while True:
                self._replies.put(pickle.load(replies))
        self._replies.put(_ENDED)

    def _cause_of_death(self) -> Outcome:
        with suppress(subprocess.TimeoutExpired):
            self._process.wait(GRACE_SECONDS)
        self.stop()
        code = self._process.returncode
        if code >= 0:
            return Outcome(failure="crashed", explanation=f"its process exited with code {code}")
        name = next((s.name for s in signal.Signals if s == -code), f"signal {-code}")
        failure = "killed" if name in ("SIGKILL", "SIGTERM") else "crashed"
        return Outcome(failure=failure, explanation=f"its process ended with {name}")


def run_alone(job: Job) -> Outcome:
    """Do a job in a new process, so that its peak memory is its own."""
    worker = _Worker()
    try:
        return worker.do(job)
    finally:
        worker.stop()


def run_in_turn(job: Job) -> Outcome:
    """Do a job in the process that this thread of a `LocalExecutor` keeps."""
    worker: _Worker | None = getattr(_thread, "worker", None)
    if worker is None or not worker.is_alive:
        worker = _thread.worker = _Worker()
    return worker.do(job)


class LocalExecutor(ThreadPoolExecutor):
    """Threads that each watch one process at a time. Shutting down kills those processes."""

    def __init__(self, jobs: int) -> None:
        super().__init__(jobs, initializer=setattr, initargs=(_thread, "executor", self))
        self.workers: set[_Worker] = set()
        self._closed = False

    def adopt(self, worker: _Worker) -> None:
        self.workers.add(worker)
        if self._closed:
            worker.stop()

    def shutdown(self, wait: bool = True, *, cancel_futures: bool = True) -> None:
        self._closed = True
        super().shutdown(wait=False, cancel_futures=True)
        for worker in list(self.workers):
            worker.stop()
        super().shutdown(wait=wait)
