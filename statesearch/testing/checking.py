"""Which checks run, in what order, and how a fault is shown."""

from collections.abc import Callable, Iterator
from contextlib import suppress
from functools import partial
from itertools import pairwise
from typing import Any

from statesearch.claims.faults import NOWHERE, FaultError, describe
from statesearch.diagnostics.why_not_compiled import why_not_compiled
from statesearch.errors import InputError, InvalidProblemError
from statesearch.model.members import MEMBERS
from statesearch.model.move_names import name_move
from statesearch.problem import Problem, S
from statesearch.registry.plugins import default_registry
from statesearch.registry.registry import Registry, catalog_of
from statesearch.solving.engine_choice import require_goal
from statesearch.support.text import brief, counted
from statesearch.testing import backward, estimates, goals, keys, moves, playing
from statesearch.testing.engines import check_engines, objections
from statesearch.testing.kernels import check_kernel
from statesearch.testing.members import abilities_of, near_misses
from statesearch.testing.report import Outcome, Report
from statesearch.testing.space import Space

STATES = 10_000
_MOST_STEPS_SHOWN = 40

Check = Callable[[Space[Any]], Outcome]

# The check of each claim that the table of members names. Each group relies on those before.
STAGES: tuple[dict[str, Check], ...] = (
    {
        "successors is repeatable": moves.check_repeatable,
        "moves is repeatable": moves.check_repeatable,
        "is_goal is repeatable": goals.check_goal_test,
        "costs are valid": moves.check_costs,
        "every state is below the bound": moves.check_bound,
    },
    {"states with equal keys have the same future": keys.check_futures},
    {
        "move names are distinct and readable": moves.check_names,
        "goals agrees with is_goal": goals.check_goals,
        "solvable is true to the rules": goals.check_solvable,
        "predecessors is the converse of successors": backward.check_predecessors,
        "undirected: every move can be undone": backward.check_undirected,
        "heuristic gives numbers": estimates.check_numbers,
        "heuristic is admissible": estimates.check_admissible,
        "heuristic_to_start is admissible": estimates.check_admissible_to_start,
        "the heuristics are consistent": estimates.check_consistent,
    },
    {"the kernel agrees with the Python rules": check_kernel},
    {
        "exact engines agree": check_engines,
        "picture gives shapes with distinct keys": playing.check_picture,
        "backdrop gives shapes": playing.check_backdrop,
        "describe_move gives text": playing.check_words,
        "each move is made of its steps": playing.check_steps,
        "starting_at changes only the start": playing.check_starting_at,
    },
)


def check_problem(problem: Problem[S], *, states: int = STATES, seed: int = 0) -> Report:
    """Test every promise that `problem` makes, and return a report to print.

    Raise `AssertionError`, with the report as its message, on a fault. A space of at most
    `states` states is checked whole; a larger one is sampled, by walks that `seed` fixes.

    >>> from statesearch import make_problem
    >>> ring = make_problem(start=0, goal=3, successors=lambda n: [(n + 1) % 5])
    >>> str(check_problem(ring)).splitlines()[-1]
    'no fault found'
    """
    __tracebackhide__ = True
    if not isinstance(states, int) or states < 1:
        raise InputError(f"states must be a whole number of at least 1, not {brief(states)}")
    report = examine(problem, states, seed, default_registry())
    if report.faults:
        raise AssertionError(report)
    return report


def examine(problem: Problem[S], states: int, seed: int, registry: Registry) -> Report:
    """Return the report on one problem, whatever is wrong with it."""
    report = Report()
    try:
        report.warnings += near_misses(problem)
        space = Space(problem, states, seed, registry)
        try:
            require_goal(space.real)
        except InvalidProblemError as error:
            report.warnings.append(f"solve would refuse it: {error}")
        report.heading += _heading(space, registry)
        for spec in space.abilities.preferred_engines:
            if not catalog_of(registry).has("engine", name := spec.partition(":")[0]):
                report.warnings.append(f"preferred_engines has {brief(name)}, which is no engine")
    except Exception as error:
        report.outcomes["it is a problem"] = Outcome("FAULT", describe(error))
        return report
    for stage in _stages(space):
        blocked = report.faults
        for claim, check in stage.items():
            if blocked:
                report.outcomes[claim] = Outcome("skipped", "it relies on a faulty part")
            else:
                report.outcomes[claim] = attempt(partial(check, space), space)
    if not report.faults and space.searchable:
        cause = why_not_compiled(problem)
        report.remarks.append(f"not compiled: {cause}" if cause else "the rules run natively")
    report.warnings += space.warnings
    return report


def attempt(check: Callable[[], Outcome], space: Space[Any] | None = None) -> Outcome:
    """Return how a check ends, even if by an exception."""
    try:
        return check()
    except Exception as error:
        where: tuple[str, ...] = ()
        if space and isinstance(error, FaultError) and error.state is not NOWHERE:
            with suppress(Exception):  # the state's own repr or hash may be what is broken
                where = f"state: {brief(error.state, 200)}", _way(space, error.state)
        if isinstance(error, FaultError) and error.advice:
            where = *where, f"advice: {error.advice}"
        return Outcome("FAULT", describe(error), where)


def _stages(space: Space[S]) -> Iterator[dict[str, Check]]:
    """Give the checks of the members that the problem has."""
    real = space.real
    rule = "moves gives well-formed moves to" if real.moves else "successors gives"
    states = "states with hashable, repeatable keys" if real.key else "hashable states"
    yield {f"{rule} {states}": _explore}
    claims = {claim for name in real.given for claim in MEMBERS[name].tests}
    claims -= {claim for name in _unused(space) for claim in MEMBERS[name].tests}
    is_bounding = real.admissible and real.has_goal
    claims.discard("heuristic gives numbers" if is_bounding else "heuristic is admissible")
    for stage in STAGES:
        yield {claim: check for claim, check in stage.items() if claim in claims}


def _unused(space: Space[S]) -> Iterator[str]:
    """Give the members that no search relies on, because of others."""
    searched = space.model
    if searched.undirected or not searched.predecessors:
        yield "predecessors"
    if not (searched.admissible and searched.heuristic_to_start):
        yield "heuristic_to_start"
    if space.real.key:
        yield from ("kernel", "starting_at")


def _explore(space: Space[S]) -> Outcome:
    space.explore()
    space.add_a_solution()
    return space.coverage()


def _heading(space: Space[S], registry: Registry) -> Iterator[str]:
    yield f"abilities: {', '.join(abilities_of(space.real)) or 'none'}"
    found = objections(space.problem, registry) if space.real.has_goal else {}
    suited = [name for name, objection in found.items() if not objection]
    yield f"engines: {', '.join(suited) or 'none'}"
    yield from (f"  {name} {objection}" for name, objection in found.items() if objection)
    yield "checks:"


def _way(space: Space[S], state: Any) -> str:
    way = space.way_to(state)
    if way is None:
        return "the start does not lead there" if space.complete else "no way there was found"
    if len(way) == 1:
        return "it is the start" if len(space.starts) == 1 else "it is a start"
    steps = [brief(step, 40) for step in way]
    if space.real.move_name:
        with suppress(Exception):
            real_way = map(space.real_state, way)
            names = [name_move(space.real, *move) for move in pairwise(real_way)]
            steps[1:] = [f"{step} ({name})" for step, name in zip(steps[1:], names, strict=True)]
    if len(steps) > _MOST_STEPS_SHOWN:
        steps[_MOST_STEPS_SHOWN // 2 : -_MOST_STEPS_SHOWN // 2] = ["..."]
    kind = "shortest way there" if state in space.nearest else "shortest way found"
    return f"{kind}, {counted(len(way) - 1, 'move')}: {' -> '.join(steps)}"
