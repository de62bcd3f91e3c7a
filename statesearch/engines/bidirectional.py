"""Bidirectional search: breadth first for unit costs, else Dijkstra's from both ends."""

from __future__ import annotations

from collections.abc import Iterator
from math import inf
from typing import TYPE_CHECKING, Any

from statesearch.abilities import Abilities, name_of
from statesearch.backends import backend_of
from statesearch.costs import Cost, divided, reaches
from statesearch.engines.engine import BuiltInEngine, Solution
from statesearch.problem import Problem, S, require_hashable
from statesearch.run import Run

if TYPE_CHECKING:
    from statesearch.backends.primitives import Agenda, Sweep


class Bidirectional(BuiltInEngine):
    """Search from the start and from the goals at once, until the two sides meet."""

    def objection(self, problem: Problem[Any], abilities: Abilities[Any], /) -> str | None:
        lacking = []
        if abilities.goals is None:
            lacking.append("a goals() method")
        if abilities.predecessors is None:
            lacking.append("predecessors() or undirected = True")
        if lacking:
            return f"needs to search backward: give {name_of(problem)} {', and '.join(lacking)}"
        return None

    def search(self, run: Run[S], /) -> Solution[S] | None:
        if run.abilities.cost is not None:
            return meet_cheapest_first(run, weights=(1, 0, 0))
        backend = backend_of(run)
        forward = backend.sweep([run.problem.start], keep_paths=run.wants_path)
        backward = backend.sweep(goals_of(run), backward=True, keep_paths=run.wants_path)
        meeting = _meet_in_the_middle(run, forward, backward)
        if meeting is None:
            return None
        length = forward.depth + backward.depth
        path = _join(forward, backward, *meeting) if run.wants_path else None
        return Solution(cost=length, length=length, path=path)


def _meet_in_the_middle(run: Run[S], forward: Sweep[S], backward: Sweep[S]) -> tuple[S] | None:
    """Return where a shortest path joins the sweeps, or None if there is no path.

    Disjoint balls of radius a and b mean a distance above a + b. So as long as they grow
    by whole layers, the first state that they share lies on a shortest path.
    """
    meeting = forward.meeting_with(backward)
    while meeting is None and forward.width and backward.width:
        run.prove(forward.depth + backward.depth + 1)
        narrow, wide = sorted((forward, backward), key=lambda side: side.width)
        meeting = narrow.advance(until=wide)
    return meeting


def meet_cheapest_first(run: Run[S], weights: tuple[int, int, int]) -> Solution[S] | None:
    """Grow an agenda from each end until no path can beat the best meeting.

    A path not yet found passes through an open state on each side. The weights are such
    that those two keys sum to at most its cost times the weight of g.
    """
    backend, scale = backend_of(run), weights[0]
    forward = backend.agenda([run.problem.start], weights=weights)
    backward = backend.agenda(goals_of(run), backward=True, weights=weights)
    rounding = scale - 1 if run.abilities.cost is None else 0  # up, to a whole number of moves
    meeting = forward.meeting_with(backward)
    while forward.size and backward.size:
        best: Cost = meeting[0] if meeting else inf
        keys = forward.least + backward.least + rounding
        if reaches(keys, scale * best):
            break
        run.prove(divided(keys if isinstance(keys, int) else keys - rounding, scale))
        narrow, wide = sorted((forward, backward), key=lambda side: side.size)
        below = scale * best - wide.least - rounding if meeting else inf
        meeting = narrow.advance_towards(wide, best=best, below=below) or meeting
    if meeting is None:
        return None
    cost, state = meeting
    path = _join(forward, backward, state) if run.wants_path else None
    length = forward.length_to(state) + backward.length_to(state)
    return Solution(cost=cost, length=length, path=path)


def goals_of(run: Run[S]) -> Iterator[S]:
    assert run.abilities.goals is not None
    for number, goal in enumerate(run.abilities.goals(), 1):
        require_hashable(goal)
        if number % 1024 == 0:  # there may be no end of them
            run.tick()
        yield goal


def _join(forward: Sweep[S] | Agenda[S], backward: Sweep[S] | Agenda[S], state: S) -> list[S]:
    return forward.path_to(state) + backward.path_to(state)[-2::-1]
