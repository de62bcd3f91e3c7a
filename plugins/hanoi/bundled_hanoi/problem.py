"""The rules, in plain Python."""

from __future__ import annotations

from collections.abc import Sequence
from functools import lru_cache
from threading import local
from typing import TYPE_CHECKING, Literal

import statesearch
from bundled_hanoi.encoding import Encoding

if TYPE_CHECKING:
    from bundled_hanoi.patterns import Pattern

Variant = Literal["classic", "cyclic", "adjacent"]

_MOST_KERNEL_PEGS = 64
# On 5 or more pegs, a search between towers holds about one position in fifty.
_MOST_POSITIONS_IN_REACH = 2**37


class HanoiProblem:
    """From one position to another: move one top disc at a time, never onto a smaller one."""

    def __init__(
        self, encoding: Encoding, start: int, goal: int, variant: Variant, peg_names: Sequence[str]
    ) -> None:
        self.encoding = encoding
        self.start = start
        self.goal = goal
        self.variant = variant
        self.peg_names = peg_names
        self.undirected = variant != "cyclic"
        # With a third peg to wait on, the recursion moves any position to any other.
        self.solvable = True if encoding.pegs > 2 else None

    @property
    def discs_to_move(self) -> int:
        """The discs up to the largest that is out of place. Larger ones need never move."""
        return -(-(self.start ^ self.goal).bit_length() // self.encoding.width)

    @property
    def is_tower_to_tower(self) -> bool:
        """Whether the discs to move begin on one peg, and end on one."""
        start, goal, width = self.start, self.goal, self.encoding.width
        # In a tower, each disc but the largest has the same field as the next.
        smaller = (1 << max(self.discs_to_move - 1, 0) * width) - 1
        return not ((start ^ start >> width) | (goal ^ goal >> width)) & smaller

    @property
    def preferred_engines(self) -> tuple[str, ...]:
        huge = self.encoding.pegs**self.discs_to_move > _MOST_POSITIONS_IN_REACH
        formula = "hanoi-formula" + (":prove=true" if huge and self._is_open() else "")
        return (formula, "hanoi-bits", "bidirectional")

    def __repr__(self) -> str:
        return f"{type(self).__name__}, at its start:\n{statesearch.show(self)}"

    def _repr_html_(self) -> str:
        return statesearch.show(self)._repr_html_()

    def is_goal(self, position: int, /) -> bool:
        return position == self.goal

    def goals(self) -> tuple[int]:
        return (self.goal,)

    def successors(self, position: int, /) -> list[int]:
        return self._moves(position, turn=1)

    def predecessors(self, position: int, /) -> list[int]:
        return self._moves(position, turn=-1)

    def heuristic(self, position: int, /) -> float:
        return sum([pattern.database(position) for pattern in _recent.patterns(self, "heuristic")])

    def heuristic_to_start(self, position: int, /) -> float:
        patterns = _recent.patterns(self, "heuristic_to_start")
        return sum([pattern.database(position) for pattern in patterns])

    def move_name(self, position: int, successor: int, /) -> str:
        width, field, names = self.encoding.width, self.encoding.field, self.peg_names
        shift = ((position ^ successor).bit_length() - 1) // width * width
        return f"{names[position >> shift & field]} {names[successor >> shift & field]}"

    def describe_move(self, position: int, successor: int, /) -> str:
        width, field, names = self.encoding.width, self.encoding.field, self.peg_names
        disc = ((position ^ successor).bit_length() - 1) // width
        source, target = (names[each >> disc * width & field] for each in (position, successor))
        return f"Disc {disc + 1} from peg {source} to peg {target}"

    def advice(self, result: statesearch.Result[int], /) -> str | None:
        searched = "hanoi-formula" not in result.stats.engine
        if result.status is statesearch.Status.STOPPED and searched and self._is_open():
            return "--engine hanoi-formula gives the best known answer at once, without a proof"
        return None

    def starting_at(self, position: int, /) -> HanoiProblem:
        return HanoiProblem(self.encoding, position, self.goal, self.variant, self.peg_names)

    def picture(self, position: int, /) -> list[statesearch.Shape]:
        from bundled_hanoi.picture import discs

        return discs(self.encoding, position)

    def backdrop(self) -> list[statesearch.Shape]:
        from bundled_hanoi.picture import stand

        return list(stand(self.encoding.discs, self.peg_names))

    def kernel(self) -> statesearch.Kernel[int] | None:
        encoding = self.encoding
        if encoding.bits > 64 or encoding.pegs > _MOST_KERNEL_PEGS:
            return None
        from bundled_hanoi._kernel import HanoiKernel

        rules = HanoiKernel(encoding.discs, encoding.pegs, self.variant, self.goal)
        return statesearch.Kernel(
            address=rules.address,
            owner=rules,
            prepare=lambda name: rules.use(
                name == "heuristic_to_start", _recent.patterns(self, name)
            ),
        )

    def _is_open(self) -> bool:
        """Say whether this is tower to tower on 5 or more pegs, where no formula is proved."""
        return self.variant == "classic" and self.encoding.pegs >= 5 and self.is_tower_to_tower

    def _moves(self, position: int, turn: int) -> list[int]:
        # Going up from the smallest disc, the first on each peg is its top, and it fits
        # on any peg where none has been seen yet.
        encoding = self.encoding
        free, moves = list(range(encoding.pegs)), []
        for shift in range(0, encoding.bits, encoding.width):
            peg = position >> shift & encoding.field
            if peg in free:
                free.remove(peg)
                for target in free:
                    if self.variant == "classic" or self._allows(peg, target, turn):
                        after = position ^ (peg ^ target) << shift
                        moves.append((self._place(peg, target, turn), after))
                if len(free) <= 1:
                    break
        return [after for _, after in sorted(moves)]

    def _place(self, peg: int, target: int, turn: int) -> int:
        """Return where a move comes in the kernel's order, so that both break ties alike."""
        if self.variant == "cyclic":
            return target if turn == 1 else peg
        pegs = self.encoding.pegs
        if pegs == 4 and self.variant == "classic":
            return (peg ^ target) * pegs + min(peg, target)
        return max(peg, target) * pegs - min(peg, target)

    def _allows(self, peg: int, target: int, turn: int) -> bool:
        if self.variant == "cyclic":
            return target == (peg + turn) % self.encoding.pegs
        return abs(peg - target) == 1


def _make_patterns(problem: HanoiProblem, heuristic: str) -> list[Pattern]:
    from bundled_hanoi.patterns import patterns_towards

    from_start = heuristic == "heuristic_to_start"
    return patterns_towards(
        problem.start if from_start else problem.goal,
        Encoding(problem.discs_to_move, problem.encoding.pegs),
        lambda group, end: HanoiProblem(group, end, end, problem.variant, problem.peg_names),
        from_start=from_start,
    )


class _Recent(local):
    """The latest tables. Kept on the problems, a file of many cases would hold them all.

    Each thread has its own, so that none evicts the tables that another is searching with.
    """

    def __init__(self) -> None:
        self.patterns = lru_cache(maxsize=4)(_make_patterns)


_recent = _Recent()
