"""Proving a path legal by the problem's own rules."""

from collections.abc import Iterable
from math import inf
from operator import attrgetter
from time import perf_counter
from typing import Any

from statesearch.budgets.signals import Restart
from statesearch.claims.allowance import Allowance
from statesearch.claims.claim import Claim, Walk
from statesearch.claims.gate import beyond_limits, has_own_kernel, uphold
from statesearch.costs.arithmetic import format_cost, is_equal, overflow, total
from statesearch.errors import InvalidProblemError
from statesearch.kernels.kernel import NumberingKernel
from statesearch.model.model import Model
from statesearch.model.moves import VIRTUAL_START, Move
from statesearch.problem import Cost, S
from statesearch.runs.run import Run
from statesearch.support.text import brief

_SUSPECTS = "check that predecessors, undirected, goals and the kernel agree with the rules"
_KEY_SUSPECT = "states with equal keys must have the same future, so make the key tell them apart"


class IllegalPathError(InvalidProblemError):
    """The rules do not bear out the path that a search found."""


def follow(run: Run[S], path: Iterable[S], starts: Iterable[Any] | None = None) -> Walk:
    """Make the moves of a path that a search found, by the problem's own rules, or raise.

    With a key, each step takes the real successor that has the next key.
    """
    real, real_state = run.model.real, run.model.origin.real_state
    found = (real_state(state) for state in run.watching(path) if state is not VIRTUAL_START)
    first = next(found, VIRTUAL_START)
    states = [
        s for s in starts or real.starts if first is not VIRTUAL_START and _alike(real, s, first)
    ]
    if not states:
        raise IllegalPathError(f"the path found does not begin at the start: {_SUSPECTS}")
    del states[1:]
    moves = []
    for target in found:
        moves.append(move := _cheapest_move(run, states[-1], target))
        states.append(move.successor)
    if (cost := total(move.cost for move in moves)) == inf:
        raise overflow()
    return Walk(tuple(states), moves, cost)


def replay(run: Run[S], path: Iterable[S], cost: Cost | None, allowance: Allowance) -> Walk:
    """Follow a path, and raise unless it ends at a goal, at the `cost` that was claimed.

    If compiled rules found a path that Python's do not bear out, begin again in Python.
    """
    began = perf_counter()
    try:
        with beyond_limits(run):
            walk = follow(run, path)
            _require_solution(run, walk, cost)
    except IllegalPathError:
        if isinstance(run.kernel, NumberingKernel):
            run.lower_bound = 0
            raise Restart(run, None, is_refuted=True) from None
        uphold(run, Claim(()), Allowance())  # rules that are not pure would be the true cause
        raise
    allowance.spend(perf_counter() - began, len(walk.states) if has_own_kernel(run) else 0)
    return walk


def _require_solution(run: Run[S], walk: Walk, cost: Cost | None) -> None:
    real = run.model.real
    if not real.is_goal(walk.states[-1]):
        raise IllegalPathError(
            f"the path found ends at {brief(walk.states[-1])}, which is_goal rejects:"
            f" {_KEY_SUSPECT if real.key else _SUSPECTS}"
        )
    if cost is not None and not is_equal(claimed := run.users_cost(cost), walk.cost):
        raise IllegalPathError(
            f"{run.activity} found a path of cost {format_cost(claimed)}, but its moves cost"
            f" {format_cost(walk.cost)}: {_SUSPECTS}"
        )


def _alike(real: Model[Any], one: Any, other: Any) -> bool:
    return one is other or bool(real.identity(one) == real.identity(other))


def _cheapest_move(run: Run[S], state: Any, target: Any) -> Move:
    real = run.model.real
    if real.moves or (real.key and real.cost):
        moves = run.watching(real.moves_from(state))
        alike = (move for move in moves if _alike(real, move.successor, target))
        if move := min(alike, key=attrgetter("cost"), default=None):
            return move
    else:
        for successor in run.watching(real.successors(state)):
            if _alike(real, successor, target):
                return Move(successor, real.cost_of(state, successor))
    if real.key:
        raise IllegalPathError(
            f"the path found needs a move from {brief(state)} to a state with the key of"
            f" {brief(target)}, and there is none: {_KEY_SUSPECT} (unless the rules have changed"
            " since the search)"
        )
    raise IllegalPathError(
        f"the path found moves from {brief(state)} to {brief(target)},"
        f" which {'moves' if real.moves else 'successors'} does not allow: {_SUSPECTS}"
    )
