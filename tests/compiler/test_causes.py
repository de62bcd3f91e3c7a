"""A refusal gives the true cause, and the user's line."""

import re
from dataclasses import dataclass
from decimal import Decimal
from enum import Enum

from statesearch import make_problem, why_not_compiled
from tests.compiler.searching import place_of


def cause_of(successors, start=1):
    return why_not_compiled(make_problem(start=start, successors=successors))


def test_a_statement_of_many_lines_is_blamed_for_the_right_one():
    def successors(n):
        return [
            abs(n + 1),
            n @ n,
        ]

    assert cause_of(successors) == place_of(successors, 3) + "the operator @ is not compiled"


def test_a_special_method_that_does_not_compile_is_not_said_to_change_anything():
    @dataclass(frozen=True)
    class Word:
        text: str

        def __lt__(self, other):
            return bool(re.match(self.text, other.text))

    cause = cause_of(lambda word: sorted([word, Word(word.text + "a")]), Word("a"))
    assert "Word.__lt__ is needed" in cause
    assert cause.endswith(place_of(Word.__lt__, 1) + "re.match is not compiled")


def test_a_function_that_is_found_at_run_time_is_not_said_to_change_anything():
    class Doubler:
        def __call__(self, n):
            return 2 * n

    steps = [Doubler()] * 50

    def successors(n):
        return [steps[n % 50](n)]

    cause = cause_of(successors)
    assert cause == place_of(successors, 1) + "it calls a function that is known only at run time"


def test_an_operation_on_an_opaque_object_names_its_type():
    prices = [Decimal(1), Decimal(2)]
    cause = cause_of(lambda n: [n + int(2 * prices[n % 2])])
    assert cause.endswith("these types are not compiled: Decimal (it is written in C)")


def test_a_state_that_cannot_be_held_names_the_type_of_the_part():
    class Side(Enum):
        LEFT = 1

        def __str__(self):
            return "left"

    assert cause_of(lambda state: [state], (1, Side.LEFT)).endswith("Side (it has its own __str__)")
