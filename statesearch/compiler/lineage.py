"""The real state behind a number: the very object that the user's rules make.

A state that is read from the registry is a copy. It has lost which of its parts were one object,
and what they had cached. So Python repeats the moves by which the machine first came to it.
"""

from collections import deque
from collections.abc import Sequence
from typing import Any

from statesearch.compiler.layouts import Layout
from statesearch.compiler.linking import Linked
from statesearch.compiler.machine import ABSENT
from statesearch.compiler.real_rules import RealRules


class Lineage:
    """The real states that have been made. Each took one of the `steps`, and is made only once."""

    def __init__(self, linked: Linked, rules: RealRules) -> None:
        self._machine, self._rules = linked.machine, rules
        self._world = linked.world
        self._layouts = {layout.cls: layout for layout in linked.world.layouts.values()}
        self._roots: dict[int, Any] = {}
        self._descendants: dict[int, Any] = {}
        self.steps = 0

    def add_root(self, number: int, state: Any) -> None:
        """Note a state that Python gave to the machine, such as a start or a goal."""
        self._roots.setdefault(number, state)

    def forget(self) -> None:
        """Keep only the roots, since all other states have new numbers."""
        self._descendants.clear()

    def is_within(self, number: int, steps: int) -> bool:
        """Say whether a real state can be made in so many steps."""
        while steps > 0 and not self._is_known(number):
            number, steps = self._machine.origin(number)[0], steps - 1
        return self._is_known(number)

    def real_state(self, number: int) -> Any:
        """Return a real state, or raise `DifferenceError` if Python's rules do not lead to it."""
        moves = []
        while not self._is_known(number):
            parent, role = self._machine.origin(number)
            moves.append((role, number))
            number = parent
        state = (self._roots if number in self._roots else self._descendants)[number]
        for role, child in reversed(moves):
            self._rules.run.check_limits()
            state = self._descendants[child] = self._step(state, role, child)
        return state

    def _is_known(self, number: int) -> bool:
        return number in self._roots or number in self._descendants

    def _step(self, state: Any, role: str, child: int) -> Any:
        """Equal keys are not enough, since a loop over a set may give the machine another first."""
        self.steps += 1
        real, copy = self._rules.run.model.real, self._machine.state(child)
        key = self._machine.key(child) if real.key else copy
        return self._rules.neighbour(
            role, state, lambda other: real.identity(other) == key and self.is_copy_of(copy, other)
        )

    def is_copy_of(self, copy: Any, real: Any) -> bool:
        """Say whether two states are alike in their types too, and in what equality ignores."""
        if copy is real or copy is ABSENT or real is ABSENT:
            return True
        if type(copy) is not type(real):
            return False
        if (parts := self._parts_of(copy)) is None or (real_parts := self._parts_of(real)) is None:
            return bool(copy == real)
        return len(parts) == len(real_parts) and all(map(self.is_copy_of, parts, real_parts))

    def _parts_of(self, value: Any) -> Sequence[Any] | None:
        if isinstance(value, tuple | list | deque):
            return value
        if isinstance(value, dict):
            return list(value.items())
        if not isinstance(layout := self._layouts.get(type(value)), Layout):
            return self._world.rows_of(value)  # type: ignore[no-any-return]
        fields = layout.values_of(value)
        return [vars(value)] if fields is None else fields
