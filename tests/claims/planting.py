"""Random graphs as problems, with every promise true or with one false, and networkx as oracle."""

from collections import Counter
from functools import cache, cached_property
from itertools import product
from math import inf
from random import Random

import networkx as nx

import statesearch
from statesearch import InvalidProblemError, Registry, Status, UnsupportedProblemError
from statesearch.support.notices import notices_to

FAULTS = (
    "undirected",
    "undirected costs",
    "undirected in many places",
    "missing predecessor",
    "false predecessor",
    "missing goal",
    "false goal",
    "key",
    "too high",
    "dead end",
    "inconsistent",
    "projection",
    "first call differs",
    "second call differs",
    "one-shot",
)
HABITS = ("plain", "counts its calls", "caches", "shuffles", "key", "pattern")
ENGINES = ("auto", *Registry().engines)
QUESTIONS = ("count", "all", "states", "distances", "backward", "census")
_BY_PATHS = ("idastar", "iddfs")  # which take exponential time to show that there is no path


class World:
    """A graph whose moves join nearby nodes, so that its paths are long."""

    def __init__(self, seed, size, kind):
        self.seed, self.size, self.kind = seed, size, kind
        random = self.random = Random(f"{seed} {size} {kind}")
        self.is_undirected = kind.startswith("undirected") or random.random() < 0.3
        self.is_undirected &= "predecessor" not in kind
        self.is_weighted = kind in ("undirected costs", "inconsistent") or random.random() < 0.5
        self.graph = nx.empty_graph(size, nx.DiGraph)
        span = max(3, round(size**0.5))
        for a in list(range(size)) * (1 if self.is_undirected and size < 20 else 2):
            if (b := min(max(a + random.randint(-span // 2, span), 0), size - 1)) != a:
                self._join(a, b, both_ways=self.is_undirected)
        self.goals = sorted({size - 1 - random.randrange(size // 3 + 1) for _ in range(2)})
        self.moves = self._moves()
        self.members = getattr(self, "_" + kind.replace(" ", "_").replace("-", "_"))()

    def __repr__(self):
        return f"World({self.seed}, {self.size}, {self.kind!r})"

    def _join(self, a, b, both_ways):
        weight = self.random.randint(1, 4) if self.is_weighted else 1
        self.graph.add_edges_from([(a, b), (b, a)][: 1 + both_ways], weight=weight)

    def _moves(self):
        adjacent = self.graph.adj
        return [[(b, edge["weight"]) for b, edge in adjacent[a].items()] for a in self.graph]

    # The oracle.

    @cached_property
    def from_start(self):
        return nx.single_source_dijkstra_path_length(self.graph, 0)

    @cached_property
    def to_goal(self):
        return nx.multi_source_dijkstra_path_length(self.graph.reverse(), self.goals)

    @property
    def least(self):
        return self.to_goal.get(0, inf)

    @cached_property
    def ways(self):
        """The number of cheapest paths to each node that is on a cheapest solution."""
        ahead, behind, ways = self.to_goal, self.from_start, Counter()
        for node in sorted(behind, key=behind.get):
            if behind[node] + ahead.get(node, inf) == self.least < inf:
                edges = self.graph.in_edges(node, data="weight")
                tight = (a for a, _, w in edges if behind.get(a, inf) + w == behind[node])
                ways[node] = sum(ways[a] for a in tight) + (node == 0)
        return +ways

    def _path(self):
        """Return a cheapest solution, where a fault is likeliest to matter, or else any move."""
        if self.least in (0, inf):
            return [0, self.size - 1]
        goal = min(self.goals, key=lambda node: self.from_start.get(node, inf))
        return nx.dijkstra_path(self.graph, 0, goal)

    def _move(self):
        return self.random.choice(list(nx.utils.pairwise(self._path())))

    def _shortcut(self):
        a = self.random.choice(list(self.from_start))
        return a, min(a + self.random.randint(2, 3 + self.size // 4), self.size - 1)

    # Each of these returns the members of a problem.

    def _plain(self, moves=None, sources=None):
        table, goals = self._moves(), self.goals
        moves = moves or (lambda node: table[node])
        sources = sources or [list(self.graph.predecessors(node)) for node in self.graph]
        members = {"start": 0, "is_goal": lambda node: node in goals, "goals": lambda: goals}
        if self.is_weighted:
            members["moves"] = moves
        else:
            members["successors"] = lambda node: [other for other, _ in moves(node)]
        if self.is_undirected:
            return members | {"undirected": True}
        return members | {"predecessors": lambda node: sources[node]}

    def _informed(self, ahead=(), behind=()):
        cap = self.random.choice([3, 10**6])
        to_goal = [min(self.to_goal.get(node, cap), cap) for node in self.graph]
        from_start = [min(self.from_start.get(node, cap), cap) for node in self.graph]
        for table, changes in (to_goal, ahead), (from_start, behind):
            for node, estimate in changes:
                table[node] = estimate
        return self._plain() | {
            "heuristic": lambda node: to_goal[node],
            "heuristic_to_start": lambda node: from_start[node],
        }

    def _counts_its_calls(self):
        calls = Counter()
        return self._informed() | self._plain(lambda n: calls.update([n]) or self.moves[n])

    def _caches(self):
        return self._informed() | self._plain(cache(lambda node: self.moves[node]))

    def _shuffles(self):
        return self._informed() | self._plain(
            lambda node: self.random.sample(self.moves[node], len(self.moves[node]))
        )

    def _pattern(self, blocks=None):
        """A state is a node and a flag that a move flips. The projection forgets the flag."""
        table, goals = self._moves(), self.goals

        def moves(state):
            node, flag = state
            return [((b, 1 - flag), w) for b, w in table[node] if flag or (node, b) != blocks]

        plain = {"start": (0, 0), "moves": moves, "is_goal": lambda state: state[0] in goals}
        if blocks:  # the flag is then raised by the first move, and stays so
            plain["moves"] = lambda state: [((s[0], 1), w) for s, w in moves(state)]
        try:
            heuristic = statesearch.pattern_heuristic(
                statesearch.make_problem(**plain), lambda state: (state[0], 0)
            )
        except InvalidProblemError:
            assert blocks
            return plain
        return plain | {"heuristic": heuristic}

    def _projection(self):
        a, b = self._move()
        return self._pattern((a, b) if a else (b, 0))

    def _undirected(self):
        if (shortcut := self._shortcut()) not in self.graph.edges:
            self._join(*shortcut[:: self.random.choice([1, 1, -1])], both_ways=False)
        self.__dict__.pop("from_start")
        return self._plain()

    def _undirected_in_many_places(self):
        """One move in a hundred cannot be undone."""
        moves = list(self.graph.edges)
        self.graph.remove_edges_from(self.random.sample(moves, -(-len(moves) // 100)))
        return self._plain()

    def _undirected_costs(self):
        a, b = self._move()
        self.graph.add_edge(b, a, weight=9)
        self.__dict__.pop("from_start", None), self.__dict__.pop("to_goal")
        return self._plain()

    def _missing_predecessor(self):
        move = self._move()
        lists = [[a for a in self.graph.predecessors(b) if (a, b) != move] for b in self.graph]
        return self._plain(sources=lists)

    def _false_predecessor(self):
        lists, (a, b) = [list(self.graph.predecessors(n)) for n in self.graph], self._shortcut()
        lists[b].append(a)
        return self._plain(sources=lists)

    def _missing_goal(self):
        listed = [goal for goal in self.goals if goal != self._path()[-1]]
        return self._plain() | {"goals": lambda: listed}

    def _false_goal(self):
        listed = [*self.goals, self.random.randrange(self.size)]
        return self._plain() | {"goals": lambda: listed}

    def _key(self):
        """As a fault, the key merges two nodes. As a habit, it ignores a count of the moves."""
        if self.seed >= 0:
            twin, node = self._shortcut()[0], self._move()[1]
            if {b for b, _ in self.moves[twin]} | {twin, node} == {twin, node} | {
                b for b, _ in self.moves[node]
            }:  # they may truly have one future
                return self._plain()
            return self._plain() | {"key": lambda other: twin if other == node else other}
        return {
            "start": [0, 0],
            "moves": lambda state: [([b, state[1] + 1], w) for b, w in self.moves[state[0]]],
            "is_goal": lambda state: state[0] in self.goals,
            "key": lambda state: state[0],
        }

    def _too_high(self):
        node = self._move()[1]
        return self._informed([(node, self.to_goal.get(node, 0) + self.random.randint(1, 9))])

    def _dead_end(self):
        return self._informed([(self._move()[1], inf)])

    def _inconsistent(self):
        def lowered():
            return [(node, 0) for node in self.graph if self.random.random() < 0.4]

        return self._informed(lowered(), lowered())

    def _first_call_differs(self, call=1):
        (node, lost), calls = self._move(), Counter()

        def moves(state):
            calls[state] += 1
            return [
                m for m in self.moves[state] if (state, m[0], calls[state]) != (node, lost, call)
            ]

        return self._plain(moves)

    def _second_call_differs(self):
        return self._first_call_differs(call=2)

    def _one_shot(self):
        node = self._move()[0]
        table = [iter(moves) if a == node else moves for a, moves in enumerate(self.moves)]
        return self._plain(lambda state: list(table[state]))

    # The questions.

    def outcome(self, question, backend):
        """Return "right", "wrong", "no claim", "withdrawn", "error" or "unsuited"."""
        problem, notices = statesearch.make_problem(**self.members), []
        try:
            with notices_to(notices.append):
                if question in QUESTIONS:
                    answer, expected = self._ask(problem, question, backend)
                    return "right" if answer == expected else "wrong"
                outcome = self._solve(problem, question, backend)
                is_withdrawn = outcome != "wrong" and any("too high" in text for text in notices)
                return "withdrawn" if is_withdrawn else outcome
        except UnsupportedProblemError:
            return "unsuited"
        except InvalidProblemError:
            return "error"

    def _solve(self, problem, engine, backend):
        limits = statesearch.Limits(expansions=2000 if engine in _BY_PATHS else None)
        path = self.random.random() < 0.5
        result = statesearch.solve(problem, engine, backend=backend, limits=limits, path=path)
        if result.lower_bound > self.least or (result.cost or self.least) < self.least:
            return "wrong"
        if result.optimal or result.status is Status.UNSOLVABLE:
            return "right" if result.lower_bound == self.least else "wrong"
        return "right" if result.lower_bound else "no claim"

    def _ask(self, problem, question, backend):
        """Return an answer, and what it should be."""
        count = sum(self.ways[goal] for goal in self.goals)
        if question == "count" or (question == "all" and count > 1000):
            return statesearch.count_solutions(problem, backend=backend), count
        if question == "all":
            return len(list(statesearch.all_solutions(problem, backend=backend))), count
        if question == "states":
            states = statesearch.solution_states(problem, backend=backend)
            return set(map(_node_of, states)), set(self.ways)
        if question == "census":
            graph, start = self.graph, problem.start
            if isinstance(start, tuple):
                graph, states = nx.DiGraph(), list(product(self.graph, (0, 1)))
                graph.add_nodes_from(states)
                graph.add_edges_from((s, other) for s in states for other, _ in problem.moves(s))
            layers = nx.bfs_layers(graph, [start if isinstance(start, tuple) else 0])
            return statesearch.census(problem, backend=backend).layers, list(map(len, layers))
        costs = statesearch.distances(problem, backward=question == "backward", backend=backend)
        found = {}
        for state, cost in costs.items():
            found[_node_of(state)] = min(cost, found.get(_node_of(state), inf))
        if question == "distances":
            return found, self.from_start
        # No function of the problem names a node that the start does not lead to.
        return tuple({n: c.get(n) for n in self.from_start} for c in (found, self.to_goal))


def _node_of(state):
    return state if isinstance(state, int) else state[0]


def right_world(number):
    """Return a problem that keeps every promise, by rules with some legitimate habit."""
    return World(-1 - number, 2 + number * 7 % 150, HABITS[number % len(HABITS)])
