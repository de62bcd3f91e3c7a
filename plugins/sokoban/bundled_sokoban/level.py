"""A level, and where its player can walk. Squares are numbered row by row."""

from __future__ import annotations

from collections.abc import Iterable
from functools import cached_property
from typing import NamedTuple


class State(NamedTuple):
    """Each box keeps its place in `boxes`, so that a picture can follow it."""

    player: int
    boxes: tuple[int, ...]

    def after_push(self, box: int, step: int) -> State:
        return State(box, tuple([box + step if other == box else other for other in self.boxes]))


class Level:
    """`floor` has the squares inside the walls, whatever stands on them."""

    def __init__(
        self,
        width: int,
        walls: frozenset[int],
        floor: frozenset[int],
        targets: frozenset[int],
        start: State,
    ) -> None:
        self.width, self.walls, self.floor, self.targets = width, walls, floor, targets
        self.start = start
        self.directions = {-1: "left", -width: "up", 1: "right", width: "down"}
        self.steps = tuple(self.directions)

    @cached_property
    def neighbours(self) -> list[tuple[int, ...]]:
        """The floor next to each square."""
        return [
            tuple(square + step for step in self.steps if square + step in self.floor)
            for square in range(max(self.floor) + 1)
        ]

    def is_solved(self, state: State) -> bool:
        return all(box in self.targets for box in state.boxes)

    def region(self, player: int, boxes: Iterable[int]) -> list[int]:
        """Return the squares that the player can walk to."""
        region, seen = [player], {player, *boxes}
        for square in region:
            for neighbour in self.neighbours[square]:
                if neighbour not in seen:
                    seen.add(neighbour)
                    region.append(neighbour)
        return region

    def walks(self, player: int, boxes: tuple[int, ...]) -> dict[int, int]:
        """Return the fewest steps to each square that the player can walk to."""
        queue, walks = [player], {player: 0}
        for square in queue:
            for neighbour in self.neighbours[square]:
                if neighbour not in walks and neighbour not in boxes:
                    walks[neighbour] = walks[square] + 1
                    queue.append(neighbour)
        return walks

    def route(self, state: State, end: int) -> list[str]:
        """Return the directions of a shortest walk to `end`."""
        square, left, route = state.player, self.walks(end, state.boxes), []
        while square != end:
            step = next(s for s in self.steps if left.get(square + s) == left[square] - 1)
            route.append(self.directions[step])
            square += step
        return route
