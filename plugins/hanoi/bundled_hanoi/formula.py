"""The engine that does not search: it plans a few transfers of towers, and streams their moves."""

from collections.abc import Iterator
from functools import partial
from typing import Any

import attrs

import statesearch
from bundled_hanoi import frame_stewart
from bundled_hanoi.frame_stewart import Transfer
from bundled_hanoi.problem import HanoiProblem
from bundled_hanoi.three_pegs import shortest_transfers


@attrs.frozen(kw_only=True)
class HanoiFormula(statesearch.Engine):
    """Hanoi with no search: any positions on 3 pegs, and tower to tower on more."""

    prove: bool = statesearch.option(
        False, help="Give up rather than give an answer that is not proved least."
    )

    def objection(
        self, problem: statesearch.Problem[Any], abilities: statesearch.Abilities[Any], /
    ) -> str | None:
        if not isinstance(problem, HanoiProblem):
            return "solves only Hanoi"
        if problem.variant != "classic":
            return f"needs the classic rules, not the {problem.variant} variant"
        if problem.encoding.pegs < 3:
            return "needs at least 3 pegs"
        if problem.encoding.pegs > 3 and not problem.is_tower_to_tower:
            return "needs 3 pegs, or the discs that must move to go from one tower to another"
        return None

    def is_exact(self, problem: statesearch.Problem[Any], /) -> bool:
        return isinstance(problem, HanoiProblem) and (
            self.prove or frame_stewart.is_proved(problem.discs_to_move, problem.encoding.pegs)
        )

    def search(self, run: statesearch.Run[Any], /) -> statesearch.Solution[int]:
        problem = run.problem
        assert isinstance(problem, HanoiProblem)
        run.tick()
        discs, pegs = problem.discs_to_move, problem.encoding.pegs
        transfers = _plan(problem, discs)
        length = sum(frame_stewart.count_moves(height, pegs) for height, _, _ in transfers)
        if frame_stewart.is_proved(discs, pegs):
            run.prove(length)
        else:
            run.prove(frame_stewart.lower_bound(discs, pegs))
            if self.prove:
                run.give_up(
                    f"a search for the proof is out of reach for {discs:,} discs on {pegs:,} pegs;"
                    f" --engine hanoi-formula gives {length:,} moves, not proved least"
                )
            run.notice(
                f"{length:,} moves for {discs:,} discs on {pegs:,} pegs is not proved least:"
                " the Frame-Stewart method is proved in general only for 3 and 4 pegs"
            )
        return statesearch.Solution(
            cost=length,
            length=length,
            path=partial(_positions, problem, transfers),
            moves=partial(_move_names, problem, transfers),
        )


def _plan(problem: HanoiProblem, discs: int) -> list[Transfer]:
    encoding, start, goal = problem.encoding, problem.start, problem.goal
    if discs == 0:
        return []
    if problem.is_tower_to_tower:
        return [(discs, start & encoding.field, goal & encoding.field)]
    return shortest_transfers(encoding.unpack(start)[:discs], encoding.unpack(goal)[:discs])


def _move_names(problem: HanoiProblem, transfers: list[Transfer]) -> Iterator[str]:
    names = problem.peg_names
    return frame_stewart.stream_moves(
        transfers, problem.encoding.pegs, lambda source, target: f"{names[source]} {names[target]}"
    )


def _positions(problem: HanoiProblem, transfers: list[Transfer]) -> Iterator[int]:
    encoding, position = problem.encoding, problem.start
    stacks = encoding.stacks(position)
    yield position
    for source, target in frame_stewart.stream_moves(transfers, encoding.pegs, lambda a, b: (a, b)):
        disc = stacks[source].pop()
        stacks[target].append(disc)
        position ^= (source ^ target) << disc * encoding.width
        yield position
