"""What the searches with queues share: a dict of nodes, and the priority of a node."""

from collections.abc import Iterator, Mapping
from operator import itemgetter
from typing import Any, TypeAlias, TypeVar

from statesearch.backends.python.neighbours import changed_state
from statesearch.costs.arithmetic import EXACT_INTEGERS, estimated
from statesearch.primitives import not_reached
from statesearch.problem import Cost, S

T = TypeVar("T")
Node: TypeAlias = "tuple[Cost, Any, Node | None, Cost]"  # g, the state, its parent, g's residue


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
    _, state, parent, _ = node_of(nodes, value)
    yield state
    while parent is not None:
        if (node := nodes.get(parent[1])) is None:
            raise changed_state(parent[1])
        _, state, parent, _ = node
        yield state


def cheapest_meeting(nodes: dict[S, Node], other: dict[S, Node]) -> tuple[Cost, S] | None:
    """Return the least sum of g at a state of both, and the first such state."""
    meetings = ((g + other[state][0], state) for g, state, _, _ in nodes.values() if state in other)
    return min(meetings, key=itemgetter(0), default=None)


def priority_of(
    g: Cost, ahead: Cost, behind: Cost, weights: tuple[int, Cost, int], has_fractions: bool
) -> Cost:
    """Return a·g + b·ahead − c·behind.

    Rounding never carries a number past a whole one, so it is harmless to whole costs. It might
    carry it past a fraction, so once a search `has_fractions`, an exact g gets an exact priority.
    """
    a, b, c = weights
    if type(g) is int and has_fractions:
        from fractions import Fraction

        g = Fraction(g)
    elif type(b) is not int and g < EXACT_INTEGERS and not has_fractions:
        b = float(b)
    priority = estimated(a * g, ahead, b)
    return estimated(priority, behind, -c) if behind else priority
