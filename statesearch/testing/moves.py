"""Checks of the moves: that they repeat, their costs, and their names."""

from __future__ import annotations

from functools import lru_cache, partial

from statesearch.paths import name_move
from statesearch.plugin.source import Source
from statesearch.problem import S
from statesearch.testing.faults import FaultError, guarded
from statesearch.testing.report import Outcome
from statesearch.testing.space import Space
from statesearch.text import brief
from statesearch.verifying import read_claims


def check_repeatable(space: Space[S]) -> Outcome:
    for state in space.states:
        first, second = space.successors(state), space.successors.afresh(state)
        if first != second and state not in space.successors.cut:
            message = f"successors gave {brief(list(first))}, and then {brief(list(second))}"
            if any(type(other).__eq__ is object.__eq__ for other in first if other is not None):
                message += " (states need __eq__ and __hash__: use a frozen dataclass)"
            raise FaultError(message, state)
    return space.coverage()


def check_costs(space: Space[S]) -> Outcome:
    for state in space.states:
        for successor in space.successors(state):
            first, second = space.cost(state, successor), space.cost(state, successor)
            if first != second:
                message = f"the move to {brief(successor)} cost {first}, and then {second}"
                raise FaultError(message, state)
    return space.coverage()


def check_names(space: Space[S]) -> Outcome:
    name_of = guarded("move_name", partial(name_move, space.abilities))
    for state in space.states:
        named: dict[str, S] = {}
        for successor in space.successors(state):
            name = name_of(state, successor)
            if flaw := _flaw_of(name):
                message = f"the move to {brief(successor)} is named {brief(name)}, which {flaw}"
                raise FaultError(message, state)
            if (other := named.setdefault(name.strip(), successor)) is not successor:
                both = f"{brief(other)} and to {brief(successor)}"
                raise FaultError(f"the moves to {both} are both named {brief(name)}", state)
    return space.coverage()


@lru_cache(maxsize=4096)
def _flaw_of(name: str) -> str | None:
    if not name.replace(",", " ").strip():
        return "is blank"
    if name.splitlines() != [name]:
        return "is not one line"
    if any(claim.cost is not None for claim in read_claims(Source(text=name))):
        return "a solution file would take for a cost (add a word)"
    return None
