"""Pancakes on a plate: the larger, the browner."""

from collections.abc import Iterator, Sequence
from functools import partial

from statesearch import Shape

_PALEST, _BROWNEST = (250, 222, 140), (190, 108, 44)
_SMALLEST_WIDTH = 3


def pancakes(stack: bytes, labels: Sequence[str], layers: int) -> Iterator[Shape]:
    """Give the pancakes, top first. `labels` names them, smallest first."""
    crust = 0.25 if layers > 1 else 0  # the thickness of a burnt side
    for depth, top in enumerate(stack[::layers]):
        size, is_burnt_up = divmod(top, layers)
        baked = size / max(len(labels) - 1, 1)
        colour = bytes(round(a + (b - a) * baked) for a, b in zip(_PALEST, _BROWNEST, strict=True))
        x, width = (len(labels) - size + 1) / 2, _SMALLEST_WIDTH + size
        layer = partial(Shape, x=x, width=width, motion="flip")
        if crust:
            y = depth if is_burnt_up else depth + 1 - crust
            yield layer(y=y, height=crust, key=(size, "crust"), colour="#4a2c1a")
        y, label = depth + crust * is_burnt_up, "-" * is_burnt_up + labels[size]
        yield layer(y=y, height=1 - crust, key=size, label=label, colour=f"#{colour.hex()}")


def plate(count: int) -> Shape:
    """Return the plate under so many pancakes."""
    return Shape(x=0, y=count, width=_SMALLEST_WIDTH + count + 1, height=0.6, colour="grey")
