"""A rover turns and drives over hills. Far off lie a launch pad, a whirlwind and a cliff."""

import math
import random
from typing import NamedTuple

SIZE = 90
_random = random.Random(1)
HEIGHT = {(x, y): _random.randrange(8) for x in range(SIZE) for y in range(SIZE)}
LEDGES = [[0] * SIZE for _ in range(SIZE)]
PADS = {(70, 20): 1234, (31, 77): 7000}
WHIRLWINDS = {(55, 60), (80, 41), (47, 83)}


class Rover(NamedTuple):
    x: int
    y: int
    dx: int
    dy: int


START = Rover(0, 0, 1, 0)


def moves(rover):
    x, y, dx, dy = rover
    turning = 1
    is_rough = HEIGHT[x, y] != 0  # rough ground
    if is_rough:
        turning = 2
    yield Rover(x, y, -dy, dx), turning
    yield Rover(x, y, dy, -dx), turning
    ahead = x + dx, y + dy
    if ahead in HEIGHT:
        climb = HEIGHT[ahead] - HEIGHT[x, y]
        cost = 1 + round(abs(climb) / 2)  # slope
        if 2 <= climb <= 4:  # scree
            cost += 3
        yield Rover(*ahead, dx, dy), cost
    if (x, y) in PADS:
        row, column = divmod(PADS[x, y], SIZE)  # launch pad
        yield Rover(column, row, dx, dy), 5
    if (x, y) in WHIRLWINDS:
        for _ in range(1 + HEIGHT[x, y]):  # whirlwind
            x, y = y, x
        yield Rover(x, y, dx, dy), 2
    try:
        LEDGES[rover.y][rover.x + dx]
    except IndexError:
        winching = math.ceil(HEIGHT[rover.x, rover.y] / 2)  # cliff
        yield Rover(rover.x, SIZE - 1 - rover.y, dx, dy), 1 + winching
