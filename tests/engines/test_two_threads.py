"""`bidirectional:threads=2`: the same costs and proofs, and limits that still hold."""

import threading
from math import inf
from random import Random

import pytest

from bundled_hanoi.puzzle import Hanoi
from statesearch import InputError, InvalidProblemError, Limits, Reason, Source, Status, solve
from statesearch.engines import bidirectional
from tests.engines.contract import needs_native
from tests.graphs import LAYOUTS, Graph, Plain, distances, grid

pytestmark = needs_native
ENGINE = "bidirectional:threads=2"


@pytest.fixture(autouse=True)
def share_narrow_layers(monkeypatch):
    monkeypatch.setattr(bidirectional, "LEAST_SHARED_WIDTH", 1)


def tower(discs):
    return Hanoi(discs=discs, pegs=4).read(Source())[0]


@pytest.mark.parametrize("layout", LAYOUTS)
@pytest.mark.parametrize("undirected", [False, True])
def test_random_graphs_agree_with_floyd_and_warshall(layout, undirected):
    random = Random(f"{layout} {undirected}")
    for _ in range(25):
        edges = {(random.randrange(16), random.randrange(16)): 1 for _ in range(22)}
        problem = Graph(edges, 0, [1], undirected=undirected, layout=layout)
        least = distances(problem)[0, 1]
        for path in (False, True):
            result = solve(problem, ENGINE, path=path)
            assert result.lower_bound == least
            if least == inf:
                assert result.status is Status.UNSOLVABLE
                continue
            assert (result.cost, result.optimal) == (least, True)
            assert not path or len(result.path) == least + 1


@pytest.mark.parametrize(("discs", "least"), [(9, 41), (11, 65)])  # the Frame-Stewart numbers
def test_towers_whose_layers_take_many_slices(discs, least):
    result = solve(tower(discs), ENGINE)
    assert (result.cost, len(result.moves), result.optimal) == (least, least, True)


def test_two_threads_expand_and_one_reports():
    problem, expanding, reporting = Plain(), set(), set()
    successors = problem.successors
    problem.successors = lambda state: expanding.add(threading.get_ident()) or successors(state)

    def interrupt(_):
        reporting.add(threading.get_ident())
        raise KeyboardInterrupt

    before = threading.active_count()
    with pytest.raises(KeyboardInterrupt):
        solve(problem, ENGINE, on_progress=interrupt)
    assert (len(expanding), reporting) == (2, {threading.get_ident()})
    assert threading.active_count() == before


@pytest.mark.parametrize("expansions", [0, 1, 2, 7, 1001])
def test_the_expansion_limit_is_exact(expansions, untested):
    problem = Plain()
    result = solve(problem, ENGINE, limits=Limits(expansions=expansions))
    assert result.reason is Reason.EXPANSIONS
    assert result.stats.expanded == problem.expanded == expansions


@pytest.mark.parametrize(
    ("limits", "reason"),
    [(Limits(seconds=0.02), Reason.TIME), (Limits(memory_bytes=4 << 20), Reason.MEMORY)],
)
def test_other_limits_stop_a_vast_search(limits, reason):
    assert solve(tower(24), ENGINE, limits=limits).reason is reason


def test_no_path_past_max_cost_is_returned():
    assert solve(grid(6), ENGINE, max_cost=10).cost == 10
    result = solve(grid(6), ENGINE, max_cost=9)
    assert (result.reason, result.cost, result.lower_bound) == (Reason.COST, None, 10)


def test_a_failure_in_the_second_thread_is_reported():
    problem = Graph({(0, 1): 1, (1, 2): 1}, 0, [2], fields={"predecessors": lambda *_: 0})
    with pytest.raises(InvalidProblemError, match="predecessors did not return SS_OK"):
        solve(problem, ENGINE)


def test_other_searches_keep_to_one_thread():
    assert solve(grid(5), ENGINE, backend="python").cost == 8
    assert solve(grid(5, weight=3), ENGINE).cost == 24


@pytest.mark.parametrize("engine", ["bidirectional:threads=3", "mm:threads=2"])
def test_other_uses_of_the_option_are_refused(engine):
    with pytest.raises(InputError, match=r"threads|option"):
        solve(grid(3), engine)
