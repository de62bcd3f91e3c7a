"""The inputs and the oracle of the differential tests are themselves sound."""

import math
from collections import namedtuple

import pytest

from tests.compiler.cases.classes import Node, Residue
from tests.compiler.generator import GRAMMARS, module_of, rule_program
from tests.compiler.oracle import same


def outcomes(module):
    for state in module.STATES:
        try:
            yield module.rule(state)
        except (ArithmeticError, AssertionError, LookupError, StopIteration, TypeError, ValueError):
            yield None


@pytest.mark.filterwarnings("ignore::SyntaxWarning")
@pytest.mark.parametrize("name", sorted(GRAMMARS.keys() - {"sizes"}))
def test_generated_programs_are_repeatable_and_seldom_raise(name, tmp_path):
    results = []
    for seed in range(20):
        source = rule_program(GRAMMARS[name], seed)
        assert source == rule_program(GRAMMARS[name], seed)
        module = module_of(source, tmp_path / f"generated_{seed}.py")
        first = list(outcomes(module))
        assert same(first, list(outcomes(module))), seed
        results += first
    assert results.count(None) < 0.2 * len(results)
    assert len(set(results)) > 0.4 * len(results)


@pytest.mark.parametrize(
    ("a", "b"),
    [
        ((1,), (True,)),
        (0.0, -0.0),
        (0j, -0j),
        (frozenset({(0.0,)}), frozenset({(-0.0,)})),
        (namedtuple("Pair", "x y")(1, 2), (1, 2)),
        (frozenset({(1, 2)}), frozenset({(1.0, 2)})),
        ({1: 0, 2: 0}, {2: 0, 1: 0}),
        (Node(1, "a"), Node(1, "b")),
        (Residue(1), Residue(6)),
    ],
)
def test_the_oracle_tells_equal_values_apart(a, b):
    assert a == b
    assert same(a, a)
    assert not same(a, b)


def test_the_oracle_ignores_the_order_of_a_set():
    assert same(frozenset([0, 8, (0.0,)]), frozenset([(0.0,), 8, 0]))
    assert not same(frozenset([0]), frozenset([0, 8]))
    assert same((math.nan,), (float("nan"),))
