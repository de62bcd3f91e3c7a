"""An author's rules, and the problems that they make."""

from __future__ import annotations

import inspect
from collections.abc import Callable, Iterable, Sequence
from contextlib import suppress
from functools import partial
from numbers import Integral
from operator import eq
from types import SimpleNamespace
from typing import TYPE_CHECKING, Any, cast

from statesearch.backends import is_native_built
from statesearch.errors import InvalidProblemError
from statesearch.kernels.kernel import Kernel
from statesearch.model.model import read
from statesearch.problem import Cost, Problem
from statesearch.runs.run import preparing
from statesearch.support.notices import notice
from statesearch.support.text import brief
from statesearch.support.tracebacks import blamed_frame

if TYPE_CHECKING:
    from statesearch.jit.program import Program

_STEPS = ("successors", "predecessors")
_SLOWER = "so these rules run in plain Python, many times slower"


class Rules:
    """Functions of `(state, *parameters)` that serve both backends. States are 64-bit integers.

    `successors` and `predecessors` yield at most `max_successors` states each, and `cost` takes
    `(state, successor, *parameters)`. Nothing is compiled until a search needs it.
    """

    def __init__(
        self,
        *,
        successors: Callable[..., Iterable[int]],
        max_successors: int,
        is_goal: Callable[..., bool] | None = None,
        cost: Callable[..., Cost] | None = None,
        heuristic: Callable[..., Cost] | None = None,
        heuristic_to_start: Callable[..., Cost] | None = None,
        predecessors: Callable[..., Iterable[int]] | None = None,
        undirected: bool = False,
    ) -> None:
        given = {
            "successors": successors,
            "is_goal": is_goal,
            "cost": cost,
            "heuristic": heuristic,
            "heuristic_to_start": heuristic_to_start,
            "predecessors": predecessors,
        }
        self._rules: dict[str, Any] = {k: rule for k, rule in given.items() if rule is not None}
        for role in ("successors", *self._rules):
            if not callable(given[role]):
                raise InvalidProblemError(f"{role} must be a function, not {brief(given[role])}")
        self._most = _integer("max_successors", max_successors, 1, 2**20)
        self._undirected = undirected
        self._carried: Program | None = None

    def problem(
        self,
        *,
        start: int,
        goal: int | None = None,
        parameters: Sequence[float | Sequence[float]] = (),
        bound: int | None = None,
        **abilities: Any,
    ) -> Problem[int]:
        """Return one instance. Every state is below `bound`; further keywords become attributes."""
        if (goal is None) != ("is_goal" in self._rules):
            raise InvalidProblemError("give either goal=STATE or the rule is_goal, and not both")
        if not isinstance(parameters, tuple | list):
            raise InvalidProblemError(f"parameters must be a tuple, not {brief(parameters)}")
        fixed = {*_STEPS, "is_goal", "cost", "heuristic", "heuristic_to_start"}
        if clash := sorted(fixed & abilities.keys()):
            raise InvalidProblemError(f"give {clash[0]} to Rules, so that it is compiled too")
        bound = None if bound is None else _integer("bound", bound, 1, 2**64)
        highest = (bound or 2**64) - 1
        goal = None if goal is None else _integer("goal", goal, 0, highest)
        instance = _Instance(self, tuple(map(_parameter, parameters)), goal, bound)
        members: dict[str, Any] = {role: instance.bind(role) for role in self._rules}
        instance.heuristic = members.get("heuristic")
        members |= {"undirected": self._undirected, "kernel": instance.kernel}
        if goal is not None:
            members |= {"is_goal": partial(eq, goal), "goals": lambda: (goal,)}
        start = _integer("start", start, 0, highest)
        return cast("Problem[int]", _Problem(start=start, bound=bound, **members | abilities))

    def _program(self) -> Program:
        """Translate the rules afresh if possible, since their helpers and globals may change."""
        from statesearch.jit.program import Program
        from statesearch.support.sources import NoSourceError

        try:
            return Program(self._rules)
        except NoSourceError:
            if self._carried is None:
                raise
            return self._carried

    def __getstate__(self) -> dict[str, Any]:
        """Carry the translation along, as another process cannot read a notebook's source."""
        from statesearch.support.sources import NoSourceError

        with suppress(NoSourceError, InvalidProblemError):
            return vars(self) | {"_carried": self._program()}
        return vars(self)


class _Problem(SimpleNamespace):
    def __repr__(self) -> str:
        return repr(read(self))

    def _repr_html_(self) -> str | None:
        return read(self)._repr_html_()


class _Instance:
    heuristic: Callable[[int], Cost] | None  # the kernel's own, so that an override is noticed

    def __init__(
        self, rules: Rules, parameters: tuple[Any, ...], goal: int | None, bound: int | None
    ) -> None:
        self.rules, self.parameters, self.goal, self.bound = rules, parameters, goal, bound

    def bind(self, role: str) -> Callable[..., Any]:
        """Return a rule for the Python backend, which refuses what a kernel would."""
        rule, parameters = self.rules._rules[role], self.parameters
        most, bound = self.rules._most, self.bound or 2**64
        name = getattr(rule, "__name__", role)
        leading = ("state", "successor") if role == "cost" else ("state",)
        if len(inspect.signature(rule).parameters) != len(leading) + len(parameters):
            raise InvalidProblemError(
                f"{name} must take {', '.join(leading)} and then each of the"
                f" {len(parameters)} parameters"
            )

        def value(*states: int) -> Any:
            try:
                return rule(*states, *parameters)
            except MemoryError:
                raise
            except Exception as error:
                raise _raised(name, states, error) from error

        def neighbours(state: int) -> list[int]:
            found: list[int] = []
            try:
                for other in rule(state, *parameters):
                    if not isinstance(other, int) or not 0 <= other < bound:
                        fault = f"{brief(other)}, but a state is an int from 0 to {bound - 1}"
                        break
                    if len(found) == most:
                        fault = f"more than max_successors={most} states"
                        break
                    found.append(other)
                else:
                    return found
            except MemoryError:
                raise
            except Exception as error:
                raise _raised(name, (state,), error) from error
            raise InvalidProblemError(f"{name}({state}) yields {fault}")

        return neighbours if role in _STEPS else value

    def replay(self, role: str, state: int) -> None:
        """Do in Python what the kernel's function does for one state."""
        result = self.bind(role)(state)
        if role in _STEPS and "cost" in self.rules._rules:
            for other in result:
                self.bind("cost")(*((state, other) if role == "successors" else (other, state)))

    def kernel(self) -> Kernel[int] | None:
        from statesearch.support.sources import NoSourceError

        if not is_native_built():
            notice(f"the native backend was not built, {_SLOWER}")
            return None
        with preparing():
            try:
                import numba  # noqa: F401
            except ImportError:
                notice(f"Numba is missing, {_SLOWER} (install statesearch[jit])")
                return None
            from statesearch.jit.linker import link

            try:
                program = self.rules._program()
            except NoSourceError as error:
                notice(f"{error}, {_SLOWER}")
                return None
            return link(
                program,
                self.parameters,
                most=self.rules._most,
                goal=self.goal or 0,
                bound=self.bound or 0,
                replay=self.replay,
            )


def _raised(name: str, states: tuple[int, ...], error: Exception) -> InvalidProblemError:
    frame = blamed_frame(error)
    return InvalidProblemError(
        f"{frame.filename}:{frame.lineno}: {name}({', '.join(map(str, states))}) raised"
        f" {type(error).__name__}: {error}"
    )


def _integer(name: str, value: Any, lowest: int, highest: int) -> int:
    if not isinstance(value, Integral) or not lowest <= int(value) <= highest:
        raise InvalidProblemError(
            f"{name} must be an int from {lowest} to {highest}, not {brief(value)}"
        )
    return int(value)


def _parameter(value: Any, *, inner: bool = False) -> Any:
    if isinstance(value, tuple | list) and not inner:
        return tuple(_parameter(item, inner=True) for item in value)
    if isinstance(value, float):
        return float(value)
    if isinstance(value, Integral) and int(value).bit_length() < 128:
        return int(value)
    raise InvalidProblemError(
        "a parameter is an int of under 128 bits, a float, or a flat tuple or list of them:"
        f" {brief(value)} does not fit"
    )
