"""Tests that the rules are pure: they give the same answer again, and change no state."""

from collections.abc import Collection, Iterator, Mapping
from typing import Any

from statesearch.claims.faults import FaultError, guarded
from statesearch.claims.sample import Sample
from statesearch.costs.arithmetic import is_equal
from statesearch.model.equality import class_made_anew
from statesearch.problem import Cost, S
from statesearch.support.text import brief


def require_same_states(
    sample: Sample[S], rule: str, state: object, once: Collection[S], again: Collection[S]
) -> None:
    """Two calls of a rule must give the same states, in any order."""
    if set(once) != set(again):
        message = f"{rule} gave {brief(list(once))}, and then {brief(list(again))}"
        raise _explained(sample, message, state, once, again)


def require_same_moves(
    sample: Sample[S], state: S, once: Mapping[S, Cost | None], again: Mapping[S, Cost | None]
) -> None:
    """Two calls must give the same successors, at the same costs. None is one not asked for."""
    if once == again or state in sample.successors.cut:
        return
    rule = "moves" if sample.real.moves else "successors"
    require_same_states(sample, rule, state, once, again)
    for successor, cost in again.items():
        earlier = once[successor]
        if earlier is None or cost is None or is_equal(earlier, cost):
            continue
        message = f"the move to {brief(successor)} cost {earlier}, and then {cost}"
        if sample.real.moves:
            message = f"moves gave {brief([*once.items()])}, and then {brief([*again.items()])}"
        raise _explained(sample, message, state, (), ())


def require_fresh_moves(sample: Sample[S], state: S) -> None:
    """A rule must not return one iterator again, as a generator under `@cache` does."""
    name = "moves" if sample.real.moves else "successors"
    rule = guarded(name, getattr(sample.real, name))
    given = rule(real_state := sample.real_state(state))
    if isinstance(given, Iterator) and rule(real_state) is given:
        message = f"{name}({brief(state)}) returns the same iterator each time, which is now empty"
        raise FaultError(message, state, "return a list")


def require_same_verdict(sample: Sample[S], state: S) -> None:
    """Two calls of the goal test must agree."""
    if bool(sample.is_goal(state)) != bool(sample.is_goal(state)):
        raise _explained(sample, "is_goal gave one answer, and then the other", state, (), ())


def require_same_key(sample: Sample[Any], state: Any) -> None:
    """A state must still have the key that it had when a search first met it."""
    if (now := sample.model.origin.inner_state(state.state)) != state:
        message = f"a state had the key {brief(state.key)}, and now has {brief(now.key)}"
        advice = (
            "either the key differs from call to call, or the state was changed in place, as it is"
            " after a shallow copy (a move must copy each part that it changes)"
        )
        raise FaultError(message, state, advice)


def _explained(
    sample: Sample[S], message: str, state: object, once: Collection[S], again: Collection[S]
) -> FaultError:
    """Return the fault of two calls that differ, with its likeliest cause."""
    identities = ([sample.real.identity(sample.real_state(s)) for s in c] for c in (once, again))
    if once and (kind := class_made_anew(*identities)):
        message += " (states need __eq__ and __hash__: use a frozen dataclass)"
        advice = (
            f"{kind.__name__} has no __eq__, so a state that is made again equals no other, not"
            " even the goal (a key would also do)"
        )
    else:
        advice = (
            f"that was for {brief(state)}, and a rule must give the same answer each time: it must"
            " not use up an iterator, draw at random, or keep its own set of the states seen"
        )
    return FaultError(message, state, advice)
