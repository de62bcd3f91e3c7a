"""Moves and costs that are written in one form, and read as another."""

from collections.abc import Iterable, Iterator
from contextlib import suppress
from itertools import islice
from numbers import Number
from types import FunctionType
from typing import Any

from statesearch.claims.faults import FaultError
from statesearch.claims.kinds import kind_of
from statesearch.claims.sample import Sample
from statesearch.costs.arithmetic import as_cost
from statesearch.model.model import Model
from statesearch.model.moves import NO_ACTION
from statesearch.support.text import brief

_MOST_ITEMS = 20  # that are looked at in one collection
# What other libraries and textbooks call the cost of a move, in lower case and without underscores.
_COST_METHODS = frozenset(
    {
        *("costs", "actioncost", "edgecost", "movecost", "pathcost", "stepcost", "transitioncost"),
        *("costof", "costbetween", "distancebetween", "edgeweight", "weight", "cost"),
    }
)


def require_moves_to_be_read(sample: Sample[Any]) -> None:
    """The moves from the start must not be written in another form than they are read in."""
    (_require_moves_to_lead_away if sample.real.moves else _require_states_as_successors)(sample)


def _require_states_as_successors(sample: Sample[Any]) -> None:
    """`successors` must not give tuples such as (state, cost), each of which is then a dead end."""
    start, known = sample.starts[0], sample.successors.known
    if not (items := known.get(start)):
        return
    kind = kind_of(sample.real_state(start))
    for item in items:
        given = sample.real_state(item)
        is_shaped = type(given) is tuple and len(given) in (2, 3) and kind in map(kind_of, given)
        if not is_shaped or kind_of(given) == kind or known.get(item) != {} or sample.is_goal(item):
            return
    raise FaultError(
        f"successors({brief(start)}) gives {brief(next(iter(items)))}, which was taken for a state",
        start,
        "give the states alone, or give (state, cost) or (state, cost, action) as moves instead of"
        " successors",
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


def require_costs_to_be_read(sample: Sample[Any]) -> None:
    """A problem whose moves all cost 1 must have no other costs that go unread."""
    if sample.real.cost is not None:
        return
    values = [value for table in sample.tables for value in islice(table.values(), _MOST_ITEMS)]
    are_numbers = all(type(value) is not bool and as_cost(value) is not None for value in values)
    if are_numbers and any(value != 1 for value in values):
        raise FaultError(
            "successors returns a dict of numbers, but only its keys are read, so every move"
            " would cost 1",
            advice="if the numbers are costs, give the function as moves instead of successors,"
            " and if not, return a list of the keys",
        )
    source = sample.real.origin.source
    for name, method in _unused_cost_methods(source):
        if not _gives_only_ones(sample, source, method):
            raise FaultError(
                f"{type(source).__name__} has a method {name}, which no engine uses, so every move"
                " would cost 1",
                advice="write cost(self, state, successor) instead, or cost = None if moves do"
                " cost 1",
            )


def _is_star(real: Model[Any], loops: list[Any]) -> bool:
    """Say whether the loops' costs name several states, with a goal among them."""
    theres = {move.cost for move in loops} - {real.start}
    return len(theres) > 1 and any(map(real.is_goal, theres))


def _unused_cost_methods(source: object) -> Iterator[tuple[str, FunctionType]]:
    """A table is no method. One that the class's own code names is a helper."""
    if source is None or hasattr(source, "cost"):
        return
    members = {n: m for kind in type(source).__mro__[-2::-1] for n, m in vars(kind).items()}
    methods = {name: member for name, member in members.items() if type(member) is FunctionType}
    for name, method in methods.items():
        if name.lower().replace("_", "").removeprefix("get") in _COST_METHODS:
            least_arguments = 1 if "cost" in name.lower() and name != "path_cost" else 2
            is_named = any(name in _names_in(other.__code__) for other in methods.values())
            if method.__code__.co_argcount > least_arguments and not is_named:
                yield name, method


def _names_in(code: Any) -> Iterable[str]:
    inner = (constant for constant in code.co_consts if hasattr(constant, "co_names"))
    return [*code.co_names, *(name for each in inner for name in _names_in(each))]


def _gives_only_ones(sample: Sample[Any], source: object, method: FunctionType) -> bool:
    """Try a method on some moves, with the arguments in the order that is usual for so many."""
    moves = ((s, other) for s, others in sample.successors.known.items() for other in others)
    try:
        for move in islice(moves, 50 * _MOST_ITEMS):
            here, there = map(sample.real_state, move)
            usual = [(there,), (here, there), (here, None, there), (0, here, None, there)]
            if method(source, *usual[method.__code__.co_argcount - 2]) != 1:
                return False
    except Exception:
        return False
    return True
