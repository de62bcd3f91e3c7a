"""Bidirectional search: breadth first for unit costs, else Dijkstra's from both ends."""

from math import inf
from typing import Any

import attrs

from statesearch import (
    BreadthFirst,
    Engine,
    Run,
    Solution,
    add_bounds,
    divide_bound,
    option,
    reaches,
)

LEAST_SHARED_WIDTH = 8192  # a narrower layer is done sooner than it is handed to a thread


@attrs.frozen(kw_only=True)
class Bidirectional(Engine):
    """Search from the start and from the goals at once, until the two sides meet."""

    backend = "any"
    needs = ("way_back",)
    exact = True
    uses_heuristic = False

    threads: int = option(
        1,
        help="With 2, grow both sides at once, if there is a kernel and every move costs 1.",
        minimum=1,
        maximum=2,
        changes_answers=False,
    )

    def search(self, run: Run[Any], /) -> Solution[Any] | None:
        if run.abilities.cost is not None:
            return meet_cheapest_first(run, weights=(1, 0, 0))
        forward = run.breadth_first(keep_paths=run.wants_path)
        backward = run.breadth_first(backward=True, keep_paths=run.wants_path)
        is_shared = self.threads == 2 and forward.allows_threads
        meet = _meet_in_two_threads if is_shared else _meet_in_the_middle
        if (meeting := meet(run, forward, backward)) is None:
            return None
        length = forward.depth + backward.depth
        path = joined_path(forward, backward, *meeting) if run.wants_path else None
        return Solution(cost=length, length=length, path=path)


def _meet_in_the_middle(
    run: Run[Any], forward: BreadthFirst[Any], backward: BreadthFirst[Any]
) -> tuple[Any] | None:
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
    run: Run[Any], forward: BreadthFirst[Any], backward: BreadthFirst[Any]
) -> tuple[Any] | None:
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


def meet_cheapest_first(run: Run[Any], weights: tuple[int, int, int]) -> Solution[Any] | None:
    """Grow a search from each end until no path can beat the best meeting.

    A path not yet found passes through an open state on each side. The weights are such
    that those two priorities sum to at most its cost times the weight of g.
    """
    scale = weights[0]
    forward = run.best_first(weights=weights)
    backward = run.best_first(backward=True, weights=weights)
    rounding = scale - 1 if run.abilities.cost is None else 0  # up, to a whole number of moves
    meeting = forward.meeting_with(backward)
    while forward.size and backward.size:
        best = meeting[0] if meeting else inf
        total = add_bounds(forward.least, backward.least) + rounding
        if meeting and reaches(divide_bound(total, scale), best):
            break
        run.prove(divide_bound(total if isinstance(total, int) else total - rounding, scale))
        narrow, wide = sorted((forward, backward), key=lambda side: side.size)
        below = add_bounds(scale * best - rounding, -1 * wide.least) if meeting else inf
        meeting = narrow.advance_towards(wide, best=best, below=below) or meeting
    if meeting is None:
        return None
    cost, state = meeting
    needs_path = run.wants_path or weights[1]  # along which the heuristic is checked
    path = joined_path(forward, backward, state) if needs_path else None
    length = forward.length_to(state) + backward.length_to(state)
    return Solution(cost=cost, length=length, path=path)


def joined_path(forward: Any, backward: Any, state: Any) -> list[Any]:
    """Return the path from a start to a goal through a state that both searches have reached."""
    return [*forward.path_to(state), *backward.path_to(state)[-2::-1]]
