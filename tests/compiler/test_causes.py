"""A refusal gives the true cause, and the user's line."""

import re
from dataclasses import dataclass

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
