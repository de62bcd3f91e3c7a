"""Reading the world, and rules that change it."""

import random
from collections import defaultdict
from functools import cache

import numpy as np

from tests.compiler.cases import ALL, on

MAZE = ["#.#", "..", ""]
PLANE = {0j: "a", 1 + 0j: "b", 1j: "c", (0, 1): "d"}
ROWS = [[1, 2], [3]]
COSTS = defaultdict(int, {1: 5})
GROWING = defaultdict(int)
BYTES = np.array([[0, 200], [255, 7]], np.uint8)
SIGNED = np.array([-128, 127], np.int8)
SINGLES = np.array([0.1, 0.5], np.float32)
MASK = BYTES > 100
FLIPPED = BYTES.T[::-1]
BIG_ENDIAN = np.array([1, 258], ">i4")
LOG = []
calls = 0


class Fallback(dict):
    def __missing__(self, key):
        return -key


FALLBACK = Fallback({1: 1})


class Board:
    def __init__(self, width):
        self.__width = width

    def cell(self, i):
        return divmod(i, self.__width)

    @staticmethod
    def flip(pair):
        return pair[::-1]


BOARDS = Board(2), Board(3)


@cache
def shared_list(n):
    return [n]


def remember(x, seen=[]):
    seen.append(x)
    return len(seen)


@on((0, 0), (-2, -1), (1, 2), (2, 0), (3, 0))
def ragged_rows(state):
    row, column = state
    return MAZE[row][column]


@on(0, 1, 1.0, True, 1j, complex(-0.0, 1), (0, 1), (False, 1.0), 2)
def keys_of_mixed_types(state):
    return PLANE.get(state), state in PLANE


@on(0, 1)
def copy_of_the_world(state):
    rows = [row[:] for row in ROWS]
    rows[state].append(0)
    return tuple(map(tuple, rows)), len(ROWS[state]), rows[1] == ROWS[1]


@on(1, 2)
def defaultdict_read(state):
    return COSTS[state]


@on(1, 2, handed_over=ALL)
def missing_hook(state):
    return FALLBACK[state], FALLBACK.get(state)


@on(0, 1)
def private_attribute(state):
    return BOARDS[state].flip(BOARDS[state].cell(5))


@on((0, 1), (-1, -2), (0, 2), (2, 0), (0, -3))
def array_index(state):
    row, column = state
    return int(BYTES[row, column]), int(BYTES[row][column]), int(BYTES[state])


@on((0, 0), (0, 1), (1, 1))
def array_layouts(state):
    return int(FLIPPED[state]), int(BIG_ENDIAN[state[1]]), BYTES.shape, len(BYTES)


@on((0, 0), (0, 1), (1, 0))
def array_tests(state):
    return 1 if MASK[state] else 0, 1 if BYTES[state] == 255 else 0, int(SIGNED[state[0]])


@on((0, 1), (1, 1))
def array_scalar_keeps_its_type(state):
    return BYTES[state], MASK[state], BYTES[state] == 7


@on((0, 1), (0, 0))
def array_arithmetic_wraps(state):
    return int(BYTES[state] + 100), int(BYTES[state] - 1), int(-SIGNED[state[1]])


@on((0, 1), (0, 0))
def array_bools_are_not_bools(state):
    return int(MASK[state] + MASK[state]), int(~MASK[state]), MASK[state] is True


@on(0, 1)
def single_precision(state):
    return float(SINGLES[state] * 3), bool(SINGLES[state] == 0.1)


@on(True, False, 1, handed_over=[0, 1])
def bool_index_is_a_mask(state):
    return SIGNED[state].shape


@on(1, 2, handed_over=ALL)
def defaultdict_growth_is_seen(state):
    return GROWING[state], len(GROWING)


@on(1, 2, refused="it changes an object that outlives the rule")
def appends_to_the_world(state):
    LOG.append(state)
    return len(LOG)


@on(0, 1, handed_over=[1])
def changes_the_world_through_an_alias(state):
    rows = [[], LOG][:]
    rows[state] += [0]
    return len(LOG)


@on(1, 2, refused="it assigns to calls, which outlives the rule")
def counts_calls(state):
    global calls
    calls += 1
    return calls


@on(1, 1, handed_over=ALL)
def changes_a_cached_value(state):
    shared_list(state).append(0)
    return len(shared_list(state))


@on(1, 2, refused="it changes an object that outlives the rule")
def changes_a_default(state):
    return remember(state)


@on(1, 2, refused="print has a side effect")
def prints(state):
    print(state)
    return state


@on(1, 2, refused="random has a side effect")
def draws_random_numbers(state):
    return random.random() < state


@on((1,), ((1, 2), 3), (0, 5))
def tuples_of_unequal_length_still_compare_their_items(state):
    return state == (BYTES[0, 0],)
