"""Search one puzzle in this process, and print a digest of the answer with any notices.

Usage: python -m benchmarks.planted.search PUZZLE on|off|python
"""

import json
import sys
from importlib import import_module

import statesearch
from statesearch.claims.allowance import Allowance
from statesearch.compiler.kernel import CompiledKernel
from statesearch.support.notices import notices_to


def problem_of(puzzle):
    return statesearch.make_problem(start=puzzle.START, moves=puzzle.moves)


def main(name: str, mode: str) -> None:
    Allowance.is_due = lambda *_, **__: False  # the checks of claims must catch nothing
    if mode == "off":
        CompiledKernel.audit = lambda *_: None
    problem = problem_of(import_module(f"benchmarks.planted.{name}"))
    notices: list[str] = []
    with notices_to(notices.append):
        costs = statesearch.distances(problem, backend="python" if mode == "python" else "native")
    print(json.dumps([hash(frozenset(costs.items())), notices]))


if __name__ == "__main__":
    main(*sys.argv[1:])
