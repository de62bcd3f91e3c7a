"""The puzzles in plain Python, for the peers' programs to share.

Each program is run as `PROGRAM ALGORITHM hanoi DISCS` or `PROGRAM ALGORITHM tiles BOARD...`, and
prints a cost a line.
"""

import sys
from itertools import permutations

State = tuple[int, ...]
PEGS, SIDE = 4, 3
CELLS = range(SIDE * SIDE)
PEG_PAIRS = list(permutations(range(PEGS), 2))
APART = [[abs(a // SIDE - b // SIDE) + abs(a % SIDE - b % SIDE) for b in CELLS] for a in CELLS]
NEIGHBOURS = [[other for other in CELLS if APART[cell][other] == 1] for cell in CELLS]
FROM_HOME = [[APART[cell][tile - 1] if tile else 0 for tile in CELLS] for cell in CELLS]


class Hanoi:
    """A state has a bit mask for each peg. The lowest bit is the smallest disc."""

    def __init__(self, discs: str) -> None:
        self.discs = int(discs)
        self.start: State = ((1 << self.discs) - 1,) + (0,) * (PEGS - 1)
        self.goal = self.start[::-1]

    def successors(self, pegs: State) -> list[State]:
        tops = [peg & -peg for peg in pegs]
        found = []
        for source, target in PEG_PAIRS:
            disc = tops[source]
            if disc and not 0 < tops[target] < disc:
                moved = list(pegs)
                moved[source] ^= disc
                moved[target] ^= disc
                found.append(tuple(moved))
        return found

    def heuristic(self, pegs: State) -> int:
        return 0


class Tiles:
    """A state has the tile in each cell. The blank, 0, ends last."""

    def __init__(self, board: str) -> None:
        self.start: State = tuple(map(int, board.split()))
        self.goal: State = (*CELLS[1:], 0)

    def successors(self, board: State) -> list[State]:
        blank = board.index(0)
        found = []
        for cell in NEIGHBOURS[blank]:
            moved = list(board)
            moved[blank], moved[cell] = board[cell], 0
            found.append(tuple(moved))
        return found

    def heuristic(self, board: State) -> int:
        return sum([FROM_HOME[cell][tile] for cell, tile in enumerate(board)])


Case = Hanoi | Tiles


def command_line() -> tuple[str, list[Case]]:
    """Return the algorithm's name and the cases."""
    algorithm, puzzle, *cases = sys.argv[1:]
    return algorithm, [Hanoi(case) if puzzle == "hanoi" else Tiles(case) for case in cases]
