"""The part of a file that holds one board, and what the user has said about it."""

from collections.abc import Mapping, Sequence
from typing import Literal, NamedTuple, TypeVar

import attrs

from bundled_rushhour.encoding import CELLS
from statesearch import InputError, Source, option

T = TypeVar("T")


@attrs.frozen(kw_only=True)
class Choices:
    """The options that settle what a file leaves in doubt."""

    red: str | None = option(None, help="The red car's name, if the board leaves it in doubt.")
    letter_o: Literal["vehicle", "empty"] | None = option(None, help="What the letter O means.")
    letter_x: Literal["vehicle", "wall"] | None = option(None, help="What the letter X means.")
    origin: int | None = option(None, help="What a list of cars counts from.", minimum=0, maximum=1)


class Case(NamedTuple):
    """The lines of one board: the text of each, and its number in the file."""

    source: Source
    number: int
    is_list: bool
    texts: tuple[str, ...]
    lines: Sequence[int]

    def error(self, cause: str, index: int = 0) -> InputError:
        return self.source.error(cause, line=self.lines[index], case=self.number)

    def error_at(self, cause: str, cell: int) -> InputError:
        return self.error(cause, 0 if self.is_list else cell * len(self.lines) // CELLS)

    def agreed(self, readings: Mapping[str, T]) -> T:
        return self.source.agreed(readings, line=self.lines[0], case=self.number)
