"""Problems with known answers that run on both backends, and an oracle for them."""

import ctypes as c
import re
from fractions import Fraction
from itertools import product
from math import inf
from types import SimpleNamespace

from hypothesis import strategies as st

from statesearch import Kernel
from statesearch.kernels.kernel_struct import FUNCTIONS, KernelStruct
from statesearch.model.model import Model

LAYOUTS = ("plain", "bounded", "wide", "ranked")


def with_members(problem, **members):
    """Return the problem as an object with these members too. Unlike `replace`, it drops none."""
    if isinstance(problem, Model):
        names = ("start", "is_goal", "successors", *problem.given)
        problem = SimpleNamespace(**{name: getattr(problem, name) for name in names})
    vars(problem).update(members)
    return problem


def mapping(function):
    """Return a kernel function that writes `function` of each number."""

    def callback(_, values, count, out):
        for i in range(count):
            out[i] = function(values[i])
        return 1

    return callback


def kernel_of(problem, pack, unpack, **fields):
    """Return a kernel that calls the problem's Python rules. `fields` overrule the struct's."""

    def neighbours(step, backward):
        def callback(_, states, count, out, ends, costs):
            total = 0
            for i in range(count):
                state = unpack(states[i])
                for other in step(state):
                    out[total] = pack(other)
                    if costs:
                        move = (other, state) if backward else (state, other)
                        costs[total] = problem.cost(*move)
                    total += 1
                ends[i] = total
            return 1

        return callback

    values = {"version": 1, "words": 1}
    for name in ("successors", "predecessors"):
        if step := getattr(problem, name, None):
            values[name] = neighbours(step, name == "predecessors")
    for name in ("is_goal", "heuristic", "heuristic_to_start"):
        if rule := getattr(problem, name, None):
            values[name] = mapping(lambda code, rule=rule: rule(unpack(code)))
    struct = KernelStruct()
    for name, value in (values | fields).items():
        if value is not None:
            setattr(struct, name, FUNCTIONS[name](value) if name in FUNCTIONS else value)
    return Kernel(address=c.addressof(struct), owner=struct, pack=pack, unpack=unpack)


class Graph:
    """A problem given by `edges`, a dict from (state, successor) to cost.

    `ahead` and `behind` are tables of the heuristics, 0 where silent. `layout` is how the
    kernel packs states: as their numbers, with a bound or not, or over all 64 bits, with a
    rank or not. `fields` overrule those of the kernel's struct.
    """

    def __init__(
        self,
        edges,
        start="S",
        goals="G",
        *,
        undirected=False,
        reversible=True,
        ahead=None,
        behind=None,
        layout="plain",
        fields=None,
    ):
        self.edges = edges | {(b, a): w for (a, b), w in edges.items() if undirected}
        self.start, self.targets, self.undirected = start, tuple(goals), undirected
        self.ahead, self.behind, self.layout = ahead, behind, layout
        self.fields = fields or {}
        self.states = list(dict.fromkeys([start, *goals, *(s for edge in edges for s in edge)]))
        self._out = {state: [] for state in self.states}
        self._in = {state: [] for state in self.states}
        for a, b in self.edges:
            self._out[a].append(b)
            self._in[b].append(a)
        if reversible and not undirected:
            self.predecessors = self._in.__getitem__
        if any(cost != 1 for cost in edges.values()):
            self.cost = lambda a, b: self.edges[a, b]
        if ahead is not None:
            self.heuristic = lambda state: ahead.get(state, 0)
        if behind is not None:
            self.heuristic_to_start = lambda state: behind.get(state, 0)

    def __repr__(self):
        shown = ("edges", "start", "targets", "undirected", "ahead", "behind", "layout")
        parts = ", ".join(f"{name}={getattr(self, name)!r}" for name in shown)
        return f"Graph({parts}, reversible={hasattr(self, 'predecessors')})"

    def is_goal(self, state):
        return state in self.targets

    def goals(self):
        return self.targets

    def successors(self, state):
        return self._out[state]

    def kernel(self):
        codes = list(range(len(self.states)))
        if self.layout in ("wide", "ranked"):
            # The low halves of all but one are equal, so that a truncated state collides.
            codes = [2**64 - 1 if n == 1 else (n * 0x9E3779B9 % 2**32) << 32 for n in codes]
        estimates = [*(self.ahead or {}).values(), *(self.behind or {}).values()]
        whole_costs = all(isinstance(cost, int) for cost in self.edges.values())
        whole_estimates = all(isinstance(value, int) or value == inf for value in estimates)
        fields = {
            "max_neighbours": max(map(len, [*self._out.values(), *self._in.values()])),
            "flags": whole_costs + 2 * whole_estimates,
            "bound": len(codes) if self.layout in ("bounded", "ranked") else 0,
        }
        if self.layout == "ranked":
            fields["rank"] = mapping({code: n for n, code in enumerate(codes)}.get)
            fields["unrank"] = mapping(codes.__getitem__)
        pack = dict(zip(self.states, codes, strict=True))
        unpack = dict(zip(codes, self.states, strict=True))
        return kernel_of(self, pack.get, unpack.get, **fields | self.fields)

    def has_consistent_heuristics(self):
        ahead, behind = self.ahead or {}, self.behind or {}
        return all(
            ahead.get(a, 0) <= cost + ahead.get(b, 0) + 1e-12
            and behind.get(b, 0) <= cost + behind.get(a, 0) + 1e-12
            for (a, b), cost in self.edges.items()
        )


def graph(text, **options):
    """Read `"SA AB3"`: an edge from S to A of cost 1, and one from A to B of cost 3."""
    edges = {}
    for word in text.split():
        cost = word[2:] or "1"
        edges[word[0], word[1]] = int(cost) if re.fullmatch(r"-?\d+", cost) else float(cost)
    return Graph(edges, **{"ahead": {}, "behind": {}} | options)


def grid(side, *, informed=False, weight=1, **options):
    """Corner to corner of an open square, in 2 * (side - 1) moves."""
    cells, last = list(product(range(side), repeat=2)), side - 1
    edges = {
        ((x, y), to): weight for x, y in cells for to in ((x + 1, y), (x, y + 1)) if side not in to
    }
    ahead = {cell: 2 * last - sum(cell) for cell in cells if informed}
    behind = {cell: sum(cell) for cell in cells if informed}
    return Graph(
        edges, (0, 0), [(last, last)], undirected=True, ahead=ahead, behind=behind, **options
    )


class Doubling:
    """n leads to n + 1 and 2n, so 1 never leads to 0. Past 2**62 it only counts up."""

    start = 1

    def __init__(self):
        self.expanded = 0

    def is_goal(self, n):
        return n == 0

    def successors(self, n):
        self.expanded += 1
        return (n + 1, 2 * n) if n < 2**62 else (n + 1,)

    def kernel(self):
        return kernel_of(self, int, int, max_neighbours=2)


class Plain(Doubling):
    """A walk across a vast open field, of more states than any test could visit."""

    start, undirected = (2**20, 2**20), True
    goal, least = (2**21, 2**20), 2**20

    def is_goal(self, state):
        return state == self.goal

    def goals(self):
        return [self.goal]

    def heuristic(self, state):
        return 0

    heuristic_to_start = heuristic

    def successors(self, state):
        self.expanded += 1
        x, y = state
        return (x + 1, y), (x - 1, y), (x, y + 1), (x, y - 1)

    def kernel(self):
        return kernel_of(
            self, lambda s: s[0] << 32 | s[1], lambda n: divmod(n, 2**32), max_neighbours=4
        )


def distances(problem):
    """Return the least cost between every pair of a graph's states, by Floyd and Warshall."""
    states = problem.states
    least = {
        (a, b): 0 if a == b else problem.edges.get((a, b), inf) for a in states for b in states
    }
    for via, a, b in product(states, repeat=3):
        least[a, b] = min(least[a, b], least[a, via] + least[via, b])
    return least


def least_cost(problem):
    """Return the cost of a graph's cheapest solution, or inf."""
    least = distances(problem)
    return min(least[problem.start, goal] for goal in problem.targets)


COSTS = {
    "unit": st.just(1),
    "integer": st.integers(1, 9),
    "zero": st.sampled_from([1, 0, 0, 2]),
    "float": st.sampled_from([0.1, 0.2, 0.3, 0.7, 0.8, 2.5]),
    "fraction": st.builds(Fraction, st.integers(1, 9), st.sampled_from([3, 7])),
}


@st.composite
def graphs(draw, costs):
    """Small graphs whose heuristics are absent, consistent or only admissible."""
    size, undirected = draw(st.integers(2, 9)), draw(st.booleans())
    state = st.integers(0, size - 1)
    pairs = draw(st.lists(st.tuples(state, state), min_size=size, max_size=3 * size))
    edges = {tuple(sorted(p)) if undirected else p: draw(COSTS[costs]) for p in pairs}
    goals = draw(st.lists(state.map(lambda n: size - 1 - n), min_size=1, max_size=3))
    bare = Graph(edges, 0, goals, undirected=undirected)
    least = distances(bare)
    kind = draw(st.sampled_from(["consistent", "admissible", "absent"]))

    def estimates(exact):
        if kind == "absent":
            return None
        cap = draw(st.sampled_from([inf, 3, 1]))
        return {
            s: min(d, cap) if kind == "consistent" or draw(st.booleans()) else 0
            for s, d in exact.items()
        }

    return Graph(
        edges,
        0,
        goals,
        undirected=undirected,
        reversible=draw(st.sampled_from([True, True, False])),
        ahead=estimates({s: min(least[s, goal] for goal in goals) for s in bare.states}),
        behind=estimates({s: least[0, s] for s in bare.states}),
        layout=draw(st.sampled_from(LAYOUTS)),
    )
