"""Steps on a torus, with states of several kinds. It is a module, a plugin and a script.

As a script it takes a checkpoint folder, and perhaps a limit on expansions.
"""

import json
import sys
from dataclasses import dataclass
from enum import Enum
from fractions import Fraction
from typing import NamedTuple

import statesearch

ROWS, COLUMNS = 12, 15
STEPS = ((1, 0), (-1, 0), (0, 1), (0, -1))


class Shade(Enum):
    DARK = 0
    LIGHT = 1


@dataclass(frozen=True)
class Square:
    row: int
    column: int
    shade: Shade


class Pair(NamedTuple):
    row: int
    column: int


def plain(row, column):
    return (row, column)


def record(row, column):
    return Square(row, column, Shade.LIGHT if (row + column) % 2 else Shade.DARK)


def mixed(row, column):
    return (Pair(row, column), frozenset({row, "row"}), column / 2, None, b"x", 2**70, -1000)


def listed(row, column):
    return [row, column]


def place(state):
    if isinstance(state, Square):
        return state.row, state.column
    return state[0] if isinstance(state[0], Pair) else (state[0], state[1])


def entry(state):
    row, column = place(state)
    return row * COLUMNS + column


def torus(make, *, steps=STEPS, price=None):
    """Start and end at the origin. A step to another row costs `price`, if there is one."""

    def after(state, sign):
        row, column = place(state)
        return [make((row + sign * r) % ROWS, (column + sign * c) % COLUMNS) for r, c in steps]

    def cost(state, other):
        return 1 if place(state)[0] == place(other)[0] else price

    more = {} if price is None else {"cost": cost}
    if make is listed:
        more |= {"key": tuple}
    if steps == STEPS:
        more |= {"undirected": True}
    else:
        more |= {"predecessors": lambda state: after(state, -1)}
    return statesearch.make_problem(
        start=make(0, 0), goal=make(0, 0), successors=lambda state: after(state, 1), **more
    )


def one_way(make, **options):
    """Only step to the next row or the next column."""
    return torus(make, steps=((1, 0), (0, 1)), **options)


class Torus:
    """Walk to the origin of a torus. A case is a row and a column."""

    def read(self, source):
        for line in source.lines():
            start = record(line.integer("a row"), line.integer("a column"))
            yield statesearch.replace(self.example(), start=start)

    def example(self):
        return torus(record)


class TollTorus(Torus):
    """The same, where a step to another row costs a third."""

    def example(self):
        return torus(record, price=Fraction(1, 3))


@statesearch.hookimpl
def statesearch_register(registry):
    registry.add_puzzle("torus", Torus)
    registry.add_puzzle("toll-torus", TollTorus)


if __name__ == "__main__":
    limits = statesearch.Limits(expansions=int(sys.argv[2]) if sys.argv[2:] else None)
    done = statesearch.census(torus(record), checkpoint=sys.argv[1], key="torus", limits=limits)
    print(json.dumps({"layers": done.layers, "expanded": done.stats.expanded}))
