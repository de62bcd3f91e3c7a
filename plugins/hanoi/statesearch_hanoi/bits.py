"""The engine `hanoi-bits`: bidirectional search on 4 pegs, 64 positions at a time."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

import statesearch
from statesearch_hanoi.problem import HanoiProblem

if TYPE_CHECKING:
    from statesearch_hanoi._bits import Ball

_MOST_DISCS = 32


class HanoiBits(statesearch.Engine):
    """Bit-parallel bidirectional search, for classic Hanoi on 4 pegs."""

    backend = "native"

    def objection(
        self, problem: statesearch.Problem[Any], abilities: statesearch.Abilities[Any], /
    ) -> str | None:
        if not isinstance(problem, HanoiProblem):
            return "solves only Hanoi"
        if problem.encoding.pegs != 4 or problem.variant != "classic":
            return "solves only classic Hanoi on 4 pegs"
        if problem.discs_to_move > _MOST_DISCS:
            return f"moves at most {_MOST_DISCS} discs"
        try:
            import statesearch_hanoi._bits  # noqa: F401
        except ImportError:
            return "was not built (install a C compiler, then reinstall statesearch)"
        return None

    def is_exact(self, problem: statesearch.Problem[Any], /) -> bool:
        return True

    def search(self, run: statesearch.Run[int], /) -> statesearch.Solution[int]:
        """Grow two balls by whole layers. The first position they share is on a shortest path.

        Largest discs that are already in place are left out: a solution stays legal
        without their moves.
        """
        from statesearch_hanoi._bits import Ball

        problem = run.problem
        assert isinstance(problem, HanoiProblem)
        if problem.start == problem.goal:
            return statesearch.Solution(path=[problem.start])
        forward = Ball(run, problem.discs_to_move, problem.start)
        backward = Ball(run, problem.discs_to_move, problem.goal)
        meeting = None
        while meeting is None:
            run.prove(max(1, forward.depth + backward.depth))
            narrow, wide = sorted((forward, backward), key=lambda ball: ball.width)
            meeting = narrow.advance(wide)
        length = forward.depth + backward.depth
        if not run.wants_path:
            return statesearch.Solution(cost=length, length=length)
        halves = _walk_in(problem, forward, meeting), _walk_in(problem, backward, meeting)
        return statesearch.Solution(cost=length, path=halves[0][::-1] + halves[1][1:])


def _walk_in(problem: HanoiProblem, ball: Ball, position: int) -> list[int]:
    """Return the positions from one in the ball's newest layer to its centre.

    Neighbours differ in depth by at most 1, so the depth modulo 3 tells which are nearer.
    """
    path = [position]
    for depth in reversed(range(ball.depth)):
        neighbours = problem.successors(path[-1])
        path.append(next(n for n in neighbours if ball.depth_modulo_3(n) == depth % 3))
    return path
