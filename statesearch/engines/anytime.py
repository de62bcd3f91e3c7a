"""Anytime search: restarting weighted A*, in turns with plain A*."""

from collections.abc import Generator, Iterator
from contextlib import closing
from math import inf
from typing import Any

from statesearch import Engine, Run, Solution, reaches

# The weights of g and h, whose ratio falls from 5 to 1.1: whole, so that priorities stay whole.
_WEIGHTS = ((1, 5), (1, 3), (1, 2), (2, 3), (3, 4), (5, 6), (10, 11))
# A heuristic that may be too high, by any factor, goes on to lose half of its weight each time.
_FADING_WEIGHTS = tuple((2**halvings, 1) for halvings in range(20))


class Anytime(Engine):
    """Anytime A*: a first path soon, then better ones, and at last a proof.

    Weighted searches find the paths, and plain A* raises the lower bound until it meets the best
    of them or finds a cheapest itself. The two share the expansions equally. A heuristic that
    is not admissible proves nothing, so Dijkstra's algorithm then takes the place of plain A*.
    """

    backend = "any"
    exact = exhaustive = True
    runs_unasked = False

    def search(self, run: Run[Any], /) -> Solution[Any] | None:
        with closing(_offer_paths(run)) as improving:
            _prove(run, improving)
        return None  # there is nothing cheaper than what was offered


def _prove(run: Run[Any], improving: Iterator[bool]) -> None:
    """Run A*, in turns with `improving`, until no path can be cheaper than the best offered."""
    is_blind = not run.abilities.admissible
    exact, exact_expanded = run.best_first(weights=(1, 0 if is_blind else 1, 0)), 0
    while exact.size:
        run.prove(exact.least, is_blind=is_blind)
        if reaches(run.lower_bound, run.best_cost):
            break
        if 2 * exact_expanded >= run.expanded and next(improving, False):
            continue
        before = run.expanded
        if goal := exact.advance_to_goal():
            run.prove(exact.greatest_priority, is_blind=is_blind)
            run.offer(Solution(path=exact.path_to(*goal)))
            break
        exact_expanded += run.expanded - before


def _offer_paths(run: Run[Any]) -> Generator[bool, None, None]:
    """Search under each weight in turn, and offer what is found. Yield True after each batch."""
    weights = _WEIGHTS if run.abilities.admissible else _WEIGHTS + _FADING_WEIGHTS
    for g_weight, h_weight in weights if run.abilities.heuristic else ():
        # Keeping the first way to each state is quick, but may hide a cheap path to a goal.
        reopens = run.max_cost < inf or g_weight >= h_weight
        search = run.best_first(weights=(g_weight, h_weight, 0), reopens=reopens)
        while search.size and not (goal := search.advance_to_goal()):
            yield True
        if not search.size:
            return
        assert goal is not None
        run.offer(Solution(path=search.path_to(*goal)))
        yield True
