"""`why_not_compiled`: what keeps a problem's rules in plain Python."""

from contextlib import suppress
from typing import Any

from statesearch.backends import find_kernel
from statesearch.backends.switch import compiler_objection
from statesearch.errors import UnsupportedProblemError
from statesearch.model.model import model_of
from statesearch.problem import Problem
from statesearch.transforms.keys import over_keys

_EVERY_ROLE = ("is_goal", "cost", "predecessors", "heuristic", "heuristic_to_start")


def why_not_compiled(problem: Problem[Any]) -> str | None:
    """Return the file, line and cause that keep the rules from running natively, or else None.

    Every rule is compiled, and tried on a few states. A problem with a kernel needs no compiling.

    >>> from statesearch import make_problem
    >>> why_not_compiled(make_problem(start=0, successors=lambda n: [print(n)])) is None
    False
    """
    model = over_keys(model_of(problem))
    with suppress(UnsupportedProblemError):  # the kernel cannot be loaded
        if find_kernel(model, "native"):
            return None
    return compiler_objection(model, _EVERY_ROLE)
