"""Whether an exception is a fault of the compiler, which must never end a search."""

from collections.abc import Callable

from statesearch.errors import StateSearchError


def is_compilers_fault(error: Exception, *callers_of_users: Callable[..., object]) -> bool:
    """It is not if we meant it, or it came through a signal's handler or one of these callers."""
    if isinstance(error, MemoryError | StateSearchError):
        return False
    import signal  # these two would add a tenth to the time that loading the compiler takes
    from traceback import walk_tb

    handlers = map(signal.getsignal, signal.valid_signals())
    theirs = {getattr(function, "__code__", None) for function in (*callers_of_users, *handlers)}
    return not any(frame.f_code in theirs for frame, _ in walk_tb(error.__traceback__))
