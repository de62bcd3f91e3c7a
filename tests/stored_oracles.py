"""The problems behind the stored samples, solved with no help from the package.

A puzzle here is a function from its input to `(start, moves, is_goal)` for each case, where
`moves` gives a dict from each successor to its cost.
"""

from fractions import Fraction
from heapq import heappop, heappush
from itertools import count, permutations, product
from math import hypot

STEPS = ((1, 0), (-1, 0), (0, 1), (0, -1))


def layers_of(starts, moves, deepest=None):
    """Return the number of states at each depth, down to `deepest`."""
    seen, layer, sizes = set(starts), set(starts), []
    while layer:
        sizes.append(len(layer))
        if len(sizes) - 1 == deepest:
            break
        layer = {other for state in layer for other in moves(state)} - seen
        seen |= layer
    return sizes


def least_cost(start, moves, is_goal):
    order, settled = count(1), set()
    queue = [(0, 0, start)]
    while True:
        cost, _, state = heappop(queue)
        if is_goal(state):
            return cost
        if state not in settled:
            settled.add(state)
            for other, price in moves(state).items():
                heappush(queue, (cost + price, next(order), other))


def numbers(text):
    return [tuple(map(int, line.split())) for line in text.splitlines()]


def _hanoi_case(start, goal, arcs):
    """A state has the peg of each disc, smallest first."""

    def moves(state):
        return {
            (*state[:disc], target, *state[disc + 1 :]): 1
            for source, target in arcs
            if source in state and target not in state[: (disc := state.index(source))]
        }

    return start, moves, goal.__eq__


def tower(discs, pegs=4, *, cyclic=False):
    arcs = [(a, b) for a, b in permutations(range(pegs), 2) if not cyclic or b == (a + 1) % pegs]
    return [_hanoi_case((0,) * discs, (pegs - 1,) * discs, arcs)]


def hanoi(text):
    def position(pegs):
        placed = sorted((disc, peg) for peg, line in enumerate(pegs) for disc in line[1:])
        return tuple(peg for _, peg in placed)

    lines, arcs = numbers(text), list(permutations(range(4), 2))
    return [
        _hanoi_case(position(lines[at : at + 4]), position(lines[at + 4 : at + 8]), arcs)
        for at in range(2, len(lines), 9)
    ]


def tiles(text, columns=3):
    def moves(board):
        row, column = divmod(board.index(0), columns)
        return {
            tuple({0: tile, tile: 0}.get(other, other) for other in board): 1
            for cell, tile in enumerate(board)
            if abs(cell // columns - row) + abs(cell % columns - column) == 1
        }

    return [(board, moves, tuple(sorted(board)).__eq__) for board in numbers(text)]


def pancake(text):
    def moves(stack):
        return {stack[:n][::-1] + stack[n:]: 1 for n in range(2, len(stack) + 1)}

    return [(stack, moves, tuple(sorted(stack)).__eq__) for stack in numbers(text)]


def rushhour(text):
    def moves(board):
        found = {}
        for car in set(board) - {"o"}:
            ends = board.index(car), board.rindex(car)
            stride = 1 if ends[1] - ends[0] < 6 else 6
            lane = range(ends[0] // 6 * 6, 36)[:6] if stride == 1 else range(ends[0] % 6, 36, 6)
            for (tail, head), step in ((ends, stride), (ends[::-1], -stride)):
                cells = list(board)
                while head + step in lane and cells[head + step] == "o":
                    cells[tail], cells[head + step] = "o", car
                    tail, head = tail + step, head + step
                    found["".join(cells)] = 1
        return found

    return [(board, moves, lambda board: board[17] == "A") for board in text.split()]


def _cells(rows, letters):
    return {(x, y) for y, row in enumerate(rows) for x, cell in enumerate(row) if cell in letters}


def grid(text, field):
    free = _cells(field.splitlines()[4:], ".")

    def moves(cell):
        x, y = cell
        return {
            (x + a, y + b): hypot(a, b)
            for a, b in product((-1, 0, 1), repeat=2)
            if (a or b) and free >= {(x + a, y + b), (x + a, y), (x, y + b)}
        }

    rows = [tuple(map(int, line.split()[4:8])) for line in text.splitlines()[1:]]
    return [(row[:2], moves, row[2:].__eq__) for row in rows]


def sokoban(text, *, walks=True):
    """One box in an open room. A move is a push, but not to a wall, where the box would be lost."""
    [player], [box], [target] = (_cells(text.splitlines(), letter) for letter in "@$.")
    floor = _cells(text.splitlines(), " @$.")
    inner = {(x, y) for x, y in floor if all((x + a, y + b) in floor for a, b in STEPS)}

    def moves(state):
        player, (x, y) = state

        def steps(at):
            return dict.fromkeys({(at[0] + a, at[1] + b) for a, b in STEPS} & floor - {(x, y)}, 1)

        return {
            ((x, y) if walks else None, (x + a, y + b)): (
                1 + least_cost(player, steps, (x - a, y - b).__eq__) if walks else 1
            )
            for a, b in STEPS
            if (x + a, y + b) in inner
        }

    return [((player if walks else None, box), moves, lambda state: state[1] == target)]


def torus(start=(0, 0), *, one_way=False, toll=False):
    def moves(at):
        return {
            ((at[0] + a) % 12, (at[1] + b) % 15): Fraction(1, 3) if toll and a else 1
            for a, b in (STEPS[::2] if one_way else STEPS)
        }

    return [(start, moves, (0, 0).__eq__)]
