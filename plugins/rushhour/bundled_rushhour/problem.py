"""The rules and the blocking heuristic, in plain Python."""

from __future__ import annotations

from collections.abc import Sequence
from functools import reduce
from math import inf
from operator import or_

import statesearch
from bundled_rushhour.encoding import (
    OFFSET_BITS,
    OFFSET_MASK,
    RED,
    WALL,
    Vehicle,
    cells_of,
    draw,
    find_vehicle,
    labels_of,
)


class RushHourProblem:
    """Bring the red car to the right edge: a move slides one vehicle any distance."""

    undirected = True
    # The heuristic saves too few states to repay a priority queue.
    preferred_engines = ("bfs",)

    def __init__(self, board: Sequence[str], red: str = RED) -> None:
        """Take 36 valid cells: labels for vehicles, `o` for empty and `x` for a wall."""
        self.walls = cells_of(board, WALL)
        self.vehicles = [
            found for label in labels_of(board, red) if (found := find_vehicle(board, label))
        ]
        self._fields = [
            (index * OFFSET_BITS, vehicle.places) for index, vehicle in enumerate(self.vehicles)
        ]
        self.start = sum(
            vehicle.places.index(cells_of(board, vehicle.label)) << index * OFFSET_BITS
            for index, vehicle in enumerate(self.vehicles)
        )
        lane = self.vehicles[0].places
        self._exit = len(lane) - 1
        self._ahead = [reduce(or_, lane[offset:]) & ~place for offset, place in enumerate(lane)]
        self.solvable = False if self._is_shut_in() else None

    def __repr__(self) -> str:
        return f"{type(self).__name__}, at its start:\n{statesearch.show(self)}"

    def _repr_html_(self) -> str:
        return statesearch.show(self)._repr_html_()

    def is_goal(self, state: int, /) -> bool:
        return state & OFFSET_MASK == self._exit

    def successors(self, state: int, /) -> list[int]:
        covered = self._covered(state)
        occupied = self.walls + sum(covered)
        found = []
        for (shift, places), own in zip(self._fields, covered, strict=True):
            offset, others = state >> shift & OFFSET_MASK, occupied ^ own
            for step, end in ((-1, -1), (1, len(places))):
                for target in range(offset + step, end, step):
                    if places[target] & others:
                        break
                    found.append(state + (target - offset << shift))
        return found

    def heuristic(self, state: int, /) -> float:
        """Count the red car, unless it is out, and the vehicles in its way: each must move."""
        if self.solvable is False:
            return inf
        ahead = self._ahead[state & OFFSET_MASK]
        return 1 + (sum(self._covered(state)) & ahead).bit_count() if ahead else 0

    def move_name(self, state: int, successor: int, /) -> str:
        index = ((state ^ successor).bit_length() - 1) // OFFSET_BITS
        return f"{self.vehicles[index].label}{successor - state >> index * OFFSET_BITS:+}"

    def describe_move(self, state: int, successor: int, /) -> str:
        index = ((state ^ successor).bit_length() - 1) // OFFSET_BITS
        vehicle, cells = self.vehicles[index], successor - state >> index * OFFSET_BITS
        direction = (("left", "right") if vehicle.horizontal else ("up", "down"))[cells > 0]
        distance = "1 square" if abs(cells) == 1 else f"{abs(cells)} squares"
        return f"Slide {vehicle.label} {direction} {distance}"

    def board(self, state: int, /) -> str:
        """Return the 36 cells of `state`."""
        labels = (vehicle.label for vehicle in self.vehicles)
        return draw({WALL: self.walls, **dict(zip(labels, self._covered(state), strict=True))})

    def starting_at(self, state: int, /) -> RushHourProblem:
        board = self.board(state)
        return RushHourProblem(board.split() if " " in board else board, self.vehicles[0].label)

    def picture(self, state: int, /) -> list[statesearch.Shape]:
        from bundled_rushhour.picture import vehicles

        return list(vehicles(self.vehicles, self._covered(state)))

    def backdrop(self) -> list[statesearch.Shape]:
        from bundled_rushhour.picture import car_park

        return list(car_park(self.vehicles[0], self.walls))

    def kernel(self) -> statesearch.Kernel[int]:
        from bundled_rushhour._kernel import RushHourKernel

        places = [vehicle.places for vehicle in self.vehicles]
        rules = RushHourKernel(places, self.walls, self._ahead, self.solvable is False)
        return statesearch.Kernel(address=rules.address, owner=rules, pack=self._on_board)

    def _on_board(self, state: int) -> int:
        """The kernel slides a vehicle until it meets something, so each must lie in its lane."""
        offsets = ((state >> shift & OFFSET_MASK, places) for shift, places in self._fields)
        if state >> OFFSET_BITS * len(self._fields) or any(n >= len(lane) for n, lane in offsets):
            raise statesearch.InputError(f"{state} is not a position of these vehicles")
        return state

    def _covered(self, state: int) -> list[int]:
        return [places[state >> shift & OFFSET_MASK] for shift, places in self._fields]

    def _is_shut_in(self) -> bool:
        """Whether a wall, or a vehicle that can never leave its row, is ahead of the red car."""
        ahead = self._ahead[self.start & OFFSET_MASK]
        return bool(self.walls & ahead) or any(
            cells & ahead and (vehicle.horizontal or not self._can_clear(vehicle, cells, ahead))
            for vehicle, cells in zip(self.vehicles, self._covered(self.start), strict=True)
        )

    def _can_clear(self, vehicle: Vehicle, cells: int, ahead: int) -> bool:
        offset = vehicle.places.index(cells)
        for way in (vehicle.places[offset::-1], vehicle.places[offset:]):
            for place in way:
                if place & self.walls:
                    break
                if not place & ahead:
                    return True
        return False
