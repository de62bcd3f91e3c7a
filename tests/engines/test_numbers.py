"""Every kind of number as a cost: sums never wrap, lose digits or drift."""

import sys
from decimal import Decimal
from fractions import Fraction
from math import inf
from random import Random

import networkx as nx
import numpy as np
import pytest
from hypothesis import given, settings, strategies as st

from statesearch import InvalidProblemError, Status, UnsupportedProblemError, solve
from tests.engines.contract import engines_for, every_backend, needs_native
from tests.graphs import LAYOUTS, Graph, graph

EXACT = ["dijkstra", "astar", "bidirectional", "bae", "mm", "nbs", "idastar"]
every_exact_engine = pytest.mark.parametrize("engine", EXACT)


def triangle(first, second, direct, estimate=0):
    edges = {("S", "A"): first, ("A", "G"): second, ("S", "G"): direct}
    return Graph(edges, ahead={"S": estimate, "A": estimate}, behind={"A": estimate})


@every_exact_engine
@pytest.mark.parametrize("kind", [np.uint8, np.int16, np.float16, np.float32, np.longdouble])
def test_numpy_costs_become_pythons_own(engine, kind):
    result = solve(triangle(*map(kind, (200, 100, 250)), kind(1)), engine, backend="python")
    assert (result.cost, result.optimal) == (250, True)
    assert type(result.cost) is (int if issubclass(kind, np.integer) else float)


@every_exact_engine
@pytest.mark.parametrize("estimate", [0, 0.5, Decimal("0.5"), Fraction(1, 2)])
def test_decimals_keep_more_digits_than_their_context(engine, estimate):
    big = Decimal(10**40)
    problem = triangle(big, Decimal("1.25"), Decimal(f"{10**40 + 1}.26"), estimate)
    result = solve(problem, engine, backend="python")
    assert (result.cost, result.optimal) == (Decimal(f"{10**40 + 1}.25"), True)
    assert type(result.cost) is Decimal


@pytest.mark.parametrize("engine", [*EXACT, "astar:weight=0.5", "astar:weight=1.5"])
@pytest.mark.parametrize("big", [2**60, 10**400, Fraction(2**60, 3)], ids=["60", "400", "third"])
def test_a_float_heuristic_costs_no_exactness(engine, big):
    result = solve(triangle(big + 200, 1, big + 250, 0.5), engine, backend="python")
    assert result.lower_bound <= big + 201
    assert result.cost == big + 201 or (engine.endswith("1.5") and not result.optimal)


def ladder(rungs):
    """After one dear move, each rung is climbed in one move of 1 or two of 0.05."""
    edges = {(-1, 0): 1e9}
    for n in range(0, 2 * rungs, 2):
        edges |= {(n, n + 2): 1.0, (n, n + 1): 0.05, (n + 1, n + 2): 0.05}
    return Graph(edges, -1, [2 * rungs], ahead={}, behind={})


@every_backend
@pytest.mark.parametrize("engine", EXACT[:4])
def test_the_tolerance_holds_for_the_whole_path(engine, backend):
    result = solve(ladder(2000), engine, backend=backend)
    assert result.optimal
    assert result.cost == pytest.approx(1_000_000_200, rel=1e-9)


@engines_for(graph("SG2"))
@pytest.mark.parametrize("path", [True, False])
def test_overflow_is_an_error(engine, backend, path):
    most = sys.float_info.max
    problem = Graph({("S", "A"): most, ("A", "G"): most}, ahead={}, behind={})
    with pytest.raises(InvalidProblemError, match="more than a float can hold"):
        solve(problem, engine, backend=backend, path=path)


def test_an_int_too_large_for_a_float_is_an_overflow():
    with pytest.raises(InvalidProblemError, match="more than a float can hold"):
        solve(Graph({("S", "A"): 10**400, ("A", "G"): 0.5}), "dijkstra", backend="python")


@every_backend
@every_exact_engine
def test_a_huge_cost_that_is_never_added_to_does_no_harm(engine, backend):
    assert solve(triangle(1.0, 2.0, sys.float_info.max), engine, backend=backend).cost == 3


@needs_native
@every_exact_engine
@pytest.mark.parametrize("path", [True, False])
@pytest.mark.parametrize("estimate", [0, 0.5])
def test_the_native_backend_refuses_whole_costs_that_it_would_round(engine, path, estimate):
    with pytest.raises(UnsupportedProblemError, match=r"2\*\*53"):
        solve(triangle(2**53 - 1, 1, 2**53 + 1, estimate), engine, backend="native", path=path)


@pytest.mark.parametrize("bad", [Decimal("nan"), Decimal("snan"), Decimal("inf"), 1j, "1", None])
def test_what_is_no_cost_is_refused(bad):
    problem = graph("SG2")
    problem.cost = lambda *_: bad
    with pytest.raises(InvalidProblemError, match="must be a finite number"):
        solve(problem, backend="python")


KINDS = {  # from a small whole number, to costs that differ only in their last digits
    "unit": lambda n: 1,
    "int": lambda n: n,
    "large": lambda n: 2**40 + n,
    "huge": lambda n: 2**70 + n,
    "float": lambda n: 1 + n * 1e-8,
    "wide": lambda n: 10.0 ** (n - 4),
    "fraction": lambda n: 1 + Fraction(n, 10**30),
    "decimal": lambda n: Decimal(f"1.{n:040}"),
    "numpy": lambda n: np.uint8(246 + n),
}
FIT_A_KERNEL = ("unit", "int", "large", "float", "wide")


def exact(number):
    return Fraction(number.item() if isinstance(number, np.generic) else number)


@pytest.mark.parametrize(
    ("kind", "backend"),
    [
        *((kind, "python") for kind in KINDS),
        *(pytest.param(kind, "native", marks=needs_native) for kind in FIT_A_KERNEL),
    ],
)
@settings(max_examples=3)
@given(st.integers(0, 10**6), st.sampled_from([4, 40, 900]), st.sampled_from(LAYOUTS))
def test_large_graphs_agree_with_networkx_in_exact_arithmetic(kind, backend, seed, reach, layout):
    """Short moves make long paths. The tables grow several times, and with a bound turn dense."""
    random, size = Random(seed), 900
    edges = {
        (n, min(size, max(0, n + random.randint(-reach // 2, reach)))): KINDS[kind](digit)
        for n in range(size)
        for digit in random.choices(range(10), k=4)
    }
    oracle = nx.DiGraph([(b, a, {"weight": exact(cost)}) for (a, b), cost in edges.items()])
    oracle.add_node(size)
    remaining = nx.single_source_dijkstra_path_length(oracle, size)
    ahead = {state: float(cost) * 0.75 for state, cost in remaining.items()}
    problem = Graph(edges, 0, [size], ahead=ahead, layout=layout)
    least = remaining.get(0, inf)
    for engine in ["dijkstra", "astar", "bidirectional", *["bfs"] * (kind == "unit")]:
        result = solve(problem, engine, backend=backend, path=seed % 2 == 0)
        if least == inf:
            assert result.status is Status.UNSOLVABLE
        else:
            assert result.optimal
            allowed = 1e-9 * least if isinstance(result.cost, float) else 0
            assert abs(exact(result.cost) - least) <= allowed
