"""Checks of the heuristics: never too high and, where that is promised, consistent."""

from collections.abc import Callable
from functools import cache

from statesearch.claims.estimates import (
    require_admissible,
    require_admissible_to_start,
    require_consistent,
)
from statesearch.claims.faults import FaultError
from statesearch.problem import Cost, S
from statesearch.testing.distances import costs_from_start, costs_to_goal, near_goals
from statesearch.testing.report import Outcome
from statesearch.testing.space import Space


def estimator(space: Space[S], name: str) -> Callable[[S], Cost]:
    """Return the heuristic of this name, guarded and remembered; 0 if there is none."""
    return cache(space.estimator(name))


def check_numbers(space: Space[S]) -> Outcome:
    """This is all that a heuristic promises if it is declared not to be admissible."""
    for name in ("heuristic", "heuristic_to_start"):
        heuristic = estimator(space, name)
        for state in space.states:
            heuristic(state)
    return space.coverage()


def check_admissible(space: Space[S]) -> Outcome:
    heuristic = space.estimator("heuristic")  # twins may differ in it
    beyond = [] if space.complete or space.abilities.solvable is False else near_goals(space)
    known, sample = costs_to_goal(space, beyond), set(space.states)
    compared, doubted, scale = 0, False, max(known.values(), default=0)
    for state in [*dict.fromkeys([*space.states, *beyond]), *space.twins]:
        estimate = heuristic(state)
        if state not in known:
            continue
        compared += 1
        try:
            require_admissible(state, estimate, known[state], scale)
        except FaultError as fault:
            if state in sample or space.abilities.undirected or space.is_goal(state):
                raise
            if not doubted:
                doubted = True
                space.warnings.append(f"{fault}: a fault, if the start leads there")
    if space.complete:
        return space.coverage(whole=space.has_every_twin)
    return space.coverage(compared) if compared else Outcome("skipped", "no goal was found")


def check_admissible_to_start(space: Space[S]) -> Outcome:
    heuristic, known = estimator(space, "heuristic_to_start"), costs_from_start(space)
    scale = max(known.values())
    for state in space.states:
        require_admissible_to_start(state, heuristic(state), known[state], scale)
    return space.coverage()


def check_consistent(space: Space[S]) -> Outcome:
    ahead, behind = estimator(space, "heuristic"), estimator(space, "heuristic_to_start")
    scale = max(costs_from_start(space).values())

    def is_gradual(state: S, successor: S) -> None:
        ends = (ahead(state), ahead(successor)), (behind(state), behind(successor))
        require_consistent((state, successor), space.cost(state, successor), *ends, scale)

    return space.check_moves(space.successors, is_gradual)
