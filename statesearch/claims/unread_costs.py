"""Costs that a problem holds but that no engine reads, so that every move would cost 1."""

import inspect
import re
from collections.abc import Callable, Iterator, Sequence
from itertools import chain, islice, pairwise
from typing import Any

from statesearch.claims.faults import FaultError
from statesearch.claims.references import references_in
from statesearch.claims.sample import Sample
from statesearch.costs.arithmetic import as_cost

_MOST_VALUES, _MOST_MOVES = 20, 1000
# What other libraries and textbooks call the cost of a move, in lower case and without underscores.
_COST_METHOD = re.compile(
    "(get|calc|calculate|compute)?(action|arc|edge|move|path|step|transition|travel)?"
    "(costs?|weight|distance(?=between))(fn|func|function|of|to|between)?|edgelength"
)
# With one argument, any other may well be the cost of a whole path, or an estimate.
_COST_OF_ONE_MOVE = re.compile("(action|arc|edge|move|step|transition)_?cost|^costs$")


def require_costs_to_be_read(sample: Sample[Any], path: Sequence[Any] = ()) -> None:
    """A problem whose moves all cost 1 must have no other costs, unless it says `cost = None`."""
    source = sample.real.origin.source
    if sample.real.cost is not None or sample.real.origin.counts_moves:
        return
    values = [value for table in sample.tables for value in islice(table.values(), _MOST_VALUES)]
    are_numbers = all(type(value) is not bool and as_cost(value) is not None for value in values)
    if are_numbers and any(value != 1 for value in values):
        raise FaultError(
            "successors returns a dict of numbers, but only its keys are read, so every move"
            " would cost 1",
            advice="if the numbers are costs, give the function as moves instead of successors,"
            " and if not, return a list of the keys",
        )
    for name, method in () if source is None else _unused_cost_methods(source):
        if _gives_other_costs(sample, path, name, method):
            raise FaultError(
                f"{type(source).__name__} has a method {name}, which no engine uses, so every move"
                " would cost 1",
                advice="write cost(self, state, successor) instead, or cost = None if moves do"
                " cost 1",
            )


def _unused_cost_methods(source: object) -> Iterator[tuple[str, Callable[..., Any]]]:
    """A table or a property is no method. One that the class's other code names is a helper."""
    names = [name for name in dir(source) if _COST_METHOD.fullmatch(name.lower().replace("_", ""))]
    for name in names:
        if callable(inspect.getattr_static(source, name, None)):
            members = (m for kind in type(source).__mro__ for m in vars(kind).items())
            codes = (m.__code__ for n, m in members if n not in names and inspect.isfunction(m))
            if not any(name in read.names for code in codes for read in references_in(code)[0]):
                yield name, getattr(source, name)


def _gives_other_costs(
    sample: Sample[Any], path: Sequence[Any], name: str, method: Callable[..., Any]
) -> bool:
    """Try a method on some moves, with the arguments in the order that is usual for so many."""
    try:
        count = len(inspect.signature(method).parameters)
    except ValueError:  # it is written in C
        return False
    if not 1 <= count <= 4 or (count == 1 and not _COST_OF_ONE_MOVE.search(name.lower())):
        return False
    known = ((s, other) for s, others in sample.successors.known.items() for other in others)
    moves = chain(islice(pairwise(path), _MOST_MOVES), islice(known, _MOST_MOVES))
    try:
        for move in moves:
            here, there = map(sample.real_state, move)
            usual = [(there,), (here, there), (here, None, there), (0, here, None, there)]
            if method(*usual[count - 1]) != 1:
                return True
    except (NotImplementedError, AssertionError):  # it has no costs, or checks its arguments
        return False
    except Exception:  # it looks the cost up by an action
        return True
    return False
