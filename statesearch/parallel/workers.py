"""Worker processes, behind `concurrent.futures`.

An executor's task is `run_alone` or `run_in_turn`, which hands a job to a child process and
watches it. That is so on a cluster too, so limits, cancelling and crashes are alike everywhere.
The children are plain subprocesses, not `multiprocessing`'s: the death of one then costs only
its own job, a script needs no `__main__` guard, and a Dask worker may start them too.
"""

import pickle
import signal
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from queue import Empty, SimpleQueue
from threading import Thread, Timer, local
from time import perf_counter

from statesearch.parallel.jobs import Job, Outcome
from statesearch.parallel.waiting import POLL_SECONDS
from statesearch.progress import Progress

GRACE_SECONDS = 3.0  # past its time limit, a search that has not stopped has hung
_MOST_SILENT_SECONDS = 600.0  # while a search prepares, which its time limit does not cover
_MOST_IDLE_SECONDS = 2.0  # between the jobs of a process on a cluster

_START = (
    "import os, pickle, sys; requests = os.fdopen(os.dup(0), 'rb');"
    "sys.path[:] = pickle.load(requests) if requests.peek() else sys.exit();"
    "from statesearch.parallel.worker_main import serve; serve(requests)"
)
_ENDED = object()
_thread = local()


class _Watchdog:
    """Decides from what a worker reports, and when, whether its search has hung."""

    def __init__(self, limit: float | None) -> None:
        self._limit = limit
        self._is_preparing = True
        self._patience = _MOST_SILENT_SECONDS
        self._looked = perf_counter()

    def hear(self, report: object) -> None:
        """Take a `Progress`, or None as the search's clock stops, or its reading as it starts."""
        if not isinstance(report, Progress):
            self._is_preparing = report is None
        if self._is_preparing:
            self._patience = _MOST_SILENT_SECONDS
        elif isinstance(report, float):
            self._patience = max(0, 1.1 * (self._limit or 0) - report) + GRACE_SECONDS

    def has_expired(self) -> bool:
        """Ask at every poll. A longer gap means that we were suspended, and does not count."""
        before, self._looked = self._looked, perf_counter()
        self._patience -= min(self._looked - before, 2 * POLL_SECONDS)
        return self._limit is not None and self._patience < 0

    @property
    def complaint(self) -> str:
        if self._is_preparing:
            return "it made no progress in preparing"
        return "it did not stop at its time limit"


def _is_cancelled() -> bool:
    """Say whether this thread runs a Dask task that nobody wants any more.

    Dask cannot stop a thread, so it only marks the task, when its client cancels it or leaves
    (https://distributed.dask.org/en/stable/worker-state.html).
    """
    if (distributed := sys.modules.get("distributed")) is None:
        return False
    try:
        worker = distributed.get_worker()
        return bool(worker.state.tasks[worker.get_current_task()].state == "cancelled")
    except (ValueError, KeyError):  # this thread is not Dask's
        return False


class _Worker:
    """A child process that runs `worker_main.serve`."""

    def __init__(self) -> None:
        self._process = subprocess.Popen(
            [sys.executable, *["-O"] * sys.flags.optimize, "-P", "-c", _START],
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
        known, self._digest = job.factory.digest == self._digest, job.factory.digest
        self._send(pickle.dumps(job._replace(factory=None) if known else job))  # type: ignore[arg-type]
        began = perf_counter()
        outcome = self._watch(_Watchdog(job.limits.seconds))
        return outcome._replace(seconds=perf_counter() - began)

    def _watch(self, watchdog: _Watchdog) -> Outcome:
        while not watchdog.has_expired():
            if _is_cancelled():
                self.stop()
                return Outcome(failure="killed", explanation="it was cancelled")
            with suppress(Empty):
                reply = self._replies.get(timeout=POLL_SECONDS)
                if isinstance(reply, Outcome):
                    return reply
                if reply is _ENDED:
                    return self._cause_of_death()
                watchdog.hear(reply)
        self.stop()
        return Outcome(failure="hung", explanation=watchdog.complaint)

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
    """Do a job in the process that this thread keeps."""
    if (retirement := getattr(_thread, "retirement", None)) is not None:
        retirement.cancel()
        retirement.join()
    worker: _Worker | None = getattr(_thread, "worker", None)
    if worker is None or not worker.is_alive:
        worker = _thread.worker = _Worker()
    try:
        return worker.do(job)
    finally:
        if not hasattr(_thread, "executor"):  # a cluster's threads are never shut down
            _thread.retirement = Timer(_MOST_IDLE_SECONDS, worker.stop)
            _thread.retirement.daemon = True
            _thread.retirement.start()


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
