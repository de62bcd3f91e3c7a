"""The hint that a long search could have run from both ends."""

from itertools import islice
from typing import Any

from statesearch.claims.faults import FaultError
from statesearch.claims.known_costs import cheapest_first
from statesearch.claims.sample import Sample
from statesearch.claims.way_back import require_reversible
from statesearch.model.model import Model

_STATES_PER_END, _MOVES_PER_STATE = 10, 6


def hints(real: Model[Any]) -> list[str]:
    """Return the hint if a problem with no heuristic and no way back seems undirected."""
    if not _seems_undirected(Sample(real)):
        return []
    return [
        "if every move can be undone at the same cost, as those in a small sample can, say"
        " undirected=True: the search can then run from both ends, which is often many times faster"
    ]


def _seems_undirected(sample: Sample[Any]) -> bool:
    """Say whether there is one goal, and the moves near it and near the start can be undone."""
    try:
        if len(goals := sample.goals(1)) != 1:
            return False
        for ends in sample.starts, goals:
            for state in islice(cheapest_first(ends, sample.moves, {}), _STATES_PER_END):
                for successor in islice(sample.successors(state), _MOVES_PER_STATE):
                    require_reversible(sample, state, successor)
    except FaultError:
        return False
    return True
