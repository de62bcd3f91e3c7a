"""What the primitives find, against Floyd and Warshall and textbook loops, on every backend."""

from concurrent.futures import ThreadPoolExecutor
from fractions import Fraction
from itertools import count
from math import inf
from typing import get_args

import pytest
from hypothesis import given, strategies as st

from statesearch import Reason, Status, distances, make_problem, solve
from statesearch.primitives import TieBreak
from tests.engines.contract import needs_native
from tests.primitives.contract import Network, agreed, networks, on, outcome

pytestmark = needs_native


def about(cost):
    return pytest.approx(cost, rel=1e-12)


@given(networks(costs=["unit"]), st.booleans())
def test_layers_hold_the_states_at_each_distance_and_each_has_a_shortest_path(network, backward):
    roots = network.goals if backward else network.starts

    def script(run):
        search, layers = run.breadth_first(roots, backward=backward, keep_paths=True), []
        while search.width:
            layers.append(search.sample(inf))
            search.advance()
        return layers, [[search.path_to(state) for state in layer] for layer in layers]

    layers, paths = agreed(network, script)
    exact = network.to_goals if backward else network.from_starts
    for depth, layer in enumerate([*layers, []]):
        assert sorted(layer) == [state for state in network.states if exact[state] == depth]
    for depth, layer in enumerate(layers):
        for state, path in zip(layer, paths[depth], strict=True):
            assert (path[0] in roots, path[-1]) == (True, state)
            assert network.cost_of(path[::-1] if backward else path) == depth


@given(networks(), st.booleans())
def test_shortest_paths_are_the_cheapest(network, backward):
    roots = network.goals if backward else network.starts

    def script(run):
        tree = run.shortest_paths(roots, backward=backward)
        tree.exhaust()
        return [(state, cost, tree.path_to(state)) for state, cost in tree.settled()]

    settled = agreed(network, script)
    exact = network.to_goals if backward else network.from_starts
    assert {state for state, _, _ in settled} == {s for s in network.states if exact[s] < inf}
    for state, cost, path in settled:
        assert cost == about(exact[state])
        assert network.cost_of(path[::-1] if backward else path) == about(cost)


@given(networks(costs=["whole", "large", "growing", "float"]))
def test_the_parents_of_a_state_are_those_on_its_cheapest_paths(network):
    exact = network.from_starts
    reached = [state for state in network.states if exact[state] < inf]

    def script(run):
        search = run.best_first(network.starts, weights=(1, 0, 0), keep_ties=True)
        search.expand(inf)
        return [search.parents_of(state) for state in reached]

    for state, parents in zip(reached, agreed(network, script), strict=True):
        moves = network.cheapest.items()
        tight = [a for (a, b), cost in moves if b == state and exact[a] + cost == about(exact[b])]
        assert sorted(parents) == sorted(tight)


def textbook_order(network, weights, tie_break, reopens):
    """Return the (priority, size) before each expansion, and the parents, by the written rule."""
    heuristic = getattr(network.problem("python"), "heuristic", None) if weights[1] else None
    g, parents, queue, serials, seen = {}, {}, {}, count(), []

    def reach(state, cost, parent):
        g[state], parents[state], serial = cost, parent, next(serials)
        if (h := heuristic(state) if heuristic else 0) < inf:
            tie = {"high-g": -cost, "low-g": cost, "lifo": 0, "fifo": serial}[tie_break]
            queue[state] = weights[0] * cost + weights[1] * h, tie, -serial

    for root in dict.fromkeys(network.starts):
        reach(root, 0, None)
    while queue:
        state = min(queue, key=queue.get)
        seen.append((queue[state][0], len(queue)))
        del queue[state]
        here = g[state]
        for successor, cost in network.moves[state]:
            if successor not in g or (reopens and here + cost < g[successor]):
                reach(successor, here + cost, state)
    return seen, parents


@pytest.mark.parametrize("tie_break", get_args(TieBreak))
@given(
    networks(costs=["unit", "whole", "large", "growing"], estimates=["consistent", "admissible"]),
    st.sampled_from([(1, 1, 0), (1, 0, 0), (0, 1, 0), (0, 0, 0), (2, 3, 0)]),
    st.booleans(),
)
def test_best_first_follows_the_rule_for_ties(tie_break, network, weights, reopens):
    order, parents = textbook_order(network, weights, tie_break, reopens)

    def script(run):
        search = run.best_first(
            network.starts, weights=weights, tie_break=tie_break, reopens=reopens
        )
        seen = []
        while search.size:
            seen.append((search.least, search.size))
            search.expand(1)
        return seen, [[None, *search.path_to(state)][-2] for state in parents]

    assert agreed(network, script) == (order, list(parents.values()))


@given(networks(sizes=[4, 8]))
def test_rising_bounds_find_a_cheapest_path(network):
    def script(run):
        search, path, bounds = run.depth_first(network.starts), None, [0]
        while path is None and bounds[-1] < inf:
            path, bound = search.search(bounds[-1])
            bounds.append(bound)
        return path, bounds

    path, bounds = agreed(network, script)
    assert bounds[-1] == about(network.optimum)
    assert (inf if path is None else network.cost_of(path)) == about(network.optimum)


@given(networks(), st.integers(0, 9), st.integers(0, 9))
def test_a_meeting_is_the_cheapest_among_the_states_of_both(network, steps, steps_back):
    def script(run):
        forward = run.best_first(network.starts, weights=(1, 0, 0))
        backward = run.best_first(network.goals, backward=True, weights=(1, 0, 0))
        forward.expand(steps)
        backward.expand(steps_back)
        costs = [[outcome(side.cost_to, s) for side in (forward, backward)] for s in network.states]
        return forward.meeting_with(backward), costs

    meeting, costs = agreed(network, script)
    sums = [sum(pair) for pair in costs if str not in map(type, pair)]
    assert (meeting and meeting[0]) == min(sums, default=None)


@given(networks(costs=["unit"], sizes=[14]))
def test_two_threads_meet_on_a_shortest_path(network):
    def script(run):
        forward = run.breadth_first(network.starts, keep_paths=True)
        backward = run.breadth_first(network.goals, backward=True, keep_paths=True)
        meeting = forward.meeting_with(backward)
        with ThreadPoolExecutor(1) as helper:
            while not meeting and forward.width and backward.width:
                meeting = forward.advance_beside(backward, helper.submit)
        if meeting is None:
            return inf
        assert "cannot advance" in outcome(backward.advance)
        return network.cost_of(forward.path_to(*meeting) + backward.path_to(*meeting)[-2::-1])

    assert on("kernel", network.problem("kernel"), script)[0] == network.optimum


def test_a_state_that_a_beam_dropped_still_has_its_path():
    network = Network([(0, 2, 1), (0, 3, 1), (1, 4, 1), (2, 5, 1), (3, 6, 1)], starts=[0, 1])

    def script(run):
        search = run.breadth_first([0, 1], keep_paths=True)
        for _ in range(2):
            search.keep_best(1)
            search.advance()
        return [outcome(search.path_to, state) for state in network.states]

    paths = agreed(network, script)
    assert [paths[state] for state in (0, 1, 2, 3, 5)] == [[0], [1], [0, 2], [0, 3], [0, 2, 5]]
    assert all("has not reached" in paths[state] for state in (4, 6))


@pytest.mark.parametrize("backend", ["python", "native"])
@pytest.mark.parametrize(
    ("cost", "max_cost", "is_within"),
    [
        (2**31 + 2, 2**31, False),
        (2**31 + 2, 2.0**31, False),
        (2**31 + 1, 2**31 + 0.5, False),
        (2**31, 2.0**31, True),
        (3, 2.9999999999999, False),
        (3, 3 - Fraction(1, 10**20), False),
        (0.1 + 0.2, 0.3, True),
    ],
)
def test_max_cost_is_exact_for_ints_and_allows_for_rounding(cost, max_cost, is_within, backend):
    moves = {0: [(1, cost), (2, cost + 9)], 1: [], 2: []}
    problem = make_problem(start=0, goal=1, moves=lambda n: moves[n], heuristic=lambda n: 0)
    near = distances(problem, backend=backend, max_cost=max_cost)
    assert dict(near) == ({0: 0, 1: cost} if is_within else {0: 0})
    for engine in ("dijkstra", "astar", "idastar", "greedy", "anytime", "dfs"):
        result = solve(problem, engine, backend=backend, max_cost=max_cost)
        assert result.cost == (cost if is_within else None), engine


@pytest.mark.parametrize("backend", ["python", "native"])
def test_an_offer_just_past_max_cost_does_not_make_a_problem_unsolvable(backend):
    moves = {0: [(1, 3), (2, 0.5)], 1: [], 2: []}
    problem = make_problem(start=0, goal=1, moves=lambda n: moves[n], heuristic=lambda n: 0)
    result = solve(problem, "anytime", backend=backend, max_cost=2.9999999999999996)
    assert (result.status, result.reason) == (Status.STOPPED, Reason.COST)
    assert result.lower_bound <= 3


def test_rounding_a_priority_does_not_hide_a_path_that_is_cheaper_by_a_tiny_fraction():
    third, tiny = Fraction(2, 3), Fraction(1, 10**14)
    moves = {"S": [("A", 0), ("G", third + tiny)], "A": [("G", third)], "G": []}
    estimates = {"S": 0, "A": 2 / 3, "G": 0}
    problem = make_problem(start="S", goal="G", moves=moves.get, heuristic=estimates.get)
    assert solve(problem, "astar", backend="python").cost == third


def test_a_deep_search_of_compiled_rules_leaves_another_search_its_states():
    problem = make_problem(start=1, goal=0, successors=lambda n: (2 * n, 2 * n + 1))

    def script(run):
        ball = run.breadth_first([1], keep_paths=True)
        for _ in range(6):
            ball.advance()
        run.depth_first([1], counts_moves=True).search(16)
        return ball.sample(2), ball.path_to(127)

    assert on("compiled", problem, script)[0] == ([64, 65], [1, 3, 7, 15, 31, 63, 127])


def test_a_depth_first_search_with_no_bound_ends_though_the_space_has_cycles():
    size = 9  # more paths than a small search takes
    network = Network([(a, b, 1) for a in range(1, size) for b in range(1, size)] + [(0, 9, 1)])
    problem = network.problem("kernel")
    problem.solvable, problem.starts = True, [1]  # a false promise must not hang it either

    def script(run):
        return run.depth_first([1]).search(inf)

    value, expanded, _, _ = on("kernel", problem, script)
    assert (value, expanded) == ((None, inf), 13_700)  # the simple paths from a corner of K8
