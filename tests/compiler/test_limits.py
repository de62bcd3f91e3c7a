"""Limits, Ctrl-C, progress and memory, when the rules are compiled."""

import gc
import signal
import subprocess
import sys
import weakref
from itertools import pairwise

import pytest

from statesearch import (
    Limits,
    Reason,
    StoppedError,
    census,
    count_solutions,
    distances,
    make_problem,
    replace,
    solve,
)
from statesearch.backends import switch
from tests.compiler.searching import lattice
from tests.engines.contract import BUILT_IN, needs_native

pytestmark = needs_native

BRIEFLY = Limits(seconds=0.05)
needs_timer = pytest.mark.skipif(not hasattr(signal, "setitimer"), reason="there is no timer")


def endless():
    """Return a problem that suits every engine, with no end to its states in either direction."""
    return make_problem(
        start=(0, 0, 0),
        goal=(0, 0, 1),
        successors=lambda at: [(at[0] + 1, at[1], at[2]), (at[0], at[1] + 1, at[2])],
        predecessors=lambda at: [(at[0] - 1, at[1], at[2]), (at[0], at[1] - 1, at[2])],
        heuristic=lambda at: 0,
        heuristic_to_start=lambda at: 0,
    )


def spinning(at, grows=False):
    """Return a problem whose rule never returns for one state."""

    def successors(n):
        kept = []
        while n == at:
            if grows:
                kept.append(n)
        return [n + 1 + len(kept)]

    return make_problem(start=0, goal=-1, successors=successors)


@pytest.fixture
def eager(monkeypatch):
    monkeypatch.setattr(switch, "_SECONDS_IN_PYTHON", 0)


@pytest.fixture
def machines(monkeypatch):
    """Give weak references to the machines that searches make."""
    from statesearch.compiler.linking import Linked

    def link(self, *arguments, link=Linked.__init__):
        link(self, *arguments)
        made.append(weakref.ref(self.machine))

    made = []
    monkeypatch.setattr(Linked, "__init__", link)
    return made


@pytest.mark.parametrize("engine", BUILT_IN)
def test_limits_on_time_and_expansions_hold(engine):
    timed = solve(endless(), engine, backend="native", limits=BRIEFLY)
    counted = solve(endless(), engine, backend="native", limits=Limits(expansions=1234))
    assert (timed.reason, timed.stats.backend) == (Reason.TIME, "native")
    assert (counted.reason, counted.stats.expanded) == (Reason.EXPANSIONS, 1234)


def test_other_questions_stop_too():
    options = {"backend": "native", "limits": BRIEFLY}
    assert census(endless(), **options).reason is Reason.TIME
    found = distances(endless(), **options)
    assert (found.complete, found[1, 2, 0]) == (False, 3)
    with pytest.raises(StoppedError):
        count_solutions(endless(), **options)


def test_the_states_count_against_the_memory_limit():
    wide = make_problem(start=(0,) * 500, goal=(), successors=lambda s: [(s[0] + 1, *s[1:])])
    result = solve(wide, backend="native", limits=Limits(memory_bytes=20 << 20, seconds=30))
    assert (result.reason, result.stats.backend) == (Reason.MEMORY, "native")
    assert 500 * result.stats.expanded < 2 * (20 << 20)


@pytest.mark.parametrize("at", [0, 5, 1000])
def test_limits_stop_an_endless_loop_in_a_rule(at):
    assert solve(spinning(at), backend="native", limits=BRIEFLY).reason is Reason.TIME
    limits = Limits(memory_bytes=20 << 20, seconds=30)
    assert solve(spinning(at, grows=True), backend="native", limits=limits).reason is Reason.MEMORY


def test_an_endless_loop_at_a_state_that_is_never_expanded_does_no_harm(eager):
    problem = replace(spinning(5), is_goal=lambda n: n == 3)
    assert solve(problem).cost == 3


def test_endless_successors_are_left_to_python(eager):
    def successors(n):
        while True:
            yield (n := n + 1)

    assert solve(make_problem(start=0, goal=7, successors=successors), "bfs").cost == 1


@needs_timer
@pytest.mark.parametrize("interruption", [KeyboardInterrupt, RuntimeError])
@pytest.mark.parametrize("problem", [endless(), spinning(0), spinning(1000)])
def test_a_signal_interrupts_the_search(problem, interruption, eager, request):
    gc.disable()  # Python drops what is raised in hypothesis's callback from the collector
    request.addfinalizer(gc.enable)

    def interrupt(*_):
        raise interruption

    before = signal.signal(signal.SIGALRM, interrupt)
    try:
        signal.setitimer(signal.ITIMER_REAL, 0.05)
        with pytest.raises(interruption):
            solve(problem, limits=Limits(seconds=30))
    finally:
        signal.setitimer(signal.ITIMER_REAL, 0)
        signal.signal(signal.SIGALRM, before)


@pytest.mark.parametrize("problem", [endless(), spinning(1000)])
def test_progress_is_reported_and_may_raise(problem, eager):
    reports = []

    def report(progress):
        reports.append(progress)
        if len(reports) == 3:
            raise LookupError

    with pytest.raises(LookupError):
        solve(problem, on_progress=report, limits=Limits(seconds=30))
    assert len(reports) == 3
    assert all(a.expanded <= b.expanded and a.seconds <= b.seconds for a, b in pairwise(reports))


def test_idastar_does_not_fill_the_registry(monkeypatch):
    from statesearch.compiler.kernel import CompiledKernel

    def tidy(self, *arguments, tidy=CompiledKernel.tidy):
        counts.append(self.machine.count)
        return tidy(self, *arguments)

    counts = []
    monkeypatch.setattr(CompiledKernel, "tidy", tidy)
    tree = make_problem(start=1, goal=2**21 - 1, successors=lambda n: (2 * n, 2 * n + 1))
    result = solve(tree, "idastar", backend="native")
    assert list(result.path) == [2**depth - 1 for depth in range(1, 22)]
    assert max(counts) < 2**21 // 4


@pytest.mark.parametrize("backend", ["auto", "native"])
def test_the_states_are_freed_without_the_garbage_collector(backend, machines, eager):
    gc.disable()
    try:
        result = solve(lattice(30, cost=lambda a, b: 2), backend=backend)
        stopped = solve(endless(), backend=backend, limits=BRIEFLY)
        found = distances(lattice(30), backend=backend)
        assert [machine() is not None for machine in machines] == [False, False, True]
        del found
        assert machines[-1]() is None
    finally:
        gc.enable()
    assert (result.cost, stopped.reason) == (120, Reason.TIME)


def test_a_search_does_not_wait_for_a_world_that_is_slow_to_import(eager, monkeypatch):
    monkeypatch.setattr(switch, "_LEAST_PATIENCE_SECONDS", 1e-9)
    steps = [1] * 200_000
    problem = make_problem(start=0, goal=1, successors=lambda n: [n + steps[n]])
    assert solve(problem).stats.backend == "python"
    assert solve(problem, backend="native").cost == 1


def nested(depth, width):
    state = ()
    for _ in range(depth):
        state = (state,) * width
    return state


def test_states_that_grow_ever_deeper_are_left_to_python(eager):
    problem = make_problem(
        start=(0, ()), is_goal=lambda s: s[0] == 400, successors=lambda s: [(s[0] + 1, s)]
    )
    assert solve(problem, path=False).cost == 400


def test_a_world_that_shares_its_parts_is_not_unfolded():
    tree = nested(60, 2)
    problem = make_problem(start=0, goal=9, successors=lambda n: [n + len(tree[n % 2]) - 1])
    assert solve(problem, backend="native").cost == 9


def test_a_state_that_shares_its_parts_is_not_unfolded(eager):
    problem = make_problem(
        start=(0, ()),
        is_goal=lambda s: s[0] == 60,
        successors=lambda s: [(s[0] + 1, (s[1], s[1]))],
        key=lambda s: s[0],
    )
    assert solve(problem, path=False, limits=Limits(memory_bytes=500 << 20)).cost == 60


DEEP_IN_A_THREAD = """
import threading
from statesearch import make_problem, solve

def depth(n):
    try:
        return depth(n - 1) + 1 if n else 0
    except IndexError:
        return -1

def search():
    problem = make_problem(start=0, goal=390, successors=lambda n: [depth(n + 130)])
    result = solve(problem, backend="native")
    print(result.cost, result.stats.backend)

threading.stack_size(1 << 20)
threading.Thread(target=search).start()
"""


def test_the_deepest_recursion_fits_the_default_stack_of_windows(tmp_path):
    (tmp_path / "deep.py").write_text(DEEP_IN_A_THREAD)
    said = subprocess.check_output([sys.executable, tmp_path / "deep.py"], text=True)
    assert said == "3 native\n"
