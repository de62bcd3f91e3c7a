"""Pattern heuristics against networkx on the abstract graph, built in Python and natively."""

import dataclasses
import enum
import pickle
from fractions import Fraction
from itertools import permutations
from math import inf
from typing import NamedTuple

import cloudpickle
import networkx as nx
import pytest
from hypothesis import given, settings, strategies as st

from statesearch import (
    InvalidProblemError,
    Limits,
    Reason,
    make_problem,
    max_of,
    pattern_heuristic,
    replace,
    solve,
    sum_of,
    why_not_compiled,
)
from statesearch.backends import switch
from statesearch.budgets.budget import Budget
from statesearch.runs.run import Run
from tests.compiler.searching import listening
from tests.engines.contract import needs_native

pytestmark = needs_native


def built_natively(heuristic, state):
    with switch.compiling_first():
        heuristic(state)
    return heuristic


def native_estimates(problem, heuristic, states):
    run = Run(replace(problem, heuristic=heuristic), Budget(), activity="", uses=["heuristic"])
    kernel = switch.compiled(run, may_go_back=False)
    return [kernel.machine.apply("heuristic", kernel._number(state)) for state in states]


@st.composite
def factors(draw, costs):
    size = draw(st.integers(2, 5))
    nodes = st.integers(0, size - 1)
    edges = draw(st.dictionaries(st.tuples(nodes, nodes), costs, min_size=1, max_size=10))
    return size, edges


@settings(max_examples=80)
@given(
    data=st.data(),
    costs=st.sampled_from([st.just(1), st.integers(0, 400), st.sampled_from([0.25, 1.5, 7.0])]),
    way=st.sampled_from(["predicate", "goals", "predecessors", "undirected"]),
    as_moves=st.booleans(),
    is_native=st.booleans(),
)
def test_a_factor_of_a_product_gives_its_exact_distances(data, costs, way, as_moves, is_native):
    """A move changes one of two coordinates, and the projection forgets the second."""
    (size, first), (other_size, second) = data.draw(factors(costs)), data.draw(factors(costs))
    if way == "undirected":
        for edges in (first, second):
            edges.update(
                {(b, a): edges.get((min(a, b), max(a, b)), c) for (a, b), c in edges.items()}
            )
            edges.update({(a, b): edges[min(a, b), max(a, b)] for a, b in edges})
    graph = nx.DiGraph()
    graph.add_nodes_from((x, y) for x in range(size) for y in range(other_size))
    for x, y in list(graph):
        graph.add_weighted_edges_from(
            ((x, y), (b, y), c) for (a, b), c in first.items() if a == x != b
        )
        graph.add_weighted_edges_from(
            ((x, y), (x, b), c) for (a, b), c in second.items() if a == y != b
        )
    out = {s: {t: graph[s][t]["weight"] for t in graph[s]} for s in graph}
    back = {s: list(graph.predecessors(s)) for s in graph}
    goal = size - 1, other_size - 1
    rules = {"moves": lambda s: out[s]}
    if not as_moves:
        rules = {"successors": lambda s: list(out[s]), "cost": lambda s, t: out[s][t]}
    rules |= {"is_goal": lambda s: s[0] == goal[0]} if way == "predicate" else {"goal": goal}
    rules |= {"predecessors": lambda s: back[s]} if way == "predecessors" else {}
    problem = make_problem(start=(0, 0), undirected=way == "undirected", **rules)
    factor = nx.DiGraph()
    factor.add_nodes_from(range(size))
    factor.add_weighted_edges_from((a, b, c) for (a, b), c in first.items())
    exact = nx.shortest_path_length(factor, target=goal[0], weight="weight")
    heuristic = pattern_heuristic(problem, lambda s: (s[0], 0))
    if is_native:
        built_natively(heuristic, goal)
        assert isinstance(heuristic._table, bytearray)
    roots = {0} if way in ("predicate", "goals") else {0, *exact}
    known = roots.union(*(nx.descendants(factor, root) for root in roots))
    expected = [exact.get(x, inf) if x in known else 0 for x, _ in graph]
    assert list(map(heuristic, graph)) == expected
    assert native_estimates(problem, heuristic, graph) == expected
    assert all(heuristic(s) <= c + heuristic(t) for s, t, c in graph.edges(data="weight"))
    ends = [s for s in graph if problem.is_goal(s)]
    least = nx.multi_source_dijkstra_path_length(graph.reverse(), ends)
    assert all(heuristic(state) <= cost for state, cost in least.items())
    for backend in ("python", "native"):
        assert solve(replace(problem, heuristic=heuristic), backend=backend).cost == least.get(
            (0, 0)
        )


class Colour(enum.Enum):
    RED, BLUE, GREEN, GREY = range(4)


class Spot(NamedTuple):
    x: int
    y: int


@dataclasses.dataclass(frozen=True)
class Card:
    rank: int
    note: str = dataclasses.field(default="", compare=False)


class Token:
    """It is equal only to itself."""


CARDS = {
    "ints": (-17, 224, 2**40, None),
    "wide ints": (2**62, -(2**63), 2**200, -(2**62)),
    "numbers": (0.5, 2 + 1j, 1e10, inf),
    "texts": ("é", "a long text of many letters", "→😀", ""),
    "bytes": (b"a", b"\xff\x00", (97,), b""),
    "enums": tuple(Colour),
    "named tuples": (Spot(0, 1), Spot(1, 0), (0, (1,)), ()),
    "records": (Card(1, "x"), Card(2), Card(300), Card(0)),
    "sets": (frozenset("cab"), frozenset({(1, 2), 300, "z"}), frozenset({5}), frozenset()),
    "objects": (Token(), Token(), Token(), Token()),
}


def swaps(cards):
    for i in range(len(cards) - 1):
        yield (*cards[:i], cards[i + 1], cards[i], *cards[i + 2 :])


def sorting(goal, **more):
    return make_problem(start=goal[::-1], goal=goal, successors=swaps, **more)


def keep(kept, blank=None):
    return lambda cards: tuple(card if card in kept else blank for card in cards)


@pytest.mark.parametrize("kind", CARDS)
@pytest.mark.parametrize("way", ["native", "cached"])
def test_every_kind_of_state_is_found_by_both_readers(kind, way, tmp_path, monkeypatch):
    monkeypatch.setenv("STATESEARCH_CACHE", str(tmp_path))
    goal = CARDS[kind]
    problem = sorting(goal, undirected=True)
    project = keep(goal[:3], goal[3])  # which forgets nothing, so inversions are exact
    heuristic = pattern_heuristic(problem, project, cache_key=kind if way == "cached" else None)
    with listening() as heard:
        built_natively(heuristic, goal) if way == "native" else heuristic(goal)
    orders = list(permutations(range(4)))
    states = [tuple(goal[i] for i in order) for order in orders]
    inversions = [sum(a > b for i, a in enumerate(o) for b in o[i:]) for o in orders]
    assert list(map(heuristic, states)) == inversions
    assert native_estimates(problem, heuristic, states) == inversions
    assert isinstance(heuristic._table, dict) == (kind == "objects")
    assert bool(heard) == (kind == "objects" and way == "cached")


def test_states_with_a_key_need_not_be_hashable():
    def moves(cards):
        return [(list(other), 300) for other in swaps(cards)]

    problem = make_problem(start=[4, 3, 2, 1, 0], goal=[0, 1, 2, 3, 4], moves=moves, key=tuple)
    for build in (built_natively, lambda heuristic, _: heuristic):
        heuristic = pattern_heuristic(problem, lambda cards: [min(c, 1) for c in cards])
        assert build(heuristic, [1, 2, 3, 4, 0])([4, 3, 2, 1, 0]) == 4 * 300
        assert solve(replace(problem, heuristic=heuristic), backend="native").cost == 10 * 300


def test_costs_that_are_fractions_stay_exact():
    problem = sorting((0, 1, 2), cost=lambda a, b: Fraction(1, 3))
    assert pattern_heuristic(problem, keep({0}))((2, 1, 0)) == Fraction(2, 3)


def test_an_unsound_projection_is_refused_with_its_counterexample():
    problem = make_problem(start=1, goal=50, successors=lambda n: [n + 1, 2 * n])
    with pytest.raises(InvalidProblemError, match=r"unsound: the move from \d+ to \d+ becomes"):
        pattern_heuristic(problem, lambda n: n // 3)
    with pytest.raises(InvalidProblemError, match="that costs 2, and the move only 1"):
        pattern_heuristic(sorting((0, 1, 2)), keep({0}), cost=lambda a, b: 2)


def test_a_goal_that_the_projection_loses_is_an_error_and_no_proof():
    for size in (3, 7, 30):  # the sample meets a goal, or a search does, or neither
        goal = tuple(range(size))
        problem = make_problem(start=goal[::-1], is_goal=lambda s, g=goal: s == g, successors=swaps)
        with pytest.raises(InvalidProblemError, match="is_goal that accepts"):
            solve(replace(problem, heuristic=pattern_heuristic(problem, keep({0}))))
        mended = pattern_heuristic(problem, keep({0}), is_goal=lambda s: s[0] == 0)
        assert mended(goal[::-1]) == size - 1


def test_patterns_are_added_only_if_they_share_the_cost():
    problem = sorting(tuple(range(6)), undirected=True)
    halves = ({0, 1, 2}, {3, 4, 5})
    whole = [pattern_heuristic(problem, keep(half)) for half in halves]
    for parts in (whole, [max_of(whole[0]), whole[1]]):
        with pytest.raises(InvalidProblemError, match="costs 1, but together they charge 2"):
            sum_of(*parts)

    def share(before, after):  # half for each card that is kept and moves
        return sum(a != b and a is not None for a, b in zip(before, after, strict=True)) / 2

    added = sum_of(*(pattern_heuristic(problem, keep(half), cost=share) for half in halves))
    guided = replace(problem, heuristic=max_of(added, *whole))
    assert why_not_compiled(guided) is None
    assert added(problem.start) == solve(guided, backend="native").cost == 15


def test_building_obeys_the_memory_limit_and_shows_progress():
    problem, seen = sorting(tuple(range(13)), undirected=True), set()
    guided = replace(problem, heuristic=pattern_heuristic(problem, keep(set(range(12)))))
    limits = Limits(memory_bytes=60 << 20)
    result = solve(guided, limits=limits, on_progress=lambda progress: seen.add(progress.activity))
    assert result.reason is Reason.MEMORY
    assert "building a pattern's table" in seen


def test_a_cached_table_is_reused_only_for_the_same_rules_and_goal(tmp_path, monkeypatch):
    monkeypatch.setenv("STATESEARCH_CACHE", str(tmp_path))

    def estimate(problem, kept=(0,)):
        found = pattern_heuristic(problem, keep(kept), cache_key="k")((3, 2, 1, 0))
        return found, len(list(tmp_path.iterdir()))

    problem = sorting((0, 1, 2, 3), undirected=True)
    assert estimate(problem) == estimate(replace(problem, start=(1, 0, 2, 3))) == (3, 1)
    assert estimate(replace(problem, goal=(1, 0, 2, 3))) == (2, 2)
    assert estimate(replace(problem, cost=lambda a, b: 5, undirected=True)) == (15, 3)
    assert estimate(problem, kept=(1,)) == (1, 4)
    for file in tmp_path.iterdir():
        file.write_bytes(file.read_bytes()[:-1] + b"?")
    with listening() as heard:
        assert estimate(problem) == (3, 4)
    assert "built again" in heard[0]


def test_a_copy_for_another_process_builds_its_own_table():
    heuristic = pattern_heuristic(sorting((0, 1, 2, 3)), keep({0}))
    assert heuristic((3, 2, 1, 0)) == pickle.loads(cloudpickle.dumps(heuristic))((3, 2, 1, 0)) == 3
