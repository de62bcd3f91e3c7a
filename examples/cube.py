"""The 2x2x2 cube, by quarter turns: python cube.py "R U F' R'"

A cube is a string of 24 stickers: four each for the faces up, right, front, down, left and back,
in reading order. Only the first three faces turn, so one corner stays where it is.
"""

import sys

from statesearch import make_problem, max_of, pattern_heuristic, replace, solve

SOLVED = "UUUURRRRFFFFDDDDLLLLBBBB"
CLOCKWISE = {  # for each place, the place that its sticker comes from
    "U": (2, 0, 3, 1, 20, 21, 6, 7, 4, 5, 10, 11, 12, 13, 14, 15, 8, 9, 18, 19, 16, 17, 22, 23),
    "R": (0, 9, 2, 11, 6, 4, 7, 5, 8, 13, 10, 15, 12, 22, 14, 20, 16, 17, 18, 19, 3, 21, 1, 23),
    "F": (0, 1, 19, 17, 2, 5, 3, 7, 10, 8, 11, 9, 6, 4, 14, 15, 16, 12, 18, 13, 20, 21, 22, 23),
}
TURNS = CLOCKWISE | {f"{face}'": tuple(map(p.index, range(24))) for face, p in CLOCKWISE.items()}


def turned(cube, turn):
    return "".join([cube[place] for place in TURNS[turn]])


def turns(cube):
    return [(turned(cube, turn), 1, turn) for turn in TURNS]


def keeping(colours):
    return lambda cube: "".join([sticker if sticker in colours else "." for sticker in cube])


def scrambled(scramble):
    start = SOLVED
    for turn in scramble.split():
        start = turned(start, turn)
    cube = make_problem(start=start, goal=SOLVED, moves=turns, undirected=True)
    kept = ("UD", "RL", "FB")
    tables = [pattern_heuristic(cube, keeping(two), cache_key=f"cube-{two}") for two in kept]
    return replace(cube, heuristic=max_of(*tables))


if __name__ == "__main__":
    scramble = " ".join(sys.argv[1:]).upper()
    if not set(scramble.split()) <= set(TURNS):
        sys.exit(f"the turns are {' '.join(TURNS)}")
    print(*solve(scrambled(scramble), "astar").moves)
