"""Bidirectional search: breadth first for unit costs, else Dijkstra's from both ends."""

from __future__ import annotations

from collections.abc import Iterator
from math import inf
from typing import TYPE_CHECKING, Any

import attrs

from statesearch.backends import backend_of
from statesearch.costs.arithmetic import divided, estimated, reaches
from statesearch.kernels.kernel import NumberingKernel
from statesearch.model.model import Abilities, model_of, name_of
from statesearch.problem import Cost, Problem, S, require_hashable
from statesearch.runs.engine import BuiltInEngine, Solution, starts_of
from statesearch.runs.run import Run
from statesearch.support.options import option

if TYPE_CHECKING:
    from statesearch.primitives import BestFirst, BreadthFirst

LEAST_SHARED_WIDTH = 8192  # a narrower layer is done sooner than it is handed to a thread


class TwoSided(BuiltInEngine):
    """An engine that searches from the goals as well as from the start."""

    searches_backward = True

    def objection(self, problem: Problem[Any], abilities: Abilities[Any], /) -> str | None:
        return backward_objection(problem, abilities)


@attrs.frozen(kw_only=True)
class Bidirectional(TwoSided):
    """Search from the start and from the goals at once, until the two sides meet."""

    threads: int = option(
        1,
        help="With 2, grow both sides at once, if there is a kernel and every move costs 1.",
        minimum=1,
        maximum=2,
        changes_answers=False,
    )

    def search(self, run: Run[S], /) -> Solution[S] | None:
        if run.abilities.cost is not None:
            return meet_cheapest_first(run, weights=(1, 0, 0))
        backend = backend_of(run)
        forward = backend.breadth_first(starts_of(run), keep_paths=run.wants_path)
        backward = backend.breadth_first(goals_of(run), backward=True, keep_paths=run.wants_path)
        kernel = run.kernel
        if self.threads == 1 or kernel is None or isinstance(kernel, NumberingKernel):
            meeting = _meet_in_the_middle(run, forward, backward)
        else:
            meeting = _meet_in_two_threads(run, forward, backward)
        if meeting is None:
            return None
        length = forward.depth + backward.depth
        path = _join(forward, backward, *meeting) if run.wants_path else None
        return Solution(cost=length, length=length, path=path)


def backward_objection(problem: Problem[Any], abilities: Abilities[Any]) -> str | None:
    """Say what a problem lacks for a search from its goals."""
    lacking = []
    if abilities.goals is None:
        lacking.append("a goals() method")
    if abilities.predecessors is None:
        has_key = model_of(problem).real.key is not None  # which rules out predecessors
        lacking.append("undirected = True" if has_key else "predecessors() or undirected = True")
    if lacking:
        return f"needs to search backward: give {name_of(problem)} {', and '.join(lacking)}"
    return None


def _meet_in_the_middle(
    run: Run[S], forward: BreadthFirst[S], backward: BreadthFirst[S]
) -> tuple[S] | None:
    """Return where a shortest path joins the searches, or None if there is no path.

    Disjoint balls of radius a and b mean a distance above a + b. So as long as they grow
    by whole layers, the first state that they share lies on a shortest path.
    """
    meeting = forward.meeting_with(backward)
    while meeting is None and forward.width and backward.width:
        run.prove(forward.depth + backward.depth + 1)
        narrow, wide = sorted((forward, backward), key=lambda side: side.width)
        meeting = narrow.advance(until=wide)
    return meeting


def _meet_in_two_threads(
    run: Run[S], forward: BreadthFirst[S], backward: BreadthFirst[S]
) -> tuple[S] | None:
    """Do the same, but grow both sides at once while their layers are wide, and about as wide."""
    from concurrent.futures import ThreadPoolExecutor

    meeting = forward.meeting_with(backward)
    with ThreadPoolExecutor(1) as helper:
        while meeting is None and forward.width and backward.width:
            reach = forward.depth + backward.depth
            run.prove(reach + 1)
            narrow, wide = sorted((forward, backward), key=lambda side: side.width)
            is_shared = narrow.width >= max(LEAST_SHARED_WIDTH, wide.width / 2)
            if is_shared and reach + 2 <= run.max_cost:
                meeting = narrow.advance_beside(wide, helper.submit)
            else:
                meeting = narrow.advance(until=wide)
    return meeting


def meet_cheapest_first(run: Run[S], weights: tuple[int, int, int]) -> Solution[S] | None:
    """Grow a search from each end until no path can beat the best meeting.

    A path not yet found passes through an open state on each side. The weights are such
    that those two keys sum to at most its cost times the weight of g.
    """
    backend, scale = backend_of(run), weights[0]
    forward = backend.best_first(starts_of(run), weights=weights)
    backward = backend.best_first(goals_of(run), backward=True, weights=weights)
    rounding = scale - 1 if run.abilities.cost is None else 0  # up, to a whole number of moves
    meeting = forward.meeting_with(backward)
    while forward.size and backward.size:
        best: Cost = meeting[0] if meeting else inf
        keys = sum_of_keys(forward.least, backward.least) + rounding
        if meeting and reaches(keys, scale * best):
            break
        run.prove(divided(keys if isinstance(keys, int) else keys - rounding, scale))
        narrow, wide = sorted((forward, backward), key=lambda side: side.size)
        below = estimated(scale * best - rounding, wide.least, -1) if meeting else inf
        meeting = narrow.advance_towards(wide, best=best, below=below) or meeting
    if meeting is None:
        return None
    cost, state = meeting
    needs_path = run.wants_path or weights[1]  # along which the heuristic is checked
    path = _join(forward, backward, state) if needs_path else None
    length = forward.length_to(state) + backward.length_to(state)
    return Solution(cost=cost, length=length, path=path)


def sum_of_keys(one: Cost, other: Cost) -> Cost:
    """Add two finite lower bounds, either of which may be a float."""
    return estimated(other, one) if isinstance(one, float) else estimated(one, other)


def goals_of(run: Run[S]) -> Iterator[S]:
    """Give the problem's goals, of which there may be no end."""
    assert run.abilities.goals is not None
    for goal in run.watching(run.abilities.goals()):
        require_hashable(goal)
        yield goal


def _join(
    forward: BreadthFirst[S] | BestFirst[S], backward: BreadthFirst[S] | BestFirst[S], state: S
) -> list[S]:
    return forward.path_to(state) + backward.path_to(state)[-2::-1]
