"""The engine `hanoi-bits`: bidirectional search on 4 pegs, 64 positions at a time."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

import attrs

import statesearch
from bundled_hanoi.problem import HanoiProblem

if TYPE_CHECKING:
    from bundled_hanoi._bits import Ball

_MOST_DISCS = 32
_LEAST_BATCH = 8192  # a few sheets of positions for each thread


@attrs.frozen(kw_only=True)
class HanoiBits(statesearch.Engine):
    """Bit-parallel bidirectional search, for classic Hanoi on 4 pegs."""

    backend = "native"
    exact = True

    threads: int = statesearch.option(
        1, help="With 2, the two sides grow at once.", minimum=1, maximum=2
    )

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
            import bundled_hanoi._bits  # noqa: F401
        except ImportError:
            return "was not built (install a C compiler, then reinstall statesearch)"
        return None

    def search(self, run: statesearch.Run[int], /) -> statesearch.Solution[int]:
        """Grow two balls by whole layers. The first position they share is on a shortest path.

        Largest discs that are already in place are left out: a solution stays legal
        without their moves.
        """
        from bundled_hanoi._bits import Ball

        problem = run.problem
        assert isinstance(problem, HanoiProblem)
        if problem.start == problem.goal:
            return statesearch.Solution(path=[problem.start])
        forward = Ball(run, problem.discs_to_move, problem.start)
        backward = Ball(run, problem.discs_to_move, problem.goal)
        meet = _meet_in_turns if self.threads == 1 else _meet_at_once
        meeting, behind = meet(run, forward, backward)
        length = forward.depth + behind
        if not run.wants_path:
            return statesearch.Solution(cost=length, length=length)
        to_start = _walk_in(problem, forward, meeting, forward.depth)
        to_goal = _walk_in(problem, backward, meeting, behind)
        return statesearch.Solution(cost=length, path=to_start[::-1] + to_goal[1:])


# Each of these returns a position of the forward ball's newest layer, and its depth in the other.


def _meet_in_turns(run: statesearch.Run[int], forward: Ball, backward: Ball) -> tuple[int, int]:
    meeting = None
    while meeting is None:
        run.prove(max(1, forward.depth + backward.depth))
        if forward.width <= backward.width:
            meeting = forward.advance(backward)
        else:
            meeting = backward.advance(forward)
    return meeting, backward.depth


def _meet_at_once(run: statesearch.Run[int], forward: Ball, backward: Ball) -> tuple[int, int]:
    """Neither ball looks at the other while they grow, so they may overlap by one layer."""
    from concurrent.futures import ThreadPoolExecutor

    with ThreadPoolExecutor(1) as pool:
        while (meeting := forward.meeting_with(backward)) is None:
            run.prove(2 * (depth := forward.depth) + 1)
            while balls := [ball for ball in (forward, backward) if ball.depth == depth]:
                allowance = run.tick(_LEAST_BATCH)
                share = allowance // len(balls)
                helping = [pool.submit(ball.advance_alone, share) for ball in balls[1:]]
                try:
                    balls[0].advance_alone(allowance - share * len(helping))
                finally:
                    errors = [task.exception() for task in helping]
                    for ball in balls:
                        ball.count()
                for error in filter(None, errors):
                    raise error
    return meeting


def _walk_in(problem: HanoiProblem, ball: Ball, position: int, distance: int) -> list[int]:
    """Return the positions from one to the ball's centre, which is `distance` moves away.

    Neighbours differ in depth by at most 1, so the depth modulo 3 tells which are nearer.
    """
    path = [position]
    for depth in reversed(range(distance)):
        neighbours = problem.successors(path[-1])
        path.append(next(n for n in neighbours if ball.depth_modulo_3(n) == depth % 3))
    return path
