"""What the searches with queues share: a dict of nodes, and the priority of a node."""

from collections.abc import Iterator, Mapping
from operator import itemgetter
from typing import Any, TypeAlias, TypeVar

from statesearch.backends.python.neighbours import changed_state
from statesearch.costs.arithmetic import LEAST_UNROUNDED, coarsened, estimated
from statesearch.primitives import not_reached
from statesearch.problem import Cost, S

T = TypeVar("T")
Node: TypeAlias = "tuple[Cost, Any, Node | None]"  # g, the state, and its parent


def look_up(table: Mapping[S, T], value: S) -> T | None:
    """Return the entry of any value, hashable or not, or else None."""
    try:
        return table.get(value)
    except TypeError:
        return None


def node_of(nodes: dict[S, Node], value: S) -> Node:
    """Return the node of a state that has been reached."""
    if (node := look_up(nodes, value)) is None:
        raise not_reached(value)
    return node


def ancestors(nodes: dict[S, Node], value: S) -> Iterator[S]:
    """Give the states from `value` back to its root, by the newest node of each."""
    _, state, parent = node_of(nodes, value)
    yield state
    while parent is not None:
        if (node := nodes.get(parent[1])) is None:
            raise changed_state(parent[1])
        _, state, parent = node
        yield state


def cheapest_meeting(nodes: dict[S, Node], other: dict[S, Node]) -> tuple[Cost, S] | None:
    """Return the least sum of g at a state of both, and the first such state."""
    meetings = ((g + other[state][0], state) for g, state, _ in nodes.values() if state in other)
    return min(meetings, key=itemgetter(0), default=None)


def priority_of(
    g: Cost, ahead: Cost, behind: Cost, weights: tuple[int, Cost, int], has_fractions: bool
) -> Cost:
    """Return a·g + b·ahead − c·behind, rounded if floats take part, so that equal sums tie.

    Rounding never carries a small number past a whole one, so it is harmless to whole costs too.
    It might carry it past a fraction.
    """
    a, b, c = weights
    is_rounded = type(g) is float or (
        type(g) is int
        and not has_fractions
        and (type(b) is not int or float in (type(ahead), type(behind)))
    )
    if is_rounded and g < LEAST_UNROUNDED and ahead < LEAST_UNROUNDED and behind < LEAST_UNROUNDED:
        return coarsened(a * g + b * float(ahead) - c * behind)
    priority = estimated(a * g, ahead, b)
    if behind:
        priority = estimated(priority, behind, -c)
    return coarsened(priority) if type(g) is float else priority
