"""The families of generated programs, each with its way of being run."""

from collections.abc import Callable
from contextlib import suppress
from functools import partial
from typing import NamedTuple

from tests.compiler import differential, set_loops, whole_searches
from tests.compiler.generator import GRAMMARS, module_of, rule_program, search_program


class Family(NamedTuple):
    source: Callable  # of the program with a seed
    outcomes: Callable  # of a module, run both ways
    run_in_python: Callable

    def load(self, seed, folder):
        return module_of(self.source(seed), folder / f"generated_{seed}.py")


def outcomes_of_rule(module):
    return differential.outcomes(module.rule, module.STATES, module.HAS_KEY)


def run_rule(module):
    for state in module.STATES:
        with suppress(Exception):
            module.rule(state)


def run_search(module):
    for question in whole_searches.QUESTIONS:
        whole_searches.answer(question, module, "python")


FAMILIES = {"set-loops": Family(set_loops.program, outcomes_of_rule, run_rule)}
for name, grammar in GRAMMARS.items():
    FAMILIES[name] = Family(partial(rule_program, grammar), outcomes_of_rule, run_rule)
    if name != "sizes":
        source = partial(search_program, grammar)
        FAMILIES[f"{name}-search"] = Family(source, whole_searches.outcomes, run_search)
