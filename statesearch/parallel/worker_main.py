"""The life of a worker process: jobs come on standard input, and outcomes go to standard output.

Between them it reports its progress, and says when its search's clock stops and starts, so that
a slow table is not taken for a hang. It ends the moment its input does, so it never outlives its
parent.
"""

import os
import pickle
import signal
from queue import SimpleQueue
from threading import Thread
from typing import Any, BinaryIO

from statesearch.budgets.budget import clock_watcher
from statesearch.parallel.jobs import Job, Outcome, perform
from statesearch.progress import Progress


def serve(requests: BinaryIO) -> None:
    """Do jobs for ever. A job without a factory has that of the one before."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C is the parent's to handle
    replies = os.fdopen(os.dup(1), "wb")
    os.dup2(2, 1)  # what a plugin prints must not be taken for a reply
    # On Windows, importing NumPy hangs while a thread reads standard input
    # (https://github.com/numpy/numpy/issues/24290). So only `requests` keeps the pipe.
    with open(os.devnull, "rb") as nothing:
        os.dup2(nothing.fileno(), 0)
    waiting: SimpleQueue[bytes] = SimpleQueue()

    def listen() -> None:
        try:
            while True:
                waiting.put(pickle.load(requests))
        finally:
            os._exit(0)

    def reply(message: Outcome | Progress | float | None) -> None:
        try:
            replies.write(pickle.dumps(message))  # in one piece, as any thread may report
            replies.flush()
        except OSError:
            os._exit(0)

    Thread(target=listen, daemon=True).start()
    clock_watcher.set(reply)
    factory: Any = None
    while True:
        job: Job = pickle.loads(waiting.get())
        factory = job.factory or factory
        reply(perform(job._replace(factory=factory), on_progress=reply))
