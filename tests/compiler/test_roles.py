"""Every role of compiled rules, under every engine and question, against networkx."""

from collections import Counter
from fractions import Fraction
from math import comb, inf
from typing import NamedTuple

import networkx as nx
import pytest

from statesearch import (
    InvalidProblemError,
    Limits,
    PatternDatabase,
    Status,
    UnsupportedProblemError,
    all_solutions,
    census,
    count_solutions,
    distances,
    make_problem,
    max_of,
    replace,
    solution_states,
    solve,
    why_not_compiled,
)
from tests.compiler.searching import lattice, listening
from tests.engines.contract import BUILT_IN, needs_native
from tests.model.test_every_form import check_claims
from tests.multigraphs import Multigraph, is_keyed, node_of

pytestmark = needs_native

FORMS = ("successors", "tested", "pairs", "triples", "dict", "keyed", "keyed moves")
INEXACT = ("dfs", "iddfs", "greedy", "astar:weight=2", "beam", "beam:width=2")
every_form = pytest.mark.parametrize("form", FORMS)


def graphs(form, count=2, kinds=("unit", "integer", "zero", "float")):
    first = count * FORMS.index(form)
    return [Multigraph(seed, kind) for kind in kinds for seed in range(first, first + count)]


def plain(graph, form, **changes):
    """Return the graph as rules over plain tables, since networkx's classes do not compile."""
    edges = {a: graph.moves(a) for a in graph.nodes}
    costs = {a: {b: graph.cost(a, b) for b in graph.successors(a)} for a in graph.nodes}
    before = {b: graph.predecessors(b) for b in graph.nodes}
    ahead = list(map(graph.estimate(graph.to_goals, (inf, 2, 1)[graph.seed % 3]), graph.nodes))
    behind = list(map(graph.estimate(graph.from_starts, 2), graph.nodes))
    goals, is_weighted = graph.goals, graph.costs != "unit"
    given = {
        "starts": graph.starts,
        "goals": goals,
        "heuristic": lambda state: ahead[node_of(state)],
        "heuristic_to_start": lambda state: behind[node_of(state)],
        "predecessors": lambda b: before[b],
        "undirected": graph.undirected,
    }
    if form in ("successors", "tested"):
        given["successors"] = lambda a: [move[0] for move in edges[a]]
        given["cost"] = (lambda a, b: costs[a][b]) if is_weighted else None
    if is_keyed(form):
        given["starts"] = [[node, 0] for node in graph.starts]
        given |= {"goals": [[node, -1] for node in goals], "key": node_of, "predecessors": None}
    given |= {
        "tested": {"goals": None, "is_goal": lambda node: node in goals},
        "pairs": {"moves": lambda a: (move[:2] for move in edges[a])},
        "triples": {"moves": lambda a: edges[a]},
        "dict": {"moves": lambda a: costs[a]},
        "keyed": {
            "successors": lambda s: [[b, s[1] + 1] for b in costs[s[0]]],
            "cost": (lambda s, t: costs[s[0]][t[0]]) if is_weighted else None,
        },
        "keyed moves": {"moves": lambda s: [([b, s[1] + 1], *rest) for b, *rest in edges[s[0]]]},
    }.get(form, {})
    return make_problem(**given | changes)


def goes_backward(graph, form):
    return form != "tested" and (graph.undirected or not is_keyed(form))


def results(graph, form, problem, **options):
    for engine in (*BUILT_IN, "astar:weight=2", "beam:width=2"):
        if engine in ("bidirectional", "bae", "mm", "nbs") and not goes_backward(graph, form):
            continue
        if engine != "bfs" or graph.costs == "unit":
            with listening() as notices:
                result = solve(problem, engine, backend="native", **options)
            assert (result.stats.backend, graph, engine) == ("native", graph, engine), notices
            check_claims(graph, engine, result)
            yield engine, result


@every_form
def test_exact_engines_prove_the_least_cost(form):
    for graph in graphs(form):
        problem = plain(graph, form)
        assert why_not_compiled(problem) is None
        for engine, result in results(graph, form, problem, path=graph.seed % 2 == 0):
            proved = result.optimal if graph.least < inf else result.status is Status.UNSOLVABLE
            assert proved or engine in INEXACT, (graph, engine)
            assert type(result.cost) is not float or graph.costs == "float", (graph, engine)


@every_form
def test_an_inadmissible_heuristic_guides_and_proves_nothing(form):
    wild = (50, inf, 0, 2.5, inf, 50, inf, 0, 2)
    for graph in graphs(form, 1):
        problem = plain(graph, form, heuristic=lambda s: wild[node_of(s)], admissible=False)
        for engine, result in results(graph, form, problem):
            if engine in ("astar", "idastar") and graph.least < inf:
                assert result.status is Status.SOLVED, (graph, engine)
                assert not result.optimal or result.cost == 0, (graph, engine)


@every_form
def test_distances_are_those_of_networkx(form):
    for graph in graphs(form):
        state_of = (lambda node: [node, 99]) if is_keyed(form) else int
        for backward in (False, True)[: 1 + goes_backward(graph, form)]:
            exact = graph.to_goals if backward else graph.from_starts
            found = distances(plain(graph, form), backward=backward, backend="native")
            listed = {node_of(state): cost for state, cost in found.items()}
            assert listed == {node: graph.about(cost) for node, cost in exact.items()}, graph
            for node in (*graph.nodes, 1000):
                assert found.get(state_of(node)) == listed.get(node), (graph, node)
            for node in exact:
                assert graph.cost_of(found.path_to(state_of(node))) == exact[node], (graph, node)


class Point(NamedTuple):
    x: int
    y: int


def test_distances_are_looked_up_as_in_a_dict():
    found = distances(lattice(3), backend="native")
    table = {(x, y): x + y for x in range(4) for y in range(4)}
    equal = [(1.0, 2), (True, 2), Point(1, 2), (Fraction(1), 2), (1 + 0j, 2)]
    strange = [(1, 2, 3), "é", None, object(), (float("nan"), 1), 10**999, len, (1.5, 2)]
    for state in (*equal, *strange, *((x, 9) for x in range(5000))):
        assert found.get(state) == table.get(state), state
    assert found.path_to(Point(0, 2)) == ((0, 0), (0, 1), (0, 2))
    assert dict(found) == table


@every_form
def test_solutions_are_the_paths_of_tight_edges(form):
    for graph in graphs(form, kinds=("unit", "integer", "float")):
        tight, problem = graph.tight_edges(), plain(graph, form)
        ends = [(a, b) for a in set(graph.starts) for b in set(graph.goals) if {a, b} <= {*tight}]
        paths = sorted(tuple(path) for pair in ends for path in nx.all_simple_paths(tight, *pair))
        assert count_solutions(problem, backend="native") == len(paths), graph
        assert {*map(node_of, solution_states(problem, backend="native"))} == {*tight}, graph
        listed = all_solutions(problem, backend="native")
        assert sorted(tuple(map(node_of, path)) for path in listed) == paths, graph


@every_form
@pytest.mark.parametrize("jobs", [1, 2])
def test_a_census_counts_the_layers(form, jobs):
    for graph in graphs(form, 1):
        layers = list(nx.bfs_layers(graph.graph, list(set(graph.starts))))
        counted = census(plain(graph, form), backend="native", jobs=jobs)
        assert (list(counted.layers), counted.stats.backend) == (list(map(len, layers)), "native")
        assert {*map(node_of, counted.deepest)} <= set(layers[-1])


def test_a_census_that_was_saved_in_python_resumes_there(tmp_path):
    options = {"checkpoint": tmp_path / "saved", "key": "lattice"}
    part = census(lattice(9), backend="python", limits=Limits(expansions=30), **options)
    with listening() as notices:
        rest = census(lattice(9), **options)
    assert notices == [f"resuming at depth {len(part.layers) - 1}"]
    assert list(rest.layers) == [*range(1, 11), *range(9, 0, -1)]
    with pytest.raises(UnsupportedProblemError, match="needs a kernel"):
        census(lattice(9), backend="native", checkpoint=tmp_path / "another", key="lattice")


@pytest.mark.parametrize("form", ["successors", "triples", "dict"])
@pytest.mark.parametrize("from_start", [False, True])
def test_a_pattern_database_holds_the_distances(form, from_start):
    for graph in graphs(form, kinds=("unit", "integer", "zero")):
        exact, size = graph.from_starts if from_start else graph.to_goals, len(graph.nodes)
        options = {"entries": size, "entry": int, "from_start": from_start, "backend": "native"}
        table = PatternDatabase(plain(graph, form), **options)
        assert list(map(table, graph.nodes)) == [exact.get(n, inf) for n in graph.nodes], graph


def test_a_pattern_with_a_key_is_built_where_its_entries_can_be_checked():
    problem = plain(Multigraph(0, "unit"), "keyed")
    table = PatternDatabase(problem, entries=9, entry=node_of, from_start=True, backend="native")
    with pytest.raises(UnsupportedProblemError, match="Python backend"):
        table([0, 0])


@pytest.mark.parametrize("is_built", [False, True])
def test_pattern_databases_guide_a_compiled_search(is_built):
    line = make_problem(start=0, goal=9, successors=lambda n: [n + 1] * (n < 9))
    line = replace(line, predecessors=lambda n: [n - 1] * (n > 0))
    across = PatternDatabase(line, entries=10, entry=int, project=lambda at: at[0])
    down = PatternDatabase(line, entries=10, entry=int, project=lambda at: at[1])
    if is_built:
        assert (across((2, 0)), down((2, 0))) == (7, 9)
    result = solve(lattice(9, heuristic=max_of(across, down)), backend="native")
    assert (result.cost, result.optimal, result.stats.backend) == (18, True, "native")


def test_a_class_gives_every_role_as_a_method():
    class Ring:
        start = 0

        def __init__(self, size):
            self.size = size

        def is_goal(self, n):
            return n == self.size - 3

        def goals(self):
            return [self.size - 3]

        def moves(self, n):
            return {(n + 1) % self.size: 1, (n - 1) % self.size: 2}

        def predecessors(self, n):
            return self.moves(n)

        def heuristic(self, n):
            return min(abs(self.size - 3 - n), 1)

        def heuristic_to_start(self, n):
            return min(n, 1)

        def kernel(self):
            return None

    with listening() as notices:
        costs = {solve(Ring(20), e, backend="native").cost for e in BUILT_IN if e != "bfs"}
    assert (costs, notices) == ({6}, [])
    with pytest.raises(UnsupportedProblemError, match="bfs counts moves"):
        solve(Ring(20), "bfs", backend="native")


def test_a_goal_test_that_replaced_a_goal_is_the_one_used():
    problem = replace(lattice(5), is_goal=lambda at: at == (1, 2))
    assert solve(problem, "bfs", backend="native").cost == 3


@pytest.mark.parametrize(
    "moves",
    [
        lambda n: [(n + 1, 1), (n + 3, 5)],
        lambda n: {n + 1: 1, n + 3: 5},
        lambda n: ((n + step, 2 * step - 1, "go") for step in (1, 3)),
    ],
)
def test_replaced_costs_are_the_ones_used(moves):
    problem = make_problem(start=0, goal=6, moves=moves)
    assert solve(problem, backend="native").cost == 6
    assert solve(replace(problem, cost=lambda a, b: 2), backend="native").cost == 4


def test_what_was_promised_to_the_backend_may_be_outgrown():
    def moves(n):
        return [(n + 1, 0.5 if n == 40 else 1)] + [(-k, 100) for k in range(3000 * (n == 30))]

    problem = make_problem(start=0, goal=50, moves=moves, heuristic=lambda n: 0.25 * (n == 45) or 0)
    result = solve(problem, backend="native")
    assert (result.cost, result.stats.expanded, result.stats.backend) == (49.5, 50, "native")


def test_counts_pass_what_a_word_holds():
    assert count_solutions(lattice(40), backend="native") == comb(80, 40)


@pytest.mark.parametrize(
    ("changes", "words"),
    [
        ({"successors": lambda at: None if at[0] == 30 else [(at[0] + 1, 0)]}, "return or yield"),
        ({"successors": lambda at: [[0, 0] if at[0] == 30 else (at[0] + 1, 0)]}, "hashable"),
        ({"cost": lambda a, b: -1 if a == (30, 0) else 1}, "costs -1"),
        ({"cost": lambda a, b: inf if a == (30, 0) else 1}, "costs inf"),
        ({"cost": lambda a, b: None if a == (30, 0) else 1}, "costs None"),
        ({"heuristic": lambda at: None if at == (30, 0) else 0}, "give a number"),
        ({"heuristic": lambda at: inf - inf if at == (30, 0) else 0}, "give a number"),
        (
            {"successors": None, "moves": lambda at: [((at[0] + 1, 0), 1)[: 1 + (at[0] < 30)]]},
            "give",
        ),
    ],
)
def test_a_mistake_in_the_rules_is_the_same_error_on_both_backends(changes, words):
    messages = Counter()
    for backend in "python", "native":
        with pytest.raises(InvalidProblemError, match=words) as caught:
            solve(lattice(40, **changes), backend=backend)
        messages[str(caught.value)] += 1
    assert len(messages) == 1
