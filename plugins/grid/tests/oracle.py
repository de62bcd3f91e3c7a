"""The rules on coordinates, and a search, sharing nothing with the plugin."""

from heapq import heappop, heappush
from math import hypot


def random_rows(random):
    width, height = random.randint(1, 7), random.randint(1, 6)
    letters = random.choice(["......GS@OT", "...GSWWWW@OT", "WWWW.S"])
    return ["".join(random.choices(letters, k=width)) for _ in range(height)]


def open_cells(rows):
    return {(x, y): c for y, row in enumerate(rows) for x, c in enumerate(row) if c not in "@OT"}


def moves(cells, here, neighbours):
    def straight(a, b):
        return a in cells and b in cells and (cells[b] != "W" or cells[a] == "W")

    x, y = here
    for down, vertical in (-1, "N"), (0, ""), (1, "S"):
        for right, horizontal in (-1, "W"), (0, ""), (1, "E"):
            there = x + right, y + down
            if right and down:
                corners = (x + right, y), (x, y + down)
                legal = neighbours == 8 and all(
                    straight(here, corner) and straight(corner, there) for corner in corners
                )
            else:
                legal = there != here and straight(here, there)
            if legal:
                yield vertical + horizontal, there, hypot(right, down)


def distances_from(cells, start, neighbours):
    distances, queue = {}, [(0, start)]
    while queue:
        distance, here = heappop(queue)
        if here not in distances:
            distances[here] = distance
            for _, there, cost in moves(cells, here, neighbours):
                heappush(queue, (distance + cost, there))
    return distances
