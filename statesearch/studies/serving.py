"""The life of a worker process: jobs come on standard input, and outcomes go to standard output.

Between them it says when its search's clock stops and starts, so that a slow table is not
taken for a hang. It ends the moment its input does, so it never outlives its parent.
"""

from __future__ import annotations

import os
import pickle
import signal
from queue import SimpleQueue
from threading import Thread
from typing import Any, BinaryIO

from statesearch.run import clock_watcher
from statesearch.studies.jobs import Job, Outcome, perform


def serve(requests: BinaryIO) -> None:
    """Do jobs for ever. A job without a subject has that of the one before."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C is the parent's to handle
    replies = os.fdopen(os.dup(1), "wb")
    os.dup2(2, 1)  # what a plugin prints must not be taken for a reply
    waiting: SimpleQueue[bytes] = SimpleQueue()

    def listen() -> None:
        try:
            while True:
                waiting.put(pickle.load(requests))
        finally:
            os._exit(0)

    def reply(message: Outcome | float | None) -> None:
        try:
            pickle.dump(message, replies)
            replies.flush()
        except OSError:
            os._exit(0)

    Thread(target=listen, daemon=True).start()
    clock_watcher.set(reply)
    subject: Any = None
    while True:
        job: Job = pickle.loads(waiting.get())
        subject = job.subject or subject
        reply(perform(job._replace(subject=subject)))
