"""When a search of ordinary Python rules moves to compiled code, and when it moves back.

`auto` begins in Python, and compiles only once the search has proved long enough to repay it. The
search then begins again, so that its statistics are those of one search.
"""

from __future__ import annotations

import gc
from collections.abc import Callable, Collection, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from math import inf
from typing import TYPE_CHECKING, Any, NoReturn, TypeVar, cast

from statesearch.backends import is_native_built
from statesearch.budgets.budget import Budget
from statesearch.budgets.signals import Restart, Stop
from statesearch.errors import UnsupportedProblemError
from statesearch.model.model import Model
from statesearch.result import Reason
from statesearch.runs.ending import Ending, attempt
from statesearch.runs.run import Run, preparing
from statesearch.support.notices import notice

if TYPE_CHECKING:
    from statesearch.compiler.kernel import CompiledKernel

T = TypeVar("T")

_SECONDS_IN_PYTHON = 0.04  # about what it takes to load the compiler and compile
_EXPANSIONS_IN_PYTHON = 30_000  # where the result must not depend on the clock
_LEAST_PATIENCE_SECONDS = 0.25  # with rules that are slow to compile
_SECONDS_ON_TRIAL = 0.1
_SECONDS_BEFORE_NOTICE = 3.0
_TOLERATED_OVERHEAD = 1 / 16  # of a memory limit
_TOO_LARGE = "compiled, these rules take too much of the memory limit"
_NOT_BUILT = "the native backend was not built (install a C compiler, then reinstall statesearch)"
_MACHINE = "statesearch.compiler.machine._machine"

_compiles_first: ContextVar[bool] = ContextVar("compiles_first", default=False)


@contextmanager
def compiling_first() -> Iterator[None]:
    """Within the block, measure each search on one backend. All that precedes it is preparing."""
    token = _compiles_first.set(True)
    try:
        yield
    finally:
        _compiles_first.reset(token)


def compiled(
    run: Run[Any], *, may_go_back: bool, patience: float = inf
) -> CompiledKernel | str | None:
    """Return the run's rules as a kernel, or else why they cannot be compiled.

    Return None if that would take more than `patience` seconds.
    """
    with preparing():
        if not is_native_built():
            return _NOT_BUILT
        try:
            with run.budget.overlooking_memory():
                from statesearch.compiler.errors import NotCompiledError
                from statesearch.compiler.kernel import compile_kernel
        except Exception as error:
            if isinstance(error, ModuleNotFoundError) and error.name == _MACHINE:
                return _NOT_BUILT
            return f"the compiler cannot be loaded: {error} (reinstall statesearch)"
        try:
            return compile_kernel(run, may_go_back=may_go_back, patience=patience)
        except NotCompiledError as error:
            return str(error)


def compiler_objection(model: Model[Any], uses: Collection[str]) -> str | None:
    """Say why a search that `uses` these functions could not be compiled; None if it could."""
    run = Run(model, Budget(), activity="compiling", uses=uses)
    kernel = attempt(lambda _: compiled(run, may_go_back=True), run).value_or_stop()
    return kernel if isinstance(kernel, str) else None


class Switch:
    """Chooses the backend of one run that has no kernel of its own.

    If it `is_repeatable`, the choice depends on nothing but the search itself.
    """

    def __init__(self, run: Run[Any], backend: str, is_repeatable: bool) -> None:
        self._run, self._budget, self._backend = run, run.budget, backend
        self._is_repeatable = is_repeatable or run.budget.limits.expansions is not None
        self._why_not = ""
        self._next_try = 0 if self._is_repeatable else _SECONDS_IN_PYTHON
        self._python_expanded = 0
        self._python_pace = self._switched_at = 0.0

    def search(self, work: Callable[[Run[Any]], T]) -> Ending[Any, T]:
        """Call `work` with one run after another, until it ends on one backend."""
        is_at_once = self._backend == "native" or _compiles_first.get()
        step, is_refuted = self._compile_at_once if is_at_once else work, False
        self._run.before_batch = self._wait
        while True:
            try:
                ending = self._attempt(step)
                break
            except Restart as restart:
                if restart.run is not self._run:
                    raise
                step, is_refuted = work, is_refuted or restart.is_refuted
                self._begin_again(restart)
        if is_refuted:  # had the rules been to blame, Python would have raised
            notice(
                "the compiled rules found a path that Python's do not allow, so the search began"
                " again in Python (unless check finds a fault in your rules, please report this)"
            )
        return ending

    def _attempt(self, step: Callable[[Run[Any]], T]) -> Ending[Any, T]:
        if self._backend == "auto" and self._run.kernel is not None:
            self._budget.at_memory_limit = self._go_back_if_wasteful
        try:
            return attempt(step, self._run)
        finally:
            self._budget.at_memory_limit = None

    def _go_back_if_wasteful(self) -> None:
        """Python needs no copy of the world, and frees at once what a rule has done with."""
        run: Any = self._run
        if run.kernel.machine.overhead > _TOLERATED_OVERHEAD * run.budget.limits.memory_bytes:
            raise Restart(run, None, run.kernel.placed(_TOO_LARGE))

    def _compile(self, patience: float = inf) -> CompiledKernel | str | None:
        if self._backend != "auto":
            return compiled(self._run, may_go_back=False)
        try:
            return compiled(self._run, may_go_back=True, patience=patience)
        except Stop as stop:
            if stop.reason is not Reason.MEMORY:
                raise
        gc.collect()  # the front end leaves cycles behind
        return _TOO_LARGE

    def _compile_at_once(self, run: Run[Any]) -> NoReturn:
        kernel = self._compile()
        raise Restart(run, None, kernel) if isinstance(kernel, str) else Restart(run, kernel)

    def _begin_again(self, restart: Restart) -> None:
        run = self._run = self._run.next_attempt()
        if _compiles_first.get():
            self._budget.count_as_preparation()
        if restart.kernel is None:
            self._stay_in_python(restart.cause)
            return
        cast("CompiledKernel", restart.kernel).serve(run)
        run.use_kernel(restart.kernel)
        self._switched_at = self._budget.seconds
        self._budget.expect_reservations()
        if self._python_pace and not self._is_repeatable:
            run.before_batch = self._judge

    def _stay_in_python(self, cause: str) -> None:
        """An empty cause has been announced."""
        if cause and self._backend == "native":
            raise UnsupportedProblemError(
                f"the rules of {self._run.model.title} cannot run natively: {cause}"
            ) from None
        self._why_not, self._run.before_batch = cause, self._explain if cause else None

    def _patience(self) -> float:
        """Compiling does not count against a time limit, so it may add only a part to that."""
        earned = inf if self._is_repeatable else self._budget.seconds
        allowed = (self._budget.limits.seconds or inf) / 8
        return max(min(earned, allowed), _LEAST_PATIENCE_SECONDS)

    # Each of these runs before a batch, and returns the most expansions until it must run again.

    def _wait(self) -> float:
        run, seconds = self._run, self._budget.seconds
        if self._is_repeatable and run.expanded < _EXPANSIONS_IN_PYTHON:
            return _EXPANSIONS_IN_PYTHON - run.expanded
        if seconds >= self._next_try:
            self._python_expanded = run.expanded
            self._python_pace = run.expanded / max(seconds, 1e-6)
            patience = self._patience()
            kernel = self._compile(patience)
            if kernel is None:  # so compiling never costs much more than the search has
                self._next_try = max(4 * patience, 2 * seconds)
            elif isinstance(kernel, str):
                self._stay_in_python(kernel)
            else:
                raise Restart(run, kernel)
        return inf

    def _judge(self) -> float:
        """Compiled code may be slower, as when it must keep asking Python. It is kept once it has
        done all that Python did, at a better pace.
        """
        run: Any = self._run
        seconds = self._budget.seconds - self._switched_at
        if run.expanded >= max(self._python_expanded, self._python_pace * seconds):
            run.before_batch = None
        elif seconds >= _SECONDS_ON_TRIAL + 2 * self._python_expanded / self._python_pace:
            raise Restart(run, None, run.kernel.placed("compiled, these rules proved slower"))
        return inf

    def _explain(self) -> float:
        if self._budget.seconds >= _SECONDS_BEFORE_NOTICE:
            self._run.before_batch = None
            notice(f"this search is not compiled, so it runs in plain Python: {self._why_not}")
        return inf
