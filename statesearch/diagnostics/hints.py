"""The hint that a long search could have run from both ends."""

from contextlib import suppress
from itertools import islice
from typing import Any

from statesearch.model.model import Model
from statesearch.model.sampling import can_be_undone, edges_near_ends

_MOST_STATES = 60


def hints(real: Model[Any]) -> list[str]:
    """Return the hint if the problem seems undirected, and `auto` would gain by knowing it."""
    if real.predecessors or real.heuristic or real.goals is None:
        return []
    with suppress(Exception):  # the rules may fail on a state that the search never expanded
        if len(list(islice(real.goals(), 2))) == 1:
            edges = edges_near_ends(real, _MOST_STATES)
            if all(can_be_undone(real, edge) for edge in edges):
                return [
                    "if every move can be undone at the same cost, as those in a small sample can,"
                    " say undirected=True: the search can then run from both ends, which is often"
                    " many times faster"
                ]
    return []
