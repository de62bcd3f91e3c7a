"""The errors that statesearch raises on purpose. Each says what to do about it."""


class StateSearchError(Exception):
    """The base of every error in this module."""


class InputError(StateSearchError):
    """A file, a name or an option is not valid."""


class InvalidProblemError(StateSearchError):
    """A problem broke one of its promises, such as hashable states or costs of at least 0."""


class UnsupportedProblemError(StateSearchError):
    """The problem lacks something that the chosen engine, backend or command needs."""


class StoppedError(StateSearchError):
    """A limit stopped a function that has no stopped result to give. `reason` says which."""

    def __init__(self, message: str, reason: str) -> None:
        super().__init__(message, reason)
        self.reason = reason

    def __str__(self) -> str:
        return str(self.args[0])
