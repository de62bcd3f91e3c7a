"""A problem as a particular engine must see it."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator
from functools import partial
from itertools import chain
from math import inf
from typing import Any

from statesearch.costs.arithmetic import format_cost
from statesearch.errors import UnsupportedProblemError
from statesearch.model.model import Model
from statesearch.problem import Cost
from statesearch.runs.replay import VIRTUAL_START
from statesearch.support.text import brief

LAST_RESORT = 2.0**100  # an estimate that puts a state behind all others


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

    return model.changed(
        successors=successors,
        predecessors=None,
        undirected=False,
        cost=None,
        moves=None,
        kernel=None,
    )


def without_dead_ends(model: Model[Any]) -> Model[Any]:
    """Return a problem whose inadmissible heuristic can put a state last, but not rule it out."""

    def finite(heuristic: Callable[[Any], Cost] | None) -> Callable[[Any], Cost] | None:
        return heuristic and (lambda state: h if (h := heuristic(state)) < inf else LAST_RESORT)

    guided = model.changed(
        heuristic=finite(model.heuristic),
        heuristic_to_start=finite(model.heuristic_to_start),
    )
    if model.kernel:  # whose own heuristics would still rule states out
        from statesearch.transforms.kernels import adapted_kernel

        changed = ("heuristic", "heuristic_to_start")
        guided.kernel = partial(adapted_kernel, model.kernel, changed, lambda: guided)
    return guided


def as_released(model: Model[Any]) -> Model[Any]:
    """Return a problem for a plugin's engine, which knows `start`, `successors` and `cost`."""
    if moves := model.moves:  # so that the costs come from the same call as the successors

        def successors(state: Any) -> Iterable[Any]:
            return list(moves.cheapest(state))

        predecessors = successors if model.undirected else model.predecessors
        model = model.changed(successors=successors, predecessors=predecessors)
    return _with_one_start(model) if len(model.starts) > 1 else model


def _with_one_start(inner: Model[Any]) -> Model[Any]:
    """Add a virtual start, whose moves to the real ones are free, or cost 1 if all moves do."""
    starts = dict.fromkeys(inner.starts)

    def extended(function: Callable[..., Any] | None, at_virtual_start: object) -> Any:
        return function and (
            lambda state, *rest: (
                at_virtual_start if state is VIRTUAL_START else function(state, *rest)
            )
        )

    def predecessors(state: Any) -> Iterable[Any]:
        assert inner.predecessors is not None
        return list(chain(inner.predecessors(state), [VIRTUAL_START] * (state in starts)))

    return inner.changed(
        starts=(VIRTUAL_START,),
        successors=extended(inner.successors, tuple(starts)),
        predecessors=extended(inner.predecessors and predecessors, ()),
        undirected=False,
        moves=None,
        cost=extended(inner.cost, 0),
        added_cost=0 if inner.cost else 1,
        is_goal=extended(inner.is_goal, False),
        heuristic=extended(inner.heuristic, 0),
        heuristic_to_start=extended(inner.heuristic_to_start, 0),
        move_name=extended(inner.move_name, "start"),
        picture=extended(inner.picture, ()),
        starting_at=None,
        kernel=None,
    )
