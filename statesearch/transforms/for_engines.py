"""A problem as a particular engine must see it."""

from collections.abc import Callable, Iterable, Iterator
from functools import partial
from itertools import chain
from math import inf
from typing import Any

from statesearch.costs.arithmetic import LAST_RESORT, format_cost
from statesearch.errors import UnsupportedProblemError
from statesearch.model.model import Model
from statesearch.model.moves import VIRTUAL_START
from statesearch.problem import Cost
from statesearch.support.text import brief


def with_unit_costs(model: Model[Any], engine: str) -> Model[Any]:
    """Return a problem with `moves` as one without costs, which fails at a cost other than 1."""

    def successors(state: Any) -> Iterator[Any]:
        for successor, cost, _ in model.moves_from(state):
            if cost != 1:
                raise UnsupportedProblemError(
                    f"{engine} counts moves, but the move from {brief(state)} to"
                    f" {brief(successor)} costs {format_cost(cost)} (use dijkstra or astar)"
                )
            yield successor

    gone = dict.fromkeys(("moves", "predecessors", "undirected", "kernel"))
    return model.transformed({**gone, "successors": successors})


def without_dead_ends(model: Model[Any]) -> Model[Any]:
    """Return a problem whose inadmissible heuristic can put a state last, but not rule it out."""

    def finite(heuristic: Callable[[Any], Cost] | None) -> Callable[[Any], Cost] | None:
        return heuristic and (lambda state: h if (h := heuristic(state)) < inf else LAST_RESORT)

    members: dict[str, Any] = {
        "heuristic": finite(model.estimate),
        "heuristic_to_start": finite(model.estimate_to_start),
    }
    if model.kernel:  # whose own heuristics would still rule states out
        from statesearch.transforms.kernels import adapted_kernel

        members["kernel"] = partial(adapted_kernel, model.kernel, tuple(members), lambda: guided)
    guided: Model[Any] = model.transformed(members)
    return guided


def with_each_successor_once(model: Model[Any]) -> Model[Any]:
    """Return a problem with `moves` whose `cost` comes from the same call as its `successors`."""

    def successors(state: Any) -> Iterable[Any]:
        assert merged.move_reader is not None
        return list(merged.move_reader.cheapest(state))

    merged = model.transformed({"successors": successors})
    return merged


def with_one_start(model: Model[Any]) -> Model[Any]:
    """Add a virtual start, whose moves to the real ones are free, or cost 1 if all moves do."""
    starts = dict.fromkeys(model.starts)

    def extended(function: Callable[..., Any] | None, at_virtual_start: object) -> Any:
        return function and (
            lambda state, *rest: (
                at_virtual_start if state is VIRTUAL_START else function(state, *rest)
            )
        )

    def predecessors(state: Any) -> Iterable[Any]:
        assert model.predecessors is not None
        return list(chain(model.predecessors(state), [VIRTUAL_START] * (state in starts)))

    members = {
        **dict.fromkeys(("undirected", "moves", "bound", "starting_at", "kernel")),
        "starts": (VIRTUAL_START,),
        "successors": extended(model.successors, tuple(starts)),
        "predecessors": extended(model.predecessors and predecessors, ()),
        "cost": extended(model.cost, 0),
        "is_goal": extended(model.is_goal, False),
        "heuristic": extended(model.heuristic, 0),
        "heuristic_to_start": extended(model.heuristic_to_start, 0),
        "move_name": extended(model.move_name, "start"),
        "picture": extended(model.picture, ()),
    }
    return model.transformed(members, added_cost=0 if model.cost else 1)
