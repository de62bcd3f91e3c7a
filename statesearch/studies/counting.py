"""Counting and listing shortest solutions.

Sweeps find the corridor: the states, layer by layer, that lie on some shortest path. Every
walk through it is a solution, so counting is a sum over its moves and listing never backs
out of a dead end.
"""

from __future__ import annotations

from collections.abc import Callable, Iterator
from typing import TypeVar

from statesearch.abilities import Abilities, name_of
from statesearch.backends import backend_of, put_on_backend
from statesearch.engines.bidirectional import goals_of
from statesearch.errors import StoppedError, UnsupportedProblemError
from statesearch.limits import Limits
from statesearch.problem import Problem, S
from statesearch.result import describe_reason
from statesearch.run import Progress, Run, Stop

T = TypeVar("T")


def count_solutions(
    problem: Problem[S],
    *,
    backend: str = "auto",
    limits: Limits | None = None,
    on_progress: Callable[[Progress], None] | None = None,
) -> int:
    """Return the number of shortest solutions, 0 if there is none. Every move must cost 1.

    Solutions differ if their states do. A limit raises `StoppedError`.

    >>> from statesearch import make_problem
    >>> count_solutions(make_problem(start=0, goal=4, successors=lambda n: (n + 1, n + 3)))
    2
    """
    return length_and_count(problem, backend, limits, on_progress)[1]


def all_solutions(
    problem: Problem[S],
    *,
    backend: str = "auto",
    limits: Limits | None = None,
    on_progress: Callable[[Progress], None] | None = None,
) -> Iterator[tuple[S, ...]]:
    """Search now, then give the path of each shortest solution only as it is asked for.

    Every move must cost 1. A limit on the search raises `StoppedError`.
    """
    return _walks(problem, _within_limits(_corridor, problem, backend, limits, on_progress))


def length_and_count(
    problem: Problem[S],
    backend: str,
    limits: Limits | None,
    on_progress: Callable[[Progress], None] | None,
) -> tuple[int | None, int]:
    """Return the length of the shortest solutions, or None, and their number."""
    return _within_limits(_count, problem, backend, limits, on_progress)


def _within_limits(
    work: Callable[[Run[S]], T],
    problem: Problem[S],
    backend: str,
    limits: Limits | None,
    on_progress: Callable[[Progress], None] | None,
) -> T:
    abilities = Abilities(problem)
    if abilities.cost is not None:
        raise UnsupportedProblemError(
            f"solutions are counted only if every move costs 1, but {name_of(problem)} has a cost()"
        )
    run = Run(problem, abilities, activity="counting", limits=limits, on_progress=on_progress)
    try:
        with run._current():
            put_on_backend(run, backend)
            return work(run)
    except Stop as stop:
        message = stop.explanation or f"counting {describe_reason(stop.reason)}"
        message += f"; any solution has at least {run._lower_bound} moves"
        raise StoppedError(message, stop.reason) from None


def _corridor(run: Run[S]) -> list[list[S]]:
    if run.abilities.solvable is False:
        return []
    backend = backend_of(run)
    forward = backend.sweep([run.problem.start], keep_paths=True)
    if run.abilities.goals is None or run.abilities.predecessors is None:
        while forward.width and not forward.goal():
            run.prove(forward.depth + 1)
            forward.advance()
        return forward.corridor(None) if forward.width else []
    backward = backend.sweep(goals_of(run), backward=True, keep_paths=True)
    narrow, wide = forward, backward
    while not narrow.meeting_with(wide):  # whole layers: every meeting counts, not just the first
        if not narrow.width:
            return []
        run.prove(forward.depth + backward.depth + 1)
        narrow, wide = sorted((forward, backward), key=lambda side: side.width)
        narrow.advance()
    return forward.corridor(backward) + backward.corridor(forward)[-2::-1]


def _count(run: Run[S]) -> tuple[int | None, int]:
    corridor = _corridor(run)
    if not corridor:
        return None, 0
    ways = dict.fromkeys(corridor[-1], 1)  # from each state of a layer to a goal
    for layer in reversed(corridor[:-1]):
        ahead, ways = ways, {}
        for number, state in enumerate(layer, 1):
            ways[state] = sum(ahead.get(after, 0) for after in set(run.problem.successors(state)))
            if number % 256 == 0:
                run.tick()
    return len(corridor) - 1, ways[run.problem.start]


def _walks(problem: Problem[S], corridor: list[list[S]]) -> Iterator[tuple[S, ...]]:
    layers = [set(layer) for layer in corridor]
    path: list[S] = []
    pending = [(0, problem.start)] if corridor else []
    while pending:
        depth, state = pending.pop()
        path[depth:] = [state]
        if depth + 1 == len(layers):
            yield tuple(path)
        else:
            onward = [s for s in dict.fromkeys(problem.successors(state)) if s in layers[depth + 1]]
            pending += ((depth + 1, successor) for successor in reversed(onward))
