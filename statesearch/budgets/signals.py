"""What unwinds a search. Neither is an `Exception`, which an engine or a rule might swallow."""

from typing import Any

from statesearch.kernels.kernel import Kernel
from statesearch.result import Reason


class Stop(BaseException):
    """The search must not go on. A limit that the user set needs no explanation."""

    def __init__(self, reason: Reason, explanation: str = "") -> None:
        super().__init__(reason, explanation)
        self.reason = reason
        self.explanation = explanation


class Restart(BaseException):
    """The search of `run` begins again with `kernel`, or else for `cause` in Python.

    It `is_refuted` if compiled rules found a path that Python's do not allow.
    """

    def __init__(
        self, run: object, kernel: Kernel[Any] | None, cause: str = "", *, is_refuted: bool = False
    ) -> None:
        super().__init__(cause)
        self.run, self.kernel, self.cause, self.is_refuted = run, kernel, cause, is_refuted
