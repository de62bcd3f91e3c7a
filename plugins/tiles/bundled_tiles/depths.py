"""Random boards whose shortest solutions have a given length."""

from functools import cache
from random import Random
from time import monotonic

import statesearch
from bundled_tiles.encoding import Encoding
from bundled_tiles.problem import TilesProblem

_MOST_LISTED = 200_000  # more than the 8-puzzle has
_MOST_SECONDS = 30


def board_at_depth(rules: TilesProblem, depth: int, random: Random) -> int:
    """Return a board that is exactly `depth` moves from the goal of `rules`."""
    layers = _layers(rules.encoding, rules.goal)
    while len(layers) <= depth and layers[-1] and sum(map(len, layers)) < _MOST_LISTED:
        reached = {after for board in layers[-1] for after in rules.successors(board)}
        layers.append(sorted(reached.difference(*layers[-2:])))
    if not layers[-1] and depth >= len(layers) - 1:
        raise statesearch.InputError(
            f"no board of this size needs {depth} moves (the hardest need {len(layers) - 2})"
        )
    if depth < len(layers):
        return random.choice(layers[depth])
    return _wander(rules, random.choice(layers[-1]), len(layers) - 1, depth, random)


@cache
def _layers(encoding: Encoding, goal: int) -> list[list[int]]:
    """Return the boards at each depth, as far as they have been listed."""
    return [[goal]]


def _wander(rules: TilesProblem, board: int, reached: int, depth: int, random: Random) -> int:
    """Walk on from a board at depth `reached`, solving now and then, until it is at `depth`.

    No walk has more moves than are lacking, so none goes too deep.
    """
    deadline = monotonic() + _MOST_SECONDS
    while reached < depth:
        before = board
        for _ in range(depth - reached):
            onward = [after for after in rules.successors(board) if after != before]
            before, board = board, random.choice(onward)
        limits = statesearch.Limits(seconds=max(deadline - monotonic(), 0.001))
        result = statesearch.solve(rules.starting_at(board), path=False, limits=limits)
        if result.length is None or monotonic() > deadline:
            raise statesearch.InputError(
                f"found no board that needs {depth} moves in {_MOST_SECONDS} s (lower --depth)"
            )
        reached = result.length
    return board
