"""Finding the user's own lines in a traceback."""

import os
import sysconfig
from traceback import FrameSummary, extract_tb

_OUR_FOLDER = os.path.dirname(os.path.dirname(__file__)) + os.sep
_OUR_CALLERS = tuple(f"-packages{os.sep}{name}{os.sep}" for name in ("click", "pluggy"))


def users_frames(error: BaseException) -> list[FrameSummary]:
    """Return the frames that are not ours nor the standard library's, outermost first."""
    frames = [frame for frame in extract_tb(error.__traceback__) if _is_users(frame.filename)]
    if isinstance(error, SyntaxError) and error.filename and _is_users(error.filename):
        frames.append(FrameSummary(error.filename, error.lineno, "<module>"))
    return frames


def blamed_frame(error: BaseException) -> FrameSummary:
    """Return the user's innermost frame. If there is none, the fault is ours: return that."""
    return (users_frames(error) or extract_tb(error.__traceback__))[-1]


def _is_users(file: str) -> bool:
    if file.startswith((_OUR_FOLDER, "<frozen", "statesearch/")):  # the last is Cython's
        return False
    if "-packages" in file:
        return not any(caller in file for caller in _OUR_CALLERS)
    return not file.startswith(sysconfig.get_path("stdlib"))
