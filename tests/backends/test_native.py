"""The native backend: faulty kernels, failed allocations and growing tables."""

from math import nan

import pytest

from statesearch import InvalidProblemError, Reason, Status, UnsupportedProblemError, solve
from tests.engines.contract import assert_solves, engines_for, needs_native
from tests.graphs import LAYOUTS, Graph, graph, grid, mapping

pytestmark = needs_native
every_engine = engines_for(graph("SG"), backends=["native"])


def chain(weight=1, **options):
    """Long enough to outgrow the first hash table."""
    edges = {(n, n + 1): weight for n in range(500)}
    return Graph(edges, 0, [500], ahead={n: 500 - n for n in range(501)}, behind={}, **options)


@every_engine
@pytest.mark.parametrize(
    ("fields", "error", "message"),
    [
        ({"successors": lambda *_: 0}, InvalidProblemError, "successors did not return SS_OK"),
        ({"version": 2}, UnsupportedProblemError, "version 1"),
        ({"words": 2}, UnsupportedProblemError, "one word"),
        ({"is_goal": None}, InvalidProblemError, "successors and is_goal"),
        ({"rank": mapping(int)}, InvalidProblemError, "both rank and unrank"),
        ({"max_neighbours": 1}, InvalidProblemError, "more neighbours"),
    ],
)
def test_a_faulty_kernel_is_refused(engine, backend, fields, error, message):
    with pytest.raises(error, match=message):
        solve(graph("SA SB AG", fields=fields), engine, backend=backend)


@pytest.mark.parametrize(
    ("engine", "function"),
    [
        ("bfs", "is_goal"),
        ("astar", "heuristic"),
        ("bidirectional", "predecessors"),
        ("bfs", "rank"),
    ],
)
def test_a_function_that_fails_is_named(engine, function):
    with pytest.raises(InvalidProblemError, match=f"{function} did not return SS_OK"):
        solve(chain(layout="ranked", fields={function: lambda *_: 0}), engine)


@pytest.mark.parametrize(
    ("engine", "layout"), [("bfs", "bounded"), ("bfs", "ranked"), ("dijkstra", "bounded")]
)
def test_a_rank_past_the_bound_is_refused(engine, layout):
    with pytest.raises(InvalidProblemError, match="not below its bound of 300"):
        solve(chain(layout=layout, fields={"bound": 300}), engine)


@pytest.mark.parametrize("engine", ["dijkstra", "bidirectional", "idastar"])
def test_costs_left_unwritten_are_refused(engine):
    problem = graph("SG2")
    honest = problem.kernel().owner
    problem.fields = {"successors": lambda *given: honest.successors(*given[:-1], None)}
    with pytest.raises(InvalidProblemError, match="costs nan"):
        solve(problem, engine, backend="native")


def test_an_estimate_of_nan_is_refused():
    with pytest.raises(InvalidProblemError, match=r"heuristic\('A'\) is nan"):
        solve(graph("SA AG", ahead={"A": nan}), "astar", backend="native")


@every_engine
def test_a_path_that_the_python_rules_forbid_is_refused(engine, backend):
    problem = graph("SA AG")
    problem.kernel = graph("SG").kernel
    with pytest.raises(InvalidProblemError, match="successors does not allow"):
        solve(problem, engine, backend=backend)


@every_engine
@pytest.mark.parametrize("layout", ["plain", "bounded"])
def test_any_failed_allocation_gives_a_stopped_result(engine, backend, layout):
    from statesearch.backends.native._primitives import fail_allocation

    problem = chain(layout=layout)
    for number in range(1, 1000):
        fail_allocation(number)
        try:
            result = solve(problem, engine, backend=backend)
        finally:
            fail_allocation(0)
        if result.status is Status.SOLVED:
            break
        assert (result.status, result.reason) == (Status.STOPPED, Reason.MEMORY)
        assert result.lower_bound <= 500
    assert number > 1
    assert result.cost == 500


@pytest.mark.parametrize("layout", LAYOUTS)
@pytest.mark.parametrize("engine", ["bfs", "dijkstra"])
@pytest.mark.parametrize("bound", [{}, {"bound": 2**19}])
def test_growing_tables_neither_lose_nor_repeat_a_state(engine, layout, bound):
    problem = grid(45, layout=layout, fields={} if layout == "wide" else bound)
    problem.targets = ()
    result = solve(problem, engine, backend="native")
    assert result.status is Status.UNSOLVABLE
    assert (result.stats.expanded, result.stats.generated) == (45 * 45, len(problem.edges))


@pytest.mark.parametrize("layout", LAYOUTS)
@pytest.mark.parametrize("weight", [1, 3])
def test_two_sides_meet_across_grown_tables(layout, weight):
    assert_solves(grid(40, layout=layout, weight=weight), 78 * weight, "bidirectional", "native")


@pytest.mark.parametrize("dear", [40, 900, 10**6])
def test_buckets_keep_their_order_as_they_grow_or_give_way_to_a_heap(dear):
    problem = graph(f"SA3 SB1 SC2 BD{dear} AE{dear} CF1 FE2 EG7 DG1")
    assert solve(problem, "dijkstra", backend="native").cost == 12
