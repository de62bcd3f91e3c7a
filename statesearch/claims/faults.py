"""A broken promise, and how an exception in an author's code becomes one."""

from collections.abc import Callable
from typing import Any, TypeVar

from statesearch.errors import StateSearchError
from statesearch.support.text import brief
from statesearch.support.tracebacks import users_frames

T = TypeVar("T")

NOWHERE: Any = object()


class FaultError(Exception):
    """A broken promise, the state at which it shows, and what to write instead."""

    def __init__(self, message: str, state: object = NOWHERE, advice: str = "") -> None:
        super().__init__(message)
        self.state, self.advice = state, advice


class RuleError(FaultError):
    """A rule gave no answer for a state. That matters only to a search that asks for one."""


def describe(error: Exception) -> str:
    """Return an exception as one line, with the author's line that raised it."""
    if isinstance(error, FaultError | StateSearchError):
        return str(error)
    text = f"{type(error).__name__}: {error}".removesuffix(": ")
    own = users_frames(error)
    if not own:
        return text
    return f"{text}, at {own[-1].filename}:{own[-1].lineno}: {own[-1].line}".removesuffix(": ")


def guarded(name: str, function: Callable[..., T]) -> Callable[..., T]:
    """Return `function`, with any exception made a fault at the state that it is given first."""

    def call(*states: object) -> T:
        try:
            return function(*states)
        except Exception as error:
            message = describe(error)
            if not isinstance(error, FaultError | StateSearchError):
                message = f"{name}({', '.join(map(brief, states))}) raised {message}"
            raise RuleError(message, states[0] if states else NOWHERE) from error

    return call
