"""The size of a run's frontier, which several primitives may share."""

from weakref import ref


class FrontierTally:
    """What the primitives of one run have noted. `largest` is None if there are none."""

    def __init__(self) -> None:
        self.largest: int | None = None
        self.reopened = 0
        self.shares: list[ref[Frontier]] = []  # with no callbacks, in which Ctrl-C would be lost


class Frontier:
    """One primitive's share of the frontier, for as long as the primitive lives."""

    def __init__(self, tally: FrontierTally) -> None:
        self._tally, self._size = tally, 0
        tally.shares = [*(other for other in tally.shares if other()), ref(self)]

    def note(self, size: int, largest: int, reopened: int = 0) -> None:
        """Give the present size and, since the last note, the largest size and the reopenings."""
        tally, self._size = self._tally, size
        for reference in tally.shares:
            if (other := reference()) is not self and other is not None:
                largest += other._size
        tally.largest = max(tally.largest or 0, largest)
        tally.reopened += reopened
