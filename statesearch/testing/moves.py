"""Checks of the moves: that they repeat, their costs, and their names."""

from functools import lru_cache
from itertools import islice

from statesearch.claims.faults import FaultError, guarded
from statesearch.claims.iterators import require_no_iterators
from statesearch.claims.misread_moves import require_moves_to_be_read
from statesearch.claims.purity import require_same_moves
from statesearch.claims.sample import MOST_NEIGHBOURS
from statesearch.claims.unread_costs import require_costs_to_be_read
from statesearch.costs.arithmetic import format_cost
from statesearch.model.move_names import name_move
from statesearch.model.moves import NO_ACTION, Move
from statesearch.problem import S
from statesearch.support.text import brief
from statesearch.testing.report import Outcome
from statesearch.testing.space import Space
from statesearch.verdicts.solution_files import Claim


def check_repeatable(space: Space[S]) -> Outcome:
    """A problem's `moves` give the successors and the costs at once."""
    require_no_iterators(space.real)
    for state in space.states:
        require_same_moves(space, state, space.successors(state), space.successors.afresh(state))
    require_moves_to_be_read(space)
    require_costs_to_be_read(space)
    return space.coverage()


def check_costs(space: Space[S]) -> Outcome:
    for state in space.states:
        again = {other: space.cost_afresh(state, other) for other in space.successors(state)}
        require_same_moves(space, state, space.moves(state), again)
    return space.coverage()


def check_bound(space: Space[S]) -> Outcome:
    for state in map(space.real_state, space.states):
        if type(state) is not int or not 0 <= state < (space.real.bound or 0):
            raise FaultError(f"the bound is {space.real.bound}, but {brief(state)} is a state")
    return space.coverage()


def check_names(space: Space[S]) -> Outcome:
    """A move is named by `move_name`, or else by its action.

    Only actions can tell parallel moves apart. They may be any value, so one that is hard to read
    as text gets only a warning.
    """
    real, warning, has_names = space.real, None, False
    name_of = guarded(
        "move_name", lambda s, m: name_move(real, space.real_state(s), m[0], m.action)
    )
    for state in space.states:
        named: dict[str, Move] = {}
        for move in _real_moves(space, state):
            if not real.move_name and move.action is NO_ACTION:
                continue
            name, has_names = name_of(state, move), True
            if flaw := _flaw_of(name):
                where = f"the move to {brief(move.successor)}"
                warning = warning or f"{where} is named {brief(name)}, which {flaw}"
                if real.move_name:
                    raise FaultError(warning, state)
            other = named.setdefault(name.strip(), move)
            if real.identity(other.successor) != real.identity(move.successor):
                both = f"to {brief(other.successor)} and to {brief(move.successor)}"
            elif not real.move_name and other.cost != move.cost:
                costs = f"{format_cost(other.cost)} and {format_cost(move.cost)}"
                both = f"to {brief(move.successor)} that cost {costs}"
            else:
                continue
            raise FaultError(f"the moves {both} are both named {brief(name)}", state)
    space.warnings += [warning] if warning else []
    if real.move_name or has_names:
        return space.coverage()
    return Outcome("skipped", "the moves have no actions")


def _real_moves(space: Space[S], state: S) -> list[Move]:
    return list(islice(space.real.moves_from(space.real_state(state)), MOST_NEIGHBOURS))


@lru_cache(maxsize=4096)
def _flaw_of(name: str) -> str | None:
    if not name.replace(",", " ").strip():
        return "is blank"
    if name.splitlines() != [name]:
        return "is not one line"
    if Claim(1, None, name).with_cost().cost is not None:
        return "a solution file would take for a cost (add a word)"
    return None
