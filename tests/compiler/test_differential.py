"""Compiled rules give what CPython gives, and leave it only the work that they say they do."""

from collections import Counter

import pytest

from statesearch.compiler.errors import NotCompiledError, SideEffectError
from statesearch.compiler.machine import IMPURE, Failure
from tests.compiler import differential, operations
from tests.compiler.cases import all_cases, objects, worlds
from tests.compiler.differential import (
    HANDED_OVER,
    NATIVE,
    RAISES,
    REFUSED,
    WRONG,
    CompiledRule,
    outcome,
    outcomes,
)
from tests.compiler.programs import FAMILIES

CASES = all_cases()
WITH_SIDE_EFFECTS = [
    worlds.appends_to_the_world,
    worlds.changes_a_cached_value,
    worlds.changes_a_default,
    worlds.changes_the_world_through_an_alias,
    worlds.counts_calls,
    worlds.defaultdict_growth_is_seen,
    worlds.draws_random_numbers,
    worlds.prints,
]
# For each family of programs, how many seeds are tried, and what share must be answered natively.
SAMPLES = {
    "general": (70, 0.55),
    "set-loops": (80, 0.55),
    "identity": (20, 0.55),
    "aliases": (15, 0.8),
    "laziness": (15, 0.4),
    "caches": (20, 0.4),
    "orders": (15, 0.4),
    "equals": (20, 0.7),
    "churn": (15, 0.8),
    **{name: (3, 0.3) for name in FAMILIES if name.endswith("-search")},
}


@pytest.fixture(params=["tuned", "plain"])
def _either_code(request, monkeypatch):
    """The plain code is the interpreter, which the sanitizers can see into."""
    monkeypatch.setenv("STATESEARCH_PLAIN_CODE", "1" * (request.param == "plain"))


@pytest.mark.filterwarnings("ignore::RuntimeWarning", "ignore::DeprecationWarning")
@pytest.mark.usefixtures("_either_code")
@pytest.mark.parametrize("name", CASES)
def test_rule_agrees_with_python(name):
    assert surprises(CASES[name]) == []


def surprises(case):
    """Return the outcomes that are not what the case says that they must be."""

    def is_expected(position, found):
        if case.refused:
            return found.kind == REFUSED and case.refused in found.detail
        return found.kind in ([HANDED_OVER] if position in case.handed_over else [NATIVE, RAISES])

    worlds.GROWING.clear()
    objects.GROUPS.clear()
    found = outcomes(case.rule, case.inputs)
    return [(at, each) for at, each in enumerate(found) if not is_expected(at, each)]


@pytest.mark.filterwarnings("ignore::RuntimeWarning", "ignore::DeprecationWarning")
@pytest.mark.parametrize("stand_in", [lambda state: print(state), lambda state: state // 0])
def test_no_case_passes_unless_it_is_compiled_or_says_that_it_is_not(stand_in, monkeypatch):
    """The compiler is given a rule that it refuses, or one that fails on every state."""
    monkeypatch.setattr(differential, "CompiledRule", lambda *_: CompiledRule(stand_in, [0]))
    passing = [case for case in CASES.values() if not surprises(case)]
    assert all(case.refused or len(case.handed_over) == len(case.inputs) for case in passing)


@pytest.mark.parametrize("rule", WITH_SIDE_EFFECTS)
def test_rule_with_a_side_effect_sends_the_whole_search_to_python(rule):
    worlds.GROWING.clear()
    objects.GROUPS.clear()
    case = rule.case
    with pytest.raises(NotCompiledError if case.refused else Failure) as caught:
        CompiledRule(rule, case.inputs)(case.inputs[-1])
    assert caught.type is SideEffectError or caught.value.args == (IMPURE,)


@pytest.mark.filterwarnings("ignore::SyntaxWarning")
@pytest.mark.parametrize("name", SAMPLES)
def test_generated_programs_agree_with_python(name, tmp_path, monkeypatch):
    """As in a long run, odd seeds are interpreted."""
    family, (seeds, least_native), tally = FAMILIES[name], SAMPLES[name], Counter()
    for seed in range(seeds):
        monkeypatch.setenv("STATESEARCH_PLAIN_CODE", "1" * (seed % 2))
        found = family.outcomes(family.load(seed, tmp_path))
        assert [each for each in found if each.kind == WRONG] == [], f"seed {seed}"
        tally.update(each.kind for each in found)
    assert tally[NATIVE] >= least_native * tally.total()


@pytest.mark.parametrize("statement", operations.statements())
def test_operation_agrees_with_python_on_values_of_all_types(statement, tmp_path):
    done, failed = operations.outcomes_of(statement, tmp_path / "operation.py", most=50)
    assert [each for each in done + failed if each.kind in (WRONG, REFUSED)] == []
    assert NATIVE in [each.kind for each in done]


@pytest.mark.parametrize("other", [lambda n: n + 2, lambda n: n + 1.0, lambda n: n // 0])
def test_another_value_or_type_or_an_error_counts_as_wrong(other):
    compiled = CompiledRule(lambda n: n + 1, [1])
    assert outcome(lambda n: n + 1, compiled, 1).kind == NATIVE
    assert outcome(other, compiled, 1).kind == WRONG
