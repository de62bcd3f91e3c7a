"""One false promise in a random graph never yields a wrong claim, and a true one no alarm."""

import pytest
from hypothesis import given, settings, strategies as st

from tests.claims.planting import ENGINES, FAULTS, QUESTIONS, World, right_world
from tests.engines.contract import every_backend

ASKED = (*ENGINES, *QUESTIONS)
SIZES = st.integers(3, 20) | st.integers(21, 100)


def worlds(fault):
    """With a pattern, each node has two states."""
    sizes = st.integers(3, 50) if fault == "projection" else SIZES
    return st.tuples(st.integers(0, 10**6), sizes, st.just(fault))


@every_backend
@pytest.mark.parametrize("fault", FAULTS)
@settings(max_examples=3)
@given(data=st.data())
def test_a_false_promise_never_gives_a_wrong_claim_in_a_small_space(fault, backend, data):
    world = data.draw(worlds(fault))
    for question in ASKED:
        assert World(*world).outcome(question, backend) != "wrong", question


@pytest.mark.slow
@every_backend
@pytest.mark.parametrize("fault", FAULTS)
def test_nor_does_it_in_many_more(fault, backend):
    for seed in range(20):
        size = (4, 9, 25, 50 if fault == "projection" else 100)[seed % 4]
        for question in ASKED:
            assert World(seed, size, fault).outcome(question, backend) != "wrong", (seed, question)


@pytest.mark.parametrize("fault", sorted(set(FAULTS) - {"projection"}))  # that is tested when made
def test_each_planted_fault_would_mislead_a_search_that_is_not_tested(fault, untested):
    questions = ("auto", "bae", "count", "backward", "distances")
    worlds = ((seed, size) for seed in range(300) for size in (8, 30))
    assert any(World(*w, fault).outcome(q, "python") == "wrong" for w in worlds for q in questions)


def assert_no_alarm(numbers):
    for number in numbers:
        question, backend = ASKED[number // 6 % len(ASKED)], ("python", "auto")[number % 5 == 0]
        outcome = right_world(number).outcome(question, backend)
        assert outcome in ("right", "unsuited", "no claim"), (number, question)


def test_right_problems_raise_no_alarm():
    assert_no_alarm(range(360))


@pytest.mark.slow
def test_nor_do_ten_thousand():
    assert_no_alarm(range(10_000))
