"""The check of a key: states with equal keys have the same future."""

from typing import Any

from statesearch.claims.keys import Futures
from statesearch.support.text import counted
from statesearch.testing.report import Outcome
from statesearch.testing.space import Space


def check_futures(space: Space[Any]) -> Outcome:
    """The twins that are met are kept in the space, since a search may meet them instead."""
    if not space.searchable:
        return Outcome("skipped", "the states or their moves grow too large")
    roots = [*space.model.starts, *space.states]
    futures = Futures(space, roots, mind_goals=True)
    while futures.waiting and len(futures.twins) < space.size + len(roots) - len(futures.firsts):
        futures.advance()
    space.twins, space.has_every_twin = futures.twins, not futures.waiting
    keys = len(futures.firsts)
    detail = f"{counted(keys + len(space.twins), 'state')} with {counted(keys, 'key')}"
    is_whole = space.complete and space.has_every_twin
    return Outcome("proved", f"all {detail}") if is_whole else Outcome("sampled", detail)
