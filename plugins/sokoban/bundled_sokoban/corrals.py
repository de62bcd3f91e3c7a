"""Corrals: parts of a level that boxes fence off from the player.

Suppose that a corral is not yet as it must be in the end, so some box of it has to move. Suppose
too that its boxes can only be pushed inward, whatever happens outside, and that the player can
make each of those pushes now. One of them will be made sooner or later, and making it at once
gets in the way of nothing outside. So no other push need be tried, and a solution with the
fewest pushes remains. Such a corral is known as a PI-corral.
"""

from collections.abc import Container

from bundled_sokoban.bounds import Bounds

Push = tuple[int, int]  # a box's square, and the step that it takes


def urgent_pushes(
    bounds: Bounds, boxes: tuple[int, ...], region: Container[int], pushes: list[Push]
) -> list[Push]:
    """Return the pushes into the PI-corral that has the fewest, or all if there is none."""
    fewest = pushes
    for entrance in sorted([box + step for box, step in pushes if box + step not in region]):
        if corral := _corral(bounds, boxes, region, entrance):
            inward = [(box, step) for box, step in pushes if box in corral]
            if len(inward) < len(fewest):
                fewest = inward
    return fewest


def _corral(
    bounds: Bounds, boxes: tuple[int, ...], region: Container[int], entrance: int
) -> list[int]:
    """Grow an unfinished PI-corral, boxes included, from an empty square. Return [] on failure."""
    level, corral = bounds.level, [entrance]
    for square in corral:
        if square not in boxes:
            corral += [other for other in level.neighbours[square] if other not in corral]
            continue
        for behind in level.neighbours[square]:
            ahead = 2 * square - behind
            if ahead not in bounds.live or (ahead in boxes and ahead in corral):
                continue
            # Either this push leads inward or is blocked, or else the player is kept from it.
            needed = ahead if behind in region else behind
            if needed in region:
                return []
            if needed not in corral:
                corral.append(needed)
    is_finished = all((square in boxes) == (square in level.targets) for square in corral)
    return [] if is_finished else corral
