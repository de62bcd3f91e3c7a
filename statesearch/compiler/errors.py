"""Why rules are left to Python."""


class NotCompiledError(Exception):
    """The rules cannot run natively. `place` is the file and line, once that is known."""

    def __init__(self, cause: str, place: str | None = None) -> None:
        super().__init__(cause)
        self.cause, self.place = cause, place

    def __str__(self) -> str:
        return f"{self.place}: {self.cause}" if self.place else self.cause


class SideEffectError(NotCompiledError):
    """A rule changes something that outlives it, or depends on something that changes."""


class DifferenceError(Exception):
    """Python's rule for `role` does not give what the machine gave for a state."""

    def __init__(self, role: str, state: object) -> None:
        super().__init__(role, state)
        self.role, self.state = role, state
