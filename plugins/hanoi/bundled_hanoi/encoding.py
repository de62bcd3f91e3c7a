"""Positions as packed integers.

The discs on a peg can lie in only one order, so a position is just the peg of each disc.
There is one field per disc, just wide enough for a peg's number. The smallest disc's is lowest.
Discs and pegs count from 0 here.
"""

from collections.abc import Sequence


class Encoding:
    """The positions of so many discs on so many pegs."""

    def __init__(self, discs: int, pegs: int) -> None:
        self.discs = discs
        self.pegs = pegs
        self.width = (pegs - 1).bit_length()
        self.field = (1 << self.width) - 1
        self.bits = discs * self.width

    def pack(self, places: Sequence[int]) -> int:
        """Return the position in which disc d is on peg `places[d]`."""
        if (half := len(places) // 2) > 64:  # disc by disc, the time would grow as their square
            return self.pack(places[:half]) | self.pack(places[half:]) << half * self.width
        position, width = 0, self.width
        for peg in reversed(places):
            position = position << width | peg
        return position

    def unpack(self, position: int) -> list[int]:
        """Return the peg of each disc, smallest first."""
        return [position >> shift & self.field for shift in range(0, self.bits, self.width)]

    def tower(self, peg: int) -> int:
        """Return the position with every disc on `peg`."""
        return ((1 << self.bits) - 1) // self.field * peg

    def stacks(self, position: int) -> list[list[int]]:
        """Return the discs on each peg, from the bottom up."""
        stacks: list[list[int]] = [[] for _ in range(self.pegs)]
        for disc, peg in reversed(list(enumerate(self.unpack(position)))):
            stacks[peg].append(disc)
        return stacks

    def rank(self, position: int) -> int:
        """Return the position's fields read as digits in base `pegs`."""
        if self.pegs == 1 << self.width:
            return position
        return sum(peg * self.pegs**disc for disc, peg in enumerate(self.unpack(position)))


def letters_of(peg: int) -> str:
    """Name a peg as a spreadsheet names its columns: A to Z, then AA."""
    return (letters_of(peg // 26 - 1) if peg >= 26 else "") + chr(ord("A") + peg % 26)
