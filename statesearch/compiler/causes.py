"""The words that say why the machine has left a search to Python."""

from statesearch.compiler.blame import is_compilers_fault
from statesearch.compiler.errors import DifferenceError, NotCompiledError, SideEffectError
from statesearch.compiler.linking import Linked
from statesearch.compiler.machine import IDENTITY, IMPURE, SET_ORDER, TOO_LARGE, Failure
from statesearch.compiler.real_rules import RealRules
from statesearch.runs.run import Run
from statesearch.support.text import brief

_CAUSES = {
    SET_ORDER: "the result may depend on the order of a set",
    TOO_LARGE: "it takes too much memory for one state",
    IMPURE: "it changes its state, or an object that outlives the rule",
    IDENTITY: "the result may depend on whether two equal values are one object",
}


def last_failure(linked: Linked, code: int) -> NotCompiledError:
    """Return why, and on which line, the machine has just failed in a rule."""
    place = linked.place_of_failure()
    vague = "it meets a value or an error that only Python can handle"
    cause = (place and place.cause) or _CAUSES.get(code) or linked.world.with_suspects(vague)
    return (SideEffectError if code == IMPURE else NotCompiledError)(cause, place and str(place))


def cause_of(error: Exception) -> str | None:
    """Return why an error leaves the search to Python, or None if it must be raised as it is."""
    if isinstance(error, NotCompiledError):
        return error.cause
    if isinstance(error, DifferenceError):
        return (
            f"the compiled {error.role} differs from Python's at {brief(error.state)}"
            " (unless your rules are not repeatable, please report this)"
        )
    if isinstance(error, Failure) and error.args[0] in (SET_ORDER, IDENTITY):
        return _CAUSES[error.args[0]]
    if isinstance(error, Failure | RecursionError):
        return "a state or a cost cannot be held natively"
    if is_compilers_fault(error, RealRules.answer, Run.check_limits):
        return f"the compiler failed with {brief(error, 200)} (please report this)"
    return None
