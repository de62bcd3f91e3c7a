"""Notices: things that a user should hear, though nothing has failed."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from functools import lru_cache

from statesearch.support.text import printable


@lru_cache(maxsize=256)
def _log_once(message: str) -> None:
    import logging

    logging.getLogger("statesearch").warning("%s", printable(message))


_listener: ContextVar[Callable[[str], None]] = ContextVar("listener", default=_log_once)


def notice(message: str) -> None:
    """Tell the user something, once.

    The command line prints it to standard error. From Python it is a warning of
    the logger `statesearch`.
    """
    _listener.get()(message)


@contextmanager
def notices_to(listener: Callable[[str], None]) -> Iterator[None]:
    """Hand every notice to `listener` for the length of the block."""
    token = _listener.set(listener)
    try:
        yield
    finally:
        _listener.reset(token)
