"""What is known of a position without a search: the pushes it needs, or that it is lost."""

from functools import cached_property

from bundled_sokoban.level import Level, State
from bundled_sokoban.matching import NEVER, cheapest_matching


class Bounds:
    """All rests on how a box could move if it were the only one. Tables are built when needed."""

    def __init__(self, level: Level) -> None:
        self.level = level

    def pushes_needed(self, state: State) -> float:
        """Match the boxes to the targets as cheaply as if none were in another's way."""
        return cheapest_matching([self._distances[box][state.player] for box in state.boxes])

    def is_frozen(self, state: State, pushed: int) -> bool:
        """Say whether the box just pushed is stuck for good, and with it one that is off target.

        Take away any box that could move, again and again. Each that is left is held by walls
        or by the others that are left, so none of them can be the first to move.
        """
        frozen, count = set(state.boxes), 0
        while len(frozen) != count:
            count = len(frozen)
            if self._can_move(pushed, frozen):
                return False
            for box in state.boxes:
                if box in frozen and self._can_move(box, frozen):
                    frozen.remove(box)
        return not frozen <= self.level.targets

    def _can_move(self, box: int, obstacles: set[int]) -> bool:
        for step in (1, self.level.width):
            one, other = box - step, box + step
            if (
                one in self.level.floor
                and other in self.level.floor
                and one not in obstacles
                and other not in obstacles
                and (one in self.live or other in self.live)
            ):
                return True
        return False

    @cached_property
    def live(self) -> frozenset[int]:
        """The squares from which a box can reach a target. The others are dead."""
        return frozenset(box for pulls in self._pulls for box, _ in pulls)

    @cached_property
    def _distances(self) -> list[list[tuple[int, ...]]]:
        """For a lone box's square and then the player's, the fewest pushes to each target."""
        table: list[list[tuple[int, ...]]] = [[] for _ in self.level.neighbours]
        for box, sides in self._sides.items():
            by_side = {
                side: tuple(pulls.get((box, side), NEVER) for pulls in self._pulls)
                for side in set(sides)
            }
            table[box] = [by_side[side] for side in sides]
        return table

    @cached_property
    def _pulls(self) -> list[dict[tuple[int, int], int]]:
        return [self._pulls_from(target) for target in sorted(self.level.targets)]

    def _pulls_from(self, target: int) -> dict[tuple[int, int], int]:
        """Return the fewest pulls that take a lone box to each square, with the player's side."""
        sides = self._sides
        queue = [(target, side) for side in set(sides[target])]
        pulls = dict.fromkeys(queue, 0)
        for box, side in queue:
            for player in self.level.neighbours[box]:
                behind = 2 * player - box
                if sides[box][player] == side and behind in self.level.floor:
                    pulled = player, sides[player][behind]
                    if pulled not in pulls:
                        pulls[pulled] = pulls[box, side] + 1
                        queue.append(pulled)
        return pulls

    @cached_property
    def _sides(self) -> dict[int, list[int]]:
        """For a lone box's square and then the player's, the first neighbour of the box that the
        player can walk to. A box in a corridor has two sides, and one in a room has one."""
        level = self.level
        sides = {box: [-1] * len(level.neighbours) for box in level.floor}
        for box, side_of in sides.items():
            for neighbour in level.neighbours[box]:
                if side_of[neighbour] < 0:
                    for square in level.region(neighbour, [box]):
                        side_of[square] = neighbour
        return sides
