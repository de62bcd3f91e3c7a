"""Checks of what replays and the game rely on: pictures, words, steps and a change of start."""

from collections.abc import Callable, Iterable
from itertools import islice

from statesearch.claims.faults import FaultError, guarded
from statesearch.claims.sample import MOST_NEIGHBOURS
from statesearch.costs.arithmetic import format_cost, is_equal
from statesearch.model.model import model_of
from statesearch.model.move_names import name_move
from statesearch.problem import S
from statesearch.shape import Shape
from statesearch.support.text import brief
from statesearch.testing.report import Outcome
from statesearch.testing.space import Space
from statesearch.transforms.steps import by_steps, steps_named

_MOST_PICTURES = 1000
_MOST_STARTS = 20  # each may build tables of its own


def check_picture(space: Space[S]) -> Outcome:
    assert space.abilities.picture
    return space.check_states(_shapes_check("picture", space.abilities.picture), _MOST_PICTURES)


def check_backdrop(space: Space[S]) -> Outcome:
    assert space.abilities.backdrop
    _shapes_check("backdrop", space.abilities.backdrop)()
    return Outcome("proved", "the one backdrop")


def check_words(space: Space[S]) -> Outcome:
    """With `steps`, the words are for those, and not for the moves that are searched."""
    shown = by_steps(space.real)
    assert shown.describe_move
    in_words = guarded("describe_move", shown.describe_move)

    def check(state: S) -> None:
        for successor in islice(shown.successors(state), MOST_NEIGHBOURS):
            if not isinstance(words := in_words(state, successor), str):
                raise FaultError(
                    f"describe_move({brief(state)}, {brief(successor)}) is {brief(words)}, not text"
                )

    return space.check_states(lambda state: check(space.real_state(state)), _MOST_PICTURES)


def check_steps(space: Space[S]) -> Outcome:
    real = space.real

    def check(state: S) -> None:
        for move in islice(real.moves_from(state), MOST_NEIGHBOURS):
            name = name_move(real, state, move.successor, move.action)
            steps = steps_named(real, state, [name])
            end = steps[-1].successor if steps else state
            if real.identity(end) != real.identity(move.successor):
                raise FaultError(f"the steps of the move {brief(name)} lead to {brief(end)}")
            if not is_equal(cost := sum(step.cost for step in steps), move.cost):
                raise FaultError(f"the steps of the move {brief(name)} cost {format_cost(cost)}")

    guarded_check = guarded("steps", check)
    return space.check_states(lambda state: guarded_check(space.real_state(state)), _MOST_PICTURES)


def check_starting_at(space: Space[S]) -> Outcome:
    goals = list(islice(filter(space.is_goal, space.states), 1))

    def check(state: S) -> None:
        assert space.abilities.starting_at
        moved = model_of(space.abilities.starting_at(state))
        if moved.starts != (state,):
            raise FaultError(f"starting_at({brief(state)}) starts at {brief(moved.start)}")
        if model_of(space.problem).start != space.start:
            raise FaultError("starting_at changed the problem itself: return a new one")
        if any(bool(moved.is_goal(s)) != space.is_goal(s) for s in (state, *goals)):
            raise FaultError(f"starting_at({brief(state)}) has other goals")
        successors = set(islice(moved.successors(state), MOST_NEIGHBOURS + 1))
        if successors != set(space.successors(state)):
            raise FaultError(f"starting_at({brief(state)}) has other moves")
        if not all(is_equal(moved.cost_of(state, s), space.cost(state, s)) for s in successors):
            raise FaultError(f"starting_at({brief(state)}) has other costs")
        if moved.estimate_to_start and moved.estimate_to_start(state) > 0:
            raise FaultError(f"starting_at({brief(state)}) keeps the old heuristic_to_start")

    return space.check_states(guarded("starting_at", check), _MOST_STARTS)


def _shapes_check(name: str, draw: Callable[..., Iterable[Shape]]) -> Callable[..., None]:
    def check(*state: object) -> None:
        given = draw(*state)
        if not isinstance(given, Iterable):
            raise FaultError(f"{name} gave {brief(given)}: return a list of shapes, or yield them")
        shapes, keys = list(given), set()
        for shape in shapes:
            if not isinstance(shape, Shape):
                raise FaultError(f"{name} gave {brief(shape)}, which is not a Shape")
            try:
                is_repeated = shape.key in keys
                keys.add(shape.key)
            except TypeError:
                raise FaultError(f"the key {brief(shape.key)} is not hashable") from None
            if is_repeated and shape.key is not None:
                raise FaultError(f"{name} gave two shapes with the key {brief(shape.key)}")
        if shapes != list(draw(*state)):
            raise FaultError(f"{name} gave other shapes when it was called again")

    return guarded(name, check)
