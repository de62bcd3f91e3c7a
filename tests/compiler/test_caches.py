"""Functions under `@cache` and `@lru_cache`, whose results the machine keeps for itself."""

from dataclasses import dataclass
from functools import cache, lru_cache

import pytest

from statesearch import Limits, make_problem, solve
from statesearch.compiler.machine import Failure
from tests.compiler.differential import HANDED_OVER, NATIVE, CompiledRule, outcomes
from tests.compiler.searching import listening
from tests.engines.contract import needs_native

pytestmark = needs_native


def line(length, cost):
    """Return a walk along a line, where a move costs `cost(n)`."""
    return make_problem(start=0, goal=length, moves=lambda n: [(n + 1, cost(n))])


@pytest.mark.parametrize("maxsize", [None, 8])
@pytest.mark.parametrize("form", ["place", "name", "star", "method"])
def test_python_never_meets_a_cache_so_cold_that_it_overflows(maxsize, form):
    @lru_cache(maxsize)
    def by_place(n, step=1):
        return n and (by_place(n - step) + n) % 7

    @lru_cache(maxsize)
    def by_name(*, n):
        return n and (by_name(n=n - 1) + n) % 7

    @lru_cache(maxsize)
    def by_star(*given):
        return given[0] and (by_star(given[0] - 1, "more") + given[0]) % 7

    class Table:
        @lru_cache(maxsize)  # noqa: B019
        def at(self, n):
            return n and (self.at(n - 1) + n) % 7

    cost = {
        "place": by_place,
        "name": lambda n: by_name(n=n),
        "star": lambda n: by_star(n, "more"),
        "method": Table().at,
    }[form]

    def rule(n):
        return cost(n)

    compiled = CompiledRule(rule, [0])
    assert [compiled(n) for n in range(3000)][-1] == rule(2999) == sum(range(3000)) % 7


def test_a_shallow_function_is_left_to_the_machine():
    @cache
    def ones(n):
        return n and n % 2 + ones(n // 2)

    compiled = CompiledRule(lambda n: ones(n), [0])
    assert [compiled(n) for n in range(500)] == [n.bit_count() for n in range(500)]
    assert ones.cache_info().currsize == 0


def test_a_bounded_cache_keeps_no_more_than_a_few_results():
    @lru_cache(4)
    def table(n):
        return {"rows": [(n, i, "some text") for i in range(200)]}

    problem = line(5000, lambda n: table(n)["rows"][1][1] + table(n - 2)["rows"][2][1])
    result = solve(problem, backend="native", limits=Limits(memory_bytes=20 << 20))
    assert result.cost == 15_000


def test_a_bounded_cache_may_hold_more_than_one_state_may_take():
    @lru_cache(1000)
    def row(n):
        return (n,) * 10_000

    compiled = CompiledRule(lambda n: row(n)[-1], [0])
    assert [compiled(n) for n in range(600)] == list(range(600))


def test_a_state_that_overfills_a_small_cache_is_left_to_python():
    @lru_cache(4)
    def is_negative(n):
        return n < 0

    compiled = CompiledRule(lambda turns: any(map(is_negative, range(turns))), [0])
    with pytest.raises(Failure):
        compiled(1_000_000)
    assert compiled(1000) is False


@pytest.mark.parametrize("maxsize", [None, 1500])
def test_cached_calls_share_a_large_argument(maxsize):
    @lru_cache(maxsize)
    def item(row, place):
        return row[place]

    def rule(first):
        row = tuple(range(first, first + 1000))
        return sum(item(row, place) for place in range(1000))

    compiled = CompiledRule(rule, [0])
    compiled.machine.poll = (wanted := [0]).append
    assert [compiled(n) for n in range(8)] == [rule(n) for n in range(8)]
    assert max(wanted) < 2 << 20


def test_a_bounded_cache_gives_the_objects_of_the_world_themselves():
    rows = [[n] for n in range(3)]

    @lru_cache(2)
    def row(n):
        return rows[n % 3]

    compiled = CompiledRule(lambda n: row(n) is rows[1], [0])
    assert [compiled(n) for n in range(9)] == [False, True, False] * 3


@pytest.mark.parametrize("maxsize", [None, 4])
def test_a_result_that_holds_one_part_many_times_is_not_copied_for_each(maxsize):
    @lru_cache(maxsize)
    def tree(height):
        node = ("leaf", height)
        for _ in range(height):
            node = (node, node)
        return node, height and tree(height - 1)

    compiled = CompiledRule(lambda height: len(tree(height)), [0])
    compiled.machine.poll = (wanted := [0]).append
    assert [compiled(height) for height in range(21)] == [2] * 21
    assert max(wanted) < 2 << 20


def test_a_bounded_cache_keeps_what_was_used_last():
    @lru_cache(3)
    def fibonacci(n):
        return (n, "long enough to be an object") if n < 2 else add(*map(fibonacci, (n - 1, n - 2)))

    def add(a, b):
        return (a[0] + b[0]) % 1000, a[1]

    found = outcomes(lambda n: fibonacci(n), range(0, 400, 5))
    assert {each.kind for each in found} == {NATIVE}


def test_a_cache_of_no_size_gives_a_new_list_each_time():
    @lru_cache(0)
    def row(n):
        return [n]

    def rule(n):
        row(n).append(1)
        return tuple(row(n))

    assert CompiledRule(rule, [1])(1) == (1,)


@pytest.mark.parametrize(("typed", "expected"), [(False, "3"), (True, "3.0")])
def test_equal_arguments_of_another_type_are_taken_as_python_takes_them(typed, expected):
    @lru_cache(typed=typed)
    def text(a, b):
        return str(a + b)

    compiled = CompiledRule(lambda n: text(n, 2), [1])
    assert (compiled(1), compiled(1.0)) == ("3", expected)


def test_arguments_by_name_have_results_of_their_own():
    @cache
    def text(a, b):
        return str(a + b)

    assert CompiledRule(lambda n: (text(n, 2), text(n / 1, b=2)), [1])(1) == ("3", "3.0")


@pytest.mark.parametrize("maxsize", [None, 1000])
@pytest.mark.parametrize("by_name", [False, True])
def test_what_the_cache_holds_from_before_the_world_changed_stands(maxsize, by_name):
    tolls = [1] * 300

    @lru_cache(maxsize)
    def toll(n):
        return tolls[n]

    def cost(n):
        return toll(n=n) if by_name else toll(n)

    cost(177)
    tolls[177] = tolls[178] = 50
    with listening() as notices:
        result = solve(line(299, cost), backend="native", path=False)
    assert (result.cost, result.stats.backend, notices) == (299 + 49, "native", [])


@pytest.mark.parametrize("frozen", [False, True])
def test_a_result_is_not_told_apart_from_the_argument_that_it_is(frozen):
    @dataclass(frozen=frozen, unsafe_hash=True)
    class Cell:
        place: int

    @lru_cache(4)
    def same(cell):
        return cell

    def rule(n):
        cell = Cell(n)
        return same(cell) is cell

    assert [each.kind for each in outcomes(rule, [1, 2])] == [HANDED_OVER] * 2
