"""Running an engine, and turning what it found into a `Result` that claims what is proved."""

from collections.abc import Sequence
from functools import partial
from itertools import islice
from math import inf
from typing import Any, NamedTuple

import attrs

from statesearch.budgets.signals import Stop
from statesearch.claims import answers
from statesearch.claims.allowance import Allowance
from statesearch.claims.claim import Walk
from statesearch.claims.gate import beyond_limits, vet_states
from statesearch.claims.replay import replay
from statesearch.costs.arithmetic import as_cost, is_cheaper, is_past
from statesearch.diagnostics.remarks import ignores_heuristic
from statesearch.errors import InvalidProblemError
from statesearch.model.move_names import name_move, name_moves
from statesearch.model.moves import NO_ACTION, VIRTUAL_START
from statesearch.problem import Cost, S
from statesearch.result import Reason, Result, Stats, Status
from statesearch.runs.engine import Engine
from statesearch.runs.run import Run
from statesearch.runs.solution import Solution
from statesearch.solving.lazy_path import Lazy
from statesearch.support.notices import notice

_LONGEST_LAZY_REPLAY = 1000  # an engine gives a function for a path that may be far too long
_LARGEST_REPEATED_SEARCH = 20_000  # in expansions


class Checked(NamedTuple):
    """A solution that has a `walk` if it was replayed, and else `lazy` details."""

    cost: Cost
    length: int
    walk: Walk | None
    lazy: dict[str, Any]


class Finding(NamedTuple):
    """How a search ended, before any promise has been tested."""

    solution: Checked | None
    stats: Stats
    is_exact: bool = False
    reason: Reason | None = None


def find(engine: Engine, run: Run[S], allowance: Allowance) -> Finding:
    """Run the engine, and return what it found unless the run is stopped."""
    _watch_heuristic(engine, run)
    run.on_offer = partial(_take_offer, allowance)
    run.is_believed = run.model.admissible or not engine.uses_heuristic
    if engine.backend != "any":
        run.backend = engine.backend
    if run.model.solvable is False:
        return Finding(None, run.stats())
    vet_states(run)
    solution, stats = engine.search(run), run.stats()
    if solution is not None and run.best is not None:
        _take_offer(allowance, run, solution)
    if found := run.best or (solution and _checked(run, solution, allowance)):
        return Finding(found, stats, run.is_believed and engine.is_exact(run.problem))
    if run.least_cut < inf:
        run.prove(run.least_cut)
        raise Stop(Reason.COST)
    if not (run.is_believed or engine.exhaustive):
        run.give_up("the engine found no solution, but its heuristic is not admissible")
    if run.is_believed:
        answers.search_without_projections(run)
    return Finding(None, run.stats())


def stopped(run: Run[S], stop: Stop) -> Finding:
    """Return what a run had found when it was stopped: the best solution offered, if any."""
    if stop.explanation:
        notice(stop.explanation)
    return Finding(run.best, run.stats(), reason=stop.reason)


def is_worth_repeating(finding: Finding) -> bool:
    """Say whether a search that kept no path is small enough to be made again, for a replay."""
    found, stats, _, reason = finding
    return bool(found and not (found.walk or reason) and stats.expanded <= _LARGEST_REPEATED_SEARCH)


def result_of(
    engine: Engine, run: Run[S], finding: Finding, wants_path: bool, allowance: Allowance
) -> Result[S]:
    """Test the promises that a finding rests on, and return it with the claims that stand."""
    found, stats, is_exact, reason = finding
    run.witness.heard_heuristic &= not ignores_heuristic(run)
    is_formula = found is not None and found.lazy and not stats.expanded
    promises = None if is_formula else answers.promises_used(engine, run)
    if found is None:
        if reason is None:
            answers.uphold_unsolvable(run, promises, allowance)
            return Result(status=Status.UNSOLVABLE, lower_bound=inf, stats=stats)
        bound = run.users_cost(answers.proof_of_bound(run, promises, reason, allowance).bound)
        return Result(status=Status.STOPPED, lower_bound=bound, reason=reason, stats=stats)
    if found is run.best:  # which may date from before the search began again
        _note_improvement(run, found.cost, stats)
    proof = answers.proof_of_solution(run, promises, found.cost, found.walk, is_exact, allowance)
    bound, optimal = run.users_cost(proof.bound), proof.bound == found.cost
    if is_past(found.cost, run.max_cost):
        return Result(status=Status.STOPPED, lower_bound=bound, reason=Reason.COST, stats=stats)
    if proof.is_refuted:
        run.improvements[:] = [attrs.evolve(step, lower_bound=0) for step in run.improvements]
        reason = reason or (Reason.REFUTED if is_exact else None)
    return Result(
        status=Status.SOLVED,
        cost=run.users_cost(found.cost),
        length=found.length,
        optimal=optimal,
        lower_bound=bound,
        reason=None if optimal else reason,
        stats=stats,
        improvements=tuple(run.improvements),
        **(_details(run, found) if wants_path else {}),
    )


def _watch_heuristic(engine: Engine, run: Run[S]) -> None:
    """Have the witness know whether the engine relies on the heuristics."""
    abilities, witness = run.abilities, run.witness
    if not engine.uses_heuristic:
        abilities.heuristic = abilities.heuristic_to_start = None
    if engine.backend == "any":
        witness.heard_heuristic = bool(abilities.heuristic or abilities.heuristic_to_start)
    elif (heuristic := abilities.heuristic) is not None:

        def watched(state: S) -> Cost:
            witness.heard_heuristic = True
            return heuristic(state)

        abilities.heuristic = watched


def _take_offer(allowance: Allowance, run: Run[S], solution: Solution[S]) -> None:
    stats, found = run.stats(), _checked(run, solution, allowance)
    if not run.cut(found.cost):
        _note_improvement(run, found.cost, stats)
        if run.best is None or is_cheaper(found.cost, run.best.cost):
            run.best = found


def _note_improvement(run: Run[S], cost: Cost, stats: Stats) -> None:
    from statesearch.progress import Improvement

    if not run.improvements or is_cheaper(cost, run.improvements[-1].cost):
        improvement = Improvement(
            cost=run.users_cost(cost),
            lower_bound=run.users_cost(min(run.lower_bound, cost)),
            expanded=stats.expanded,
            seconds=stats.seconds,
        )
        run.improvements.append(improvement)


def _checked(run: Run[S], solution: Solution[S], allowance: Allowance) -> Checked:
    model = run.model
    cost, length, found = as_cost(solution.cost), solution.length, solution.path
    if length is not None and model.start is VIRTUAL_START:
        length -= 1
    if isinstance(found, Sequence):
        walk = replay(run, found, cost, allowance)
        return Checked(walk.cost + model.origin.added_cost, len(walk.moves), walk, {})
    if cost is None or length is None:
        raise _incomplete(run)
    if found is None or not run.wants_path:
        return Checked(cost, length, None, {})
    is_as_given = not (model.real.key or model.real.moves or model.start is VIRTUAL_START)
    is_replayed = length <= _LONGEST_LAZY_REPLAY or not is_as_given
    short = replay(run, found(), cost, allowance) if is_replayed else None
    moves = solution.moves or (lambda: name_moves(model, found()))
    lazy = {"path": Lazy(found), "moves": Lazy(moves)} if is_as_given else {}
    return Checked(cost, len(short.moves) if short else length, short, lazy)


def _incomplete(run: Run[S]) -> InvalidProblemError:
    return InvalidProblemError(
        f"{run.activity} gave an incomplete Solution: give the path as a sequence,"
        " or its cost and length with the path whenever run.wants_path"
    )


def _details(run: Run[S], found: Checked) -> dict[str, Any]:
    """Return the path, the names of its moves, and their actions if they have any."""
    real, walk = run.model.real, found.walk
    if walk is None and found.lazy:
        return found.lazy
    if walk is None:
        raise _incomplete(run)
    with beyond_limits(run):
        steps = zip(walk.states, walk.moves, strict=False)
        names = (name_move(real, state, move.successor, move.action) for state, move in steps)
        details = {"path": walk.states, "moves": tuple(found.lazy.get("moves") or names)}
    if real.moves:
        sample = walk.moves or list(islice(real.moves_from(walk.states[0]), 1))
        if not sample or any(move.action is not NO_ACTION for move in sample):
            details["actions"] = tuple(
                None if m.action is NO_ACTION else m.action for m in walk.moves
            )
    return details
