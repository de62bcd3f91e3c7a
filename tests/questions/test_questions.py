"""Distances, and the cheapest solutions as a whole, against networkx."""

from itertools import product
from math import inf

import networkx as nx
import pytest

from statesearch import (
    Limits,
    UnsupportedProblemError,
    all_solutions,
    count_solutions,
    distances,
    make_problem,
    replace,
    solution_states,
)
from tests.graphs import Plain
from tests.multigraphs import FORMS, backend_for, is_keyed, multigraphs, node_of

every_form = pytest.mark.parametrize("form", FORMS)


def state_of(node, form):
    return [node, 0] if is_keyed(form) else node


def directions(form):
    """Give each graph with each direction that it can be searched in, and the true costs."""
    for graph in multigraphs(form):
        yield graph, {"backend": backend_for(form)}, graph.from_starts
        if graph.undirected or not is_keyed(form):
            yield graph, {"backend": backend_for(form), "backward": True}, graph.to_goals


@every_form
def test_distances_are_the_least_costs_within_max_cost(form):
    for (graph, options, exact), most in product(directions(form), [None, 0, 1, 2.5]):
        found = distances(graph.problem(form), max_cost=most, **options)
        wanted = {n: graph.about(cost) for n, cost in exact.items() if most is None or cost <= most}
        assert {node_of(state): cost for state, cost in found.items()} == wanted, graph
        assert [found[state] for state in found] == list(found.values())
        assert (len(found), found.complete) == (len(wanted), True)
        assert {n for n in graph.nodes if state_of(n, form) in found} == wanted.keys()


@every_form
def test_path_to_is_a_cheapest_path_of_real_moves(form):
    for graph, options, exact in directions(form):
        found = distances(graph.problem(form), **options)
        for node, cost in exact.items():
            path = found.path_to(state_of(node, form))
            first, last = node_of(path[0]), node_of(path[-1])
            if "backward" in options:
                assert (first, last in graph.goals) == (node, True)
            else:
                assert (first in graph.starts, last) == (True, node)
            assert graph.cost_of(path) == cost


@every_form
def test_stopped_distances_hold_only_final_costs(form):
    for (graph, options, exact), most in product(directions(form), [1, 2, 4]):
        found = distances(graph.problem(form), limits=Limits(expansions=most), **options)
        assert all(cost == graph.about(exact[node_of(state)]) for state, cost in found.items())
        assert min(most, len(exact)) <= len(found) == len(list(found))
        assert found.complete == (len(exact) <= most)
        assert sum(state_of(node, form) in found for node in graph.nodes) == len(found)


@pytest.mark.parametrize("limits", [Limits(seconds=0.02), Limits(memory_bytes=1)])
@pytest.mark.parametrize("way", ["python", "native", "weighted"])
def test_limits_on_time_and_memory_leave_final_costs(limits, way):
    problem = replace(Plain(), cost=lambda a, b: 1) if way == "weighted" else Plain()
    found = distances(problem, backend="native" if way == "native" else "python", limits=limits)
    assert not found.complete
    assert all(cost == abs(x - 2**20) + abs(y - 2**20) for (x, y), cost in found.items())


@pytest.mark.parametrize("form", ["successors", "triples", "native"])
def test_what_is_no_state_has_no_distance(form):
    for graph in multigraphs(form, 2):
        found = distances(graph.problem(form), backend=backend_for(form))
        for foreign in -1, 99, 2**40, 2**70, str(graph.starts[0]), None, 0.5, (0, 0):
            assert found.get(foreign) is None
            with pytest.raises(KeyError):
                found.path_to(foreign)


def test_a_key_is_searched_backward_only_if_undirected():
    problem = make_problem(start=0, goal=1, successors=lambda n: [1], predecessors=lambda n: [0])
    with pytest.raises(UnsupportedProblemError, match="undirected = True"):
        distances(replace(problem, key=abs, predecessors=lambda n: [0]), backward=True)


@every_form
@pytest.mark.parametrize("heuristic", ["consistent", "inconsistent", "inadmissible"])
def test_cheapest_solutions_are_the_walks_along_tight_edges(form, heuristic):
    for graph in multigraphs(form, 12):
        problem, options = graph.problem(form), {"backend": backend_for(form)}
        if heuristic == "inconsistent":
            exact = graph.estimate(graph.to_goals)
            problem = replace(problem, heuristic=lambda s, h=exact: h(s) if node_of(s) % 2 else 0)
        elif heuristic == "inadmissible":
            problem = replace(problem, heuristic=lambda state: inf, admissible=False)
        tight, states = graph.tight_edges(), solution_states(problem, **options)
        assert sorted(map(node_of, states)) == sorted(tight), graph
        assert {n for n in graph.nodes if state_of(n, form) in states} == set(tight)
        if not nx.is_directed_acyclic_graph(tight):
            for question in count_solutions, all_solutions:
                with pytest.raises(UnsupportedProblemError, match="cycle that costs nothing"):
                    question(problem, **options)
            continue
        ends = product(tight.nodes & graph.starts, tight.nodes & graph.goals)
        wanted = sorted(path for a, b in ends for path in nx.all_simple_paths(tight, a, b))
        paths = list(all_solutions(problem, **options))
        assert sorted(list(map(node_of, path)) for path in paths) == wanted, graph
        assert all(graph.cost_of(path) == graph.least for path in paths)
        assert count_solutions(problem, **options) == len(wanted)
