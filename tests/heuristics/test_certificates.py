"""Tables stay right when the way back is wrong, and unsound projections are caught."""

from contextlib import nullcontext
from math import inf

import networkx as nx
import pytest
from hypothesis import given, settings, strategies as st

from statesearch import (
    InvalidProblemError,
    PatternDatabase,
    make_problem,
    pattern_heuristic,
    replace,
    solve,
    sum_of,
)
from statesearch.backends import switch
from statesearch.heuristics import goal_costs
from tests.compiler.searching import listening
from tests.engines.contract import needs_native
from tests.graphs import kernel_of

pytestmark = needs_native

SIZE = 7
NODES = st.integers(0, SIZE - 1)
EDGES = st.dictionaries(st.tuples(NODES, NODES), st.integers(0, 3), max_size=14)


def with_kernel(problem, size):
    return replace(
        problem, kernel=lambda: kernel_of(problem, int, int, max_neighbours=size, bound=size)
    )


@pytest.mark.parametrize("way", ["python", "compiled", "kernel"])
@settings(max_examples=60)
@given(edges=EDGES, back=st.none() | st.sets(st.tuples(NODES, NODES)), has_costs=st.booleans())
def test_no_way_back_makes_a_table_too_high(way, edges, back, has_costs):
    """The way back is `undirected`, or else `predecessors` loses the moves in `back`."""
    graph = nx.DiGraph()
    graph.add_nodes_from(range(SIZE))
    graph.add_weighted_edges_from((a, b, c if has_costs else 1) for (a, b), c in edges.items())
    onward = [list(graph[node]) for node in graph]
    rules = {"undirected": True}
    if back is not None:
        before = [[a for a, b in edges if b == node and (a, b) not in back] for node in graph]
        rules = {"predecessors": lambda node: before[node]}
    if has_costs:
        rules["cost"] = lambda a, b: edges[a, b]
    problem = make_problem(start=SIZE - 1, goal=0, successors=lambda node: onward[node], **rules)
    exact = nx.shortest_path_length(graph, target=0, weight="weight")
    met = [SIZE - 1, *nx.descendants(graph, SIZE - 1)]
    abstract = with_kernel(problem, SIZE) if way == "kernel" else problem
    backend = "python" if way == "python" else "native"
    database = PatternDatabase(abstract, entries=SIZE, entry=int, backend=backend)
    if way == "kernel" and back is None:  # such a table may be too low
        assert all(database(node) <= exact.get(node, inf) for node in met)
        assert all(database(a) <= c + database(b) for a, b, c in graph.edges(met, data="weight"))
    else:
        assert list(map(database, met)) == [exact.get(node, inf) for node in met]
    pattern = pattern_heuristic(problem, lambda node: node)
    if way == "compiled":
        with switch.compiling_first():
            pattern(0)
    assert list(map(pattern, met)) == [exact.get(node, inf) for node in met]


@pytest.mark.parametrize(
    ("onward", "before", "table"),
    [
        ([[], [0], [1], [2, 0]], [[1], [2], [3], []], [0, 1, 2, 1]),  # a move skips a layer
        ([[], [0], [0], [2]], [[1], [], [], []], [0, 1, 1, 2]),  # the start is left out
        ([[], [0], [0], [1, 2]], [[1], [3], [], []], [0, 1, 1, 2]),  # a state on the way is
    ],
)
def test_a_kernel_that_loses_a_move_back_is_searched_forward(onward, before, table):
    rules = {"successors": onward.__getitem__, "predecessors": before.__getitem__}
    abstract = with_kernel(make_problem(start=3, goal=0, **rules), 4)
    assert list(PatternDatabase(abstract, entries=4, entry=int).table) == table


@pytest.mark.parametrize("has_kernel", [False, True])
def test_a_goal_that_is_not_listed_is_at_0(has_kernel):
    line = make_problem(
        start=2,
        is_goal=lambda n: n in (0, 4),
        goals=lambda: [0],
        successors=lambda n: [m for m in (n - 1, n + 1) if 0 <= m < 5],
        undirected=True,
    )
    database = PatternDatabase(with_kernel(line, 5) if has_kernel else line, entries=5, entry=int)
    assert list(database.table) == [0, 1, 2, 1, 0]


def test_a_way_back_may_fail_on_abstract_states():
    before = {(n, "real"): [(n - 1, "real")] * (n > 0) for n in range(10)}
    problem = make_problem(
        start=(0, "real"),
        goal=(9, "real"),
        successors=lambda s: [(s[0] + 1, s[1])] * (s[0] < 9),
        predecessors=lambda s: before[s],
    )
    assert pattern_heuristic(problem, lambda s: (s[0], None))(problem.start) == 9


@pytest.mark.parametrize("backend", ["python", "native"])
def test_endless_dead_ends_are_cut_short(backend, monkeypatch):
    monkeypatch.setattr(goal_costs, "_DEAD_ENDS_BESIDES", 100)
    problem = make_problem(
        start=1,
        goal=20,
        successors=lambda n: [n + 1, n + 3],
        predecessors=lambda n: [m for m in (n - 1, n - 3) if m > 0],
    )
    pattern = pattern_heuristic(problem, lambda n: n)
    database = PatternDatabase(problem, entries=22, entry=lambda n: min(n, 21), backend=backend)
    with switch.compiling_first() if backend == "native" else nullcontext():
        assert pattern(1) == 7
    with listening() as heard:
        assert solve(replace(problem, heuristic=database), "astar").cost == 7
    assert "too many to check" in heard[0]


def corridor(length, *, wall=None, door=None):
    """The key lies just before the door."""

    def steps(state):
        at, has_key = state
        near = [n for n in (at - 1, at + 1) if 0 <= n <= length and n != wall]
        return [(n, has_key or n + 1 == door) for n in near if has_key or n != door]

    return make_problem(start=(0, False), is_goal=lambda s: s[0] == length, successors=steps)


@pytest.mark.parametrize("length", [5, 3000])
@pytest.mark.parametrize("is_goal", [False, True])
def test_a_sound_pattern_leaves_an_unsolvable_level_unsolvable(length, is_goal):
    level = corridor(length, wall=length - 1)
    test = level.is_goal if is_goal else None
    heuristic = pattern_heuristic(level, lambda s: (s[0], True), is_goal=test)
    with listening() as heard:
        assert solve(replace(level, heuristic=heuristic)).status == "unsolvable"
    assert not heard


def test_every_move_of_a_small_problem_is_tested():
    with pytest.raises(InvalidProblemError, match=r"from \(249, True\) to \(250, True\)"):
        pattern_heuristic(corridor(252, door=250), lambda s: (s[0], False))


def test_every_move_of_a_small_problem_is_tested_in_a_sum():
    line = corridor(400)

    def pattern(first, last):
        def cost(a, b):
            return int(first <= min(a[0], b[0]) < last)

        return pattern_heuristic(line, lambda s: s, cost=cost)

    assert sum_of(pattern(0, 390), pattern(390, 400))(line.start) == 400
    with pytest.raises(InvalidProblemError, match=r"from \(390, False\) to \(391, False\)"):
        sum_of(pattern(0, 391), pattern(390, 400))
