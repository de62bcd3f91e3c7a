"""Problems that are searched by long moves, but shown, played and verified by single steps."""

from collections.abc import Iterable
from operator import attrgetter
from typing import Any

import attrs

from statesearch.costs.arithmetic import format_cost, is_equal, total
from statesearch.errors import InvalidProblemError
from statesearch.model.model import Model, model_of
from statesearch.model.move_names import moves_named, step_names
from statesearch.model.moves import Move
from statesearch.result import Result
from statesearch.support.text import brief
from statesearch.transforms.replace import replace


def by_steps(model: Model[Any]) -> Model[Any]:
    """Return the problem whose moves are the single steps. Without `steps`, that is `model`."""
    if model.steps is None:
        return model
    in_words = model.describe_move
    return model_of(replace(model, moves=model.steps.moves, key=None, describe_move=in_words))


def steps_named(model: Model[Any], state: Any, moves: Iterable[str]) -> list[Move]:
    """Make the steps of the moves with these names, from `state`, or raise."""
    stepwise, made = by_steps(model), []
    for name in step_names(model, moves):
        if not (steps := moves_named(stepwise, state, name)):
            raise InvalidProblemError(
                f"steps.split gives the step {brief(name)}, which steps.moves does not allow"
                f" from {brief(state)}"
            )
        made.append(min(steps, key=attrgetter("cost")))
        state = made[-1].successor
    return made


def in_steps(model: Model[Any], result: Result[Any]) -> Result[Any]:
    """Return a result of `model` as one of `by_steps(model)`, or raise if it is not one."""
    if model.steps is None or result.path is None or result.moves is None:
        return result
    start, names = next(iter(result.path)), tuple(step_names(model, result.moves))
    made = steps_named(model, start, result.moves)
    path = (start, *(step.successor for step in made))
    assert result.cost is not None
    if not (model.is_goal(path[-1]) and is_equal(total(step.cost for step in made), result.cost)):
        raise InvalidProblemError(
            f"the moves reach a goal at cost {format_cost(result.cost)}, but their steps do not"
        )
    actions = tuple(step.action for step in made)
    return attrs.evolve(result, length=len(names), path=path, moves=names, actions=actions)
