"""Running a rule on the machine and in CPython, and comparing the two.

The machine may give Python's value, refuse the rule, or hand a state over. Nothing else is right.
To try generated programs for an hour: `python -m tests.compiler.differential --seconds 3600`.
"""

import math
import traceback
from operator import itemgetter
from types import SimpleNamespace
from typing import NamedTuple

from statesearch.compiler.errors import NotCompiledError
from statesearch.compiler.linking import Linked
from statesearch.compiler.machine import IMPURE, SET_ORDER, Failure
from tests.compiler.oracle import same

NATIVE, RAISES, REFUSED, HANDED_OVER, WRONG = "native", "raises", "refused", "handed over", "WRONG"
CAUSES = {IMPURE: "impure", SET_ORDER: "set order"}


class Outcome(NamedTuple):
    """What became of one input. With RAISES, the machine gets as far as Python's error."""

    kind: str
    state: object
    detail: str = ""


class CompiledRule:
    """A function of one value, as the successors of a problem. No two of its states are merged.

    Without a key, whole results are hashed and compared by the state registry.
    """

    def __init__(self, rule, inputs, has_key=True):
        def successors(numbered):
            yield -1 - numbered[0], rule(numbered[1])

        members = {"successors": successors, "key": itemgetter(0) if has_key else None}
        problem = SimpleNamespace(starts=tuple(inputs), given=members, goal_states=None)
        self.linked = Linked(problem, ["successors"], False, lambda size: None)
        self.machine, self.calls, self.last = self.linked.machine, 0, None
        self.machine.set_up(
            self.linked.numbers, has_key=has_key, has_unit_costs=False, dead_end=math.inf
        )

    def __call__(self, state):
        self.calls += 1
        number = self.machine.number((self.calls, state), self.calls, True)
        [(self.last, _)] = self.machine.apply("successors", number)
        return self.machine.state(self.last)[1]

    def recognises(self, value):
        """Say whether the registry takes Python's value for the last result."""
        key = -1 - self.calls
        try:
            return self.machine.number((key, value), key, False) == self.last
        except (Failure, NotCompiledError):
            return True  # it says that it cannot tell


def outcomes(rule, inputs, has_key=True):
    """Return the outcome for each input. An error of the compiler's own is raised."""
    try:
        compiled = CompiledRule(rule, inputs, has_key)
    except NotCompiledError as error:
        return [Outcome(REFUSED, state, str(error)) for state in inputs]
    return [outcome(rule, compiled, state) for state in inputs]


def outcome(rule, compiled, state):
    place = None
    try:
        native = compiled(state)
    except (NotCompiledError, MemoryError) as error:
        native = Outcome(HANDED_OVER, state, str(error))
    except Failure as failure:
        place, cause = compiled.linked.place_of_failure(), CAUSES.get(failure.args[0], "unsure")
        native = Outcome(HANDED_OVER, state, f"{place}: {cause}")
    try:
        python = rule(state)
    except Exception as error:
        if isinstance(native, Outcome):
            return native._replace(kind=RAISES) if str(place) in places_of(error) else native
        return Outcome(WRONG, state, f"Python raises {error!r}, but the machine gives {native!r}")
    if isinstance(native, Outcome):
        return native
    if same(native, python):
        if not compiled.recognises(python):
            return Outcome(WRONG, state, f"the registry holds {python!r} twice")
        return Outcome(NATIVE, state)
    return Outcome(
        WRONG, state, "Python gives {!r}, the machine {!r}".format(*apart(python, native))
    )


def places_of(error):
    """Return the lines that were running when the error was raised, as the compiler names them."""
    frames = traceback.extract_tb(error.__traceback__)
    return {f"{frame.filename}:{frame.lineno}" for frame in frames}


def apart(one, other):
    """Return the first parts in which two nested tuples differ."""
    if type(one) is type(other) is tuple and len(one) == len(other):
        return next(apart(a, b) for a, b in zip(one, other, strict=True) if not same(a, b))
    return one, other


if __name__ == "__main__":
    from tests.compiler.campaign import main

    main()
