"""The part of a file that holds one board, and what the user has said about it."""

from collections.abc import Mapping, Sequence
from typing import Literal, NamedTuple, TypeVar

import attrs

import statesearch
from bundled_rushhour.encoding import CELLS

T = TypeVar("T")


@attrs.frozen(kw_only=True)
class Choices:
    """The options that settle what a file leaves in doubt."""

    red: str | None = statesearch.option(
        None, help="The red car's name, if the board leaves it in doubt."
    )
    letter_o: Literal["vehicle", "empty"] | None = statesearch.option(
        None, help="What the letter O is, if the board leaves it in doubt."
    )
    letter_x: Literal["vehicle", "wall"] | None = statesearch.option(
        None, help="What the letter X is, if the board leaves it in doubt."
    )
    origin: int | None = statesearch.option(
        None, help="The number of the first row and column in a list of cars.", minimum=0, maximum=1
    )


class Case(NamedTuple):
    """The lines of one board: the text of each, and its number in the file."""

    source: statesearch.Source
    number: int
    is_list: bool
    texts: tuple[str, ...]
    lines: Sequence[int]

    def error(self, cause: str, index: int = 0) -> statesearch.InputError:
        return self.source.error(cause, line=self.lines[index], case=self.number)

    def error_at(self, cause: str, cell: int) -> statesearch.InputError:
        return self.error(cause, 0 if self.is_list else cell * len(self.lines) // CELLS)

    def agreed(self, readings: Mapping[str, T]) -> T:
        return self.source.agreed(readings, line=self.lines[0], case=self.number)
