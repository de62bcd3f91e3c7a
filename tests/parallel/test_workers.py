"""Worker processes on this machine."""

import json
import os
import sys
import time
from concurrent.futures import Future, ThreadPoolExecutor
from threading import Timer

import pytest

from statesearch import Engine, Limits, Solution, compare, make_problem
from statesearch.parallel import workers
from tests.parallel.chores import process_doing

ONE_MOVE = make_problem(start=0, goal=1, successors=lambda n: [1])


def test_every_dead_worker_is_explained_and_timed(start):
    out, err = start("solve", "die rest die", "--jobs", 2, "--json").communicate(timeout=60)
    first, second, third = map(json.loads, out.splitlines())
    assert err.count("exited with code 7") == 2
    assert second["cost"] == 1
    assert min(first["seconds"], third["seconds"]) > 0


def test_an_error_in_a_worker_says_where_it_was_raised(start):
    out, err = start("solve", "rest fail", "--jobs", 2).communicate(timeout=60)
    assert out.startswith("1\n")
    assert "chores.py:" in err
    assert "KeyError: 'no broom'" in err
    assert "Traceback" not in err


@pytest.mark.skipif(sys.platform == "win32", reason="a process cannot be suspended by a signal")
def test_a_suspended_comparison_does_not_call_its_run_hung(start, tmp_path):
    process = start("compare", "wait", "--engines", "bfs", "--time-limit", 0.5, "--json")
    process_doing("wait", tmp_path)
    time.sleep(0.2)  # for it to hear that the search has begun
    process.suspend()
    time.sleep(workers.GRACE_SECONDS + 0.6)
    process.resume()
    time.sleep(0.2)
    (tmp_path / "go").touch()
    assert json.loads(process.communicate(timeout=60)[0])["status"] != "failed"


class Prepares(Engine):
    def search(self, run, /):
        from statesearch.runs.run import preparing

        with preparing():
            for _ in range(30):
                time.sleep(0.05)
                run.tick()
        return Solution(cost=1, length=1)


def test_a_long_preparation_has_not_hung_while_it_makes_progress(monkeypatch):
    hear = workers._Watchdog.hear

    def impatient_once_started(watchdog, report):
        monkeypatch.setattr(workers, "_MOST_SILENT_SECONDS", 1.0)
        hear(watchdog, report)

    monkeypatch.setattr(workers._Watchdog, "hear", impatient_once_started)
    [trial] = compare(ONE_MOVE, [Prepares()], limits=Limits(seconds=5)).trials
    assert (trial.error, trial.cost) == (None, 1)


class ChecksInput(Engine):
    def search(self, run, /):
        assert os.path.samestat(os.fstat(0), os.stat(os.devnull))
        return Solution(cost=1, length=1)


@pytest.mark.skipif(sys.platform == "win32", reason="devices have no identity there")
def test_a_search_does_not_share_standard_input_with_the_thread_that_reads_jobs():
    [trial] = compare(ONE_MOVE, [ChecksInput()]).trials
    assert (trial.error, trial.cost) == (None, 1)


def test_no_wait_for_a_run_is_endless_so_that_ctrl_c_works_on_windows(monkeypatch):
    timeouts = []

    class Late(ThreadPoolExecutor):
        def submit(self, task):
            future = Future()
            Timer(0.2, future.set_exception, [OSError("lost")]).start()
            return future

    def note(frame, event, argument):
        is_ours = frame.f_back and "concurrent" in frame.f_back.f_code.co_filename
        if event == "call" and frame.f_code.co_name == "wait" and is_ours:
            timeouts.append(frame.f_locals["timeout"])

    class Queue(workers.SimpleQueue):
        def get(self, block=True, timeout=None):
            timeouts.append(timeout)
            return super().get(block, timeout)

    monkeypatch.setattr("statesearch.parallel.waiting.SimpleQueue", Queue)
    sys.setprofile(note)
    try:
        [trial] = compare(ONE_MOVE, ["bfs"], executor=Late()).trials
    finally:
        sys.setprofile(None)
    assert trial.reason == "crashed"
    assert timeouts
    assert None not in timeouts
