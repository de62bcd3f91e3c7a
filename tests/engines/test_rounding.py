"""Float costs are exact wherever their sums are, and elsewhere no looser than their rounding.

The oracle works in Fractions, on the numbers that were meant: 0.1 is a tenth.
"""

from decimal import Decimal
from fractions import Fraction
from itertools import pairwise
from math import inf, nextafter, sqrt
from random import Random

import numpy as np
import pytest
from hypothesis import example, given, settings, strategies as st

from statesearch import count_solutions, distances, make_problem, solve
from tests.engines.contract import every_backend, needs_native

EXACT = ["dijkstra", "astar", "bidirectional", "bae", "mm", "nbs", "idastar", "anytime"]
ROOT_2 = Fraction(sqrt(2))

# Each kind is a toll that every path pays, what the other moves may cost, and the type of both.
KINDS = {
    "tenths": (0, [Fraction(n, 10) for n in (1, 2, 3, 7)], float),
    "octile": (0, [1, ROOT_2, 2 * ROOT_2, 2], float),
    "whole": (10**10, [1, 2, 3], float),
    "near 2**53": (2**53 - 100, [1, 2, 3], float),
    "halves": (2**50, [Fraction(n, 4) for n in (1, 2, 3)], float),
    "tenths after a toll": (10**12, [Fraction(n, 10) for n in (1, 2, 3)], float),
    "tiny": (1, [Fraction(n, 10**14) for n in (1, 2, 3)], float),
    "huge": (0, [n * 10**200 for n in (1, 2, 3, 7)], float),
    "mixed": (10**8, [1, 2, Fraction(1, 10), Fraction(9, 10)], lambda n: float(n) if n % 1 else n),
    "ints": (2**50, [1, 2, 3], int),
    "numpy": (10**12, [1, 2, 3], np.float64),
    "huge ints": (2**70, [1, 2, 3], int),
    "fractions": (1, [Fraction(n, 10**30) for n in (1, 2, 3)], Fraction),
    "decimals": (10**25, [1, 2, 3], Decimal),
}
ONLY_IN_PYTHON = ("huge ints", "fractions", "decimals")


def float_below(number):
    return float(number) if float(number) <= number else nextafter(float(number), 0)


class Roads:
    """Roads that lead only onward, from 0 to `goal`, with the least costs and their counts."""

    def __init__(self, seed, kind):
        random, (toll, prices, self.number) = Random(seed), KINDS[kind]
        self.goal = goal = 10
        booth = random.randrange(goal)
        self.roads = {
            (a, b): random.choice(prices) + toll * (a <= booth < b)
            for a in range(goal)
            for b in range(a + 1, min(a + 3, goal) + 1)
            if b == a + 1 or random.random() < 0.7
        }
        self.behind, self.ways, self.ahead = {0: 0}, {0: 1}, {goal: 0}
        for b in range(1, goal + 1):
            sums = {a: self.behind[a] + cost for (a, to), cost in self.roads.items() if to == b}
            self.behind[b] = min(sums.values())
            self.ways[b] = sum(self.ways[a] for a in sums if sums[a] == self.behind[b])
        for a in reversed(range(goal)):
            onward = (cost + self.ahead[b] for (at, b), cost in self.roads.items() if at == a)
            self.ahead[a] = min(onward)
        self.share = random.choice([0, Fraction(1, 3), 1]) if toll < 2**53 else 0

    def problem(self):
        places = range(self.goal + 1)
        roads = self.roads.items()
        moves = [[(b, self.number(cost)) for (a, b), cost in roads if a == at] for at in places]
        before = [[a for a, b in self.roads if b == at] for at in places]
        ahead = [float_below(self.share * self.ahead[at]) for at in places]
        behind = [float_below(self.share * self.behind[at]) for at in places]
        return make_problem(
            start=0,
            goal=self.goal,
            moves=lambda at: moves[at],
            predecessors=lambda at: before[at],
            heuristic=lambda at: ahead[at],
            heuristic_to_start=lambda at: behind[at],
        )

    def cost_of(self, path):
        return sum(self.roads[road] for road in pairwise(path))


every_kind = pytest.mark.parametrize(
    ("kind", "backend"),
    [
        *((kind, "python") for kind in KINDS),
        *(pytest.param(k, "native", marks=needs_native) for k in KINDS if k not in ONLY_IN_PYTHON),
    ],
)


@every_kind
@settings(max_examples=2)
@given(seed=st.integers(0, 10**6))
@example(seed=3)
def test_every_answer_agrees_with_fractions(kind, backend, seed):
    roads = Roads(seed, kind)
    problem, least = roads.problem(), roads.ahead[0]
    drift = Fraction(1, 10**12) if kind == "tiny" else 0  # allowed to a limit of many digits
    just_short = least - min(KINDS[kind][1]) - drift
    assert count_solutions(problem, backend=backend) == roads.ways[roads.goal]
    for engine in EXACT:
        result = solve(problem, engine, backend=backend, max_cost=roads.number(least))
        assert result.optimal, engine
        assert roads.cost_of(result.path) == least, engine
        assert roads.cost_of(solve(problem, engine, backend=backend).path) == least, engine
        cut = solve(problem, engine, backend=backend, max_cost=roads.number(just_short))
        assert cut.reason == "cost", engine
    for engine in ["greedy", "astar:weight=2", "beam:width=1"]:
        result = solve(problem, engine, backend=backend)
        assert not result.optimal or roads.cost_of(result.path) == least, engine
    within = distances(problem, backend=backend, max_cost=roads.number(roads.behind[5]))
    allowed = {at for at, cost in roads.behind.items() if cost <= roads.behind[5]}
    assert allowed <= set(within)
    assert all(roads.behind[at] <= roads.behind[5] + drift for at in within)


def two_lanes(steps):
    """Two lanes join the start to the goal, with the same costs in opposite orders."""
    size, lanes = len(steps), (steps, steps[::-1])
    ahead = [[0.0], [0.0]]
    for lane in (0, 1):
        for step in reversed(lanes[lane]):
            ahead[lane].insert(0, ahead[lane][0] + step)  # a plain sum, which drifts

    def moves(state):
        lane, at = state
        onward = [] if at == size else [0, 1] if at == 0 else [lane]
        return [((each if at + 1 < size else 0, at + 1), lanes[each][at]) for each in onward]

    problem = make_problem(
        start=(0, 0), goal=(0, size), moves=moves, heuristic=lambda s: ahead[s[0]][s[1]]
    )
    return problem, [ahead[0][0], ahead[1][0]]


@every_backend
@pytest.mark.parametrize("steps", [(1.0, sqrt(2)), (0.1, 0.7)])
def test_sums_in_another_order_tie_after_thousands_of_moves(backend, steps):
    problem, plain_sums = two_lanes([step for step in steps for _ in range(2500)])
    assert plain_sums[0] != plain_sums[1]
    assert count_solutions(problem, backend=backend) == 2
    for max_cost in [*plain_sums, 2500 * sum(steps)]:
        result = solve(problem, "astar", backend=backend, max_cost=max_cost)
        assert (result.optimal, result.stats.reopened) == (True, 0)
        assert result.cost == float(2500 * sum(map(Fraction, steps)))


@every_backend
def test_a_bound_that_ties_proves_a_cost(backend):
    roads = {0: {1: 0.1}, 1: {2: 0.2}}
    guess = [0.3, 0.2, 0]
    problem = make_problem(start=0, goal=2, moves=lambda n: roads[n], heuristic=lambda n: guess[n])
    assert solve(problem, "greedy", backend=backend).optimal


@every_backend
def test_a_star_walks_straight_across_an_empty_octile_grid(backend):
    steps = [(x, y, sqrt(x * x + y * y)) for x in (-1, 0, 1) for y in (-1, 0, 1) if x or y]

    def octile(cell):
        across, along = abs(3000 - cell[0]), abs(1100 - cell[1])
        return max(across, along) + (sqrt(2) - 1) * min(across, along)

    problem = make_problem(
        start=(0, 0),
        goal=(3000, 1100),
        moves=lambda cell: [((cell[0] + x, cell[1] + y), cost) for x, y, cost in steps],
        heuristic=octile,
    )
    stats = solve(problem, "astar", backend=backend).stats
    assert (stats.expanded, stats.reopened) == (3000, 0)


@every_backend
def test_a_whole_sum_gets_no_margin_though_other_costs_are_floats(backend):
    problem = make_problem(start=0, moves=lambda n: [(1, 3), (2, 0.5)] if n == 0 else [])
    assert set(distances(problem, backend=backend, max_cost=nextafter(3, 0))) == {0, 2}


@pytest.mark.parametrize("number", [Fraction, Decimal])
def test_an_exact_cost_gets_no_margin_against_a_float_limit(number):
    roads = [(1, number("0.3")), (2, number("0.3000000000000001")), (3, number(1))]
    problem = make_problem(start=0, moves=lambda n: roads if n == 0 else [])
    assert set(distances(problem, max_cost=0.3)) == {0, 1}
    assert set(distances(problem, max_cost=inf)) == {0, 1, 2, 3}


@pytest.mark.parametrize("engine", ["astar", "bae"])
def test_an_estimate_from_a_far_landmark_is_not_called_too_high(engine):
    from_landmark = [1000 + n / 1000 for n in range(6)]
    assert any(b - a > 0.001 * (1 + 1e-11) for a, b in pairwise(from_landmark))
    problem = make_problem(
        start=0,
        goal=5,
        moves=lambda n: [(m, 0.001) for m in (n - 1, n + 1) if 0 <= m <= 5],
        undirected=True,
        heuristic=lambda n: from_landmark[5] - from_landmark[n],
        heuristic_to_start=lambda n: from_landmark[n] - from_landmark[0],
    )
    assert solve(problem, engine, max_cost=0.005).optimal
