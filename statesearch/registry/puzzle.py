"""What a puzzle is: options, and a way to read problems from text."""

from collections.abc import Iterable
from typing import Any, Protocol

from statesearch.inputs.source import Source
from statesearch.problem import Problem


class Puzzle(Protocol):
    """A family of problems. Make it an attrs class, and its fields are its options."""

    def read(self, source: Source, /) -> Iterable[Problem[Any]]:
        """Give the problems in `source`, raising `source.error(...)` at bad input."""
