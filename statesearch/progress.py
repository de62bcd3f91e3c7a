"""How far a search has come. Making these classes takes time, so they are imported on demand."""

import attrs

from statesearch.problem import Cost


@attrs.frozen(kw_only=True)
class Progress:
    """How far a search has come. `activity` is the engine's name, or what is being prepared.

    `best_cost` is that of the cheapest solution that the engine has offered.
    """

    activity: str
    expanded: int
    generated: int
    seconds: float
    lower_bound: Cost
    best_cost: Cost | None = None


@attrs.frozen(kw_only=True)
class Improvement:
    """A path that was cheaper than all before it, and how far the search had come by then."""

    cost: Cost
    lower_bound: Cost
    expanded: int
    seconds: float
