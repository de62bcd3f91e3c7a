"""Checks of a puzzle's own methods: what it writes reads back, and what it draws is sound."""

from collections.abc import Sequence
from random import Random
from typing import Any

from statesearch.cases.setup import Setup
from statesearch.claims.faults import FaultError
from statesearch.costs.arithmetic import is_equal
from statesearch.errors import InputError
from statesearch.inputs.source import Source, texts_read
from statesearch.problem import Problem
from statesearch.support.text import brief, counted
from statesearch.testing.report import Outcome
from statesearch.testing.space import Space

_STATES = 300
_DRAWS = 3


def check_written(setup: Setup, problems: Sequence[Problem[Any]], file: str | None) -> Outcome:
    """`file` is where the text pretends to be, so that the files beside it are found."""
    write = setup.method("write")
    assert write is not None
    text = write(list(problems))
    if not isinstance(text, str):
        raise FaultError(f"write must return text, not {brief(text)}")
    source = Source(file, text=text)
    try:
        copies = list(setup.cases(source))
    except InputError as error:
        raise FaultError(f"write gives {brief(text)}, which read refuses: {error}") from None
    if not texts_read(source):
        return Outcome("skipped", "with these options, read takes no text")
    if len(copies) != len(problems):
        written = counted(len(problems), "problem")
        raise FaultError(f"write gives {brief(text)} for {written}, but read finds {len(copies)}")
    for problem, copy in zip(problems, copies, strict=True):
        if difference := _difference(problem, copy):
            raise FaultError(f"write gives {brief(text)}, which reads back with {difference}")
    return Outcome(
        "sampled", f"{counted(len(problems), 'problem')}, on up to {_STATES} states each"
    )


def check_generated(setup: Setup, seed: int) -> Outcome:
    generate = setup.method("generate")
    assert generate is not None
    problems = []
    for draw in range(seed, seed + _DRAWS):
        try:
            problem = generate(Random(draw))
        except InputError as error:
            return Outcome("skipped", str(error))
        call = f"generate(Random({draw}))"
        if difference := _difference(problem, generate(Random(draw))):
            raise FaultError(f"{call} gives {difference} each time (draw only from its argument)")
        space = _explored(problem)
        stuck = space.complete and space.real.has_goal and not any(map(space.is_goal, space.states))
        if stuck or space.abilities.solvable is False:
            raise FaultError(f"{call} has no solution, from the start {brief(space.start)}")
        problems.append(problem)
    if setup.method("write"):
        check_written(setup, problems, None)
    return Outcome("sampled", f"{counted(_DRAWS, 'problem')}, on up to {_STATES} states each")


def _explored(problem: Problem[Any]) -> Space[Any]:
    space = Space(problem, _STATES, 0)
    space.explore()
    return space


def _difference(problem: Problem[Any], copy: Problem[Any]) -> str | None:
    """Problems need not define equality, so compare how they behave."""
    one, other = _explored(problem), Space(copy, _STATES, 0)
    if set(one.starts) != set(other.starts):
        if len(one.starts) + len(other.starts) > 2:
            return f"other starts ({brief(other.starts)}, not {brief(one.starts)})"
        return f"another start ({brief(other.start)}, not {brief(one.start)})"
    goals, others = one.goals(_STATES), other.goals(_STATES)
    if len(goals) <= _STATES and set(goals) != set(others):
        return f"other goals ({brief(others)}, not {brief(goals)})"
    for state in one.states:
        if one.is_goal(state) != other.is_goal(state):
            return f"another answer from is_goal({brief(state)})"
        if one.successors(state) != other.successors(state):
            return f"other successors of {brief(state)}"
        for successor in one.successors(state):
            if not is_equal(one.cost(state, successor), other.cost(state, successor)):
                return f"another cost from {brief(state)} to {brief(successor)}"
    return None
