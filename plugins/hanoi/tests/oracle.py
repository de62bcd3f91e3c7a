"""Hanoi written the plain way, sharing no code with the plugin.

A position is a tuple of pegs, each a tuple of discs from the bottom up; disc 1 is the smallest.
"""

from collections import deque
from functools import lru_cache


def position_of(places, pegs):
    """Return the position with disc d + 1 on peg `places[d]`, pegs counted from 0."""
    discs = range(len(places), 0, -1)
    return tuple(tuple(d for d in discs if places[d - 1] == peg) for peg in range(pegs))


def random_position(random, discs, pegs):
    return position_of([random.randrange(pegs) for _ in range(discs)], pegs)


@lru_cache(maxsize=4096)
def moves(position):
    """Return the position after each legal move, by the move's name."""
    after = {}
    for a, source in enumerate(position):
        for b, target in enumerate(position):
            if source and (not target or source[-1] < target[-1]):
                pegs = list(position)
                pegs[a], pegs[b] = source[:-1], (*target, source[-1])
                after[f"{a + 1} {b + 1}"] = tuple(pegs)
    return after


def distances(origin):
    """Return the fewest moves to every position that can be reached."""
    found, queue = {origin: 0}, deque([origin])
    while queue:
        position = queue.popleft()
        for neighbour in moves(position).values():
            if neighbour not in found:
                found[neighbour] = found[position] + 1
                queue.append(neighbour)
    return found


def play(position, names):
    """Return the position after the named moves. An illegal move is a KeyError."""
    for name in names:
        position = moves(position)[name]
    return position


def judge_text(cases):
    """Return pairs of a start and a goal in the judge's format."""
    lines = [[len(cases)]]
    for start, goal in cases:
        lines += [[sum(map(len, start))], *([len(peg), *peg] for peg in start + goal)]
    return "".join(" ".join(map(str, line)) + "\n" for line in lines)
