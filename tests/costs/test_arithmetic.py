"""Comparing and writing costs."""

from fractions import Fraction
from math import inf

from statesearch.costs.arithmetic import (
    divide_bound,
    format_cost,
    is_cheaper,
    is_equal,
    is_less,
    json_cost,
    total,
)


def test_floats_that_differ_only_by_rounding_are_equal():
    assert is_equal(0.1 + 0.7, 0.8)
    assert is_less(1e-20, 2e-20)
    assert is_less(1e300, inf)
    assert is_equal(inf, inf)


def test_whole_floats_compare_exactly():
    assert is_less(2.0**53 - 1, 2.0**53)
    assert is_less(1.0, 1.0 + 1e-12)
    assert is_cheaper(2.0**44, 2.0**44 + 1 / 256)


def test_a_long_sum_does_not_drift():
    assert total([0.1] * 100_000) == 10_000
    assert total([1e16, 1.0, 1.0]) == 1e16 + 2


def test_integers_and_fractions_compare_exactly():
    assert is_less(10**30, 10**30 + 1)
    assert is_less(1, 1 + Fraction(1, 10**30))


def test_a_whole_bound_is_divided_downward():
    assert [divide_bound(7, 2), divide_bound(7, 1.5), divide_bound(7.0, 2)] == [3, 4, 3.5]


def test_costs_are_written_without_noise():
    assert [format_cost(c) for c in (0.1 + 0.2, Fraction(7, 3))] == ["0.3", "7/3"]
    assert [json_cost(c) for c in (0.1 + 0.2, Fraction(7, 3), 4, inf)] == [0.3, "7/3", 4, None]


def test_floats_that_differ_are_written_differently():
    costs = 1e10 + 2, 2.0**50 + 0.25, 1e10 + 0.1, 1 + 1e-12, 2**0.5
    written = "10000000002 1125899906842624.2 10000000000.1 1.000000000001 1.414213562"
    assert [format_cost(cost) for cost in costs] == written.split()
