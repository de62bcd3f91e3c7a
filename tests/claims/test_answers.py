"""What becomes of a claim: when it is withdrawn, what it costs, and what outlives the call."""

from collections import Counter

import pytest

import statesearch
from statesearch import InvalidProblemError, Limits, Reason, make_problem, replace, solve
from statesearch.claims.allowance import LEAST_STATES, Allowance
from statesearch.support.notices import notices_to
from tests.engines.contract import every_backend, needs_native
from tests.graphs import kernel_of

SIDE = 300


def board(**members):
    """A large open board, on which the goal is 40 moves along the edge."""

    def steps(cell):
        x, y = cell
        near = (x + 1, y), (x - 1, y), (x, y + 1), (x, y - 1)
        return [(a, b) for a, b in near if 0 <= a < SIDE and 0 <= b < SIDE]

    return make_problem(**{"start": (0, 0), "goal": (40, 0), "successors": steps} | members)


def doubled(cell):
    return 2 * (abs(cell[0] - 40) + cell[1])


def heard(problem, *engine, **options):
    notices = []
    with notices_to(notices.append):
        return solve(problem, *engine, **options), notices


@every_backend
@pytest.mark.parametrize("path", [False, True])
@pytest.mark.parametrize("engine", ["auto", "idastar", "anytime"])
def test_a_heuristic_that_is_too_high_costs_the_claim_but_not_the_path(engine, path, backend):
    result, [notice] = heard(board(heuristic=doubled), engine, path=path, backend=backend)
    assert (result.cost, result.optimal, result.lower_bound) == (40, False, 0)
    assert result.reason is Reason.REFUTED
    assert not any(step.lower_bound for step in result.improvements)
    assert "admissible=False" in notice


def test_an_inexact_search_only_loses_its_bound():
    result, _ = heard(board(heuristic=doubled), "astar:weight=2")
    assert (result.cost, result.reason, result.lower_bound) == (40, None, 0)


def test_a_stopped_search_loses_its_bound():
    line = make_problem(start=0, goal=9, successors=lambda n: [n + 1], heuristic=lambda n: 90 - n)
    for options in {"limits": Limits(expansions=2)}, {"max_cost": 20}:
        result, [notice] = heard(line, **options)
        assert (result.cost, result.lower_bound) == (None, 0)
        assert "too high" in notice


def test_a_bound_that_no_move_earned_is_tested_by_following_the_heuristic():
    squared = board(heuristic=lambda cell: (cell[0] - 40) ** 2 + cell[1] ** 2)
    assert heard(squared, max_cost=60)[0].lower_bound == 0


def test_a_goal_that_is_not_listed_is_seen_from_one_that_is():
    class Edge:
        start, undirected, successors = (0, 0), True, staticmethod(board().successors)

        def is_goal(self, cell):
            return cell[0] == 30

        def goals(self):
            return [(30, 30)]

    for ask in solve, statesearch.count_solutions:
        with pytest.raises(InvalidProblemError, match="leaves out"):
            ask(Edge())


def test_a_heuristic_that_is_positive_at_a_far_goal_is_seen():
    far = (0, SIDE - 1)
    problem = replace(board(), goals=[(40, 0), far], heuristic=lambda cell: doubled(cell) // 2)
    assert not heard(problem)[0].optimal


def test_a_promise_that_the_answer_did_not_use_is_not_held_against_it():
    problem = make_problem(
        start=1, goal=9, successors=lambda n: [n + 1], undirected=True, heuristic=lambda n: 99
    )
    assert solve(problem, "bfs").optimal
    assert statesearch.distances(problem, max_cost=3)[4] == 3


def test_an_outside_engine_that_calls_the_heuristic_itself_is_held_to_it():
    class Descent(statesearch.Engine):
        exact = True

        def search(self, run):
            path = [run.problem.start]
            while not run.problem.is_goal(path[-1]):
                path.append(min(run.problem.successors(path[-1]), key=run.problem.heuristic))
            return statesearch.Solution(path=path)

    roads = {"S": "AB", "A": "G", "B": "C", "C": "G", "G": ""}
    guess = {"S": 2, "A": 9, "B": 2, "C": 1, "G": 0}
    problem = make_problem(start="S", goal="G", successors=roads.get, heuristic=guess.get)
    assert not heard(problem, Descent())[0].optimal


@every_backend
def test_a_path_is_replayed_though_it_was_not_asked_for(backend):
    """The one false move is far from both ends, where no sample reaches."""

    def predecessors(n):
        return [n - 1, n - 10] if n == 1500 else [n - 1]

    line = make_problem(
        start=0, goal=2000, successors=lambda n: [n + 1, -1 - abs(n)][: 1 + (n >= 0)][n < 0 :]
    )
    with pytest.raises(InvalidProblemError, match="1490"):
        solve(replace(line, predecessors=predecessors), path=False, backend=backend)


@needs_native
def test_a_kernel_that_makes_a_move_of_its_own_is_caught_without_a_path():
    def line(longest):
        return make_problem(start=0, goal=600, successors=lambda n: [n + 1 + longest * (n == 300)])

    problem = replace(line(0), kernel=lambda: kernel_of(line(7), int, int, max_neighbours=1))
    with pytest.raises(InvalidProblemError, match="from 300 to 308"):
        solve(problem, path=False)


def test_a_limit_that_passes_during_the_replay_does_not_lose_the_answer(monkeypatch):
    calls = []
    monkeypatch.setattr("statesearch.budgets.budget.perf_counter", lambda: len(calls) / 1000)
    line = make_problem(start=0, goal=900, successors=lambda n: calls.append(n) or [n + 1])
    result = solve(line, backend="python", limits=Limits(seconds=1))
    assert (result.cost, result.optimal, len(calls) >= 1800) == (900, True, True)


def test_a_census_that_a_false_promise_would_keep_going_is_refused():
    ring = make_problem(start=0, successors=lambda n: [(n + 1) % 1000], undirected=True)
    with pytest.raises(InvalidProblemError, match="cannot be undone"):
        statesearch.census(ring)


def test_an_answer_that_took_no_shortcut_pays_only_for_the_least_sample():
    calls, rules = Counter(), board()
    problem = replace(rules, successors=lambda c: calls.update([c]) or rules.successors(c))
    result = solve(replace(problem, goal=(150, 0)), backend="python")
    assert calls.total() <= result.stats.expanded + result.length + 2 * LEAST_STATES


def test_the_cases_of_a_file_share_their_tests(monkeypatch):
    calls = []
    for module in "gate", "replay", "examination", "exploration", "evidence":
        monkeypatch.setattr(f"statesearch.claims.{module}.perf_counter", lambda: len(calls) / 1000)
    monkeypatch.setattr("statesearch.budgets.budget.perf_counter", lambda: 0)
    rules = board()
    problem = board(
        successors=lambda c: calls.append(c) or rules.successors(c),
        heuristic=lambda cell: doubled(cell) // 2,
    )
    with Allowance().shared():
        results = [solve(problem, backend="python") for _ in range(20)]
    needed = sum(result.stats.expanded + result.length for result in results)
    assert LEAST_STATES / 2 < len(calls) - needed < 2 * LEAST_STATES


@every_backend
@pytest.mark.parametrize("key", [None, lambda cell: cell])
def test_a_result_is_of_the_world_as_it_was(key, backend):
    walls, rules = set(), board()
    problem = board(
        goal=(2, 1),
        successors=lambda cell: [c for c in rules.successors(cell) if c not in walls],
        heuristic=lambda cell: len(walls),
        key=key,
    )
    solutions = statesearch.all_solutions(problem, backend=backend)
    reached = statesearch.distances(problem, max_cost=3, backend=backend)
    traced = statesearch.trace(problem, "astar")
    walls.update([(1, 0), (0, 1)])
    assert len(set(solutions)) == 3
    assert {step.h for step in traced.steps} == {0}
    if key is None:
        assert reached.path_to((2, 0)) == ((0, 0), (1, 0), (2, 0))
    else:
        with pytest.raises(InvalidProblemError, match="changed"):
            reached.path_to((2, 0))


@every_backend
@pytest.mark.parametrize("ask", [solve, statesearch.count_solutions])
def test_a_projection_that_was_only_sampled_never_proves_that_there_is_no_path(ask, backend):
    """The door lies beyond any sample, and the projection forgets its key by dropping it."""

    def moves(state):
        at, has_key = state
        is_open = at < 6000 and (at != 5000 or has_key)
        return [((at + 1, has_key or at == 4000), 2)] * is_open

    plain = make_problem(start=(0, False), is_goal=lambda state: state[0] == 6000, moves=moves)
    heuristic = statesearch.pattern_heuristic(
        plain, lambda state: (state[0], False), is_goal=plain.is_goal
    )
    with pytest.raises(InvalidProblemError, match="projection"):
        ask(replace(plain, heuristic=heuristic), backend=backend)


def raise_one(counters):
    return [(*counters[:i], n + 1, *counters[i + 1 :]) for i, n in enumerate(counters) if n < 2]


def test_replace_drops_a_key_that_a_change_may_break():
    merged = make_problem(
        start=(0, 0, 0), goal=(0, 0, 2), successors=raise_one, key=lambda c: tuple(sorted(c))
    )
    assert solve(replace(merged, is_goal=lambda c: c[2] == 2)).cost == 2
    assert list(solve(replace(merged, goal=(0, 2, 0))).path)[-1] == (0, 2, 0)
    dear = replace(merged, cost=lambda a, b: 1 if a[1] != b[1] else 5)
    assert solve(dear).cost == 2  # any state with the goal's key is still a goal


@pytest.mark.parametrize("key", [sum, lambda c: (c[0], tuple(sorted(c[1:])))])
def test_replace_drops_a_key_that_only_groups_or_adds_up_the_parts(key):
    merged = make_problem(start=(0, 0, 0), goal=(2, 2, 2), successors=raise_one, key=key)
    assert list(solve(replace(merged, goal=(0, 0, 2))).path)[-1] == (0, 0, 2)


def test_replace_keeps_a_key_that_leaves_out_what_a_goal_cannot_name():
    timed = make_problem(
        start=(0, 0), goal=(2, 0), successors=lambda s: [(s[0] + 1, s[1] + 1)], key=lambda s: s[0]
    )
    assert solve(replace(timed, goal=(4, 0))).cost == 4


def test_replace_keeps_a_key_that_the_states_cannot_do_without():
    lists = make_problem(start=[0], goal=[2], successors=lambda s: [[s[0] + 1]], key=tuple)
    assert solve(replace(lists, goal=[4])).cost == 4


class Node:
    def __init__(self, at, has_key):
        self.at, self.has_key = at, has_key


@pytest.mark.parametrize(
    ("make", "read"),
    [
        (lambda *parts: list(parts), tuple),
        (lambda at, has_key: {"at": at, "key": {has_key}}, lambda s: (s["at"], *s["key"])),
        (Node, lambda node: (node.at, node.has_key)),
    ],
)
def test_a_key_is_tested_on_all_the_states_of_a_small_space_though_they_have_no_hash(make, read):
    def successors(state):  # a key lies at 0, and the door at 45 needs it
        at, has_key = read(state)
        ahead = [n for n in (at - 1, at + 1) if 0 <= n < 48 and (n != 45 or has_key)]
        return [make(n, has_key or n == 0) for n in ahead]

    problem = make_problem(
        start=make(20, False),
        is_goal=lambda state: read(state)[0] == 47,
        successors=successors,
        key=lambda state: read(state)[0],
    )
    with pytest.raises(InvalidProblemError, match="make the key tell them apart"):
        solve(problem)
