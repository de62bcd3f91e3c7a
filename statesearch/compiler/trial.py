"""Trying compiled rules on a few states, before any of Python's work is given up."""

from collections.abc import Callable
from math import inf
from typing import Any

from statesearch.compiler.causes import last_failure
from statesearch.compiler.errors import DifferenceError, NotCompiledError, SideEffectError
from statesearch.compiler.linking import Linked
from statesearch.compiler.machine import TOO_LARGE, Failure

TRIAL_STATES = 12


class Trial:
    """Learns the `most_neighbours` of a state, and whether there are only `whole_estimates`.

    `ask_python` takes a role and a state's number.
    """

    def __init__(self, linked: Linked, ask_python: Callable[[str, int], Any]) -> None:
        self._linked, self._ask_python = linked, ask_python
        self.most_neighbours, self.whole_estimates = 0, True

    def run(self, states: list[int]) -> None:
        """Refuse rules that fail on most of these states and their first descendants."""
        failures = []
        for number in states:  # the list grows as it is read
            for role in self._linked.numbers:
                try:
                    self._learn(role, self._linked.machine.apply(role, number), states)
                except Failure as failure:
                    if failure.args[0] == TOO_LARGE:
                        return
                    why = last_failure(self._linked, failure.args[0])
                    if isinstance(why, SideEffectError):
                        raise why from None
                    failures.append((role, number, why))
        needless = {
            number: why for role, number, why in failures if self._python_succeeds(role, number)
        }
        if 2 * len(needless) > len(states):
            raise next(iter(needless.values()))

    def _learn(self, role: str, answer: Any, states: list[int]) -> None:
        if role == "successors":
            self.most_neighbours = max(self.most_neighbours, len(answer))
            for neighbour, _ in answer[:TRIAL_STATES]:
                if len(states) < TRIAL_STATES and neighbour not in states:
                    states.append(neighbour)
        elif role.startswith("heuristic"):
            self.whole_estimates &= answer == inf or float(answer).is_integer()

    def _python_succeeds(self, role: str, number: int, *, has_failed: bool = False) -> bool:
        try:
            self._ask_python(role, number)
        except (MemoryError, NotCompiledError, DifferenceError):
            raise
        except Failure:
            return True
        except Exception:  # the search will meet it too, provided that it comes again
            return not has_failed and self._python_succeeds(role, number, has_failed=True)
        if has_failed:
            raise NotCompiledError(f"{role} failed for a state, and then did not")
        return True
