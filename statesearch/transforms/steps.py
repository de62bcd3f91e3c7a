"""Problems that are searched by long moves, but shown, played and verified by single steps."""

from __future__ import annotations

from operator import attrgetter
from typing import Any

import attrs

from statesearch.costs.arithmetic import format_cost, is_equal
from statesearch.errors import InvalidProblemError
from statesearch.model.model import model_of
from statesearch.model.steps import step_names, steps_of
from statesearch.problem import Problem
from statesearch.result import Result
from statesearch.runs.replay import moves_named
from statesearch.support.text import brief
from statesearch.transforms.replace import replace


def by_steps(problem: Problem[Any]) -> Problem[Any]:
    """Return the problem whose moves are the single steps. Without `steps`, that is `problem`."""
    steps = steps_of(problem)
    if steps is None:
        return problem
    in_words = model_of(problem).describe_move
    return replace(problem, moves=steps.moves, key=None, describe_move=in_words)


def in_steps(problem: Problem[Any], result: Result[Any]) -> Result[Any]:
    """Return a result of `problem` as one of `by_steps(problem)`, or raise if it is not one."""
    if steps_of(problem) is None or result.path is None or result.moves is None:
        return result
    model, path = model_of(by_steps(problem)), [next(iter(result.path))]
    names, made = tuple(step_names(problem, result.moves)), []
    for name in names:
        if not (moves := moves_named(model, path[-1], name)):
            raise InvalidProblemError(
                f"steps.split gives the step {brief(name)}, which steps.moves does not allow"
                f" from {brief(path[-1])}"
            )
        made.append(min(moves, key=attrgetter("cost")))
        path.append(made[-1].successor)
    assert result.cost is not None
    if not (model.is_goal(path[-1]) and is_equal(sum(m.cost for m in made), result.cost)):
        raise InvalidProblemError(
            f"the moves reach a goal at cost {format_cost(result.cost)}, but their steps do not"
        )
    actions = tuple(move.action for move in made)
    return attrs.evolve(result, length=len(names), path=tuple(path), moves=names, actions=actions)
