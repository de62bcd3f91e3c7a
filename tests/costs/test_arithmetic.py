"""Comparing and writing costs."""

from fractions import Fraction
from math import inf

from statesearch.costs.arithmetic import divide_bound, format_cost, is_equal, is_less, json_cost


def test_floats_that_differ_only_by_rounding_are_equal():
    assert is_equal(0.1 + 0.7, 0.8)
    assert is_less(1e-20, 2e-20)
    assert is_less(1e300, inf)
    assert is_equal(inf, inf)


def test_integers_and_fractions_compare_exactly():
    assert is_less(10**30, 10**30 + 1)
    assert is_less(1, 1 + Fraction(1, 10**30))


def test_a_whole_bound_is_divided_downward():
    assert [divide_bound(7, 2), divide_bound(7, 1.5), divide_bound(7.0, 2)] == [3, 4, 3.5]


def test_costs_are_written_without_noise():
    assert [format_cost(c) for c in (0.1 + 0.2, Fraction(7, 3))] == ["0.3", "7/3"]
    assert [json_cost(c) for c in (0.1 + 0.2, Fraction(7, 3), 4, inf)] == [0.3, "7/3", 4, None]
