"""What MM and NBS promise beyond the contract, against networkx and plain searches."""

from itertools import product
from random import Random

import networkx as nx
import pytest

from bundled_pancake.puzzle import Pancake
from plugins.pancake.tests import oracle
from statesearch import Reason, make_problem, solve
from tests.engines.contract import every_backend
from tests.graphs import graph as graph_of

both_engines = pytest.mark.parametrize("engine", ["mm", "nbs"])


def flips(stack):
    return [oracle.flip(stack, count) for count in range(2, len(stack) + 1)]


def ball(centre, radius):
    stacks = {centre}
    for _ in range(radius):
        stacks |= {flipped for stack in stacks for flipped in flips(stack)}
    return stacks


@pytest.mark.parametrize("k", [1, 2, 3])
def test_mm_expands_no_stack_of_ten_pancakes_past_half_the_least_cost(k, untested):
    pancakes = Pancake(size=10, gap=k).generate(Random(k))
    least = solve(pancakes, "astar").cost
    expanded = {pancakes.start: [], pancakes.goal: []}

    def noting(end):
        return lambda stack: expanded[end].append(stack) or pancakes.successors(stack)

    problem = make_problem(
        start=pancakes.start,
        goal=pancakes.goal,
        successors=noting(pancakes.start),
        predecessors=noting(pancakes.goal),
        heuristic=pancakes.heuristic,
        heuristic_to_start=pancakes.heuristic_to_start,
    )
    result = solve(problem, "mm", backend="python")
    assert result.cost == least >= 8
    del expanded[pancakes.start][-least:]  # the replay of the path
    assert sum(map(len, expanded.values())) == result.stats.expanded
    for end, stacks in expanded.items():
        assert set(map(tuple, stacks)) <= ball(tuple(end), (least - 1) // 2)


@every_backend
def test_blind_mm_expands_no_more_than_the_two_half_balls(backend):
    problem = Pancake(size=7, gap=7).generate(Random(1))
    least = oracle.distances_from(tuple(problem.goal))[tuple(problem.start)]
    result = solve(problem, "mm", backend=backend)
    assert result.cost == least
    assert result.stats.expanded <= 2 * len(ball(tuple(problem.goal), (least - 1) // 2))


def necessary_expansions(graph, start, goal, ahead, behind, cheapest_move):
    """Return the least cost, and the size of a minimum vertex cover of the must-expand graph."""
    g = nx.single_source_dijkstra_path_length(graph, start)
    back = nx.single_source_dijkstra_path_length(graph.reverse(), goal)
    least = g[goal]
    forward = [u for u in g if g[u] + ahead(u) < least]
    backward = [v for v in back if back[v] + behind(v) < least]
    pairs = nx.Graph(
        (("forward", u), ("backward", v))
        for u, v in product(forward, backward)
        if g[u] + back[v] + cheapest_move < least
    )
    top = [node for node in pairs if node[0] == "forward"]
    matching = nx.bipartite.maximum_matching(pairs, top)
    return least, len(nx.bipartite.to_vertex_cover(pairs, matching, top))


def assert_within_twice(problem, least, necessary, backend):
    """The bound is on the expansions that are made before the lower bound is the least cost."""
    assert solve(problem, "nbs", backend=backend).cost == least
    proof = solve(problem, "nbs", backend=backend, max_cost=least - 1)
    assert (proof.reason, proof.lower_bound) == (Reason.COST, least)
    assert necessary <= proof.stats.expanded <= 2 * necessary


@every_backend
@pytest.mark.parametrize("k", [1, 2, 3, 6])
def test_nbs_is_within_twice_the_necessary_expansions_on_pancakes(k, backend):
    goal = tuple(range(6))
    graph = nx.DiGraph({stack: flips(stack) for stack in oracle.distances_from(goal)})
    for seed in range(3):
        problem = Pancake(size=6, gap=k).generate(Random(seed))
        start = tuple(problem.start)
        estimates = [lambda stack, end=end: oracle.gaps(stack, end, k) for end in (goal, start)]
        least, necessary = necessary_expansions(graph, start, goal, *estimates, cheapest_move=1)
        assert_within_twice(problem, least, necessary, backend)


@pytest.mark.parametrize("seed", range(30))
def test_nbs_is_within_twice_the_necessary_expansions_on_weighted_graphs(seed):
    random = Random(seed)
    graph = nx.grid_2d_graph(7, 7).to_directed()
    for _, _, edge in graph.edges(data=True):
        edge["weight"] = random.randint(1, 5)
    start, goal = random.sample(list(graph), 2)
    ahead, behind = (nx.shortest_path_length(graph, end).get for end in (goal, start))
    problem = make_problem(
        start=start,
        goal=goal,
        successors=lambda cell: list(graph.successors(cell)),
        predecessors=lambda cell: list(graph.predecessors(cell)),
        cost=lambda a, b: graph[a][b]["weight"],
        heuristic=ahead,
        heuristic_to_start=behind,
    )
    least, necessary = necessary_expansions(graph, start, goal, ahead, behind, cheapest_move=0)
    assert_within_twice(problem, least, necessary, "python")


@both_engines
def test_an_inadmissible_heuristic_to_the_start_alone_proves_nothing(engine):
    roads = {"S": {"A": 1, "G": 9}, "A": {"S": 1, "B": 1}, "B": {"A": 1, "G": 1}}
    roads["G"] = {"S": 9, "B": 1}
    problem = make_problem(
        start="S",
        goal="G",
        moves=roads.get,
        undirected=True,
        heuristic_to_start=lambda place: 50 * (place == "B"),
        admissible=False,
    )
    result = solve(problem, engine)
    assert result.lower_bound <= 3
    assert result.cost == 3 or not result.optimal


@both_engines
@every_backend
def test_a_state_is_reopened_under_an_inconsistent_heuristic(engine, backend):
    """A's estimate holds it back until C has been expanded by way of B, at 3 instead of 2."""
    problem = graph_of("SA SB AC BC2 CD9 DE9 EF9 FG9", ahead={"A": 30}, behind=None)
    result = solve(problem, engine, backend=backend)
    assert (result.cost, result.optimal) == (38, True)
    assert result.stats.reopened >= 1
    assert result.stats.largest_frontier >= 3
