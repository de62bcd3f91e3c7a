"""A crane moves over a yard of six squares, and reorders seven crates on a carousel."""

from collections import deque
from itertools import pairwise

YARD = {complex(x, y) for x in range(3) for y in range(2)}
DOCK = 5 + 0j
START = (0j, (0, 1, 2, 3, 4, 5, 6))


def moves(state):
    crane, crates = state
    for step in (1, -1, 1j, -1j):
        if crane + step in YARD:
            yield (crane + step, crates), 1
    place = int(crane.real)  # position
    swapped = list(crates)
    swapped[place], swapped[place + 1] = swapped[place + 1], swapped[place]
    effort = 2
    if any(crate == 6 for crate in crates[:3]):  # heavy crate
        effort = 3
    yield (crane, tuple(swapped)), effort
    if crane == 0:
        ring = deque(crates)
        ring.rotate(1)  # turn
        yield (crane, tuple(ring)), 2
    if crane == 2 + 1j and crates[0] == 5 and crates[1] == 2 and crates[2] in (0, 4):
        rest = list(crates[1:])
        rest.insert(crates[2] + 2, crates[0])  # long reach
        yield (crane, tuple(rest)), 1
    if crane == 1 + 1j and crates[4] == 4 and crates[5] == 2 and crates[6] == 0:
        match [crate for crate in crates[:3] if crate > 3]:  # stack
            case [_, *_]:
                yield (DOCK, crates), 1
    if crane == 2 and crates[1] == 6 and crates[3] == 4 and crates[5] == 1:
        strain = sum(abs(a - b) for a, b in pairwise(crates))  # inspection
        yield (1j, crates[::-1]), strain // 8
