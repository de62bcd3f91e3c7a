"""Vehicles in a car park, with its walls and its exit."""

from collections.abc import Iterator, Sequence

from bundled_rushhour.encoding import CELLS, SIDE, Vehicle
from statesearch import Shape

# None could be taken for the red car.
_COLOURS = ("blue", "yellow", "green", "purple", "teal", "#d9b98c", "#8fc7f2", "#b5d66b", "#c9b3f0")


def vehicles(fleet: Sequence[Vehicle], covered: Sequence[int]) -> Iterator[Shape]:
    """Give each vehicle, on the cells that it covers."""
    for index, (vehicle, cells) in enumerate(zip(fleet, covered, strict=True)):
        row, column = divmod((cells & -cells).bit_length() - 1, SIDE)
        yield Shape(
            x=column,
            y=row,
            width=cells.bit_count() if vehicle.horizontal else 1,
            height=1 if vehicle.horizontal else cells.bit_count(),
            key=vehicle.label,
            label=vehicle.label,
            colour="red" if index == 0 else _COLOURS[(index - 1) % len(_COLOURS)],
        )


def car_park(red: Vehicle, walls: int) -> Iterator[Shape]:
    """Give the ground, the exit at the end of the red car's row, and the walls."""
    yield Shape(x=0, y=0, width=SIDE, height=SIDE, colour="black")
    yield Shape(x=SIDE, y=(red.places[0].bit_length() - 1) // SIDE, label="exit", colour="white")
    for cell in range(CELLS):
        if walls >> cell & 1:
            yield Shape(x=cell % SIDE, y=cell // SIDE, colour="grey")
