"""`trace` gives the expansions that the problem itself saw, with true parents and costs."""

import runpy
from itertools import pairwise
from pathlib import Path
from random import Random

import pytest

from statesearch import (
    Engine,
    InputError,
    InvalidProblemError,
    Limits,
    Reason,
    Solution,
    load_problem,
    make_problem,
    pattern_heuristic,
    replace,
    solve,
    trace,
)
from statesearch.registry.bundled import BUILT_IN

Greedy = runpy.run_path(str(Path(__file__).parents[2] / "examples" / "greedy.py"))["Greedy"]
COUNTING_MOVES = ("bfs", "beam", "iddfs", "dfs:depth=4")


def random_graph(seed, most_cost):
    random = Random(seed)
    edges = {(a, b): random.randint(1, most_cost) for a in range(9) for b in range(9)}
    edges = {edge: cost for edge, cost in edges.items() if random.random() < 0.3}
    asked = []

    def successors(a):
        asked.append((a, False))
        return [b for b in range(9) if (a, b) in edges]

    def predecessors(b):
        asked.append((b, True))
        return [a for a in range(9) if (a, b) in edges]

    problem = make_problem(
        starts=[0, 1],
        goals=[7, 8],
        successors=successors,
        predecessors=predecessors,
        cost=(lambda a, b: edges[a, b]) if most_cost > 1 else None,
        heuristic=lambda state: int(state < 7),
        heuristic_to_start=lambda state: int(state > 1),
    )
    return problem, edges, asked


@pytest.mark.parametrize("engine", [*BUILT_IN, "dfs:depth=4"])
@pytest.mark.filterwarnings("ignore")
def test_the_steps_are_the_expansions_and_each_follows_from_its_parent(engine):
    for seed in range(40):
        problem, edges, asked = random_graph(seed, 1 if engine in COUNTING_MOVES else 9)
        traced = trace(problem, engine)
        steps = traced.steps
        calls = iter(asked)  # which also has those that replay a path
        assert all((step.state, step.backward) in calls for step in steps)
        assert len(steps) == solve(problem, engine, backend="python").stats.expanded
        earlier = set()
        for step in steps:
            if step.state in ((7, 8) if step.backward else (0, 1)) and step.parent is None:
                assert step.g == 0
            else:
                edge = (step.state, step.parent) if step.backward else (step.parent, step.state)
                assert (step.parent, step.g - edges[edge], step.backward) in earlier
            assert step.h in (None, int(step.state > 1 if step.backward else step.state < 7))
            earlier.add((step.state, step.g, step.backward))


@pytest.mark.parametrize("engine", ["dijkstra", "astar", "idastar", "greedy", "dfs"])
def test_the_parents_are_those_of_the_path_that_was_found(engine):
    for seed in range(100):
        traced = trace(random_graph(seed, 9)[0], engine)
        parents = {step.state: step.parent for step in traced.steps}
        path = list(traced.result.path or ())[:-1]
        assert all(parents[state] == before for before, state in pairwise([None, *path]))


def test_depth_first_search_has_the_cost_of_its_own_way():
    roads = {"s": {"a": 1, "b": 1}, "a": {"b": 1}, "b": {}}
    problem = make_problem(start="s", goal="t", moves=roads.get)
    last_pass = trace(problem, "idastar").steps[-4:]
    assert [f"{step.state}{step.g}" for step in last_pass] == ["s0", "a1", "b2", "b1"]


def test_a_plugins_engine_is_seen_without_its_virtual_start():
    problem = make_problem(
        starts=[0, 5], goal=8, successors=lambda n: [n + 1], heuristic=lambda n: 8 - n
    )
    steps = [(s.state, s.parent, s.g, s.h) for s in trace(problem, Greedy()).steps]
    assert steps == [(5, None, 0, 3), (6, 5, 1, 2), (7, 6, 2, 1)]


def test_a_plugins_engine_still_knows_the_problems_class():
    problem = load_problem("hanoi", pegs=3, discs=1)

    class Knowing(Engine):
        def search(self, run):
            assert isinstance(run.problem, type(problem))
            goal = next(filter(run.problem.is_goal, run.problem.successors(run.problem.start)))
            return Solution(path=[run.problem.start, goal])

    assert [step.state for step in trace(problem, Knowing()).steps] == [problem.start]


def test_auto_searches_even_if_a_formula_would_answer():
    traced = trace(load_problem("hanoi", pegs=3, discs=3))
    assert traced.result.cost == 2**3 - 1
    assert len(traced.steps) == traced.result.stats.expanded > 0


def test_states_with_a_key_are_the_users_own():
    problem = make_problem(start=[0], goal=[3], successors=lambda s: [[s[0] + 1]], key=tuple)
    assert [(s.state, s.parent) for s in trace(problem).steps][1:] == [([1], [0]), ([2], [1])]


def test_building_a_table_leaves_no_steps():
    def successors(cell):
        return [((cell[0] + 1) % 4, cell[1]), (cell[0], (cell[1] + 1) % 4)]

    problem = make_problem(start=(0, 0), goal=(3, 0), successors=successors)
    guided = replace(problem, heuristic=pattern_heuristic(problem, lambda cell: (cell[0], 0)))
    assert [step.state for step in trace(guided, "astar").steps] == [(0, 0), (1, 0), (2, 0)]


def test_an_endless_search_is_cut_short():
    endless = make_problem(start=0, goal=-1, successors=lambda n: [n + 1])
    traced = trace(endless, limits=Limits(seconds=60))
    assert (len(traced.steps), traced.result.reason) == (100_000, Reason.EXPANSIONS)
    assert len(trace(endless, limits=Limits(expansions=7)).steps) == 7


def test_mistakes_get_their_messages():
    with pytest.raises(InvalidProblemError, match="hashable"):
        trace(make_problem(start=0, goal=1, successors=lambda n: [[n]]))
    with pytest.raises(InputError, match="beside takes traces"):
        trace(make_problem(start=0, goal=0, successors=lambda n: [])).beside("bfs")
