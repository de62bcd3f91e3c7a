"""Judging the text of a solution file, as `verify` does."""

from contextlib import nullcontext

from statesearch import Limits, Registry, Source
from statesearch.cases.setup import Setup
from statesearch.verdicts.written_solutions import verify_cases


def verdicts(problems, text, *, puzzle=object, limits=None, only=None):
    """`puzzle` is the class whose optional methods help to read the moves."""

    class Given(puzzle):
        def read(self, _source):
            return problems

    registry = Registry()
    registry.add_puzzle("given", Given)
    setup, solution = Setup(registry, "given", {}), Source("out", text=text)
    limits = limits or Limits()
    return list(verify_cases(setup, Source(), solution, limits, lambda _: nullcontext(), only))
