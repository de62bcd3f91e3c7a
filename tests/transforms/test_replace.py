"""`replace` keeps what is still true, and drops the rest, of a kernel too."""

from math import inf
from types import SimpleNamespace

import networkx as nx
import pytest

from bundled_tiles.puzzle import Tiles
from statesearch import Abilities, Source, Status, distances, make_problem, replace, solve
from tests.multigraphs import multigraphs

FUNCTIONS = ("heuristic", "heuristic_to_start", "cost", "predecessors", "move_name")
HEURISTICS = {"heuristic", "heuristic_to_start"}


def anything(*states):
    return 0


def held(problem):
    abilities = Abilities(problem)
    names = (*FUNCTIONS, "undirected", "solvable", "preferred_engines")
    return {name for name in names if getattr(abilities, name)}


@pytest.mark.parametrize("undirected", [False, True])
@pytest.mark.parametrize(
    ("change", "dropped"),
    [
        ({}, set()),
        ({"start": 1}, {"heuristic_to_start", "solvable"}),
        ({"starts": [1, 2]}, {"heuristic_to_start", "solvable"}),
        ({"goal": 1}, {"heuristic", "solvable"}),
        ({"goals": [1, 2]}, {"heuristic", "solvable"}),
        ({"is_goal": bool}, {"heuristic", "solvable"}),
        ({"goal": 1, "heuristic": abs}, {"heuristic_to_start", "solvable"}),
        ({"heuristic": abs}, {"heuristic_to_start"}),
        ({"cost": max}, {*HEURISTICS, "undirected"}),
        ({"successors": range}, {*FUNCTIONS, "undirected", "solvable"}),
        ({"moves": range}, {*FUNCTIONS, "undirected", "solvable"} - {"cost"}),
        ({"key": abs}, {"heuristic_to_start", "predecessors"}),
    ],
)
def test_a_change_drops_what_it_could_make_untrue(change, dropped, undirected):
    problem = SimpleNamespace(
        **dict.fromkeys((*FUNCTIONS, "successors", "is_goal"), anything),
        start=0,
        undirected=undirected,
        solvable=True,
        preferred_engines=["bfs"],
    )
    wanted = held(problem) - dropped - {"preferred_engines"}
    if "undirected" in wanted:  # whose successors are its predecessors
        wanted.add("predecessors")
    assert held(replace(problem, **change)) == wanted


def test_a_new_heuristic_is_admissible_again():
    guided = make_problem(
        start=0, goal=3, successors=lambda n: [n + 1], heuristic=anything, admissible=False
    )
    assert not solve(replace(guided, start=1)).optimal
    assert solve(replace(guided, heuristic=anything)).optimal


def test_new_costs_keep_the_actions():
    problem = make_problem(start=0, goal=2, moves=lambda n: [(n + 1, 1, "step"), (n + 2, 9, "hop")])
    result = solve(replace(problem, cost=lambda a, b: 5))
    assert (result.cost, result.actions) == (5, ("hop",))


@pytest.mark.parametrize("engine", ["astar", "idastar", "bidirectional"])
def test_a_kernel_forgets_its_old_start_and_goal(engine):
    for graph in multigraphs("native", 4):
        problem, node = graph.problem("native"), graph.nodes[-3]
        onward = nx.single_source_dijkstra_path_length(graph.graph, node)
        for changed, least in (
            (replace(problem, start=node), graph.to_goals.get(node, inf)),
            (replace(problem, goal=node), graph.from_starts.get(node, inf)),
            (replace(replace(problem, goal=0), start=node), onward.get(0, inf)),
            (replace(problem, heuristic=None), graph.least),
        ):
            result = solve(changed, engine, backend="native")
            assert result.lower_bound == graph.about(least), graph
            assert result.optimal or least == inf


def test_a_kernel_is_not_used_for_other_costs():
    for graph in multigraphs("native", 3):
        doubled = replace(graph.problem("native"), cost=lambda a, b, g=graph: 2 * g.cost(a, b))
        assert dict(distances(doubled)) == {
            node: graph.about(2 * cost) for node, cost in graph.from_starts.items()
        }


@pytest.mark.parametrize("engine", ["astar", "idastar", "beam"])
def test_a_kernel_raises_what_its_new_heuristic_raises(engine):
    def broken(board):
        if board != problem.start:
            raise ZeroDivisionError("the user's own")
        return 0

    problem = tiles("1 2 5\n0 3 4")
    with pytest.raises(ZeroDivisionError, match="the user's own"):
        solve(replace(problem, heuristic=broken), engine, backend="native")


def tiles(text):
    (problem,) = Tiles(size="2x3").read(Source(text=text))
    return problem


@pytest.mark.parametrize("backend", ["python", "native"])
@pytest.mark.parametrize("engine", ["auto", "bfs", "astar", "bidirectional"])
def test_tiles_of_the_other_parity_are_searched_afresh(engine, backend):
    even, odd = tiles("1 2 5\n0 3 4"), tiles("2 1 5\n0 3 4")
    assert solve(replace(odd, start=even.start), engine, backend=backend).cost == 5
    for problem in replace(even, start=odd.start), replace(even, goal=odd.start):
        assert solve(problem, engine, backend=backend).status is Status.UNSOLVABLE
    both = replace(even, starts=[even.start, odd.start])
    assert len(distances(both, backend=backend)) == 720
