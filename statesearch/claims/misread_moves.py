"""Moves that are written in one form, and read as another."""

from contextlib import suppress
from itertools import islice
from numbers import Number
from typing import Any

from statesearch.claims.faults import FaultError
from statesearch.claims.kinds import kind_of
from statesearch.claims.sample import Sample
from statesearch.model.model import Model
from statesearch.model.moves import NO_ACTION
from statesearch.support.text import brief

_MOST_ITEMS = 20  # that are looked at in one collection


def require_moves_to_be_read(sample: Sample[Any]) -> None:
    """The moves from the start must not be written in another form than they are read in."""
    if sample.real.moves:
        _require_moves_to_have_costs(sample)
        _require_moves_to_lead_away(sample)
    else:
        _require_states_as_successors(sample)


def _require_states_as_successors(sample: Sample[Any]) -> None:
    """`successors` must not give tuples such as (state, cost), each of which is then a dead end."""
    start, real = sample.starts[0], sample.real
    if not (items := sample.successors.known.get(start)):
        return
    kind, given = kind_of(real.start), list(map(sample.real_state, islice(items, _MOST_ITEMS)))
    if not all(isinstance(g, tuple) and len(g) in (2, 3) and kind_of(g) != kind for g in given):
        return
    inside = (part for item in given for part in item if kind_of(part) == kind)
    if any(_is_live(real, item) for item in given) or not any(
        part != real.start and _is_live(real, part) for part in inside
    ):
        return
    raise FaultError(
        f"successors({brief(start)}) gives {brief(next(iter(items)))}, which was taken for a state",
        start,
        "give the states alone, or give (state, cost) or (state, cost, action) as moves instead of"
        " successors",
    )


def _require_moves_to_have_costs(sample: Sample[Any]) -> None:
    """`moves` must not give states such as (x, y), which are read as a state x and a cost y."""
    start, real = sample.starts[0], sample.real
    known, kind = sample.successors.known.get(start, {}), kind_of(real.start)
    pairs = [(sample.real_state(other), cost) for other, cost in islice(known.items(), _MOST_ITEMS)]
    is_shaped = pairs and isinstance(real.start, tuple) and len(real.start) in (2, 3)
    if is_shaped and all(kind_of(pair) == kind and not _is_live(real, pair[0]) for pair in pairs):
        raise FaultError(
            f"moves({brief(start)}) gives {brief(pairs[0])}, which was taken for the state"
            f" {brief(pairs[0][0])} and a cost",
            start,
            "if it is a state, give the function as successors instead of moves",
        )


def _require_moves_to_lead_away(sample: Sample[Any]) -> None:
    """`moves` must not give edges (here, there, weight), each of which is then a loop."""
    start, real = sample.starts[0], sample.real
    if list(sample.successors.known.get(start, ())) != [start]:
        return
    states, loops = [real.start], []
    for state in islice(states, _MOST_ITEMS):  # the list grows as it is read
        with suppress(Exception):  # a cost need not be a state
            for move in islice(real.moves_from(state), _MOST_ITEMS):
                if move.successor != state:
                    return
                loops.append(move)
                states += [move.cost] * (move.cost not in states)
    are_triples = all(isinstance(move.action, Number) for move in loops)
    leaving = {move.successor for move in loops if move.cost != move.successor}
    if len(leaving) >= (2 if are_triples else 4) or (are_triples and _is_star(real, loops)):
        edge = tuple(part for part in loops[0] if part is not NO_ACTION)
        raise FaultError(
            f"moves({brief(start)}) gives {brief(edge)}, which is read as a move back to"
            f" {brief(start)}, and so is every other move",
            start,
            "if that is an edge (here, there, weight), give (there, weight)",
        )


def _is_live(real: Model[Any], value: Any) -> bool:
    """Say whether the rules take a value for a state that has a move, or is a goal."""
    with suppress(Exception):
        return bool(real.is_goal(value) or list(islice(real.successors(value), 1)))
    return False


def _is_star(real: Model[Any], loops: list[Any]) -> bool:
    """Say whether the loops' costs name several states, with a goal among them."""
    theres = {move.cost for move in loops} - {real.start}
    return len(theres) > 1 and any(map(real.is_goal, theres))
