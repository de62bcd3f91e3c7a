"""Graphs full of ties, and a way to run one script of calls on every kind of backend."""

from itertools import pairwise, product
from math import inf, sqrt
from random import Random
from types import SimpleNamespace

from hypothesis import strategies as st

from statesearch import InputError, make_problem
from statesearch.backends.run_search import run_search
from statesearch.budgets.budget import Budget
from statesearch.kernels.kernel import NumberingKernel
from statesearch.model.model import model_of
from statesearch.transforms.keys import over_keys
from tests.graphs import LAYOUTS, kernel_of, mapping

KINDS = ("python", "kernel", "compiled")
RULES = ("is_goal", "cost", "predecessors", "heuristic", "heuristic_to_start")
COSTS = {
    "unit": [1],
    "whole": [0, 1, 1, 2, 3],
    "large": [2**24, 2**24 + 1, 2**25 + 1],  # past the buckets, and past single precision
    "growing": [1, 1, 2, 70_000],  # so that the buckets become a heap on the way
    "float": [0.1, 0.2, 0.3, 0.5],
    "mixed": [1, 1, 2, sqrt(2)],
}
ESTIMATES = ("absent", "consistent", "admissible", "halved")


class Network:
    """The states 0 to `size` - 1, and `edges` of (state, successor, cost), which may be parallel.

    `least` has the least cost between each pair of states, by Floyd and Warshall.
    """

    def __init__(self, edges, starts=(0,), goals=(0,), estimates="absent", layout="plain", size=0):
        self.edges, self.starts, self.goals = edges, list(starts), list(goals)
        self.estimates, self.layout = estimates, layout
        self.states = range(max(size, *(max(a, b) + 1 for a, b, _ in edges)))
        self.is_weighted = any(cost != 1 for _, _, cost in edges)
        self.moves = [[(b, cost) for a, b, cost in edges if a == s] for s in self.states]
        self.cheapest = {(a, b): cost for a, b, cost in sorted(edges, key=lambda edge: -edge[2])}
        self.least = least = {
            (a, b): 0 if a == b else self.cheapest.get((a, b), inf)
            for a, b in product(self.states, repeat=2)
        }
        for via, a, b in product(self.states, repeat=3):
            least[a, b] = min(least[a, b], least[a, via] + least[via, b])
        self.from_starts = [min(least[a, s] for a in starts) for s in self.states]
        self.to_goals = [min(least[s, b] for b in goals) for s in self.states]
        self.optimum = min(self.to_goals[start] for start in starts)

    def __repr__(self):
        parts = self.edges, self.starts, self.goals, self.estimates, self.layout, len(self.states)
        return f"Network{parts}"

    def cost_of(self, path):
        return sum(self.cheapest[move] for move in pairwise(path))

    def problem(self, kind):
        """Return the problem. The rules of every kind give neighbours in the same order."""
        moves = self.moves
        after = [[b for b, _ in each] for each in moves]
        before = [[a for a in self.states if (a, b) in self.cheapest] for b in self.states]
        rules = {"predecessors": lambda s: before[s]}
        if self.estimates != "absent":
            ahead, behind = self._estimates(self.to_goals), self._estimates(self.from_starts)
            rules |= {"heuristic": lambda s: ahead[s], "heuristic_to_start": lambda s: behind[s]}
        onward = {"successors": lambda s: after[s]}
        if self.is_weighted:
            onward = {"moves": lambda s: moves[s]}
        if kind != "kernel":
            return make_problem(starts=self.starts, goals=self.goals, **onward, **rules)
        rules["is_goal"] = self.goals.__contains__
        return SimpleNamespace(
            starts=self.starts,
            goals=lambda: self.goals,
            kernel=lambda: self._kernel(rules),
            **onward,
            **rules,
        )

    def _estimates(self, exact):
        cap = 2 * max(cost for _, _, cost in self.edges)
        capped = [cost if cost == inf else min(cost, cap) for cost in exact]
        if self.estimates == "admissible":
            return [cost if state % 2 else 0 for state, cost in enumerate(exact)]
        return [cost / 2 for cost in capped] if self.estimates == "halved" else capped

    def _kernel(self, rules):
        """Its `pack` is careless: it takes any number, and wraps it round onto a state."""
        size = len(self.states)
        shift = 40 if self.layout in ("wide", "ranked") else 0

        def successors(_, states, count, out, ends, costs):
            total = 0
            for i in range(count):
                for successor, cost in self.moves[states[i] >> shift]:
                    out[total] = successor << shift
                    if costs:
                        costs[total] = cost
                    total += 1
                ends[i] = total
            return 1

        is_whole = all(isinstance(cost, int) for _, _, cost in self.edges)
        fields = {
            "successors": successors,
            "max_neighbours": len(self.edges),
            "flags": is_whole * (1 if self.estimates == "halved" else 3),
            "bound": size if self.layout in ("bounded", "ranked") else 0,
        }
        if self.layout == "ranked":
            fields |= {"rank": mapping(lambda n: n >> 40), "unrank": mapping(lambda n: n << 40)}
        priced = SimpleNamespace(cost=lambda a, b: self.cheapest[a, b], **rules)
        return kernel_of(priced, lambda s: int(s) % size << shift, lambda n: n >> shift, **fields)


def random_network(seed, costs=tuple(COSTS), estimates=ESTIMATES, sizes=(4, 8, 14)):
    random = Random(seed)
    size, prices = random.choice(sizes), COSTS[random.choice(costs)]
    edges = []
    for a in random.choices(range(size), k=random.choice([2, 3, 4]) * size):
        b = min(max(a + random.randint(-2, 4), 0), size - 1)
        edges.append((a, b, random.choice(prices)))
    starts = random.choices(range(3), k=random.randint(1, 3))
    goals = random.choices(range(size - 2, size), k=random.randint(1, 2))
    return Network(edges, starts, goals, random.choice(estimates), random.choice(LAYOUTS), size)


def networks(**options):
    return st.integers(0, 2**32).map(lambda seed: random_network(seed, **options))


def on(kind, problem, script, limits=None, **options):
    """Return what `script(run)` returns, and the run's counts."""
    backend = "python" if kind == "python" else "native"
    run, value, stop = run_search(
        script,
        over_keys(model_of(problem)),
        Budget(limits),
        activity="test",
        backend=backend,
        uses=RULES,
        **options,
    )
    assert stop is None
    assert run.backend == backend
    assert isinstance(run.kernel, NumberingKernel) == (kind == "compiled")
    assert kind != "compiled" or run.kernel.handed_over == 0
    return value, run.expanded, run.generated, run.frontier.reopened


def agreed(network, script, **options):
    """Return what the script returns, which like its counts must be the same on every backend."""
    python, *others = (on(kind, network.problem(kind), script, **options) for kind in KINDS)
    for kind, other in zip(KINDS[1:], others, strict=True):
        assert rounded(other) == rounded(python), kind
    return python[0]


def outcome(call, *arguments, **keywords):
    """Return what a call returns, or the message of its `InputError`."""
    try:
        return call(*arguments, **keywords)
    except InputError as error:
        return f"InputError: {error}"


def rounded(value):
    if isinstance(value, list | tuple):
        return [rounded(item) for item in value]
    return float(f"{value:.13g}") if isinstance(value, float) else value
