"""`solve --jobs` in threads."""

import threading
from contextlib import nullcontext

import pytest

from bundled_hanoi.bits import HanoiBits
from bundled_pancake.puzzle import Pancake
from statesearch import Limits, Reason, Source, load_registry
from statesearch.backends import is_native_built
from statesearch.cases.setup import Setup
from statesearch.parallel import dispatch
from statesearch.parallel.batch import solve_cases

pytestmark = pytest.mark.skipif(not is_native_built(), reason="the native backend was not built")

STACKS = "3 1 2\n1 2 3\n2 1\n1 3 2\n"
FLIPS = [2, 0, 1, 3]
HARD = "2 4 6 8 10 12 14 16 1 3 5 7 9 11 13 15\n"


class NeedsProcessesError(Exception):
    pass


@pytest.fixture(autouse=True)
def no_processes(monkeypatch):
    def refuse(*arguments):
        raise NeedsProcessesError

    monkeypatch.setattr(dispatch, "results_in_order", refuse)


def solving(text, puzzle="pancake", registry=None, **changes):
    options = {"engine": "auto", "backend": "auto", "limits": Limits(), "moves": True} | changes
    setup = Setup(registry or load_registry(), puzzle, {})
    return solve_cases(setup, Source(text=text), jobs=2, watch=lambda _: nullcontext(), **options)


@pytest.mark.parametrize("engine", ["auto", "bfs", "idastar"])
def test_kernels_are_searched_in_threads_and_reported_in_order(engine, monkeypatch):
    monkeypatch.setattr("statesearch.parallel.waiting._MOST_AHEAD", 3)
    found = [(case, r.cost, len(list(r.moves))) for case, r in solving(STACKS * 5, engine=engine)]
    assert found == [(case, flips, flips) for case, flips in enumerate(FLIPS * 5, 1)]


TWO_PAIRS = "2\n" + "2\n1 1\n1 2\n0\n0\n0\n0\n1 1\n1 2\n" * 2  # each disc moves once


def test_a_native_engine_runs_in_threads():
    found = [(r.cost, r.stats.engine) for _, r in solving(TWO_PAIRS, "hanoi")]
    assert found == [(2, "hanoi-bits")] * 2


@pytest.mark.parametrize(
    "changes",
    [{"limits": Limits(memory_bytes=1 << 30)}, {"backend": "python"}, {"scheduler": "unused"}],
)
def test_a_memory_limit_python_and_a_cluster_need_processes(changes):
    with pytest.raises(NeedsProcessesError):
        next(solving(STACKS, **changes))


def test_one_case_without_a_kernel_needs_processes():
    with pytest.raises(NeedsProcessesError):
        next(solving(STACKS + " ".join(map(str, range(40, 0, -1)))))


def test_the_code_of_an_outside_plugin_stays_in_processes():
    registry = load_registry()
    registry.add_puzzle("mine", Pancake)
    registry.add_engine("mine", HanoiBits)
    with pytest.raises(NeedsProcessesError):
        next(solving(STACKS, "mine", registry))
    with pytest.raises(NeedsProcessesError):
        next(solving(TWO_PAIRS, "hanoi", registry, engine="mine"))


def test_a_limit_stops_only_its_own_case():
    results = solving(HARD + STACKS, engine="bfs", limits=Limits(expansions=100))
    found = [(r.cost, r.reason) for _, r in results]
    assert found == [(None, Reason.EXPANSIONS), *((flips, None) for flips in FLIPS)]


def test_closing_ends_the_searches():
    before = set(threading.enumerate())
    results = solving("2 1\n" + HARD * 9, engine="iddfs", limits=Limits(seconds=60))
    assert next(results)[1].cost == 1
    threads = set(threading.enumerate()) - before
    results.close()
    assert threads
    for thread in threads:
        thread.join(20)
        assert not thread.is_alive()
