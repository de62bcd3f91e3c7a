"""Checks of a key: it can be stored, and states with equal keys have the same future."""

from collections.abc import Hashable
from contextlib import suppress
from itertools import islice
from typing import Any

from statesearch.costs.arithmetic import format_cost, is_equal
from statesearch.model.moves import Move
from statesearch.support.text import brief, counted
from statesearch.testing.faults import FaultError, guarded
from statesearch.testing.report import Outcome
from statesearch.testing.space import MOST_NEIGHBOURS, Space
from statesearch.transforms.keys import Keyed

_MOST_TWINS_COMPARED = 20  # to recognise a state that is not hashable


def check_futures(space: Space[Any]) -> Outcome:
    """Visit the real states, and compare each with the first that had its key.

    The others are its twins. They are kept in the space, since a search may meet them instead.
    """
    if not space.searchable:
        return Outcome("skipped", "the states or their moves grow too large")
    keyed, seen = space.model.origin.inner_state, _Seen()
    roots = [*map(keyed, space.real.starts), *space.states]
    queue, most = list(filter(seen.add, roots)), len(roots) + space.size
    firsts: dict[Keyed, tuple[Keyed, dict[Keyed, Move]]] = {}
    space.has_every_twin = True
    for state in queue:
        moves = guarded("successors", lambda state: _moves(space, state))(state)
        cheapest = {m.successor: m for m in sorted(moves, key=lambda m: m.cost, reverse=True)}
        first, first_moves = firsts.setdefault(state, (state, cheapest))
        if first is not state:
            space.twins.append(state)
            if len(moves) < MOST_NEIGHBOURS and (
                difference := _difference(space, first, first_moves, state, cheapest)
                or _difference(space, state, cheapest, first, first_moves)
            ):
                raise FaultError(
                    f"{brief(first)} and {brief(state)} both have the key {brief(state.key)}, but"
                    f" {difference} (make the key tell them apart)",
                    first,
                )
        if len(queue) < most:
            queue += filter(seen.add, (move.successor for move in moves))
        else:
            space.has_every_twin = False
    detail = f"{counted(len(queue), 'state')} with {counted(len(firsts), 'key')}"
    is_whole = space.complete and space.has_every_twin
    return Outcome("proved", f"all {detail}") if is_whole else Outcome("sampled", detail)


def _moves(space: Space[Any], state: Keyed) -> list[Move]:
    return list(islice(space.model.moves_from(state), MOST_NEIGHBOURS))


def _difference(
    space: Space[Any], one: Keyed, its: dict[Keyed, Move], other: Keyed, others: dict[Keyed, Move]
) -> str | None:
    """Say what `one` can do that `other` cannot, given the cheapest move of each to each key."""
    if space.is_goal(one) and not space.is_goal(other):
        return f"only {brief(one)} is a goal"
    for successor, move in its.items():
        leads = f"{brief(one)} has a move to {brief(move.successor)}"
        if successor not in others:
            return f"{leads}, and {brief(other)} has none to a state with that key"
        if not is_equal(move.cost, cost := others[successor].cost):
            return (
                f"{leads} that costs {format_cost(move.cost)}, and the move from {brief(other)} to"
                f" {brief(others[successor].successor)} costs {format_cost(cost)}"
            )
    return None


class _Seen:
    """A set of real states, which need not be hashable. In doubt, a state is new."""

    def __init__(self) -> None:
        self._hashable: set[Hashable] = set()
        self._by_key: dict[Keyed, list[Any]] = {}

    def add(self, keyed: Keyed) -> bool:
        """Add a state, and say whether it was new."""
        with suppress(TypeError):
            before = len(self._hashable)
            self._hashable.add((keyed, keyed.state))
            return len(self._hashable) > before
        twins = self._by_key.setdefault(keyed, [])
        with suppress(ValueError):  # arrays are compared cell by cell
            if keyed.state in twins[:_MOST_TWINS_COMPARED]:
                return False
        twins.append(keyed.state)
        return True
