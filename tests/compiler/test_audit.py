"""The audit catches faults that are planted in compiled code, and the search ends in Python.

These ask for `distances`, or for no path, so that no replay can take the credit.
"""

from dataclasses import dataclass
from functools import cached_property

import numpy as np
import pytest

from statesearch import Limits, distances, make_problem, solve
from statesearch.compiler import kernel, linking
from statesearch.compiler.ir import Constant
from statesearch.compiler.real_rules import RealRules
from tests.compiler.searching import lattice, listening
from tests.engines.contract import needs_native

pytestmark = [needs_native, pytest.mark.usefixtures("untested", "_either_code")]

SIZE = 60
RARE = (37, 41)  # the 2,800th cell or so, which no spot check meets
RIGHT, WRONG = 1001, 1002  # the compiler takes the one for the other


@pytest.fixture(params=["tuned", "plain"])
def _either_code(request, monkeypatch):
    monkeypatch.setenv("STATESEARCH_PLAIN_CODE", "1" * (request.param == "plain"))


@pytest.fixture
def plant(monkeypatch):
    """Give a function that has the compiler spoil each instruction in some way."""

    def plant(spoil):
        def optimise(functions, *others, optimise=linking.optimise):
            optimise(functions, *others)
            for step in (step for function in functions for step in function.code):
                spoil(step)

        monkeypatch.setattr(linking, "optimise", optimise)

    return plant


def wrong_constant(step):
    step.args = [
        Constant(WRONG) if isinstance(a, Constant) and a.value is RIGHT else a for a in step.args
    ]


def onward(x, y):
    return [(a, b) for a, b in ((x + 1, y), (x, y + 1)) if a <= SIZE and b <= SIZE]


def assert_caught(problem, role="successors", **options):
    with listening() as notices:
        found = distances(problem, backend="native", **options)
    assert dict(found) == dict(distances(problem, backend="python", **options))
    [notice] = notices
    assert f"the compiled {role} differs" in notice


def in_a_branch(at):
    return [(RIGHT + at[0], 0)] if at == RARE else onward(*at)


def in_a_handler(at):
    try:
        1 // ((at[0] - RARE[0]) ** 2 + (at[1] - RARE[1]) ** 2)
    except ZeroDivisionError:
        return [(RIGHT + at[0], 0)]
    return onward(*at)


EXTRAS = [[() for _ in range(SIZE + 1)] for _ in range(SIZE + 1)]
EXTRAS[RARE[0]][RARE[1]] = (5,)


def in_a_loop(at):
    x, y = at
    return [] if x > SIZE else [*onward(x, y), *((RIGHT + n, 0) for n in EXTRAS[x][y])]


@dataclass(frozen=True)
class Portal:
    n: int

    def __getitem__(self, index):
        return RIGHT + self.n


OFFSETS = [[(0,) for _ in range(SIZE + 1)] for _ in range(SIZE + 1)]
OFFSETS[RARE[0]][RARE[1]] = Portal(0)


def in_a_method(at):
    x, y = at
    return [] if x > SIZE else [*onward(x, y), (OFFSETS[x][y][0], 0)]


SCALES = [[0 for _ in range(SIZE + 1)] for _ in range(SIZE + 1)]
SCALES[RARE[0]][RARE[1]] = 0.5


def for_a_new_kind_of_operand(at):
    x, y = at
    return [] if x > SIZE else [*onward(x, y), (SCALES[x][y] * RIGHT, 0)]


@pytest.mark.parametrize(
    "rule", [in_a_branch, in_a_handler, in_a_loop, in_a_method, for_a_new_kind_of_operand]
)
def test_a_fault_that_one_late_state_meets(rule, plant):
    plant(wrong_constant)
    assert_caught(make_problem(start=(0, 0), successors=rule))


def test_a_fault_that_spares_the_first_states_in_its_branch(plant):
    def successors(at):
        x, y = at
        if x == RARE[0] and y >= RARE[1]:
            return [*onward(x, y), (-1, (RIGHT + x) * ((y - RARE[1]) // 5))]
        return onward(x, y) if x >= 0 else []

    plant(wrong_constant)
    assert_caught(make_problem(start=(0, 0), successors=successors))


def test_a_wrong_cost(plant):
    plant(wrong_constant)
    assert_caught(lattice(SIZE, cost=lambda a, b: RIGHT if a == RARE or b == RARE else 1))


def test_a_wrong_cost_in_the_batch_that_makes_the_search_begin_again(plant):
    plant(wrong_constant)
    assert_caught(lattice(SIZE, cost=lambda a, b: RIGHT + a[0] / 2 if a == RARE else 1))


def test_a_wrong_move_backward(plant):
    def predecessors(at):
        x, y = at
        return [(RIGHT + x, -1)] if at == RARE else [(x - 1, y), (x, y - 1)] if x > 0 < y else []

    plant(wrong_constant)
    assert_caught(lattice(SIZE, predecessors=predecessors), "predecessors", backward=True)


@pytest.mark.parametrize(
    ("role", "members"),
    [
        ("is_goal", {"is_goal": lambda at: at == RARE and RIGHT - at[0] == 1001 - RARE[0]}),
        (
            "heuristic",
            {"goal": RARE, "heuristic": lambda at: RIGHT - at[0] - 964 if at == RARE else 0},
        ),
    ],
)
def test_a_wrong_verdict_or_estimate(role, members, plant):
    plant(wrong_constant)
    with listening() as notices:
        result = solve(
            lattice(SIZE, **members), "astar" if "goal" in members else "bfs", backend="native"
        )
    assert (result.cost, result.stats.backend) == (sum(RARE), "python")
    assert f"the compiled {role} differs" in notices[0]


def test_a_test_that_is_wrong_only_at_its_edge(plant):
    """The state that first fails the test is one that Python never reaches."""

    def lenient(step):
        step.op = {"if_lt": "if_le"}.get(step.op, step.op)

    plant(lenient)
    assert_caught(make_problem(start=0, successors=lambda n: [n + 1] if n < 5000 else []))


def test_a_wrong_part_that_the_key_leaves_out(plant):
    def successors(state):
        at, note = state
        return [
            (other, RIGHT if at == RARE else note)
            for other in [*onward(*at), (-at[0], -at[1])]
            if min(at) >= 0
        ]

    plant(wrong_constant)
    problem = make_problem(start=((0, 0), 0), successors=successors, key=lambda state: state[0])
    with listening() as notices:
        distances(problem, backend="native")
    assert "the compiled successors differs" in notices[0]


def test_a_way_is_still_novel_after_a_state_that_was_handed_over(plant):
    def successors(at):
        x, y = at
        if x == RARE[0] and y >= RARE[1]:
            return [(x, y + 1), (RIGHT + y, {0, int(y == RARE[1])}.pop())] if y < 50 else []
        return onward(x, y)

    plant(wrong_constant)
    assert_caught(make_problem(start=(0, 0), successors=successors))


def test_a_fault_is_caught_after_idastar_has_forgotten_states(plant, monkeypatch):
    def successors(n):
        return [2 * n, 2 * n + 1] if n != 2**11 - 5 else [n + RIGHT]

    monkeypatch.setattr(kernel, "_STATES_BETWEEN_TIDYING", 50)
    plant(wrong_constant)
    problem = make_problem(
        start=1, goal=2**11 - 5 + RIGHT + 2**11, successors=successors, heuristic=lambda n: 0
    )
    with listening() as notices:
        solve(problem, "idastar", backend="native")
    assert "the compiled successors differs from Python's at 2043 " in notices[0]


def test_python_is_given_the_very_objects_that_its_rules_made(monkeypatch):
    def successors(state):
        at, bag = state
        return [(other, bag) for other in onward(*at) if at != RARE or {1, at[0]}.pop()]

    def answer(rules, role, state, answer=RealRules.answer):
        asked.append(state)
        return answer(rules, role, state)

    asked, bag = [], ["lamp"]
    monkeypatch.setattr(RealRules, "answer", answer)
    problem = make_problem(start=((0, 0), bag), successors=successors, key=lambda state: state[0])
    assert len(distances(problem, backend="native")) == (SIZE + 1) ** 2
    [handed_over] = [held for at, held in asked if at == RARE]
    assert handed_over is bag
    assert len(asked) < 50


def test_states_with_one_key_that_a_set_gives_in_any_order_are_no_difference():
    def successors(state):
        return [(*state[:i], state[i] + 1, *state[i + 1 :]) for i in {16, 8, 0} if state[i] < 25]

    problem = make_problem(start=(0,) * 17, successors=successors, key=lambda s: tuple(sorted(s)))
    with listening() as notices:
        found = distances(problem, backend="native")
    assert (len(found), notices) == (26 * 27 * 28 // 6, [])


def test_a_time_limit_stops_python_in_the_audit_of_a_slow_state(monkeypatch):
    """The clock is made to pass the limit once Python has begun on that state."""

    def successors(n):
        return [n + 1 + any(i < 0 for i in range(2 * 10**7 if n == 500 else 0))]

    def answer(rules, role, state, answer=RealRules.answer):
        clock[0] += 100 * (state == 500)
        answered.append((state, answer(rules, role, state)))
        return answered[-1][1]

    clock, answered = [0.0], []
    monkeypatch.setattr("statesearch.budgets.budget.perf_counter", lambda: clock[0])
    monkeypatch.setattr(RealRules, "answer", answer)
    problem = make_problem(start=0, goal=-1, successors=successors)
    assert solve(problem, backend="native", limits=Limits(seconds=9)).reason == "time"
    assert 500 not in dict(answered)


def assert_no_alarm(problem):
    with listening() as notices:
        found = distances(problem, backend="native")
    assert sorted(found.values()) == sorted(distances(problem, backend="python").values())
    assert not notices


def test_a_late_start_that_equals_a_sample_is_no_difference():
    starts = [(0, y) for y in range(20)]
    assert_no_alarm(make_problem(starts=[*starts, (1.0, 2)], successors=lambda at: onward(*at)))


def test_a_row_of_an_array_in_a_state_is_no_difference():
    table = np.arange(12).reshape(3, 4)

    def successors(state):
        return [(state[0] + 1, table[state[0] % 3])] if state[0] < SIZE else []

    assert_no_alarm(make_problem(start=(0, None), successors=successors, key=lambda s: s[0]))


class Walker:
    def __init__(self, at):
        self.at = at


def test_an_attribute_that_only_a_late_state_has_is_no_difference():
    def successors(walker):
        other = Walker(walker.at + 1)
        if walker.at == 30:
            other.is_tired = True
        return [other] if walker.at < SIZE else []

    assert_no_alarm(make_problem(start=Walker(0), successors=successors, key=lambda w: w.at))


@dataclass(frozen=True)
class Spot:
    at: tuple

    @cached_property
    def neighbours(self):
        return [Spot(at) for at in onward(*self.at)]


def test_what_python_has_cached_in_its_states_is_no_difference(monkeypatch):
    def compile_kernel(*arguments, compile_kernel=kernel.compile_kernel, **options):
        compiled = compile_kernel(*arguments, **options)
        distances(problem, backend="python")  # so that the start leads to every state
        return compiled

    monkeypatch.setattr(kernel, "compile_kernel", compile_kernel)
    problem = make_problem(start=Spot((0, 0)), successors=lambda spot: spot.neighbours)
    assert_no_alarm(problem)
