"""The cases of a file, each read only if it is wanted."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import islice
from typing import Any, Generic, TypeVar

from statesearch.errors import InputError
from statesearch.inputs.source import Source
from statesearch.inputs.tokens import MAX_CASES, too_many_cases
from statesearch.support.text import counted

P = TypeVar("P")


class Cases(Generic[P]):
    """The problems of a file, such that a fault in one case does not refuse the others.

    `parts` gives the part of the file that holds each case. If it raises `InputError`, the cases
    so far can still be chosen. `read` checks a part, and `make` turns what that returns into a
    problem. All that are wanted are read before any is made, so a bad file is refused soon.

    >>> source = Source(text="7\\nx\\n9\\n")
    >>> Cases(source, source.lines(), lambda line: line.integer("a number")).choose([1, 3])
    {1: 7, 3: 9}
    """

    def __init__(
        self,
        source: Source,
        parts: Iterable[Any],
        read: Callable[[Any], Any] | None = None,
        make: Callable[[Any], P] | None = None,
    ) -> None:
        self._source = source
        self._read, self._make = read or (lambda part: part), make or (lambda case: case)
        self._parts: list[Any] = []
        self._fault: InputError | None = None  # why the rest of the file has no parts
        try:
            self._parts.extend(islice(parts, MAX_CASES + 1))  # it keeps those before an error
        except InputError as error:
            if not 0 < len(self._parts) < MAX_CASES:
                raise
            self._fault = error
        if len(self._parts) > MAX_CASES:
            raise source.error(too_many_cases())

    def choose(self, numbers: Sequence[int] | None = None) -> dict[int, P]:
        """Return the problems with these numbers, which count from 1, or else all of them."""
        wanted = range(1, len(self) + 1) if numbers is None else numbers
        found = {number: self._read(self._part(number)) for number in wanted}
        if numbers is None and self._fault:
            raise self._fault
        return {number: self._make(case) for number, case in found.items()}

    def is_good(self, number: int) -> bool:
        """Say whether the case with this number can be chosen."""
        try:
            return bool(self.choose([number]))
        except InputError:
            return False

    def __len__(self) -> int:
        return len(self._parts)

    def __iter__(self) -> Iterator[P]:
        return iter(self.choose().values())

    def __getitem__(self, index: int) -> P:
        number = range(1, len(self) + 1)[index]
        return self.choose([number])[number]

    def _part(self, number: int) -> Any:
        if 1 <= number <= len(self):
            return self._parts[number - 1]
        cause = f"there is no case {number}: it has {counted(len(self), 'case')}"
        raise self._fault or self._source.error(cause)
