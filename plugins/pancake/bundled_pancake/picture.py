"""Pancakes on a plate: the larger, the browner."""

from collections.abc import Iterator, Sequence

from statesearch import Shape

_PALEST, _BROWNEST = (250, 222, 140), (190, 108, 44)
_SMALLEST_WIDTH = 3


def pancakes(stack: bytes, labels: Sequence[str]) -> Iterator[Shape]:
    """Give the pancakes, top first. `labels` names them, smallest first."""
    for depth, size in enumerate(stack):
        baked = size / max(len(stack) - 1, 1)
        colour = bytes(round(a + (b - a) * baked) for a, b in zip(_PALEST, _BROWNEST, strict=True))
        yield Shape(
            x=(len(stack) - size + 1) / 2,
            y=depth,
            width=_SMALLEST_WIDTH + size,
            key=size,
            label=labels[size],
            colour=f"#{colour.hex()}",
            motion="flip",
        )


def plate(count: int) -> Shape:
    """Return the plate under so many pancakes."""
    return Shape(x=0, y=count, width=_SMALLEST_WIDTH + count + 1, height=0.6, colour="grey")
