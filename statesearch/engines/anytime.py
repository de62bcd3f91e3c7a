"""Anytime search: restarting weighted A*, in turns with plain A*."""

from collections.abc import Generator, Iterator
from contextlib import closing
from typing import Any

from statesearch import Engine, Run, Solution, reaches

# The weights of g and h, whose ratio falls from 5 to 1.1: whole, so that priorities stay whole.
_WEIGHTS = ((1, 5), (1, 3), (1, 2), (2, 3), (3, 4), (5, 6), (10, 11))


class Anytime(Engine):
    """Anytime A*: a first path soon, then better ones, and at last a proof.

    Weighted searches find the paths, and plain A* raises the lower bound until it meets the best
    of them or finds a cheapest itself. The two share the expansions equally.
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
    exact, exact_expanded = run.best_first(), 0
    while exact.size:
        run.prove(exact.least)
        if reaches(run.lower_bound, run.best_cost):
            break
        if 2 * exact_expanded >= run.expanded and next(improving, False):
            continue
        before = run.expanded
        if goal := exact.advance_to_goal():
            run.prove(exact.greatest_priority)
            run.offer(Solution(path=exact.path_to(*goal)))
            break
        exact_expanded += run.expanded - before


def _offer_paths(run: Run[Any]) -> Generator[bool, None, None]:
    """Search under each weight in turn, and offer what is found. Yield True after each batch."""
    for g_weight, h_weight in _WEIGHTS if run.abilities.heuristic else ():
        search = run.best_first(weights=(g_weight, h_weight, 0), reopens=False)
        while search.size and not (goal := search.advance_to_goal()):
            yield True
        if not search.size:
            return
        assert goal is not None
        run.offer(Solution(path=search.path_to(*goal)))
        yield True
