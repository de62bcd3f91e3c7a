"""Whether an exception is a fault of the compiler, which must never end a search."""

from collections.abc import Callable, Iterable

from statesearch.errors import StateSearchError


def is_compilers_fault(error: Exception, *callers_of_users: Callable[..., object]) -> bool:
    """It is not if we meant it, or it came through a signal's handler or one of these callers."""
    if isinstance(error, MemoryError | StateSearchError):
        return False
    return not (is_from_a_signal(error) or _came_through(error, callers_of_users))


def is_from_a_signal(error: Exception) -> bool:
    """Say whether a signal's handler raised it, as one that ends a search after a time does."""
    import signal  # with traceback, it would add a tenth to the time of loading the compiler

    return _came_through(error, map(signal.getsignal, signal.valid_signals()))


def _came_through(error: Exception, functions: Iterable[object]) -> bool:
    from traceback import walk_tb

    codes = {getattr(function, "__code__", None) for function in functions}
    return any(frame.f_code in codes for frame, _ in walk_tb(error.__traceback__))
