"""Checks of the goals, and of the claim that one can or cannot be reached."""

from statesearch.claims.faults import FaultError
from statesearch.claims.misread_goals import require_goals_to_be_states
from statesearch.claims.purity import require_same_verdict
from statesearch.claims.way_back import require_accepted, require_among
from statesearch.problem import S
from statesearch.support.text import counted
from statesearch.testing.report import Outcome
from statesearch.testing.space import Space


def check_goal_test(space: Space[S]) -> Outcome:
    for state in space.states:
        require_same_verdict(space, state)
    if space.complete and space.abilities.solvable is None and not _reached_goals(space):
        space.warnings.append("no goal can be reached from the start")
        require_goals_to_be_states(space.real, list(map(space.real_state, space.states)))
    return space.coverage()


def check_goals(space: Space[S]) -> Outcome:
    goals = space.goals(space.size)
    require_accepted(space, goals)
    if len(goals) > space.size:
        return Outcome("sampled", f"the first {counted(len(goals), 'goal')}")
    if (listed := set(goals)) != set(space.goals(space.size)):
        raise FaultError("goals() gave other states when it was called again")
    require_among(listed, _reached_goals(space))
    return space.coverage()


def check_solvable(space: Space[S]) -> Outcome:
    goals = _reached_goals(space)
    if goals and not space.abilities.solvable:
        raise FaultError("solvable is False, but this goal can be reached", goals[0])
    if goals:
        return Outcome("proved", f"a goal is among {counted(len(space.states), 'state')}")
    if space.abilities.solvable and space.complete:
        states = counted(len(space.states), "state")
        raise FaultError(
            f"solvable is True, but the start reaches {states} and no goal", space.start
        )
    if space.abilities.solvable:
        return Outcome("skipped", "a short search found no goal")
    return space.coverage()


def _reached_goals(space: Space[S]) -> list[S]:
    return list(filter(space.is_goal, space.states))
