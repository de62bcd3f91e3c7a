"""What containers cost when the rules are compiled, in bytes and in work between polls."""

from collections import deque

import pytest

from statesearch import Limits, Reason, make_problem, solve
from statesearch.compiler.machine import TOO_LARGE, Failure
from tests.compiler.differential import CompiledRule
from tests.engines.contract import needs_native

pytestmark = needs_native

SIZE = 100_000
ROWS = [(n, "row") for n in range(SIZE)]
NUMBERS, TEXT = list(range(SIZE)), "ab" * SIZE
TABLE, MEMBERS, SPANS = dict.fromkeys(NUMBERS), set(NUMBERS), [range(SIZE), range(0, 10**12, 7)]


def scans_rows(turns):
    return sum((n, "wall") in ROWS for n in range(turns))


def scans_numbers(turns):
    return sum(NUMBERS.count(n) for n in range(5 * turns))


def searches_text(turns):
    return sum(TEXT.find("bb", n) for n in range(2 * turns))


def asks_slow_questions(turns):
    return sum(pow(n + 2, 1 << 8000, (1 << 200) + 1) & 1 for n in range(turns))


@pytest.mark.parametrize("rule", [scans_rows, scans_numbers, searches_text, asks_slow_questions])
def test_the_host_is_polled_within_a_few_slow_turns(rule):
    compiled, polls = CompiledRule(rule, [0]), []
    compiled.machine.poll = polls.append
    compiled(200)
    assert len(polls) > 2


def test_the_host_is_polled_while_removed_entries_are_passed_over():
    def rule(turns):
        table = TABLE.copy()
        for n in range(SIZE - 1):
            del table[n]
        return sum(next(iter(table)) for _ in range(turns))

    compiled, polls = CompiledRule(rule, [0]), []
    compiled.machine.poll = polls.append
    compiled(4000)
    assert polls.count(0) > 12


def test_limits_hold_when_a_loop_that_makes_garbage_is_left_to_python():
    def successors(n):
        row = ()
        while n == 5:
            row = (len(row), *NUMBERS[:999])
        return [n + 1]

    problem = make_problem(start=0, goal=-1, successors=successors)
    assert solve(problem, backend="native", limits=Limits(seconds=0.3)).reason is Reason.TIME


def test_garbage_does_not_pile_up():
    compiled = CompiledRule(lambda turns: sum(len(NUMBERS[n:]) for n in range(turns)), [0])
    with pytest.raises(Failure) as caught:
        compiled(200)
    assert caught.value.args == (TOO_LARGE,)
    assert compiled.machine.overhead < 64 << 20


def extends_a_text(n):
    text = ""
    for _ in range(5000):
        text += "x"
    return len(text) + n


def turns_a_deque(n):
    queue = deque(range(5000))
    for _ in range(5000):
        queue.appendleft(queue.pop())
    return queue[n]


@pytest.mark.parametrize(
    "rule",
    [
        lambda n: any(c == "b" for c in TEXT[n:1] + "b") and next(iter([TEXT][n])),
        lambda n: next(reversed([TABLE][n])),
        lambda n: ((n, None) in TABLE.items(), None in [TABLE][n].values()),
        lambda n: (len(MEMBERS & {n}), {n} <= MEMBERS, len({n} - MEMBERS), len(TABLE.keys() & {n})),
        lambda n: (len(SPANS[n + 1]), 700 in SPANS[n + 1], SPANS[n][-1]),
        lambda n: max(NUMBERS, key=lambda k: k % (n + 7)),
        extends_a_text,
        turns_a_deque,
    ],
)
def test_a_large_container_is_not_copied_for_a_little_work(rule):
    compiled = CompiledRule(rule, [0])
    assert compiled(0) == rule(0)
    compiled.machine.apply("successors", compiled.machine.number((1, 0), 1, True))
    assert compiled.machine.arena_bytes < 4 * SIZE


@pytest.mark.parametrize("width", [3, 80])
def test_the_elements_of_sets_are_not_kept_for_ever(width):
    compiled = CompiledRule(lambda n: len({(n, k, "x" * 200) * width for k in range(500)}), [0])
    assert {compiled(n) for n in range(200)} == {500}
    assert compiled.machine.overhead < 20 << 20
