"""The audit, which compares the answers that a search gets from the machine with Python's.

It sees every *novel* state, which is the first to take some way through the code
(machine/operations/coverage.h), and others as spot checks.
"""

from collections.abc import Sequence
from contextlib import suppress
from typing import Any

from statesearch.compiler.errors import DifferenceError
from statesearch.compiler.lineage import Lineage
from statesearch.compiler.machine import Failure, Rules
from statesearch.compiler.real_rules import NEIGHBOUR_ROLES, Neighbour, RealRules
from statesearch.costs.arithmetic import is_equal

_FREE_STEPS = 8
_CALLS_PER_STEP = 10_000  # so the spot checks take about a hundredth of the search's time

Moves = Sequence[tuple[int, float | None]]  # a state's number, and a cost if the search wanted one


class Audit:
    """Each check raises `DifferenceError` unless Python agrees with the machine's `answer`."""

    def __init__(self, machine: Rules, rules: RealRules, lineage: Lineage) -> None:
        self._machine, self._rules, self._lineage = machine, rules, lineage
        self._spot_steps = 0

    def check(self, role: str, number: int, answer: Any) -> None:
        """Ask Python about the real state, however far from the start it is."""
        self._compare(role, number, self._lineage.real_state(number), answer)

    def spot_check(self, role: str, number: int, answer: Any, calls: int) -> None:
        """Ask about a copy if the real state is dear to make. Only the real one can differ."""
        steps = self._lineage.steps
        allowance = _FREE_STEPS + calls // _CALLS_PER_STEP - self._spot_steps
        if not self._lineage.is_within(number, allowance):
            with suppress(DifferenceError, Failure):
                return self._compare(role, number, self._machine.state(number), answer)
        self.check(role, number, answer)
        self._spot_steps += self._lineage.steps - steps
        return None

    def _compare(self, role: str, number: int, state: Any, answer: Any) -> None:
        expected = self._rules.answer_as_the_machine_did(role, state)
        if role in NEIGHBOUR_ROLES:
            agrees = self._are_same_moves(role, number, answer, expected)
        elif role == "is_goal":
            agrees = answer == bool(expected)
        else:
            agrees = is_equal(max(0, answer), expected)
        if not agrees:
            raise DifferenceError(role, state)

    def _are_same_moves(
        self, role: str, parent: int, moves: Moves, expected: list[Neighbour]
    ) -> bool:
        """Their order may differ, as that of a set does."""
        has_costs = all(cost is not None for _, cost in moves)
        real_moves, real_states = [], dict[int, list[Any]]()
        for neighbour in expected:
            if (number := self._number_of(neighbour)) is None:
                return False
            real_moves.append((number, neighbour.cost if has_costs else None))
            real_states.setdefault(number, []).append(neighbour.state)
        children = (
            n for n in real_states if n > parent and self._machine.origin(n) == (parent, role)
        )
        return sorted(real_moves) == sorted(moves) and all(
            self._is_kept_as_one_of(child, real_states[child]) for child in children
        )

    def _number_of(self, neighbour: Neighbour) -> int | None:
        """The registry is audited too: it must know the state, and take no other for it."""
        with suppress(Failure):
            number = self._machine.number(neighbour.key, neighbour.key, False)
            if number is not None and self._machine.key(number) == neighbour.key:
                return number
        return None

    def _is_kept_as_one_of(self, number: int, states: list[Any]) -> bool:
        copy = self._machine.state(number)
        return any(self._lineage.is_copy_of(copy, state) for state in states)
