"""The standard streams, made to behave alike on every system."""

import errno
import io
import os
import sys
from contextlib import suppress
from typing import Any

_ESCAPE_MODES = 0x1 | 0x4  # ENABLE_PROCESSED_OUTPUT and ENABLE_VIRTUAL_TERMINAL_PROCESSING
_STD_OUTPUT_HANDLE = -11


class ReaderLeftError(BrokenPipeError):
    """Whoever read standard output has closed it. Any other broken pipe is a fault."""


class _Output(io.FileIO):
    _interrupted = b""  # Ctrl-C may land just after a write, which the buffer would then repeat

    def write(self, data: Any, /) -> int:
        interrupted, self._interrupted = self._interrupted, b""
        if interrupted and bytes(data).startswith(interrupted):
            return len(interrupted)
        try:
            return super().write(data)
        except KeyboardInterrupt:
            self._interrupted = bytes(data)
            raise
        except OSError as error:
            # Windows reports a closed pipe as EINVAL: https://bugs.python.org/issue19612
            if isinstance(error, BrokenPipeError) or error.errno == errno.EINVAL:
                raise ReaderLeftError from error
            raise


def prepare_streams() -> None:
    """Let any text be written, and make a closed standard output raise `ReaderLeftError`."""
    out = sys.__stdout__
    if out is not None and out is sys.stdout and not out.isatty():
        out.flush()
        pipe = io.BufferedWriter(_Output(out.fileno(), "w", closefd=False))
        sys.stdout = io.TextIOWrapper(pipe, out.encoding, line_buffering=out.write_through)
    for stream in (sys.stdout, sys.stderr):
        with suppress(AttributeError):
            stream.reconfigure(errors="backslashreplace")  # type: ignore[union-attr]


def obeys_escapes() -> bool:
    """Say whether standard output is a terminal that obeys escapes. Windows is asked to."""
    if not sys.stdout.isatty() or os.environ.get("TERM") == "dumb":
        return False
    if sys.platform == "win32":
        import ctypes

        return enable_escapes(ctypes.WinDLL("kernel32"))
    return True


def enable_escapes(kernel32: Any) -> bool:
    """Turn on a Windows console's virtual terminal mode, and say whether it has one.

    See https://learn.microsoft.com/windows/console/setconsolemode.
    """
    from ctypes import c_ulong, c_void_p, pointer

    kernel32.GetStdHandle.restype = c_void_p
    console, mode = c_void_p(kernel32.GetStdHandle(_STD_OUTPUT_HANDLE)), c_ulong()
    return bool(
        kernel32.GetConsoleMode(console, pointer(mode))
        and kernel32.SetConsoleMode(console, mode.value | _ESCAPE_MODES)
    )
