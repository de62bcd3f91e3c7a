"""Compiled rules as a kernel, with the Python that stands behind them.

A state on which the machine fails is handed over to the real function, so errors are Python's
own. Some answers are audited. If either goes badly, the search begins again there.
"""

from __future__ import annotations

from contextlib import AbstractContextManager, nullcontext, suppress
from math import inf
from threading import RLock
from time import perf_counter
from typing import Any, NoReturn
from weakref import proxy, ref

from statesearch.budgets.signals import Restart
from statesearch.budgets.tracing import limits_within
from statesearch.compiler.audit import Audit
from statesearch.compiler.causes import cause_of, last_failure
from statesearch.compiler.errors import DifferenceError, NotCompiledError
from statesearch.compiler.lineage import Lineage
from statesearch.compiler.linking import Linked
from statesearch.compiler.machine import IDENTITY, IMPURE, TOO_LARGE, Failure
from statesearch.compiler.real_rules import RealRules
from statesearch.compiler.roles import place_of
from statesearch.compiler.trial import TRIAL_STATES, Trial
from statesearch.costs.arithmetic import LAST_RESORT
from statesearch.kernels.kernel import MOST_NEIGHBOURS, NumberingKernel
from statesearch.runs.run import ITEMS_PER_CHECK, Run, current_run
from statesearch.support.notices import notice
from statesearch.support.text import brief

_POLLS_ON_TRIAL = 20
_FEWEST_NEIGHBOURS = 128
_FEW_HANDED_OVER, _CALLS_PER_HAND_OVER = 200, 4
_STATES_BETWEEN_TIDYING = 20_000


class _Impatient(BaseException):
    """Unwinds a step of compiling that has gone on too long."""


def compile_kernel(
    run: Run[Any], *, may_go_back: bool, patience: float = inf
) -> CompiledKernel | None:
    """Return a kernel for the roles that a run `uses`, or raise `NotCompiledError`.

    Return None if that takes more than `patience` seconds.
    """
    deadline = perf_counter() + patience
    kernel = CompiledKernel(run, may_go_back, deadline)
    try:
        try:
            return kernel.prepared(speculates=True)
        except NotCompiledError:
            if not kernel.may_have_speculated:
                raise
        return CompiledKernel(run, may_go_back, deadline).prepared(speculates=False)
    except _Impatient:
        return None
    except Exception as error:
        if (refusal := kernel.refusal_for(error)) is None:
            raise
        raise refusal from error


class CompiledKernel(NumberingKernel[Any]):
    """Unless it `may_go_back`, it stays native however many states must be handed over.

    The run owns the kernel, which owns the machine. References the other way are weak, so that
    the states are freed as soon as the run is.
    """

    prepare = None

    def __init__(self, run: Run[Any], may_go_back: bool, deadline: float) -> None:
        self._model, self._real = run.model, run.model.real
        self._may_go_back, self._lock = may_go_back, RLock()
        self._deadline, self._polls_left = deadline, inf
        members, inner, uses = self._real.given, run.model, run.uses or ()
        self._goals = self._real.goal_states if "is_goal" in uses else None
        self._roles = {
            "successors",
            *(role for role in uses if role in members and getattr(inner, role)),
        }
        self._roles |= {"cost"} if "cost" in uses and inner.cost else set()
        self._roles -= {"predecessors"} if inner.undirected else set()
        self._roles -= {"is_goal"} if self._goals is not None else set()
        self._rules = RealRules(run, with_costs="cost" in self._roles)
        self.may_have_speculated = "moves" in members or "cost" in self._roles
        self.handed_over = 0
        self._most_neighbours = _FEWEST_NEIGHBOURS
        self._whole_costs = self._whole_estimates = True
        self._tidied = 0
        self._numbers: dict[Any, int] = {}  # by key, once a look-up has needed them in Python

    def prepared(self, *, speculates: bool) -> CompiledKernel:
        """Compile, and try the code on a few states before any of Python's work is given up."""
        weak = proxy(self)
        self.linked = Linked(self._real, self._roles, speculates, lambda size: weak._poll(size))
        self.may_have_speculated = self.linked.has_speculated
        self.machine = machine = self.linked.machine
        self._lineage = Lineage(self.linked, self._rules)
        self._audit = Audit(machine, self._rules, self._lineage)
        machine.set_up(
            self.linked.numbers,
            has_key=self._real.key is not None,
            has_unit_costs=self._run.assumes_unit_costs,
            dead_end=inf if self._model.admissible else LAST_RESORT,
        )
        self._promise()
        self.address, self.owner = machine.address, machine
        for count, goal in enumerate(self._goals or (), 1):
            self._number(goal)
            if count % ITEMS_PER_CHECK == 0:
                self._poll(0)
        machine.goal_count = machine.count
        self._try_out([self._number(start) for start in self._real.starts[:TRIAL_STATES]])
        machine.supervisor = weak
        return self

    def serve(self, run: Run[Any]) -> None:
        """Pass to the next attempt at the same search."""
        self._rules.weak_run = ref(run)

    def __str__(self) -> str:
        return "\n\n".join(map(str, self.linked.functions))

    def placed(self, cause: str) -> str:
        """Return a cause that has no line of its own, with the line where the moves are made."""
        members = self._real.given
        place = place_of(members.get("moves") or members["successors"])
        return f"{place}: {cause}" if place else cause

    def refusal_for(self, error: Exception) -> NotCompiledError | None:
        """Return why `error` leaves the search to Python, or None if it must be raised as it is."""
        if isinstance(error, NotCompiledError) and error.place:
            return NotCompiledError(str(error))
        cause = cause_of(error)
        return None if cause is None else NotCompiledError(self.placed(cause))

    @property
    def _run(self) -> Run[Any]:
        return self._rules.run

    # What the backend calls.

    def explain(self, function: str, states: list[int]) -> None:
        try:
            self.machine.raise_pending()
        except Exception as error:
            self._go_back_for(error)
            raise

    def table(self, costs: bytearray) -> bytearray | None:
        try:
            return self.machine.cost_table(costs)
        except Failure:
            return None

    def tidy(self, live: int, count: int) -> bool:
        if is_due := self.machine.count > 2 * self._tidied + _STATES_BETWEEN_TIDYING:
            self.machine.forget(live, count)
            self._lineage.forget()
            self._numbers.clear()
            self._tidied = self.machine.count
        return is_due

    def pack(self, inner: Any) -> int:
        """Return a state's number, which is new if the state is."""
        try:
            with self._lock:
                return self._number(self._model.origin.real_state(inner))
        except Exception as error:
            self._go_back_for(error)
            raise

    def number_of(self, value: Any) -> int | None:
        with self._lock:
            key = self._real.identity(self._model.origin.real_state(value))
            try:
                return self.machine.number(key, key, False)
            except (Failure, NotCompiledError):  # only Python can say what it equals
                known = range(len(self._numbers), self.machine.count)
                self._numbers.update((self.machine.key(number), number) for number in known)
                return self._numbers.get(key)

    def unpack(self, number: int) -> Any:
        try:
            with self._lock:
                state = self.machine.state(number)
        except Exception as error:
            self._go_back_for(error)
            raise
        return self._model.origin.inner_state(state)

    # What the machine calls.

    def hand_over(self, role: str, number: int, error: int, calls: int) -> Any:
        """Return Python's answer for a state on which the machine failed."""
        self.handed_over += 1
        is_often = self.handed_over > max(_FEW_HANDED_OVER, calls // _CALLS_PER_HAND_OVER)
        if error in (IMPURE, IDENTITY) or (is_often and self._may_go_back):
            raise last_failure(self.linked, error)
        self.machine.has_slow_states |= error == TOO_LARGE  # its loop may have no end
        answer = self._ask_python(role, number)
        is_small = type(answer) is float or (type(answer) is int and answer < 2**53)
        if role.startswith("heuristic") and not is_small:
            raise NotCompiledError(f"the estimate {brief(answer)} is not a float or a small int")
        return answer

    def audit(self, role: str, number: int, answer: Any, is_novel: bool, calls: int) -> None:
        """Raise `DifferenceError` unless Python agrees with the machine's answer for a state."""
        is_replayed = role == "is_goal" and answer  # the replay makes the real state of a goal
        with self._watching_python():
            if is_novel and not is_replayed:
                self._audit.check(role, number, answer)
            else:
                self._audit.spot_check(role, number, answer, calls)

    def outgrown(self, promise: str) -> NoReturn:
        """Begin again, with a promise to the backend that the rules can keep."""
        if promise == "neighbours":
            if self._most_neighbours == MOST_NEIGHBOURS:
                raise NotCompiledError("a state has too many neighbours")
            self._most_neighbours = min(16 * self._most_neighbours, MOST_NEIGHBOURS)
        self._whole_costs &= promise != "costs"
        self._whole_estimates &= promise != "estimates"
        self._promise()
        raise Restart(self._run, self)

    def _poll(self, size: int) -> None:
        self._polls_left -= 1
        if self._polls_left < 0 or perf_counter() > self._deadline:
            raise _Impatient
        if current_run.get() is self._run:
            self._run.check_limits()
            if size:
                self._run.reserve(size)

    # The rest.

    def _watching_python(self) -> AbstractContextManager[None]:
        """Where the machine takes milliseconds for a state, Python may take seconds."""
        run, is_slow = self._run, self.machine.has_slow_states
        return limits_within(run.budget, run.check_limits) if is_slow else nullcontext()

    def _promise(self) -> None:
        self.machine.promise(self._most_neighbours, self._whole_costs, self._whole_estimates)

    def _number(self, state: Any) -> int:
        try:
            number = self.machine.number(state, self._real.identity(state), True)
        except Failure:
            cause = f"the state {brief(state)} cannot be held natively"
            raise NotCompiledError(self.linked.world.with_suspects(cause)) from None
        assert number is not None
        self._lineage.add_root(number, state)
        return number

    def _go_back_for(self, error: Exception) -> None:
        """Begin again in Python, unless the search is over or the error is not the compiler's."""
        if current_run.get() is not self._rules.weak_run():
            return
        if isinstance(error, DifferenceError):
            notice(f"{cause_of(error)}, so the search begins again in Python")
            self._run.lower_bound = 0
            raise Restart(self._run, None) from None
        if refusal := self.refusal_for(error):
            raise Restart(self._run, None, str(refusal)) from None

    def _try_out(self, starts: list[int]) -> None:
        """A rule that runs for long, perhaps for ever, is left to the search and its limits."""
        trial, self._polls_left = Trial(self.linked, self._ask_python), _POLLS_ON_TRIAL
        with suppress(_Impatient):
            trial.run(starts)
        self._deadline = self._polls_left = inf
        self.machine.forget(0, 0)  # or the trial, and not the search, would choose among equals
        self._lineage.forget()
        room = max(_FEWEST_NEIGHBOURS, 4 * trial.most_neighbours)
        self._most_neighbours = min(room, MOST_NEIGHBOURS)
        self._whole_costs = not self.machine.has_float_cost
        self._whole_estimates = trial.whole_estimates
        self._promise()

    def _ask_python(self, role: str, number: int) -> Any:
        self._poll(0)
        with self._watching_python():
            return self._rules.answer(role, self._lineage.real_state(number))
