"""The searches of a first lecture, and what their statistics count."""

import pickle
from itertools import count
from math import inf

import networkx as nx
import pytest
from hypothesis import given, strategies as st

from statesearch import Reason, Registry, Status, make_problem, solve
from tests.engines.contract import assert_solves, every_backend
from tests.graphs import COSTS, Graph, graph, graphs, grid, least_cost

# From Russell and Norvig, Artificial Intelligence: A Modern Approach, by the towns' initials.
ROADS = (
    "AZ75 AS140 AT118 ZO71 OS151 TL111 LM70 MD75 DC120 CR146 CP138 SR80 SF99 RP97 FB211 PB101"
    " BG90 BU85 UH98 HE86 UV142 VI92 IN87"
)
LINES = (366, 0, 160, 242, 161, 176, 77, 151, 226, 244, 241, 234, 380, 100, 193, 253, 329, 80, 199)
TO_BUCHAREST = dict(zip("ABCDEFGHILMNOPRSTUVZ", (*LINES, 374), strict=True))
EDGES = {(a, b): int(road[2:]) for road in ROADS.split() for a, b in (road[:2], road[1::-1])}
ROMANIA = Graph(EDGES, "A", ["B"], ahead=TO_BUCHAREST)

any_graph = st.sampled_from(list(COSTS)).flatmap(graphs)


def fewest_moves(problem):
    network = nx.DiGraph({problem.start: []})
    network.add_edges_from(problem.edges)
    network = network.to_undirected() if problem.undirected else network
    lengths = nx.single_source_shortest_path_length(network, problem.start)
    return min((n for state, n in lengths.items() if problem.is_goal(state)), default=inf)


@every_backend
@pytest.mark.parametrize(
    ("engine", "route", "cost"),
    [
        *((name, "ASFB", 450) for name in ("greedy", "iddfs", "bfs:ignore-costs=true")),
        ("dfs:depth=3", "ASFB", 450),
        ("dfs", "ATLMDCPB", 733),
        *((name, "ASRPB", 418) for name in ("ucs", "A*", "anytime")),
    ],
)
def test_romania(backend, engine, route, cost):
    result = solve(ROMANIA, engine, backend=backend)
    assert ("".join(result.path), result.cost, result.optimal) == (route, cost, cost == 418)


@every_backend
@given(any_graph, st.integers(0, 4))
def test_moves_are_counted_whatever_they_cost(backend, problem, depth):
    fewest = fewest_moves(problem)
    for engine in ("iddfs", "bfs:ignore-costs=true"):
        result = solve(problem, engine, backend=backend, path=False)
        assert result.length == (fewest if fewest < inf else None)
        assert not result.optimal or result.cost == pytest.approx(least_cost(problem))
    limited = solve(problem, f"dfs:depth={depth}", backend=backend)
    assert (limited.status is Status.SOLVED) == (fewest <= depth)
    assert (limited.length or 0) <= depth
    assert limited.status is not Status.UNSOLVABLE or fewest == inf
    assert limited.lower_bound <= least_cost(problem) + 1e-9


@every_backend
@given(any_graph, st.integers(0, 6))
def test_a_cost_limit_never_makes_a_false_claim(backend, problem, most):
    least = least_cost(problem)
    for engine in ("greedy", "dfs", "dfs:depth=2", "iddfs", "anytime", "bfs:ignore-costs=true"):
        result = solve(problem, engine, backend=backend, max_cost=most)
        assert result.lower_bound <= least + 1e-9
        if engine in ("greedy", "dfs", "anytime"):
            assert (result.status is Status.SOLVED) == (least <= most + 1e-9)


@every_backend
def test_a_depth_that_is_too_small_is_a_stop_with_a_bound(backend):
    result = solve(grid(3), "dfs:depth=3", backend=backend)
    assert (result.reason, result.lower_bound) == (Reason.GAVE_UP, 4)


@every_backend
@given(any_graph, st.sampled_from(["low-g", "lifo", "fifo"]))
def test_ties_never_change_the_cost(backend, problem, ties):
    assert_solves(problem, least_cost(problem), f"astar:ties={ties}", backend, exact=True)


@every_backend
@pytest.mark.parametrize("unit", [1, 0.5])
@pytest.mark.parametrize(
    ("ties", "via"), [("high-g", "B"), ("low-g", "C"), ("lifo", "D"), ("fifo", "A")]
)
def test_each_rule_for_ties_picks_its_own_state(backend, unit, ties, via):
    first = {"A": 2, "B": 4, "C": 1, "D": 3}
    edges = {("S", s): g * unit for s, g in first.items()}
    edges |= {(s, "G"): (5 - g) * unit for s, g in first.items()}
    problem = Graph(edges, ahead={s: (5 - g) * unit for s, g in first.items()})
    assert list(solve(problem, f"astar:ties={ties}", backend=backend).path) == ["S", via, "G"]


def test_an_alias_follows_its_engine_unless_a_plugin_has_the_alias():
    registry = Registry()
    assert not {"ucs", "a*"} & set(registry.engines)
    assert solve(ROMANIA, "a*:weight=2").stats.engine == "astar:weight=2"
    registry.add_engine("ucs", plugin := type("Theirs", (registry.engine("greedy"),), {}))
    registry.add_engine("astar", plugin)
    assert registry.engine("ucs") is plugin
    assert registry.engine("a*") is plugin
    assert registry.engine("dijkstra") is not plugin


@every_backend
@pytest.mark.parametrize(
    ("problem", "engine", "reopened", "frontier"),
    [
        (ROMANIA, "astar", 0, 6),  # Zerind, Timisoara, Oradea, Craiova, Pitesti and Bucharest
        (ROMANIA, "greedy", 0, 5),
        (graph("SA AB SB3 BG3", ahead={"A": 4}), "astar", 1, 2),
        (graph("SA SB9 AB AC9 BG"), "dijkstra", 0, 2),  # B is queued twice, and counts once
        (grid(4), "bfs", 0, 4),
        (grid(4), "bidirectional", 0, 7),
        (grid(4), "iddfs", 0, 7),
    ],
)
def test_reopenings_and_the_largest_frontier(backend, problem, engine, reopened, frontier):
    stats = solve(problem, engine, backend=backend).stats
    assert (stats.reopened, stats.largest_frontier) == (reopened, frontier)


@every_backend
@given(
    st.lists(st.tuples(*[st.integers(0, 6)] * 2), min_size=12), st.randoms(use_true_random=False)
)
def test_the_statistics_match_a_plain_open_list(backend, pairs, random):
    edges = {pair: random.randint(1, 30) for pair in pairs}
    ahead = {state: random.choice([inf, *range(0, 60, 6)]) if state else 0 for state in range(7)}
    problem, arrival = Graph(edges, 0, [7], ahead=ahead), count(1)
    g, waiting, closed, reopened, largest = {0: 0}, {0: (0, 0)}, set(), 0, 1
    while waiting:
        del waiting[state := min(waiting, key=waiting.get)]
        closed.add(state)
        for to in problem.successors(state):
            if g[state] + edges[state, to] < g.get(to, inf) and ahead[to] < inf:
                g[to] = g[state] + edges[state, to]
                waiting[to] = g[to] + ahead[to], next(arrival)
                reopened += to in closed
                closed.discard(to)
        largest = max(largest, len(waiting))
    stats = solve(problem, "astar:ties=fifo", backend=backend).stats
    assert (stats.reopened, stats.largest_frontier) == (reopened, largest)


def test_statistics_survive_pickling():
    stats = solve(make_problem(start=1, goal=2, successors=lambda n: [n + 1])).stats
    assert pickle.loads(pickle.dumps(stats)) == stats
