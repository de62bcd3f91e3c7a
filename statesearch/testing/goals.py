"""Checks of the goals, and of the claim that one can or cannot be reached."""

from statesearch.diagnostics.unsolved import likely_causes
from statesearch.problem import S
from statesearch.support.text import brief, counted
from statesearch.testing.faults import FaultError
from statesearch.testing.report import Outcome
from statesearch.testing.space import Space


def check_goal_test(space: Space[S]) -> Outcome:
    for state in space.states:
        if space.is_goal(state) != space.is_goal(state):
            raise FaultError("is_goal gave one answer, and then the other", state)
    if space.complete and space.abilities.solvable is None and not _reached_goals(space):
        space.warnings.append("no goal can be reached from the start")
        space.warnings += likely_causes(space.real, len(space.states))
    return space.coverage()


def check_goals(space: Space[S]) -> Outcome:
    goals = space.goals()
    for goal in goals:
        if not space.is_goal(goal):
            raise FaultError(f"goals() gives {brief(goal)}, which is_goal rejects", goal)
    if len(goals) > space.size:
        return Outcome("sampled", f"the first {counted(len(goals), 'goal')}")
    listed = set(goals)
    if listed != set(space.goals()):
        raise FaultError("goals() gave other states when it was called again")
    for state in _reached_goals(space):
        if state not in listed:
            raise FaultError(f"is_goal accepts {brief(state)}, which goals() leaves out", state)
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
