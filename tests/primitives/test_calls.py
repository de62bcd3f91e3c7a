"""Any calls, right or wrong, give the same answers and the same errors on every backend."""

from concurrent.futures import ThreadPoolExecutor
from decimal import Decimal
from fractions import Fraction
from math import inf, nan
from random import Random
from typing import get_args

import pytest
from hypothesis import given, settings, strategies as st

from statesearch import InvalidProblemError, Limits, primitives
from statesearch.primitives import TieBreak
from statesearch.runs.run import Stop
from tests.engines.contract import needs_native
from tests.primitives.contract import KINDS, Network, agreed, on, outcome, random_network

pytestmark = needs_native

NO_STATES = [99, -1, 2**70, "3", None, [0], (0,), {}, 1.5, nan, len]
NO_NUMBERS = [nan, None, "1", [1], 1j]
NUMBERS = [0, 1, 1, 2, 3, 5, 2.0, 2.5, -1, 2**64, 10**400, inf, -inf, Fraction(7, 2), Decimal(2)]
WEIGHTS = [(1, 0, 0), (1, 1, 0), (0, 1, 0), (0, 0, 0), (2, 1, 1), (1, 0, 1), (1, 1.5, 0), (2, 3, 0)]
MEMBERS = {
    "BreadthFirst": "depth width allows_threads sample goal meeting_with advance advance_beside"
    " keep_best path_to",
    "BestFirst": "size least greatest_priority advance_to_goal meeting_with advance_towards expand"
    " parents_of cost_to length_to path_to",
    "TwoQueues": "size least_waiting least_ready least_open admit meeting_with advance_towards"
    " path_to",
    "ShortestPaths": "exhaust settled settled_count settled_cost path_to",
    "DepthFirst": "search",
}
LINE = Network([(0, 1, 1), (1, 2, 1), (1, 3, 1), (2, 4, 1), (5, 0, 1)], goals=[2])


def open_each(run, roots=(0,)):
    return {
        "BreadthFirst": run.breadth_first(roots, keep_paths=True),
        "BestFirst": run.best_first(roots, weights=(1, 0, 0), keep_ties=True),
        "TwoQueues": run.two_queues(roots),
        "ShortestPaths": run.shortest_paths(roots),
        "DepthFirst": run.depth_first(roots),
    }


class Monkey:
    """Opens two searches of one type, and makes random calls of them."""

    def __init__(self, seed, network, run, name):
        self.random, self.network = Random(seed), network
        self.name, self.run = name, run
        self.searches = [self.open(backward) for backward in (False, self.flip(0.8))]
        self.strangers = [None, 7, run.depth_first([0])]

    def flip(self, chance=0.5):
        return self.random.random() < chance

    def open(self, backward):
        run, choice = self.run, self.random.choice
        roots = (self.network.goals if backward else self.network.starts) * self.flip(0.95)
        if self.name == "BreadthFirst":
            return run.breadth_first(roots, backward=backward, keep_paths=self.flip(0.9))
        if self.name == "BestFirst":
            return run.best_first(
                roots,
                backward=backward,
                weights=choice(WEIGHTS),
                keep_ties=self.flip(0.8),
                tie_break=choice(get_args(TieBreak)),
                reopens=self.flip(0.8),
            )
        if self.name == "TwoQueues":
            return run.two_queues(roots, backward=backward)
        if self.name == "ShortestPaths":
            return run.shortest_paths(roots, backward=backward)
        return run.depth_first(roots, counts_moves=self.flip())

    def call(self):
        choice = self.random.choice
        search, other = self.random.sample(self.searches, 2)
        other = other if self.flip(0.9) else choice([search, *self.strangers])
        state = choice(self.network.states if self.flip(0.8) else NO_STATES)
        number, second = (choice(NUMBERS if self.flip(0.9) else NO_NUMBERS) for _ in range(2))
        limits = {"below": second} if self.name == "BestFirst" else {"in_pairs": self.flip()}
        until = {"until": choice([None, None, other]), "until_goal": self.flip(0.2)}
        calls = dict.fromkeys(("sample", "keep_best", "expand", "admit", "search"), ([number], {}))
        calls |= dict.fromkeys(
            ("path_to", "parents_of", "cost_to", "length_to", "settled_cost"), ([state], {})
        )
        calls |= {
            "meeting_with": ([other], {}),
            "advance": ([], until),
            "advance_towards": ([other], {"best": choice([inf, inf, number]), **limits}),
        }
        name = choice([name for name in MEMBERS[self.name].split() if "threads" not in name])
        name = name.removesuffix("_beside")
        if not callable(member := getattr(search, name)):
            return name, member
        arguments, keywords = calls.get(name, ([], {}))
        value = outcome(member, *arguments, **keywords)
        return name, list(value) if name == "settled" else value


@pytest.mark.parametrize("name", MEMBERS)
@settings(max_examples=30)
@given(st.integers(0, 2**32), st.sampled_from([None, None, 2, 3.5]))
def test_random_calls_have_the_same_outcomes_everywhere(name, seed, max_cost):
    network = random_network(seed, sizes=[4, 8] if name == "DepthFirst" else [8, 14])
    steps = 10 if name in ("DepthFirst", "ShortestPaths") else 80

    def script(run):
        monkey = Monkey(seed, network, run, name)
        return [(*monkey.call(), run.expanded, run.generated) for _ in range(steps)]

    assert len(agreed(network, script, max_cost=max_cost)) == steps


def test_the_five_types_show_only_their_public_members():
    def script(run):
        return [
            (type(search), [member for member in dir(search) if member[0] != "_"])
            for search in open_each(run).values()
        ]

    expected = [(getattr(primitives, name), sorted(each.split())) for name, each in MEMBERS.items()]
    assert agreed(LINE, script) == expected


def test_a_value_that_was_never_reached_has_no_path_cost_or_parents():
    values = [5, 6, *NO_STATES]  # the kernel packs 6 onto 0

    def script(run):
        layers, best, queues, tree, _ = open_each(run).values()
        layers.advance()
        best.expand(inf)
        tree.exhaust()
        known = getattr(getattr(run.kernel, "machine", None), "count", 0)
        calls = [layers.path_to, queues.path_to, tree.path_to]
        calls += [best.path_to, best.cost_to, best.length_to, best.parents_of]
        messages = [{outcome(call, value) for call in calls} for value in values]
        assert getattr(getattr(run.kernel, "machine", None), "count", 0) == known
        return messages, [tree.settled_cost(value) for value in values]

    messages, costs = agreed(LINE, script)
    assert costs == [None] * len(values)
    for value, [message] in zip(values, messages, strict=True):
        assert message.startswith(f"InputError: this search has not reached {value!r}")


MISTAKES = {
    "opened with keep_paths=True": lambda o: o.breadth_first([0]).path_to(0),
    "opened with keep_ties=True": lambda o: o.best_first([0], weights=(1, 0, 0)).parents_of(0),
    "second TwoQueues of this run": lambda o: o.two_queues([0]).meeting_with(None),
    "second BreadthFirst": lambda o: (a := o.breadth_first([0])).advance(until=a),
    "second BestFirst": lambda o: open_each(o)["BestFirst"].meeting_with(o.two_queues([0])),
    "not both": lambda o: o.breadth_first([0]).advance(until=o.breadth_first([1]), until_goal=True),
    "no state is ready": lambda o: o.two_queues([]).advance_towards(o.two_queues([0]), best=inf),
    "first admit": lambda o: o.two_queues([0]).advance_towards(
        o.two_queues([]), best=inf, in_pairs=True
    ),
    "count must be a whole number of at least 0, not -1": lambda o: o.breadth_first([0]).sample(-1),
    "width must be a whole number": lambda o: o.breadth_first([0]).keep_best(2.5),
    "bound must be a number, not nan": lambda o: o.depth_first([0]).search(nan),
    "bound must be a number, not '1'": lambda o: o.two_queues([0]).admit("1"),
    "submit must be": lambda o: o.breadth_first([0]).advance_beside(o.breadth_first([2]), None),
    "cannot advance": lambda o: [(a := o.breadth_first([1])).advance(until_goal=True), a.advance()],
}


@pytest.mark.parametrize("words", MISTAKES)
def test_a_mistake_is_explained(words):
    assert words in agreed(LINE, lambda run: outcome(MISTAKES[words], run))


@pytest.mark.parametrize("kind", KINDS)
def test_a_search_of_another_run_is_refused(kind):
    old = on(kind, LINE.problem(kind), lambda run: run.breadth_first([0]))[0]

    def script(run):
        return outcome(run.breadth_first([0]).meeting_with, old)

    assert "of this run" in on(kind, LINE.problem(kind), script)[0]


@pytest.mark.parametrize("kind", KINDS)
def test_only_a_kernel_of_the_problems_own_allows_threads(kind):
    def script(run):
        forward, backward = run.breadth_first([0]), run.breadth_first([2], backward=True)
        with ThreadPoolExecutor(1) as helper:
            return forward.allows_threads, outcome(forward.advance_beside, backward, helper.submit)

    allows, meeting = on(kind, LINE.problem(kind), script)[0]
    assert allows == (kind == "kernel")
    assert meeting == (1,) if allows else "ask allows_threads" in meeting


def test_an_unfinished_layer_holds_nothing_past_its_goal():
    def script(run):
        search = run.breadth_first([1], keep_paths=True)
        goal = search.advance(until_goal=True)
        return goal, search.sample(9), run.breadth_first([3]).meeting_with(search)

    assert agreed(LINE, script) == ((2,), [2], None)


def test_a_search_with_no_roots_finds_nothing():
    def script(run):
        layers, best, queues, tree, deep = open_each(run, roots=[]).values()
        queues.admit(inf)
        tree.exhaust()
        found = layers.advance(), layers.goal(), best.advance_to_goal(), best.expand(1)
        least = best.least, queues.least_waiting, queues.least_ready, queues.least_open()
        sizes = layers.width, best.size, queues.size, tree.settled_count()
        return set(found), set(least), set(sizes), deep.search(inf)

    assert agreed(LINE, script) == ({None}, {inf}, {0}, (None, inf))


@pytest.mark.parametrize("call", ["BreadthFirst.advance", "BestFirst.advance_to_goal"])
@pytest.mark.parametrize("kind", KINDS)
def test_advancing_an_empty_search_for_ever_stops_at_the_time_limit(kind, call):
    name, method = call.split(".")

    def script(run):
        advance = getattr(open_each(run, roots=[])[name], method)
        try:
            while True:
                advance()
        except Stop as stop:
            return stop.reason

    assert on(kind, LINE.problem(kind), script, limits=Limits(seconds=0.1))[0] == "time"


def test_after_a_stop_only_settled_states_can_be_read():
    def script(run):
        layers, best, queues, tree, deep = open_each(run).values()
        other = run.two_queues([4], backward=True)
        for call in (
            tree.exhaust,
            layers.advance,
            best.advance_to_goal,
            lambda: queues.advance_towards(other, best=inf),
            lambda: deep.search(9),
        ):
            with pytest.raises(Stop):
                call()
        refusals = {outcome(search.path_to, 0) for search in (layers, best, queues)}
        refusals |= {outcome(tree.exhaust), outcome(deep.search, 9)}
        refusals |= {outcome(other.meeting_with, queues)}
        return refusals, list(tree.settled()), tree.path_to(3)

    [refusal], settled, path = agreed(LINE, script, limits=Limits(expansions=2))
    assert "was interrupted" in refusal
    assert (settled, path) == ([(0, 0), (1, 1), (2, 2), (3, 2)], [0, 1, 3])


def test_a_root_that_the_kernel_packs_as_another_state_is_refused():
    with pytest.raises(InvalidProblemError, match="packs 6 as another state"):
        on("kernel", LINE.problem("kernel"), lambda run: run.breadth_first([6]))
