"""Running a generated search natively and in Python, and comparing the answers.

Each state feeds the next call, so this shows what the state registry loses in between. The audit
would hide a wrong answer by going back to Python, so a notice that only the native search gives
counts as wrong too.
"""

from collections import Counter
from unittest import mock

import statesearch
from statesearch.compiler.kernel import CompiledKernel
from tests.compiler.differential import HANDED_OVER, NATIVE, RAISES, REFUSED, WRONG, Outcome, apart
from tests.compiler.oracle import UpToEquality, same
from tests.compiler.searching import listening


def census(module, backend):
    return statesearch.census(problem_of(module), backend=backend).layers


def distances(module, backend):
    """Return the inner states, the leaves, and the cost at which each real state is found."""
    found = statesearch.distances(problem_of(module), backend=backend)
    key = module.PROBLEM["key"] or (lambda state: state)
    reached = sorted(found.items(), key=lambda item: item[0][0])
    inner = tuple((module.contents(state), cost) for state, cost in reached if state[0])
    leaves = Counter((key(state), cost) for state, cost in reached if not state[0])
    return inner, UpToEquality(leaves), [found.get(state) for state in real_states(module)]


def solve(module, backend):
    result = statesearch.solve(problem_of(module), module.ENGINE, backend=backend)
    return result.status, result.cost, result.optimal


QUESTIONS = [census, distances, solve]


def problem_of(module):
    return statesearch.make_problem(**module.PROBLEM)


def real_states(module):
    """Return the whole tree, as plain calls of the rule make it."""
    states = [module.PROBLEM["start"]]
    for state in states:  # the list grows as it is read
        found = module.neighbours(state)
        states += [new for new, _ in found] if "moves" in module.PROBLEM else found
    return states


def outcomes(module):
    """Return the outcome for each question."""
    return [outcome(question, module) for question in QUESTIONS]


def outcome(question, module):
    """The native search goes first, while the caches of the world are still cold."""
    name, hand_over = question.__name__, CompiledKernel.hand_over
    with mock.patch.object(
        CompiledKernel, "hand_over", autospec=True, side_effect=hand_over
    ) as spy:
        native, native_notices = answer(question, module, "native")
    python, python_notices = answer(question, module, "python")
    if notices := [each for each in native_notices if each not in python_notices]:
        return Outcome(WRONG, name, notices[0])
    if isinstance(native, statesearch.UnsupportedProblemError):
        kind = WRONG if "please report" in str(native) else REFUSED
        return Outcome(kind, name, str(native))
    if isinstance(python, Exception) or isinstance(native, Exception):
        if type(python) is type(native) or (question is solve and may_raise(module)):
            return Outcome(RAISES, name)
    elif same(python, native):
        return Outcome(HANDED_OVER if spy.called else NATIVE, name)
    return Outcome(
        WRONG, name, "Python gives {!r}, the machine {!r}".format(*apart(python, native))
    )


def answer(question, module, backend):
    """Return the answer or the error, and the notices."""
    with listening() as notices:
        try:
            return question(module, backend), notices
        except Exception as error:
            return error, notices


def may_raise(module):
    """Tell whether some state raises, which a search for a goal may or may not reach."""
    return isinstance(answer(census, module, "python")[0], Exception)
