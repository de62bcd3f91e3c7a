"""Hypothesis strategies, for authors' own properties."""

from __future__ import annotations

from itertools import islice
from typing import TYPE_CHECKING

from statesearch.claims.sample import MOST_NEIGHBOURS
from statesearch.model.model import model_of
from statesearch.problem import Problem, S

if TYPE_CHECKING:
    from hypothesis.strategies import SearchStrategy

_MOST_MOVES = 100


def reachable_states(problem: Problem[S]) -> SearchStrategy[S]:
    """Return a strategy for the ends of walks from the start. It shrinks towards the start."""
    from hypothesis import strategies

    real = model_of(problem)

    @strategies.composite
    def walks(draw: strategies.DrawFn) -> S:
        state = real.starts[draw(strategies.integers(0, len(real.starts) - 1))]
        for _ in range(draw(strategies.integers(0, _MOST_MOVES))):
            successors = list(islice(real.successors(state), MOST_NEIGHBOURS))
            if not successors:
                break
            state = successors[draw(strategies.integers(0, len(successors) - 1))]
        return state

    return walks()
