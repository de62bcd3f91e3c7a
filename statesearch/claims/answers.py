"""What the answer of `solve` may claim: that it is optimal, a lower bound, or that none exists."""

from collections.abc import Collection
from math import inf
from typing import Any, NamedTuple

from statesearch.claims.allowance import Allowance
from statesearch.claims.claim import Claim, OverestimateError, Promise, Walk
from statesearch.claims.gate import uphold
from statesearch.costs.arithmetic import format_cost, overestimates, reaches
from statesearch.errors import InvalidProblemError
from statesearch.problem import Cost
from statesearch.result import Reason
from statesearch.runs.engine import Engine
from statesearch.runs.run import Run
from statesearch.support.notices import notice


class Proof(NamedTuple):
    """No solution costs less than `bound`. If it `is_refuted`, the engine had proved more."""

    bound: Cost
    is_refuted: bool = False


def promises_used(engine: Engine, run: Run[Any]) -> set[Promise] | None:
    """Return what an engine's answer relies on, or None if it did not search by the rules."""
    has, needs = run.model, engine.needs
    if has.solvable is False:
        return {Promise.UNSOLVABILITY}
    is_informed = run.is_believed and run.witness.heard_heuristic
    if engine.backend == "native" and not (needs or is_informed):
        return None
    promises = {Promise.COSTS, Promise.GOAL}
    if type(engine).__module__.startswith("statesearch."):
        promises.add(Promise.SAME_RULES)
    elif run.is_believed and run.abilities.heuristic:
        promises.add(Promise.UNSEEN_HEURISTIC)
    # An engine that is not built on the primitives may call whatever it likes.
    if has.predecessors and (run.witness.looked_back or engine.backend != "any"):
        promises |= {Promise.WAY_BACK, Promise.LISTED_GOALS} if has.goals else {Promise.WAY_BACK}
    if is_informed and has.heuristic:
        promises.add(Promise.HEURISTIC)
    if is_informed and run.abilities.heuristic_to_start and Promise.WAY_BACK in promises:
        promises.add(Promise.HEURISTIC_TO_START)
        promises |= {Promise.CONSISTENCY} if "heuristic_to_start" in needs else set()
    return promises


def proof_of_solution(
    run: Run[Any],
    promises: Collection[Promise] | None,
    cost: Cost,
    walk: Walk | None,
    is_exact: bool,
    allowance: Allowance,
) -> Proof:
    """Return how cheap a solution can be, given one of this cost."""
    bound = cost if is_exact or reaches(run.lower_bound, cost) else run.lower_bound
    if promises is None:
        return Proof(bound)
    added = run.model.origin.added_cost
    try:
        uphold(run, Claim(promises, cost - added, bound - added, walk), allowance)
        if Promise.HEURISTIC in promises and overestimates(run.lower_bound, cost):
            raise OverestimateError(
                f"it promised a cost of at least {format_cost(run.lower_bound - added)}, but the"
                f" path costs {format_cost(cost - added)}; lower it, or say admissible=False if"
                " that is what you want"
            )
    except OverestimateError as error:
        notice(f"the heuristic is too high, so this answer is not proved the least: {error}")
        return Proof(added, is_refuted=True)
    return Proof(bound)


def proof_of_bound(
    run: Run[Any], promises: Collection[Promise] | None, reason: Reason, allowance: Allowance
) -> Proof:
    """Return what a search has proved, though it was stopped."""
    added = run.model.origin.added_cost
    if promises is not None and (bound := run.lower_bound - added):
        # A limit can stop a compiled rule in an endless loop, where nothing would stop Python.
        may_be_stuck = run.backend == "native" and reason in (Reason.TIME, Reason.MEMORY)
        claim = Claim(promises, bound, bound, most_states=run.expanded if may_be_stuck else inf)
        try:
            uphold(run, claim, allowance)
        except OverestimateError as error:
            notice(f"the heuristic is too high, so no lower bound is proved: {error}")
            return Proof(added, is_refuted=True)
    return Proof(run.lower_bound)


def uphold_unsolvable(
    run: Run[Any], promises: Collection[Promise] | None, allowance: Allowance
) -> None:
    """Raise unless a search that found no path may say that there is none."""
    if promises is not None:
        uphold(run, Claim(promises, inf, inf), allowance)


def search_without_projections(run: Run[Any]) -> None:
    """Call this when a search has found no path. Raise if a pattern's dead end hid one.

    A projection has only been tested on a sample, and a dead end that it reports wrongly may be
    the very start. So the states that it ruled out must be searched after all.
    """
    if not run.rests_on_projection:
        return
    search = run.breadth_first()
    goal = search.goal()
    while goal is None and search.width:
        goal = search.advance(until_goal=True)
    if goal is not None:
        raise InvalidProblemError(
            f"the heuristic rules out every path, but a goal is {search.depth:,} moves away: each"
            " real move must be a move of its patterns too, so make the projection forget only"
            " what blocks a move, and never what allows one"
        )
